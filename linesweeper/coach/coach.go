// Package coach explains Linesweeper in words: why a position is safe, why a
// guess is worth its risk, and how well a round was played. It works from what
// the player can see and nothing else. Positions count from 1.
package coach

import (
	"context"
	"fmt"

	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/internal/deduce"
	"dropline/linesweeper/internal/words"
	"dropline/linesweeper/odds"
)

// Sight is what the player sees of a round in progress.
type Sight struct {
	// Cells has '.' for a hidden position, and '0', '1' or '2' for a revealed one.
	Cells     string
	Mines     int
	SafeStart bool
}

// Remark is something that the coach says, with the positions to mark beside it.
type Remark struct {
	Text string
	// Position is the position that it points to, or odds.Bank.
	Position int
	// Clues are the clues that it reads, and Mines the mines that it proves, in
	// ascending order.
	Clues, Mines []int
}

// Percent returns a chance as the coach says it, such as "25%". It never rounds
// a doubt to a certainty.
func Percent(chance float64) string { return words.Percent(chance) }

// Odds returns the line for its chances and worths. Clues that no layout of the
// mines satisfies are an error, here and in every other method.
func (s Sight) Odds() (odds.Line, error) {
	line, err := odds.Parse(s.Mines, s.Cells)
	if err == nil && s.SafeStart {
		line = line.WithSafeStart()
	}
	return line, err
}

// study is a Sight with what follows from it.
type study struct {
	line  odds.Line
	board *chains.Board
	risks []float64
}

func (s Sight) study() (study, error) {
	line, err := s.Odds()
	if err != nil {
		return study{}, err
	}
	board, err := chains.Read(s.Mines, s.Cells)
	return study{line, board, line.MineProbabilities()}, err
}

func (s study) risk(position int) float64 { return s.risks[position-1] }

// left returns the points still to be won.
func (s study) left() int { return s.board.Safe - s.board.Revealed }

func stated(proof deduce.Proof) Remark {
	clues, mines := proof.Marks()
	return Remark{Text: proof.String(), Position: proof.Position, Clues: clues, Mines: mines}
}

// after returns the remark with a sentence before it.
func (r Remark) after(format string, args ...any) Remark {
	r.Text = fmt.Sprintf(format, args...) + " " + r.Text
	return r
}

// Explain proves that a hidden position is safe or a mine, or else gives its risk.
func (s Sight) Explain(position int) (Remark, error) {
	study, err := s.study()
	if err != nil {
		return Remark{}, err
	}
	if position < 1 || position > len(s.Cells) || !study.board.IsHidden(position-1) {
		return Remark{}, fmt.Errorf("position %d is not a hidden position from 1 to %d", position, len(s.Cells))
	}
	if proof, ok := deduce.Prove(study.board, position); ok {
		return stated(proof), nil
	}
	if study.risk(position) == 0 {
		return Remark{Text: "The first reveal is never a mine.", Position: position}, nil
	}
	text := fmt.Sprintf("Nothing settles %d: it is a mine %s of the time.", position, Percent(study.risk(position)))
	return Remark{Text: text, Position: position}, nil
}

// Hint returns the best choice and the reason for it. Of the positions that are
// certainly safe it takes the plainest, and then the nearest to near.
func (s Sight) Hint(ctx context.Context, near int) (Remark, error) {
	study, err := s.study()
	if err != nil {
		return Remark{}, err
	}
	if proof, ok := deduce.Easiest(study.board, near); ok {
		return stated(proof), nil
	}
	advice, err := study.line.Advise(ctx)
	if err != nil {
		return Remark{}, err
	}
	return Remark{Text: study.advise(advice), Position: advice.Position}, nil
}
