// Package odds gives the chance of a mine at every position of a Linesweeper
// line, and the play that scores most on average. It works from what the
// player can see and nothing else.
//
// A safe reveal earns a point and shows how many of its two neighbours are
// mines. A mine ends the round with 0, and banking ends it with the points
// earned. Positions count from 1. Every result repeats on every platform.
package odds

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"dropline/linesweeper/internal/chains"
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
