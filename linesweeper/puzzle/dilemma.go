package puzzle

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"dropline/linesweeper/coach"
	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/internal/deduce"
	"dropline/linesweeper/internal/words"
	"dropline/linesweeper/odds"
)

// leastMargin is by what share of the stake the answer beats the other choice.
// Anything closer than Hard's is a toss-up.
var leastMargin = [...]float64{Easy: 0.15, Medium: 0.08, Hard: 0.04}

// Few would go on at the one risk or bank at the other, so there the answer that
// goes with the risk makes a dull puzzle.
const plainlyRisky, plainlySafe = 0.4, 0.25

// dealDilemma plays a lucky round up to a guess, and reports whether that makes
// a puzzle whose answer is bank, or is not.
func dealDilemma(ctx context.Context, random *rand.Rand, difficulty Difficulty, bank bool) (Puzzle, bool) {
	length := between(random, 13, 19)
	l := randomLayout(random, length, between(random, length/5, length*2/5))
	b := playUpToGuess(random, l)
	risk, ok := tempting(b)
	if !ok || bank && risk >= plainlyRisky || !bank && risk <= plainlySafe {
		return Puzzle{}, false
	}
	sight, stake := coach.Sight{Cells: b.Text(), Mines: l.mines}, float64(b.Revealed)
	goingOn, ok := worthOfGoingOn(ctx, sight)
	margin := max(goingOn-stake, stake-goingOn) / stake
	if !ok || bank != (goingOn < stake) || margin < leastMargin[difficulty] || difficulty > Easy && margin >= leastMargin[difficulty-1] {
		return Puzzle{}, false
	}
	answer, err := sight.Hint(ctx, 1)
	if bank {
		answer.Text += fmt.Sprintf(" Going on looks good, at %s safe, but averages only %s.", words.Percent(1-risk), words.Average(goingOn))
	} else {
		answer.Text += fmt.Sprintf(" Counting only the next point makes a guess look worth %s at best.", words.Average((1-risk)*(stake+1)))
	}
	return Puzzle{Sight: sight, Explanation: answer, layout: l}, err == nil
}

// playUpToGuess makes a few lucky guesses, and takes every sure point after them.
func playUpToGuess(random *rand.Rand, l layout) *chains.Board {
	cells := strings.Repeat(string(chains.Hidden), l.length)
	for range between(random, 3, 7) {
		if position := between(random, 1, l.length); !l.isMine(position) {
			cells = l.reveal(cells, position)
		}
	}
	for {
		b := l.read(cells)
		proof, ok := deduce.Easiest(b, 1)
		if !ok {
			return b
		}
		cells = l.reveal(cells, proof.Position)
	}
}

// tempting returns the lowest risk, and reports whether the two rules of thumb
// clearly disagree: weighed against one more point the risk is too high, and
// against all that are left it is not. So one of them is wrong, and a player
// cannot tell which from the fact that this is a puzzle.
func tempting(b *chains.Board) (risk float64, ok bool) {
	const leastStake, clearly = 3, 0.2
	_, risk = b.Safest()
	stake := float64(b.Revealed)
	forOne, forAll := float64((1-risk)*(stake+1)), float64((1-risk)*float64(b.Safe))
	return risk, b.Revealed >= leastStake && forOne < stake-clearly && forAll > stake+clearly
}

// worthOfGoingOn returns the mean final score after the best guess, and reports
// whether it is exact.
func worthOfGoingOn(ctx context.Context, sight coach.Sight) (worth float64, exact bool) {
	line, err := sight.Odds()
	if err != nil {
		return 0, false
	}
	if advice, err := line.Advise(ctx); err != nil || advice.Position != odds.Bank {
		return advice.Expected, advice.Exact
	}
	for i, cell := range sight.Cells {
		if cell != chains.Hidden {
			continue
		}
		j, err := line.Judge(ctx, i+1)
		if err != nil || !j.Exact {
			return 0, false
		}
		worth = max(worth, j.Best.Expected-j.Cost)
	}
	return worth, true
}
