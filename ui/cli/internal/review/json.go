// Package review finds the games that the review command is given, and prints
// what the coach says of them.
package review

import (
	"math"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/ui/cli/internal/batch"
)

// Game is a reviewed game as a script gets it. Columns and plies count from 1.
type Game struct {
	Index    int    `json:"index"`
	Rows     int    `json:"rows"`
	Cols     int    `json:"cols"`
	N        int    `json:"n"`
	Moves    string `json:"moves"`
	Invented int    `json:"invented,omitempty"`
	Winner   int    `json:"winner,omitempty"`
	// Accuracy is X's and then O's, and nil for a side without a judged move.
	Accuracy     [2]*float64 `json:"accuracy"`
	TurningPoint int         `json:"turning_point,omitempty"`
	Plies        []Ply       `json:"plies"`
}

// Ply is a judged move as a script gets it.
type Ply struct {
	Ply    int `json:"ply"`
	Column int `json:"column"`
	// The scores are numbers if Proven, and otherwise "unknown".
	Score     any        `json:"score"`
	BestScore any        `json:"best_score"`
	Best      int        `json:"best"`
	Proven    bool       `json:"proven"`
	Mark      coach.Mark `json:"mark,omitempty"`
	Idea      coach.Idea `json:"idea,omitempty"`
	Reason    string     `json:"reason,omitempty"`
}

// NewGame returns the review of a game in the form for scripts.
func NewGame(in batch.Input, review coach.Review) Game {
	shape := in.Board.Shape()
	game := Game{
		Index: in.Index, Rows: shape.Rows, Cols: shape.Cols, N: shape.N,
		Moves: in.Board.Notation(), Invented: in.Invented, Winner: int(in.Board.Winner()), Plies: make([]Ply, len(review)),
	}
	for i, side := range [...]board.Piece{board.X, board.O} {
		if percent, ok := review.Accuracy(side); ok {
			game.Accuracy[i] = new(math.Round(10*percent) / 10)
		}
	}
	if turn, ok := review.TurningPoint(); ok {
		game.TurningPoint = turn.Index + 1
	}
	for i, ply := range review {
		game.Plies[i] = newPly(ply)
	}
	return game
}

func newPly(p coach.Ply) Ply {
	ply := Ply{
		Ply: p.Index + 1, Column: p.Played.Col + 1, Score: "unknown", BestScore: "unknown",
		Best: p.Best.Col + 1, Proven: p.Exact, Mark: p.Mark, Idea: p.Idea,
	}
	if p.Exact {
		ply.Score, ply.BestScore = p.Score, p.BestScore
	}
	if remarkable(p) {
		ply.Reason = p.Reason
	}
	return ply
}

// remarkable reports whether a move's reason says more than its verdict does.
func remarkable(p coach.Ply) bool { return p.Mark != coach.NoMark || p.Idea != coach.NoIdea }
