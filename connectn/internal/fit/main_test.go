package main

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/internal/network"
	"dropline/connectn/internal/search"
	"dropline/connectn/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomWeights() *network.Weights { return network.RandomWeights(rand.New(rand.NewPCG(1, 1))) }

func TestHindsightStopsAtAStrayMove(t *testing.T) {
	steps := []step{
		{example: example{points: 0.25}, mover: 1, strayed: true},
		{example: example{points: 0.5}, mover: 0},
		{example: example{points: 0.5}, mover: 0}, // after a forced reply
		{example: example{points: 0}, mover: 1},
	}
	want := []float32{0.25, 0.5 + hindsight*hindsight/2, 0.5 + hindsight/2, 0}
	for i, e := range lookBack(steps) {
		if off := e.points - want[i]; max(off, -off) > 1e-6 {
			t.Errorf("step %d teaches %v, want %v", i, e.points, want[i])
		}
	}
}

func TestTheLearnerLearnsItsExamples(t *testing.T) {
	var batch []example
	for moves, points := range map[string]float32{"4": 0, "1": 1, "3": 0.5, "41": 1, "12": 0.5} {
		var f search.Position
		must(0, f.Sync(t.Context(), must(board.Parse(board.Standard(), moves))))
		batch = append(batch, example{network.InputOf(&f), points})
	}
	l := newLearner(randomWeights(), 2)
	before := rmsError(l.weights, batch)
	for range 100 {
		l.learn(batch, firstRate)
	}
	if after := rmsError(l.weights, batch); before < 0.3 || after > 0.05 {
		t.Errorf("it was off by %.2f, and then by %.2f", before, after)
	}
}

func fittedWeights() *network.Weights {
	w := new(network.Weights)
	must(0, w.Decode(must(os.ReadFile("../network/weights.bin"))))
	return w
}

// A fit that plays better takes half a minute, so this only shows that one sets out the right way.
func TestAShortFitLearnsFromItsOwnGames(t *testing.T) {
	const games = 20
	first := practise(randomWeights(), 1, games)
	if before, after := rmsError(randomWeights(), first), rmsError(fit(8, games), first); after >= before {
		t.Errorf("it was off by %.4f, and then by %.4f", before, after)
	}
}

func TestTheFittedWeightsKnowTheOpenings(t *testing.T) {
	wrong := wrongOpenings(t, fittedWeights())
	t.Logf("they get %.1f%% of the openings wrong", 100*wrong)
	if wrong > 0.1 {
		t.Fail()
	}
}

// wrongOpenings returns the share of 6x7 openings in which weights that look one move ahead
// throw away a win or a draw. The answers are from the book, which a fit never sees.
func wrongOpenings(t *testing.T, w *network.Weights) float64 {
	t.Helper()
	var (
		f            search.Position
		searcher     search.Searcher
		asked, wrong float64
	)
	n, s, random := network.New(w), solver.New(solver.Options{}), rand.New(rand.NewPCG(1, 1))
	for asked < 3000 {
		b := must(board.New(board.Standard()))
		for range 4 + random.IntN(2) { // too few to fill a column or to win
			must(0, b.Drop(random.IntN(7)))
		}
		var outcomes []int
		for col := range 7 {
			outcomes = append(outcomes, must(s.WeakSolveMove(t.Context(), b, col)))
		}
		if slices.Min(outcomes) == slices.Max(outcomes) {
			continue
		}
		asked++
		must(0, f.Sync(t.Context(), b))
		if best := must(searcher.Rank(t.Context(), &f, search.Request{Depth: 1, Evaluate: n.Evaluate}))[0]; outcomes[best.Col] < slices.Max(outcomes) {
			wrong++
		}
	}
	return wrong / asked
}
