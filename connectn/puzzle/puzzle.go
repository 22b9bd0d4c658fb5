// Package puzzle makes ConnectN puzzles, proves them with the solver, and judges
// attempts at them.
//
// A request gives the same puzzle on every machine: it rests on the seeded games
// of the easy and medium levels and on exact scores, never on time or on how much
// the solver searched. Every function is safe for concurrent use.
//
// Columns count from 0, except in text.
package puzzle

import (
	"fmt"

	"dropline/connectn/board"
	"dropline/connectn/coach"
)

// Goal is what a puzzle asks for. Its value is its name for scripts and stored data.
type Goal string

// The goals.
const (
	Win    Goal = "win"
	Defend Goal = "defend"
)

// Puzzle is a position and a task for the side to move. It is plain data.
type Puzzle struct {
	Shape board.Shape
	// Moves leads to the position, in the notation of board.Parse.
	Moves string

	Goal Goal
	// Within counts the winner's moves: the player must win within so many, or
	// keep the opponent from doing so.
	Within int
	// Unique says that exactly one first move reaches the goal. Only a puzzle from
	// FromMistake may have more.
	Unique bool

	// Solution is both sides' moves to the end of a win, or the one move of a defence.
	Solution []int
	Idea     coach.Idea
	// Difficulty is an estimate, on the scale of a player's rating.
	Difficulty int
}

// Board returns the position. It fails only for a puzzle that was altered.
func (p Puzzle) Board() (*board.Board, error) { return board.Parse(p.Shape, p.Moves) }

// Task says who is to move and what for, and gives nothing away.
func (p Puzzle) Task() string {
	side := board.X
	if b, err := p.Board(); err == nil {
		side = b.Turn()
	}
	switch {
	case p.Goal == Win:
		return fmt.Sprintf("%v to play and win in %d.", side, p.Within)
	case p.Unique:
		return fmt.Sprintf("%v to play. Find the only defence.", side)
	default:
		return fmt.Sprintf("%v to play. Find a defence.", side)
	}
}
