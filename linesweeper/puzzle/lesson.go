package puzzle

import (
	"context"
	"fmt"
	"math/rand/v2"

	"dropline/linesweeper/coach"
	"dropline/linesweeper/internal/chains"
)

// Exercises is how many exercises follow a lesson.
const Exercises = 3

// Lesson is a few sentences on a real line.
type Lesson struct {
	// Key is the Topic of the coach's remarks that use what it teaches.
	Key     coach.Topic
	Title   string
	Example coach.Sight
	// Explanation has the sentences, and what to mark on the example.
	Explanation coach.Remark
}

// Lessons returns the course, in order.
func Lessons() []Lesson {
	return []Lesson{{
		Key:     coach.ReadingClues,
		Title:   "Reading the clues",
		Example: coach.Sight{Cells: "..2.1....", Mines: 3},
		Explanation: coach.Remark{
			Text: "A clue counts the mines on its two sides. The 2 at 3 has a mine on each side, so 4 is a mine. " +
				"The 1 at 5 already has its mine at 4, so 6 is safe. " +
				"Both sides of a 0 are safe, and a 1 with one side open has its mine on the other.",
			Position: 6, Clues: []int{3, 5}, Mines: []int{4},
		},
	}, {
		Key:     coach.CountingMines,
		Title:   "Counting mines",
		Example: coach.Sight{Cells: "1...1...", Mines: 2},
		Explanation: coach.Remark{
			Text: "When the clues run out, count. This line has 2 mines. One is at 2, and the other is beside the 1 at 5. " +
				"You cannot tell on which side, but that is both of them, so 3, 7 and 8 are safe. " +
				"Take care: two 1s with a single position between them may share a mine.",
			Position: 3, Clues: []int{5}, Mines: []int{2},
		},
	}, {
		Key:     coach.Banking,
		Title:   "Bank or go on?",
		Example: coach.Sight{Cells: "0001........", Mines: 3},
		Explanation: coach.Remark{
			Text: "When nothing is certain, count what is left: here 2 mines for 7 places, so a guess is a mine 2 times in 7. " +
				"A safe guess proves more cells. Reckon on 7 / 2, rounded down: 3 points, if that many are left. " +
				"In 7 tries you win 15 (5 x 3) and lose 8 (2 x 4), so go on. Bank unless you win more than you lose.",
			Position: 10, Mines: []int{5},
		},
	}}
}

// Exercise makes the exercise of a number, from 1 to Exercises, that a seed stands
// for. Each can be solved with this lesson and those before it.
func (l Lesson) Exercise(ctx context.Context, number int, seed uint64) (Puzzle, error) {
	if number < 1 || number > Exercises {
		return Puzzle{}, fmt.Errorf("there is no exercise %d: a lesson has %d", number, Exercises)
	}
	random := rand.New(rand.NewPCG(seed, uint64(number)))
	if l.Key == coach.Banking {
		bank := (seed%2 == 0) == (number == 1) // The first two have opposite answers.
		if number == Exercises {
			bank = random.IntN(2) == 0
		}
		return first(ctx, func() (Puzzle, bool) {
			const mostLeft = 6 // keeps the sums small
			p, ok := dealDilemma(ctx, random, Easy, bank)
			return p, ok && p.Left() <= mostLeft
		})
	}
	// Each exercise has a longer line, and one more 1 to follow or to count.
	return first(ctx, func() (Puzzle, bool) {
		return dealClear(random, 6+2*number, func(steps []deduction) bool {
			key := hardest(steps)
			if l.Key == coach.CountingMines {
				return key.Rule == chains.AllFound && key.Links() == 0 && len(key.Pairs) == number-1
			}
			return !key.Counts() && followed(steps) >= number
		})
	})
}
