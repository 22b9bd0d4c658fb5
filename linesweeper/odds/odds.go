// Package odds gives the chance of a mine at every position of a Linesweeper
// line, and the play that scores most on average. It works from what the
// player can see and nothing else.
//
// A safe reveal earns a point and shows how many of its two neighbours are
// mines. A mine ends the round with 0, and banking ends it with the points
// earned. Positions count from 1. Every result repeats on every platform.
package odds

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/internal/exact"
)

const maxLength = 100_000

// Line is what the player sees: the clues and the number of mines. It is
// immutable and safe for concurrent use. Only Parse makes a usable Line.
type Line struct {
	board     *chains.Board
	safeStart bool // the next reveal is the first, and cannot be a mine
}

// Parse reads a line of 1 to 100,000 positions with the given number of mines.
// The text has '.' for a hidden position and '0', '1' or '2' for a revealed
// one. Clues that no layout of the mines satisfies are an error.
func Parse(mines int, text string) (Line, error) {
	// Every character before the first wrong one is one byte long.
	if rest := strings.TrimLeft(text, ".012"); rest != "" {
		_, size := utf8.DecodeRuneInString(rest)
		return Line{}, fmt.Errorf("LINE has %q at position %d, but may have only . for a hidden position and 0, 1 or 2 for a revealed one",
			rest[:size], len(text)-len(rest)+1)
	}
	if len(text) < 1 || len(text) > maxLength {
		return Line{}, fmt.Errorf("LINE has %d positions, but must have 1 to 100,000", len(text))
	}
	if mines < 0 || mines > len(text) {
		return Line{}, fmt.Errorf("MINES is %d, but must be 0 to %d, the length of the line", mines, len(text))
	}
	board, err := chains.Read(mines, text)
	if err != nil {
		return Line{}, fmt.Errorf("no layout satisfies these clues: %w", err)
	}
	return Line{board: board}, nil
}

// WithSafeStart returns l under the rule that the first reveal is never a
// mine: the mines lie uniformly on the other positions. It has no effect once
// a position is revealed, or if every position is a mine.
func (l Line) WithSafeStart() Line {
	l.safeStart = l.board.Revealed == 0 && l.board.Safe > 0
	return l
}

// MineProbabilities returns, for each position, the chance that revealing it
// now hits a mine; index 0 is position 1. A chance is exactly 0 or 1 only
// where that is certain. Before a safe start all are 0.
func (l Line) MineProbabilities() []float64 {
	if l.safeStart {
		return make([]float64, l.board.Len())
	}
	return l.board.Probabilities()
}

// Bank stands in place of a position for the choice to stop and keep the points.
const Bank = 0

// Advice is the best choice on a line.
type Advice struct {
	// Position is the position to reveal, or Bank.
	Position int
	// Expected is the mean final score, with the points already earned.
	Expected float64
	// Exact is false if Position and Expected are estimates.
	Exact bool
	// Low and High are proven bounds on the mean final score of best play.
	// Expected lies between them, and equals both if Exact.
	Low, High float64
	// Risk is the chance that Position is a mine, and 0 for Bank.
	Risk float64
}

// Advise returns the best choice and what it is worth. Par for a round is the
// advice on its untouched line. The only error is that of ctx, and the advice
// then means nothing.
//
// A position that is certainly safe always comes first. Among other choices of
// equal worth, exact advice prefers banking, then the lowest risk, then the right
// of the line.
func (l Line) Advise(ctx context.Context) (Advice, error) {
	advice, _ := l.evaluator(ctx, fullEffort).advise()
	return advice, ctx.Err()
}

// effort is counted in work, not time, so that results repeat.
type effort struct {
	search   int // for the exact search
	playouts int // for the estimate of one choice
}

var fullEffort = effort{search: 21_000_000, playouts: 2_000_000}

// evaluator answers questions about one line. It tries bounds in closed form, then
// the exact search, then playouts. Its answers are meaningless once ctx is done.
type evaluator struct {
	Line
	ctx    context.Context
	effort effort
	risks  []float64     // without a safe start
	search *exact.Search // nil if the line is too long to search
}

func (l Line) evaluator(ctx context.Context, e effort) *evaluator {
	return &evaluator{Line: l, ctx: ctx, effort: e, risks: l.board.Probabilities(), search: exact.New(ctx, l.board, e.search)}
}

// advise returns the advice, and the variance of Expected if that is an estimate.
func (e *evaluator) advise() (advice Advice, variance float64) {
	if i, risk := e.board.Safest(); risk == 0 {
		advice, variance = e.adviseSafe(i + 1)
	} else {
		advice, variance = e.adviseGuess(risk)
	}
	advice.Risk = e.risk(advice.Position)
	for _, score := range [...]*float64{&advice.Expected, &advice.Low, &advice.High} {
		*score = min(*score*e.safeStartFactor(), float64(e.board.Safe))
	}
	return advice, variance * e.safeStartFactor() * e.safeStartFactor()
}

// safeStartFactor turns the worth of a reveal into its worth under a safe
// start, which is its worth given that it is safe.
func (e *evaluator) safeStartFactor() float64 {
	if !e.safeStart {
		return 1
	}
	return float64(e.board.Len()) / float64(e.board.Safe)
}

func (e *evaluator) risk(choice int) float64 {
	if choice == Bank || e.safeStart {
		return 0
	}
	return e.risks[choice-1]
}

// adviseSafe values the line when the best choice is a safe position.
func (e *evaluator) adviseSafe(position int) (advice Advice, variance float64) {
	low, high := lowerBound(e.board), upperBound(e.board)
	if high <= low+exact.Tolerance {
		return proven(position, low), 0
	}
	if e.search != nil {
		found := e.search.Value(e.board)
		if found.Exact {
			return proven(position, found.Value), 0
		}
		high = min(high, found.Value)
	}
	worth := estimateValue(e.ctx, e.board, e.effort.playouts)
	return estimated(position, worth.mean, low, high), worth.variance
}

// adviseGuess decides between banking and the guesses when no position is safe.
func (e *evaluator) adviseGuess(lowestRisk float64) (advice Advice, variance float64) {
	points := float64(e.board.Revealed)
	low, high := lowerBound(e.board), min(upperBound(e.board), (1-lowestRisk)*float64(e.board.Safe))
	switch {
	case high <= points+exact.Tolerance:
		return proven(Bank, points), 0
	case high <= low+exact.Tolerance:
		return proven(sweepStart(e.board), low), 0
	}
	if e.search != nil {
		found, cells := e.search.BestGuess(e.board, points)
		if found.Exact {
			return proven(e.preferred(cells), found.Value), 0
		}
		high = min(high, found.Value)
	}
	position, worth := estimateBest(e.ctx, e.board, e.effort.playouts)
	if position == Bank && low > points+exact.Tolerance { // The sweep proves that banking is wrong.
		position = sweepStart(e.board)
	}
	return estimated(position, worth.mean, low, high), worth.variance
}

// preferred picks a position from equally good indexes, or Bank if there are none.
func (e *evaluator) preferred(cells []int) int {
	if len(cells) == 0 {
		return Bank
	}
	return 1 + slices.MinFunc(cells, func(a, b int) int {
		return cmp.Or(cmp.Compare(e.risks[a], e.risks[b]), cmp.Compare(b, a))
	})
}

func proven(position int, worth float64) Advice {
	return Advice{Position: position, Expected: worth, Exact: true, Low: worth, High: worth}
}

func estimated(position int, worth, low, high float64) Advice {
	high = max(high, low) // Rounding can cross bounds that meet.
	return Advice{Position: position, Expected: min(max(worth, low), high), Low: low, High: high}
}

// Judgement compares a choice with best play.
type Judgement struct {
	// Best is the advice on the line before the choice, or that choice if it was
	// certainly safe.
	Best Advice
	// Cost is the expected points that the choice gave up: 0 for any best choice.
	Cost float64
	// Risk is the chance that the choice was a mine, and 0 for Bank.
	Risk float64
	// Exact is false if Cost is an estimate. Such a Cost is 0 unless it stands
	// clear of the estimate's own error.
	Exact bool
}

// An estimated cost counts only if it is above both of these together.
const (
	noiseMargin  = 3    // standard errors
	policyMargin = 0.02 // of the best worth, as playouts fall short of best play
)

// Judge weighs one choice, a hidden position or Bank, against best play. Any
// other choice is an error; apart from that, the only error is that of ctx.
func (l Line) Judge(ctx context.Context, choice int) (Judgement, error) {
	if choice != Bank && (choice < 1 || choice > l.board.Len() || !l.board.IsHidden(choice-1)) {
		return Judgement{}, fmt.Errorf("the choice is %d, but must be Bank or a hidden position from 1 to %d", choice, l.board.Len())
	}
	return l.evaluator(ctx, fullEffort).judge(choice), ctx.Err()
}

func (e *evaluator) judge(choice int) Judgement {
	if choice != Bank && e.risks[choice-1] == 0 {
		best, _ := e.adviseSafe(choice)
		return Judgement{Best: best, Exact: true}
	}
	best, variance := e.advise()
	j := Judgement{Best: best, Risk: e.risk(choice), Exact: best.Exact}
	if choice == best.Position || e.ctx.Err() != nil {
		return j
	}
	worth, known := e.exactWorth(choice)
	j.Exact = j.Exact && known
	chosen := estimate{mean: worth}
	atLeast := estimate{mean: best.Expected - exact.Tolerance, variance: variance}
	if !known {
		chosen = estimateReveal(e.ctx, e.board, choice-1, e.effort.playouts).times(e.safeStartFactor())
		// A known worth needs no allowance for the policy, which can only make the
		// best choice look worse than it is.
		atLeast.mean *= 1 - policyMargin
	}
	provenWorse := known && best.Low > worth+exact.Tolerance
	if provenWorse || atLeast.exceeds(chosen, noiseMargin) {
		j.Cost = best.Expected - chosen.mean
	}
	return j
}

// exactWorth returns the mean final score of best play after a choice, and
// reports whether it could be found.
func (e *evaluator) exactWorth(choice int) (worth float64, known bool) {
	switch {
	case choice == Bank:
		return float64(e.board.Revealed), true
	case e.risks[choice-1] == 1:
		return 0, true
	case e.search == nil:
		return 0, false
	}
	e.search.Extend(e.effort.search / 2)
	for _, o := range e.board.Reveal(choice - 1) {
		found := e.search.Value(o.Board)
		if !found.Exact {
			return 0, false
		}
		worth += float64(o.Chance * found.Value)
	}
	return float64(worth * e.safeStartFactor()), true
}
