package main

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/network"
	"dropline/connectn/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestLabelsAreTrueAndResume(t *testing.T) {
	whole, halves := filepath.Join(t.TempDir(), "whole"), filepath.Join(t.TempDir(), "halves")
	want := must(label(t.Context(), whole, 2))
	first := must(label(t.Context(), halves, 1))
	if got := must(label(t.Context(), halves, 2)); len(first) == 0 || !slices.Equal(got, want) || !bytes.Equal(must(os.ReadFile(whole)), must(os.ReadFile(halves))) {
		t.Errorf("a resumed run gave %v, want %v", got, want)
	}
	if got := must(label(t.Context(), whole, 1)); !slices.Equal(got, first) {
		t.Errorf("a shorter run gave %v, want %v", got, first)
	}
	s := solver.New(solver.Options{Threads: 1, TableBytes: 1 << 20})
	for _, l := range first {
		if score := must(s.Solve(t.Context(), must(board.Parse(l.shape, l.moves)))); max(-1, min(score, 1)) != int(l.outcome) {
			t.Errorf("%+v has the score %d", l, score)
		}
	}
}

func TestTheWrittenNetworkHasLearntItsLabels(t *testing.T) {
	labels, output := filepath.Join(t.TempDir(), "labels"), filepath.Join(t.TempDir(), "weights")
	known := []labelled{{0, board.Standard(), "4", -1}, {0, board.Standard(), "1", 1}, {0, board.Standard(), "41", 1}}
	var file bytes.Buffer
	must(0, writeLabels(&file, slices.Repeat(known, 200)))
	must(0, os.WriteFile(labels, file.Bytes(), 0o600))
	must(0, plan{labelled: 1, rounds: 1, practice: 2}.run(t.Context(), labels, output))

	w := new(network.Weights)
	must(binary.Decode(must(os.ReadFile(output)), binary.LittleEndian, w))
	for _, l := range known {
		var f field.Field
		must(0, f.Sync(t.Context(), must(board.Parse(l.shape, l.moves))))
		if got := network.New(w).Evaluate(&f); int(l.outcome)*got < field.Unit {
			t.Errorf("%+v is evaluated as %d", l, got)
		}
	}
}
