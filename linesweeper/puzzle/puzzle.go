// Package puzzle makes Linesweeper puzzles from a seed, the same on every
// platform. Positions count from 1.
package puzzle

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"dropline/linesweeper/coach"
	"dropline/linesweeper/internal/chains"
)

// Kind is what a puzzle asks.
type Kind int

// The kinds of puzzle.
const (
	// Clear asks for every safe position of a partly open line, with no guess.
	Clear Kind = iota
	// BankOrGoOn asks whether a guess is worth its risk, where a rule of thumb
	// gives the wrong answer.
	BankOrGoOn
)

// Difficulty is an estimate. For Clear it follows the hardest deduction: Easy
// needs only the clues, Medium the number of mines too, and Hard a count of
// mines that cannot be placed yet, beside two or more 1s. For BankOrGoOn it
// follows how close the two choices are.
type Difficulty int

// The difficulties.
const (
	Easy Difficulty = iota
	Medium
	Hard
)

// String returns the difficulty in lower case.
func (d Difficulty) String() string { return [...]string{"easy", "medium", "hard"}[d] }

// Puzzle is a puzzle as far as it has been solved.
type Puzzle struct {
	Kind       Kind
	Difficulty Difficulty
	// Sight is what the player is shown.
	Sight coach.Sight
	// Explanation is the answer to BankOrGoOn: its Position is odds.Bank or the
	// best guess. For Clear it is the hardest deduction on the way.
	Explanation coach.Remark

	layout layout
}

// New makes the puzzle of a kind and a difficulty that a seed stands for.
func New(ctx context.Context, kind Kind, difficulty Difficulty, seed uint64) (Puzzle, error) {
	if kind < Clear || kind > BankOrGoOn || difficulty < Easy || difficulty > Hard {
		return Puzzle{}, fmt.Errorf("there is no puzzle of kind %d and difficulty %d", kind, difficulty)
	}
	random := rand.New(rand.NewPCG(seed, uint64(kind)<<8|uint64(difficulty)))
	bank := random.IntN(2) == 0 // drawn first, so that neither answer is the likelier
	for ctx.Err() == nil {
		var p Puzzle
		var ok bool
		if kind == Clear {
			p, ok = dealClear(random, difficulty)
		} else {
			p, ok = dealDilemma(ctx, random, difficulty, bank)
		}
		if ok {
			p.Kind, p.Difficulty = kind, difficulty
			return p, nil
		}
	}
	return Puzzle{}, ctx.Err()
}

// Left returns how many safe positions are still hidden.
func (p Puzzle) Left() int {
	b := p.layout.read(p.Sight.Cells)
	return b.Safe - b.Revealed
}

// ErrNotCertain is the error for a reveal that was a guess or a mine.
// Sight.Explain says which.
var ErrNotCertain = errors.New("that position is not certainly safe")

// Reveal returns the puzzle with one more position open. A guess is wrong even
// where it would have been lucky.
func (p Puzzle) Reveal(position int) (Puzzle, error) {
	b := p.layout.read(p.Sight.Cells)
	switch {
	case position < 1 || position > b.Len():
		return p, fmt.Errorf("position %d is not on the line, which runs from 1 to %d", position, b.Len())
	case !b.IsHidden(position - 1):
		return p, fmt.Errorf("position %d is already revealed", position)
	case b.Probabilities()[position-1] > 0:
		return p, ErrNotCertain
	}
	p.Sight.Cells = p.layout.reveal(p.Sight.Cells, position)
	return p, nil
}

// layout is where the mines are.
type layout struct {
	length, mines int
	bits          uint64 // bit p for a mine at position p
}

func randomLayout(random *rand.Rand, length, mines int) layout {
	l := layout{length: length, mines: mines}
	for _, i := range random.Perm(length)[:mines] {
		l.bits |= 2 << i
	}
	return l
}

func (l layout) isMine(position int) bool { return l.bits>>position&1 == 1 }

func (l layout) clue(position int) byte {
	return '0' + byte(l.bits>>(position-1)&1+l.bits>>(position+1)&1)
}

func (l layout) reveal(cells string, position int) string {
	return cells[:position-1] + string(l.clue(position)) + cells[position:]
}

// read cannot fail, as the clues come from the layout.
func (l layout) read(cells string) *chains.Board {
	b, _ := chains.Read(l.mines, cells)
	return b
}

// between returns a number from least to most.
func between(random *rand.Rand, least, most int) int { return least + random.IntN(most-least+1) }
