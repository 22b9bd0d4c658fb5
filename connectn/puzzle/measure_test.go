package puzzle

import (
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// BenchmarkMeasureAgain measures each puzzle's mirror image, for which the adaptive level
// throws other dice, and reports how far that is from the puzzle's difficulty.
func BenchmarkMeasureAgain(b *testing.B) {
	shape := board.Standard()
	s := search{shape: shape, engine: engine.New()}
	var gaps []int
	for number := 0; b.Loop(); number++ {
		p, err := Make(b.Context(), Request{Shape: shape, Seed: 7, Number: uint64(number), Rating: 700 + 300*(number%5)})
		if err != nil {
			b.Fatal(err)
		}
		mirror, _ := board.New(shape)
		for _, col := range p.Start.Moves() {
			_ = mirror.Drop(shape.Cols - 1 - col)
		}
		again := s.measure(b.Context(), Puzzle{Start: mirror, answers: []int{shape.Cols - 1 - p.Solution[0]}})
		gaps = append(gaps, max(again-p.Difficulty, p.Difficulty-again))
	}
	slices.Sort(gaps)
	b.ReportMetric(float64(gaps[len(gaps)/2]), "median-gap")
	b.ReportMetric(float64(gaps[len(gaps)*4/5]), "80%-gap")
}
