package coach

import (
	"slices"

	"dropline/linesweeper/internal/chains"
)

// prospect is what a guess leads to if it is safe, on a line where no position
// is certainly safe.
type prospect struct {
	// onward is the chance that some position is then certainly safe.
	onward float64
	// gain is the mean of the points won before the next guess, its own among
	// them. It is 0 if the line is too long to work that out.
	gain float64
}

// gainBudget is how many cells may be read for one gain.
const gainBudget = 400_000

func (s study) prospect(position int) prospect {
	var p prospect
	survival, run := 0.0, cascade{budget: gainBudget}
	for _, outcome := range s.board.Reveal(position - 1) {
		survival += outcome.Chance
		if _, risk := outcome.Board.Safest(); risk == 0 {
			p.onward += outcome.Chance
		}
		p.gain += float64(outcome.Chance * (1 + run.gain(outcome.Board)))
	}
	if run.budget < 0 {
		p.gain = 0
	}
	return prospect{onward: min(p.onward/survival, 1), gain: p.gain / survival}
}

// cascade follows every way in which safe reveals can lead to more of them.
type cascade struct{ budget int }

func (c *cascade) gain(b *chains.Board) float64 {
	c.budget -= b.Len()
	if c.budget < 0 {
		return 0
	}
	i, risk := b.Safest()
	if risk > 0 {
		return 0
	}
	gain := 1.0
	for _, outcome := range b.Reveal(i) {
		gain += float64(outcome.Chance * c.gain(outcome.Board))
	}
	return gain
}

// doubtful returns the neighbours of a position that may or may not be mines.
func (s study) doubtful(position int) []int {
	risks := s.board.Probabilities()
	return slices.DeleteFunc([]int{position - 1, position + 1}, func(at int) bool {
		return at < 1 || at > len(risks) || risks[at-1] == 0 || risks[at-1] == 1
	})
}
