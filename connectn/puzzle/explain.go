package puzzle

import (
	"fmt"
	"strings"

	"dropline/connectn/internal/tactics"

	"dropline/connectn/board"
	"dropline/connectn/coach"
)

// Explain says why the solution works, and shows it on the puzzle's Board. It
// takes no search to speak of.
func (p Puzzle) Explain() coach.Explanation {
	b, err := p.Board()
	if err != nil || len(p.Solution) == 0 || !b.CanDrop(p.Solution[0]) {
		return coach.Explanation{}
	}
	at, col := survey(b), p.Solution[0]
	if p.Goal == Win {
		why, _ := explainWin(b, p.Solution)
		if p.Idea == coach.SpoiledThreat && len(at.own) > 0 {
			why.Idea = p.Idea
			why.Reason += fmt.Sprintf(" A piece in column %d would spoil %v's own threat above it.", at.own[0].Col+1, at.mover)
		}
		return why
	}
	why := at.danger()
	why.Reason = strings.TrimSpace(fmt.Sprintf("%s Column %d defends.", why.Reason, col+1))
	if p.Unique {
		why.Reason = strings.TrimSuffix(why.Reason, ".") + ", and every other move loses."
	}
	why.Line = []int{col}
	return why
}

func explainWin(b *board.Board, line []int) (coach.Explanation, bool) {
	if len(line) == 1 {
		return coach.Explanation{Idea: coach.WinInOne, Reason: fmt.Sprintf("Column %d wins at once.", line[0]+1), Line: line}, true
	}
	plan, ok := tactics.NewGrid(b).Read(b.Turn(), line)
	if !ok || plan.Idea() == "" {
		return coach.Explanation{}, false
	}
	idea := coach.Idea(plan.Idea())
	reason := fmt.Sprintf("Column %d wins in %d moves. %s", line[0]+1, plan.Moves(), idea.Meaning())
	return coach.Explanation{Idea: idea, Reason: reason, Line: plan.Line, Cells: append(plan.Threats, plan.Pieces...)}, true
}

// danger says what the mover, who has no win in one, must defend against: a win in
// one, a win by forced moves, or threats over the cells that can be played.
func (p position) danger() coach.Explanation {
	if len(p.threats) > 0 {
		reason := fmt.Sprintf("%v threatens to win in column %d.", p.other, p.threats[0].Col+1)
		return coach.Explanation{Idea: coach.Block, Reason: reason, Cells: p.highlight(p.threats...)}
	}
	if plan, ok := p.grid.Attack(p.other); ok {
		idea := coach.Idea(plan.Idea())
		reason := fmt.Sprintf("%v is ready to start in column %d and win in %d moves (%s).",
			p.other, plan.Line[0]+1, plan.Moves(), strings.ToLower(idea.Title()))
		return coach.Explanation{Idea: idea, Reason: reason, Cells: p.highlight(plan.Threats...)}
	}
	if len(p.waiting) == 0 {
		return coach.Explanation{}
	}
	reason := fmt.Sprintf("A piece in column %d would let %v win on top of it.", p.waiting[0].Col+1, p.other)
	return coach.Explanation{Idea: coach.UnderThreat, Reason: reason, Cells: p.highlight(p.waiting...)}
}

// highlight marks cells in which the other side would win, now or after forced
// moves, and the pieces of those that are threats already.
func (p position) highlight(threats ...board.Cell) []board.Cell {
	return append(p.grid.Pieces(p.other, threats...), threats...)
}
