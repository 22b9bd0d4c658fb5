// Package coach explains Linesweeper in words: why a position is safe, why a
// guess is worth its risk, and how well a round was played. It works from what
// the player can see and nothing else. Positions count from 1.
package coach

import (
	"context"
	"fmt"

	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/odds"
)

// Sight is what the player sees of a round in progress.
type Sight struct {
	// Cells has '.' for a hidden position, and '0', '1' or '2' for a revealed one.
	Cells     string
	Mines     int
	SafeStart bool
}

// Topic is a skill that a lesson teaches. Its text is stored, and never changes.
type Topic string

// The topics.
const (
	ReadingClues  Topic = "reading-clues"
	CountingMines Topic = "counting-mines"
	Banking       Topic = "bank-or-go-on"
)

// Remark is something that the coach says, with the positions to mark beside it.
type Remark struct {
	Text string
	// Topic is the skill that it uses, or empty if no lesson teaches that.
	Topic Topic
	// Position is the position that it points to, or odds.Bank.
	Position int
	// Clues are the clues that it reads, and Mines the mines that it proves, in
	// ascending order.
	Clues, Mines []int
}

// Odds returns the line for its chances and worths. Clues that no layout of the
// mines satisfies are an error, here and in every other method.
func (s Sight) Odds() (odds.Line, error) {
	line, err := odds.Parse(s.Mines, s.Cells)
	if err == nil && s.SafeStart {
		line = line.WithSafeStart()
	}
	return line, err
}

// analysis is a Sight with what follows from it.
type analysis struct {
	line  odds.Line
	board *chains.Board
	risks []float64
}

func (s Sight) analyse() (analysis, error) {
	line, err := s.Odds()
	if err != nil {
		return analysis{}, err
	}
	board, err := chains.Read(s.Mines, s.Cells)
	return analysis{line, board, line.MineProbabilities()}, err
}

func (a analysis) risk(position int) float64 { return a.risks[position-1] }

// left returns the points still to be won.
func (a analysis) left() int { return a.board.Safe - a.board.Revealed }

func stated(proof chains.Proof) Remark {
	remark := Remark{Text: inWords(proof), Topic: ReadingClues, Position: proof.Position}
	remark.Clues, remark.Mines = proof.Marks()
	if proof.Counts() {
		remark.Topic = CountingMines
	}
	return remark
}

// after returns the remark with a sentence before it.
func (r Remark) after(format string, args ...any) Remark {
	r.Text = fmt.Sprintf(format, args...) + " " + r.Text
	return r
}

// Explain proves that a hidden position is safe or a mine, or else gives its risk.
func (s Sight) Explain(position int) (Remark, error) {
	a, err := s.analyse()
	if err != nil {
		return Remark{}, err
	}
	if position < 1 || position > len(s.Cells) || !a.board.IsHidden(position-1) {
		return Remark{}, fmt.Errorf("position %d is not a hidden position from 1 to %d", position, len(s.Cells))
	}
	if proof, ok := a.board.Prove(position); ok {
		return stated(proof), nil
	}
	if a.risk(position) == 0 {
		return Remark{Text: "The first reveal is never a mine.", Position: position}, nil
	}
	text := fmt.Sprintf("Nothing settles %d: it is a mine %s of the time.", position, Percent(a.risk(position)))
	return Remark{Text: text, Position: position}, nil
}

// Hint returns the best choice and the reason for it. Of the positions that are
// certainly safe it takes the plainest, and then the nearest to near.
func (s Sight) Hint(ctx context.Context, near int) (Remark, error) {
	steps, err := s.HintSteps(ctx, near)
	if err != nil {
		return Remark{}, err
	}
	return steps[len(steps)-1], nil
}

// HintSteps leads up to Hint: the idea, the cells to look at, and then Hint itself.
// Only that last step has a Position. It stands alone where there is nothing to
// work out, as before the first reveal.
func (s Sight) HintSteps(ctx context.Context, near int) ([]Remark, error) {
	a, err := s.analyse()
	if err != nil {
		return nil, err
	}
	if proof, ok := a.board.Easiest(near); ok {
		move := stated(proof)
		return []Remark{{Text: idea(proof), Topic: move.Topic}, evidence(proof), move}, nil
	}
	advice, err := a.line.Advise(ctx)
	if err != nil {
		return nil, err
	}
	move := a.advise(advice)
	if a.board.Revealed == 0 || a.left() == 0 {
		return []Remark{move}, nil
	}
	weigh := fmt.Sprintf("Nothing is certain. Weigh what the safest guess could win against your %d.", a.board.Revealed)
	return []Remark{{Text: weigh, Topic: move.Topic}, a.countRisk(), move}, nil
}
