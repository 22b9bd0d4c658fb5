package main

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/internal/network"
	"dropline/connectn/internal/search"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomWeights() *network.Weights { return network.RandomWeights(rand.New(rand.NewPCG(1, 1))) }

func brief(t *testing.T, rounds, games int) plan {
	t.Helper()
	dir := t.TempDir()
	return plan{rounds: rounds, games: games, checkpoint: filepath.Join(dir, "checkpoint"), output: filepath.Join(dir, "weights")}
}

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

func TestAFitPlaysBetterThanItsStart(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a thousand games")
	}
	p, w := brief(t, 25, 40), new(network.Weights)
	must(0, p.run(t.Context()))
	must(0, w.Decode(must(os.ReadFile(p.output))))
	exam := must(newExam(t.Context(), 500))
	if before, after := must(exam.failed(t.Context(), randomWeights())), must(exam.failed(t.Context(), w)); after > before-0.05 {
		t.Errorf("it failed %.2f of the exam, and then %.2f", before, after)
	}
}

func TestTheProgramsOwnWeightsPassTheExam(t *testing.T) {
	w := new(network.Weights)
	must(0, w.Decode(must(os.ReadFile("../network/weights.bin"))))
	if failed := must(must(newExam(t.Context(), examSize)).failed(t.Context(), w)); failed > 0.1 {
		t.Errorf("they failed %.3f of it", failed)
	}
}

func TestAFitCarriesOnFromItsCheckpoint(t *testing.T) {
	p, w := brief(t, 3, 10), network.RandomWeights(rand.New(rand.NewPCG(2, 2)))
	must(0, saveCheckpoint(p.checkpoint, w, p.rounds))

	stopped, stop := context.WithCancel(t.Context())
	stop()
	longer := p
	longer.rounds++
	if !errors.Is(longer.run(stopped), context.Canceled) {
		t.Error("a fit ran on after an interrupt")
	}

	must(0, p.run(t.Context()))
	if !bytes.Equal(must(os.ReadFile(p.output)), w.Encode()) {
		t.Error("with every round played, it did not write the checkpoint's weights")
	}
	if _, err := os.Stat(p.checkpoint); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the checkpoint outlived the fit: %v", err)
	}
}

func TestADamagedCheckpointIsNamedAndKept(t *testing.T) {
	p := brief(t, 1, 10)
	must(0, os.WriteFile(p.checkpoint, []byte("7\nweights"), 0o600))
	if err := p.run(t.Context()); err == nil || !strings.Contains(err.Error(), p.checkpoint) {
		t.Errorf("got %v, want an error that names the file", err)
	}
	if got := string(must(os.ReadFile(p.checkpoint))); got != "7\nweights" {
		t.Errorf("it became %.20q", got)
	}
}
