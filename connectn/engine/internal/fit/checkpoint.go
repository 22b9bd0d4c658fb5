package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"strconv"

	"dropline/connectn/engine/internal/network"
)

// A checkpoint is a line with the number of rounds played, and then the weights.

// resume reads a checkpoint. Without one, the weights are untaught.
func resume(path string) (w *network.Weights, rounds int, err error) {
	w = network.Untaught(rand.New(rand.NewPCG(1, 1)))
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return w, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	line, weights, _ := bytes.Cut(file, []byte("\n"))
	rounds, err = strconv.Atoi(string(line))
	if err != nil || w.Decode(weights) != nil {
		return nil, 0, fmt.Errorf("%s is not a checkpoint of this network; remove it to start afresh", path)
	}
	return w, rounds, nil
}

// keep replaces a checkpoint in one step, so that an interruption leaves a whole one.
func keep(path string, w *network.Weights, rounds int) error {
	if err := os.WriteFile(path+".new", append(fmt.Appendln(nil, rounds), w.Encode()...), 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
