// Package odds reads Linesweeper positions and reports on them, for the odds command.
package odds

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"dropline/linesweeper/odds"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/term/keys"
)

// MinesOnEachLine is the number of mines for Read when each line gives its own.
const MinesOnEachLine = -1

// longestLine holds the display of the longest line, and the numbers above it.
const longestLine = 1 << 20

var (
	displayCell = regexp.MustCompile(`__[_012*]__`)
	minesFirst  = regexp.MustCompile(`^(\d{1,9})(?:\s*[,;:]|\s)(.*)`)
	errTooLong  = errors.New("it is longer than any position, so the reading stops here")
)

// Position is what a player sees, or the reason why a text is not that.
type Position struct {
	Err error

	index int // its place in a batch, counting from 1, or 0 outside one
	cells string
	line  odds.Line
}

// IsDisplay reports whether a text has cells as the game draws them.
func IsDisplay(text string) bool { return displayCell.MatchString(text) }

// Parse reads dots and clues, or the game's display, with any white space.
func Parse(mines int, text string) (position Position) {
	cells := strings.TrimSpace(text)
	if top, below, ok := strings.Cut(cells, "\n"); ok && isRuler(top) {
		cells = below
	}
	cells = displayCell.ReplaceAllStringFunc(cells, func(cell string) string { return strings.Replace(cell[2:3], "_", ".", 1) })
	position.cells = strings.ReplaceAll(strings.Join(strings.Fields(cells), ""), "…", "...")
	var err error
	if IsDisplay(text) && strings.Contains(cells, "*") {
		err = errors.New("it shows a mine, so the round is over: give the display before that")
	} else {
		position.line, err = odds.Parse(mines, position.cells)
	}
	if err != nil {
		position.Err = fmt.Errorf("MINES is %d and LINE is %.60q: %w", mines, text, err)
	}
	return position
}

// isRuler reports whether a line is the numbers above the display. No position is
// written so, since 1 and 1 2 are clues that nothing satisfies.
func isRuler(line string) bool {
	position := 0
	for field := range strings.FieldsSeq(line) {
		if position++; field != strconv.Itoa(position) {
			return false
		}
	}
	return true
}

// Read returns the position on each line, as soon as it is whole. It passes over
// blank lines, comments and the numbers above a display.
func Read(r io.Reader, mines int) iter.Seq[Position] {
	return func(yield func(Position) bool) {
		text, index := keys.NewText(r), 0
		for number, ended := 1, false; !ended; number++ {
			line, err := readLine(text)
			ended = err != nil
			position := Position{Err: err}
			if err == nil || errors.Is(err, io.EOF) {
				if line, _, _ = strings.Cut(line, "#"); isRuler(line) {
					continue
				}
				position = parseLine(strings.TrimSpace(line), mines)
			}
			if position.Err != nil {
				position.Err = fmt.Errorf("line %d: %w", number, position.Err)
			}
			index++
			if position.index = index; !yield(position) {
				return
			}
		}
	}
}

func parseLine(line string, mines int) Position {
	if mines != MinesOnEachLine {
		return Parse(mines, line)
	}
	fields := minesFirst.FindStringSubmatch(line)
	if fields == nil {
		return Position{Err: fmt.Errorf("%.60q is not MINES LINE, such as 4 ..101..1....: to read only LINE, give MINES as an argument", line)}
	}
	mines, _ = strconv.Atoi(fields[1]) // Nine digits always fit.
	return Parse(mines, strings.TrimSpace(fields[2]))
}

func readLine(text *keys.Text) (string, error) {
	var line strings.Builder
	for line.Len() <= longestLine {
		r, err := text.Next()
		switch {
		case r == '\n' || err != nil:
			return line.String(), err
		case r == 0:
			return "", batch.ErrBinary
		}
		line.WriteRune(r)
	}
	return "", errTooLong
}
