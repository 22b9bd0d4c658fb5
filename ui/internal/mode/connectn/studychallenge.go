package connectn

import (
	"cmp"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/coach"
	"dropline/ui/internal/draw"
)

// challenge is the player's attempt to beat a plan.
type challenge struct {
	why coach.Explanation
	// from is where it was taken up, and next the move that was on show there.
	from, next *connectn.Node
}

// toggleChallenge goes to where the plan on show starts, to play against it, or else back.
func (s *study) toggleChallenge() tea.Cmd {
	if c := s.challenge; c != nil {
		s.tree.GoTo(cmp.Or(c.next, c.from))
		return s.visit(c.from)
	}
	ply, _, _ := s.subject()
	if ply.Plan == nil {
		return nil
	}
	s.challenge = &challenge{why: ply.Explanation, from: s.tree.At(), next: s.tree.At().Next()}
	for _, col := range ply.Line {
		_ = s.tree.Play(col) // The coach's lines are legal.
	}
	return s.resume()
}

// answerChallenge makes the plan's reply, unless the game is over.
func (s *study) answerChallenge() tea.Cmd {
	if answer, ok := s.challenge.why.Plan.Answer(s.tree.Board()); ok {
		_ = s.tree.Play(answer.Col) // The plan's moves are legal.
	}
	return s.resume()
}

// undoInChallenge takes back the player's last move and its reply, or else ends the challenge.
func (s *study) undoInChallenge() tea.Cmd {
	plan, at := s.challenge.why.Plan, s.tree.At()
	if at.Played() == plan.Start.Played() {
		return s.toggleChallenge()
	}
	if s.tree.Board().Turn() != plan.Owner() {
		at = at.Parent()
	}
	s.tree.GoTo(at.Parent())
	return s.resume()
}

// commentOnChallenge names the rule behind the plan's last reply.
func (s *study) commentOnChallenge(scene *draw.BoardScene) note {
	position, plan := s.tree.Board(), s.challenge.why.Plan
	challenger := plan.Owner().Opponent()
	said := note{
		title: "Try to beat the plan", heading: draw.Chip(challenger) + draw.Strong.Render(" Your move"),
		text: fmt.Sprintf("You are %v. Play any column.", challenger),
		plan: plan,
	}
	if answer, ok := plan.Answer(position.UpTo(position.Played() - 1)); ok {
		said.text = answer.Report
		said.rule = answer.Number
	}
	if position.Over() {
		text := "The plan held. u takes a move back, to try another way."
		return note{title: said.title, heading: banner(s.seats.within(longestName), position.Winner()), text: text}
	}
	scene.Marks = scene.Marks.WithGroup(s.challenge.why.Cells)
	return said
}
