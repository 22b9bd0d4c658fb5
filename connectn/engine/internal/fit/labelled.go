package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// labelled is a position and its outcome for the side to move.
type labelled struct {
	game    int
	shape   board.Shape
	moves   string
	outcome engine.Outcome
}

// writeLabels writes a line for each label, all at once, so that an interruption
// leaves no half of a game.
func writeLabels(w io.Writer, labels []labelled) error {
	var lines []byte
	for _, l := range labels {
		lines = fmt.Appendf(lines, "%d %v %d :%s\n", l.game, l.shape, l.outcome, l.moves)
	}
	_, err := w.Write(lines)
	return err
}

func readLabels(r io.Reader) ([]labelled, error) {
	var labels []labelled
	lines := bufio.NewScanner(r)
	for lines.Scan() {
		head, moves, _ := strings.Cut(lines.Text(), ":")
		l := labelled{moves: moves}
		if _, err := fmt.Sscanf(head, "%d %dx%dx%d %d", &l.game, &l.shape.Rows, &l.shape.Cols, &l.shape.N, &l.outcome); err != nil {
			return nil, fmt.Errorf("line %d is not a label: %w", len(labels)+1, err)
		}
		labels = append(labels, l)
	}
	return labels, lines.Err()
}
