// Package puzzle makes ConnectN puzzles, judges attempts at them, and holds the course
// of lessons. The judge proves each puzzle, the coach explains it, and the adaptive
// level measures how hard it is.
//
// A request gives the same puzzle on every machine: it rests on seeded games, exact
// scores and counted work, and never on time. Every function is safe for concurrent use.
//
// Columns count from 0, except in text.
package puzzle

import (
	"fmt"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
)

// FirstRating is the rating of a player who has tried no puzzle.
const FirstRating = 900

// longestTactic is the most moves of a win that is played out against a count.
const longestTactic = 5

// Goal is what a puzzle asks for. Its value is its name for scripts and stored data.
type Goal string

// The goals.
const (
	Win    Goal = "win"
	Defend Goal = "defend"
)

// Puzzle is a position and a task for the side to move.
type Puzzle struct {
	// Start is the position. It is for reading.
	Start *board.Board
	Goal  Goal
	// Within is the number of the player's moves in which a tactic wins. It is 0 for a
	// plan or a defence.
	Within int
	// Solution begins with the answer. From Make, it is best play to the end of a win, or
	// the one move of a defence.
	Solution []int
	// Difficulty is the rating at which the adaptive level finds the answer half the time.
	// It is 0 for an exercise, or a puzzle from a mistake.
	Difficulty int
	// Explanation gives the answer, on Start.
	coach.Explanation

	// answers holds every right first move, unless there is a mistake to do better than.
	answers []int
	mistake *coach.Ply
	// playedOut says that the plan has to be carried out, and not only found.
	playedOut bool
}

// Task says who is to move and what for, and gives nothing away.
func (p Puzzle) Task() string {
	switch side := p.Start.Turn(); {
	case p.Within > 0:
		return fmt.Sprintf("%v to play and win in %d.", side, p.Within)
	case p.Idea == coach.Centre:
		return fmt.Sprintf("%v to play. Find the strongest move.", side)
	case p.Goal == Win && p.mistake != nil:
		return fmt.Sprintf("%v to play. Find a move that wins.", side)
	case p.Goal == Win:
		return fmt.Sprintf("%v to play. Find the only move that wins.", side)
	case len(p.answers) == 1:
		return fmt.Sprintf("%v to play. Find the only defence.", side)
	default:
		return fmt.Sprintf("%v to play. Find a safe move.", side)
	}
}

// FromMistake returns the puzzle of doing better than a move that the coach graded on the
// board before: to find the win that it missed, or to avoid what it allowed. There is one
// if the move cost something and a tactic or a plan shows why. It takes no search.
func FromMistake(before *board.Board, ply coach.Ply) (_ Puzzle, ok bool) {
	const leastCost = 10
	if ply.Cost < leastCost || len(ply.Line) == 0 || ply.Index != before.Played() {
		return Puzzle{}, false
	}
	p := Puzzle{Start: before.Clone(), Goal: Defend, Solution: []int{ply.Best.Col}, Explanation: ply.Explanation, mistake: &ply}
	if ply.Explanation.Side != before.Turn() {
		return p, true
	}
	p.Solution = ply.Line[:1]
	if ply.Plan == nil || ply.Plan.Goal == judge.Win {
		p.Goal = Win
	}
	if moves := (len(ply.Line) + 1) / 2; ply.Plan == nil && moves <= longestTactic {
		p.Within = moves
		p.Solution = ply.Line
	}
	return p, true
}

// newJudge returns a judge that leaves the other cores to the screen.
func newJudge() *judge.Judge { return judge.New(judge.Options{Threads: 1}) }

// after returns a copy of b after some legal moves.
func after(b *board.Board, line ...int) *board.Board {
	next := b.Clone()
	for _, col := range line {
		_ = next.Drop(col)
	}
	return next
}

// columns returns the legal moves on b whose cell passes a test.
func columns(b *board.Board, pass func(board.Cell) bool) (cols []int) {
	for col := range b.Shape().Cols {
		if b.CanDrop(col) && pass(b.Landing(col)) {
			cols = append(cols, col)
		}
	}
	return cols
}

func openColumns(b *board.Board) []int { return columns(b, func(board.Cell) bool { return true }) }

// underThreats returns the moves on b that land just below a threat of side's.
func underThreats(b *board.Board, side board.Piece) []int {
	return columns(b, func(c board.Cell) bool { return b.Threat(c.Above(), side) })
}
