// Package puzzle makes Linesweeper puzzles from a seed, the same on every
// platform. Positions count from 1.
package puzzle

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"dropline/linesweeper/coach"
	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/internal/exact"
)

// Kind is what a puzzle asks.
type Kind int

// The kinds of puzzle.
const (
	// Clear asks for every safe position of a partly open line, with no guess.
	Clear Kind = iota
	// BankOrGoOn asks whether a guess is worth its risk, where the method of
	// that lesson gives the answer and the risk alone does not.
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

// Puzzle is a puzzle as far as it has been solved.
type Puzzle struct {
	Kind       Kind
	Difficulty Difficulty
	// Sight is what the player is shown.
	Sight coach.Sight
	// Explanation is the answer to BankOrGoOn: its Position is odds.Bank or the
	// best guess. For Clear it is the hardest deduction on the way.
	Explanation coach.Remark

	solution solution
}

// New makes the puzzle of a kind and a difficulty that a seed stands for.
func New(ctx context.Context, kind Kind, difficulty Difficulty, seed uint64) (Puzzle, error) {
	if kind < Clear || kind > BankOrGoOn || difficulty < Easy || difficulty > Hard {
		return Puzzle{}, fmt.Errorf("there is no puzzle of kind %d and difficulty %d", kind, difficulty)
	}
	random := rand.New(rand.NewPCG(seed, uint64(kind)<<8|uint64(difficulty)))
	bank := random.IntN(2) == 0 // drawn first, so that neither answer is the likelier
	return first(ctx, func() (Puzzle, bool) {
		if kind == BankOrGoOn {
			return dealDilemma(ctx, random, difficulty, bank)
		}
		length := between(random, 12, 14) + 2*int(difficulty)
		return dealClear(random, length, func(steps []deduction) bool {
			return !isDull(steps) && hardest(steps).difficulty() == difficulty
		})
	})
}

// first deals until a line makes a puzzle, or ctx is done.
func first(ctx context.Context, deal func() (Puzzle, bool)) (Puzzle, error) {
	for ctx.Err() == nil {
		if p, ok := deal(); ok {
			return p, nil
		}
	}
	return Puzzle{}, ctx.Err()
}

// Left returns how many safe positions are still hidden.
func (p Puzzle) Left() int {
	b := p.solution.read(p.Sight.Cells)
	return b.Safe - b.Revealed
}

// ErrNotCertain is the error for a reveal that was a guess or a mine.
// Sight.Explain says which.
var ErrNotCertain = errors.New("that position is not certainly safe")

// Reveal returns the puzzle with one more position open. A guess is wrong even
// where it would have been lucky.
func (p Puzzle) Reveal(position int) (Puzzle, error) {
	b := p.solution.read(p.Sight.Cells)
	switch {
	case position < 1 || position > b.Len():
		return p, fmt.Errorf("position %d is not on the line, which runs from 1 to %d", position, b.Len())
	case !b.IsHidden(position - 1):
		return p, fmt.Errorf("position %d is already revealed", position)
	case b.Probabilities()[position-1] > 0:
		return p, ErrNotCertain
	}
	p.Sight.Cells = p.solution.reveal(p.Sight.Cells, position)
	return p, nil
}

// RevealBesideZeros returns the puzzle with every position beside a 0 open, the 0s
// that this uncovers included.
func (p Puzzle) RevealBesideZeros() Puzzle {
	cells := []byte(p.Sight.Cells)
	for position := range chains.BesideZeros(cells) {
		cells[position-1] = p.solution[position-1]
	}
	p.Sight.Cells = string(cells)
	return p
}

// solution is a line with every position open, and '*' for a mine.
type solution string

const mine = '*'

func randomSolution(random *rand.Rand, length, mines int) solution {
	cells := bytes.Repeat([]byte{'0'}, length+2) // with a spare cell at each end
	for _, i := range random.Perm(length)[:mines] {
		cells[i+1] = mine
		for _, beside := range [...]int{i, i + 2} {
			if cells[beside] != mine {
				cells[beside]++
			}
		}
	}
	return solution(cells[1 : length+1])
}

func (s solution) reveal(cells string, position int) string {
	return cells[:position-1] + string(s[position-1]) + cells[position:]
}

// read cannot fail, as the clues come from the solution.
func (s solution) read(cells string) *chains.Board {
	b, _ := chains.Read(strings.Count(string(s), string(mine)), cells)
	return b
}

// deduction is a proof, with the line on which it was made.
type deduction struct {
	chains.Proof
	cells string
}

// solve takes every sure point, by the plainest deduction each time. It returns
// those, and the line that they lead to.
func (s solution) solve(cells string) (steps []deduction, end *chains.Board) {
	for {
		b := s.read(cells)
		proof, found := b.Easiest(1)
		if !found {
			return steps, b
		}
		steps = append(steps, deduction{proof, cells})
		cells = s.reveal(cells, proof.Position)
	}
}

// between returns a number from least to most.
func between(random *rand.Rand, least, most int) int { return least + random.IntN(most-least+1) }

// dealClear deals a line at random, and reports whether it can be cleared with no
// guess, by steps that are wanted.
func dealClear(random *rand.Rand, length int, wanted func([]deduction) bool) (Puzzle, bool) {
	mines := between(random, length/4, length*2/5)
	s := randomSolution(random, length, mines)
	cells := []byte(s)
	// A 1 leaves the most to think about, and a 0 the least.
	shownInTen := map[byte]int{'0': 1, '1': 6, '2': 5}
	for i, cell := range cells {
		if cell == mine || random.IntN(10) >= shownInTen[cell] {
			cells[i] = chains.Hidden
		}
	}
	steps, end := s.solve(string(cells))
	if end.Revealed < end.Safe || len(steps) == 0 || !wanted(steps) {
		return Puzzle{}, false
	}
	key := hardest(steps)
	explanation, err := coach.Sight{Cells: key.cells, Mines: mines}.Explain(key.Position)
	sight := coach.Sight{Cells: string(cells), Mines: mines}
	return Puzzle{Kind: Clear, Difficulty: key.difficulty(), Sight: sight, Explanation: explanation, solution: s}, err == nil
}

func hardest(steps []deduction) deduction {
	return slices.MaxFunc(steps, func(a, b deduction) int {
		return cmp.Or(cmp.Compare(a.difficulty(), b.difficulty()), cmp.Compare(a.Effort(), b.Effort()))
	})
}

// followed returns how many steps follow a mine through a 1, with no count.
func followed(steps []deduction) (n int) {
	for _, step := range steps {
		if !step.Counts() && step.Links() > 0 {
			n++
		}
	}
	return n
}

// isDull reports whether a solution is over at once, has a single idea in it, or
// is mostly opening the neighbours of 0s. The count is one idea, however often
// it is used.
func isDull(steps []deduction) bool {
	var zeros, counts int
	for _, step := range steps {
		if step.Counts() {
			counts = 1
		} else if step.Links() == 0 {
			zeros++
		}
	}
	const fewestReveals = 4
	return len(steps) < fewestReveals || followed(steps)+counts < 2 || 2*zeros > len(steps)
}

func (d deduction) difficulty() Difficulty {
	switch {
	case !d.Counts():
		return Easy
	case len(d.Pairs) < 2:
		return Medium
	default:
		return Hard
	}
}

// leastMargin is by what share of the stake the answer beats the other choice.
// Anything closer than Hard's is a toss-up.
var leastMargin = [...]float64{Easy: 0.15, Medium: 0.08, Hard: 0.04}

// Few would go on at the one risk or bank at the other, so there the answer that
// goes with the risk makes a dull puzzle.
const plainlyRisky, plainlySafe = 0.4, 0.25

// searchWork is far more than a line of a puzzle's length needs.
const searchWork = 20_000_000

// dealDilemma plays a lucky round up to a guess, and reports whether that makes
// a puzzle whose answer is bank, or is not.
func dealDilemma(ctx context.Context, random *rand.Rand, difficulty Difficulty, bank bool) (Puzzle, bool) {
	length := between(random, 13, 19)
	mines := between(random, length/5, length*2/5)
	s := randomSolution(random, length, mines)
	cells := strings.Repeat(string(chains.Hidden), length)
	for range between(random, 3, 7) {
		if position := between(random, 1, length); s[position-1] != mine {
			cells = s.reveal(cells, position)
		}
	}
	_, b := s.solve(cells)
	risk, ok := tempting(b)
	dull := (bank && risk >= plainlyRisky) || (!bank && risk <= plainlySafe)
	if !ok || dull {
		return Puzzle{}, false
	}
	stake := float64(b.Revealed)
	goingOn, _ := exact.New(ctx, b, searchWork).BestGuess(b, 0)
	margin := math.Abs(goingOn.Value-stake) / stake
	tooEasy := difficulty > Easy && margin >= leastMargin[difficulty-1]
	tooHard := margin < leastMargin[difficulty]
	if !goingOn.Exact || bank != (goingOn.Value < stake) || tooEasy || tooHard {
		return Puzzle{}, false
	}
	sight := coach.Sight{Cells: b.Text(), Mines: mines}
	answer, err := sight.Hint(ctx, 1)
	if bank {
		answer.Text += fmt.Sprintf(" Going on averages only %.1f.", goingOn.Value)
	}
	p := Puzzle{Kind: BankOrGoOn, Difficulty: difficulty, Sight: sight, Explanation: answer, solution: s}
	return p, err == nil && answer.Topic == coach.Banking
}

// tempting returns the lowest risk, and reports whether the answer turns on what a
// safe guess wins: weighed against one more point the risk is clearly too high,
// and against all that are left it is clearly not.
func tempting(b *chains.Board) (risk float64, ok bool) {
	const leastStake, clearly = 3, 0.2
	_, risk = b.Safest()
	stake := float64(b.Revealed)
	forOne, forAll := float64((1-risk)*(stake+1)), float64((1-risk)*float64(b.Safe))
	return risk, b.Revealed >= leastStake && forOne < stake-clearly && forAll > stake+clearly
}
