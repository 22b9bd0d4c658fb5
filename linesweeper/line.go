package linesweeper

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
)

// MaxLength is the most positions a line may have.
const MaxLength = 100_000

// Cell is what a position shows: Hidden, Mine, or the count of mines beside it
// as the digit '0', '1' or '2'.
type Cell byte

// The cells that show no count.
const (
	Hidden Cell = '.'
	Mine   Cell = '*'
)

// LineOfMines is the line of one round. Positions count from 1.
type LineOfMines struct {
	// mines has an empty place at each end, so that it is indexed by position and
	// every position has two neighbours.
	mines      []bool
	mineCount  int
	spare      int // a random safe position, or 0 if there is none
	cells      []Cell
	selections []int
	over       bool
}

// NewLineOfMines lays mines on distinct, uniformly random positions. The same
// source gives the same mines on every platform and in every release: saved
// rounds and the daily line depend on it.
func NewLineOfMines(length, mines int, source rand.Source) (*LineOfMines, error) {
	if err := checkLength(length); err != nil {
		return nil, err
	}
	if mines < 0 || mines > length {
		return nil, fmt.Errorf("there are %d mines, but must be 0 to %d", mines, length)
	}
	l := emptyLine(length, mines)
	random := rand.New(source)
	positions := make([]int, length)
	for i := range positions {
		positions[i] = i + 1
	}
	// A Fisher-Yates shuffle, as far as the mines and the spare position.
	for i := range min(mines+1, length) {
		j := i + random.IntN(length-i)
		positions[i], positions[j] = positions[j], positions[i]
		if i < mines {
			l.mines[positions[i]] = true
		} else {
			l.spare = positions[i]
		}
	}
	return l, nil
}

func checkLength(length int) error {
	if length < 1 || length > MaxLength {
		return fmt.Errorf("the length is %d, but must be 1 to %d", length, MaxLength)
	}
	return nil
}

func offTheLine(position, length int) error {
	return fmt.Errorf("position %d is not on the line, which runs from 1 to %d", position, length)
}

// emptyLine returns a hidden line whose mines are yet to be laid.
func emptyLine(length, mines int) *LineOfMines {
	return &LineOfMines{
		mines:     make([]bool, length+2),
		mineCount: mines,
		cells:     slices.Repeat([]Cell{Hidden}, length),
	}
}

// makeSafe moves a mine at position to the spare one, which leaves the mines
// uniform over all the other positions.
func (l *LineOfMines) makeSafe(position int) {
	if !l.ContainsMine(position) || l.spare == 0 {
		return
	}
	l.mines[position] = false
	l.mines[l.spare] = true
}

// Length returns the number of positions.
func (l *LineOfMines) Length() int { return len(l.cells) }

// Mines returns the number of mines.
func (l *LineOfMines) Mines() int { return l.mineCount }

// ContainsMine reports whether position is on the line and holds a mine.
func (l *LineOfMines) ContainsMine(position int) bool { return l.has(position) && l.mines[position] }

func (l *LineOfMines) has(position int) bool { return position >= 1 && position <= l.Length() }

// At returns what a position, which must be on the line, shows.
func (l *LineOfMines) At(position int) Cell { return l.cells[position-1] }

// Cells returns what every position shows, as the odds read it.
func (l *LineOfMines) Cells() string { return string(l.cells) }

// MakeSelection reveals a position. A safe one earns a point and a mine ends the
// round. A position that cannot be revealed changes nothing and is an error.
func (l *LineOfMines) MakeSelection(position int) error {
	switch {
	case l.over:
		return errors.New("the round is over")
	case !l.has(position):
		return offTheLine(position, l.Length())
	case l.At(position) != Hidden:
		return fmt.Errorf("position %d is already revealed", position)
	}
	l.selections = append(l.selections, position)
	clue := Cell('0')
	for _, beside := range [...]int{position - 1, position + 1} {
		if l.mines[beside] {
			clue++
		}
	}
	l.cells[position-1] = clue
	if l.mines[position] {
		l.cells[position-1] = Mine
		l.over = true
	}
	return nil
}

// Selections returns the positions revealed so far, in order.
func (l *LineOfMines) Selections() []int { return slices.Clone(l.selections) }

// HasHitMine reports whether a mine was selected.
func (l *LineOfMines) HasHitMine() bool {
	return len(l.selections) > 0 && l.mines[l.selections[len(l.selections)-1]]
}

// Score returns a point for each safe position revealed, or 0 after a mine.
func (l *LineOfMines) Score() int {
	if l.HasHitMine() {
		return 0
	}
	return len(l.selections)
}

// Cleared reports whether the line has safe positions and all are revealed.
func (l *LineOfMines) Cleared() bool { return l.Score() > 0 && l.Score() == l.Length()-l.Mines() }

// GrandReveal ends the round and shows every mine. Safe positions that were
// never revealed stay hidden.
func (l *LineOfMines) GrandReveal() {
	l.over = true
	for i := range l.cells {
		if l.mines[i+1] {
			l.cells[i] = Mine
		}
	}
}

// Display returns two lines, the positions and under them the cells, with no
// newline at the end.
func (l *LineOfMines) Display() string { return string(l.appendDisplay(nil)) }

func (l *LineOfMines) appendDisplay(dst []byte) []byte {
	const pitch = len("_____ ")
	start := len(dst)
	for i := range l.cells {
		for len(dst) < start+i*pitch {
			dst = append(dst, ' ')
		}
		dst = strconv.AppendInt(dst, int64(i+1), 10)
	}
	separator := byte('\n')
	for _, cell := range l.cells {
		if cell == Hidden {
			cell = '_'
		}
		dst = append(dst, separator, '_', '_', byte(cell), '_', '_')
		separator = ' '
	}
	return dst
}

// Layout is a line whose mines are chosen rather than drawn. It is immutable.
type Layout struct {
	length int
	mines  []int
}

// NewLayout returns a line of some length with a mine at each given position.
// A length of 0 leaves it to the dialogue, which asks for the length and the
// mines as usual, and refuses answers that do not fit.
func NewLayout(length int, minesAt []int) (*Layout, error) {
	longest := cmp.Or(length, MaxLength)
	if err := checkLength(longest); err != nil {
		return nil, err
	}
	mines := slices.Sorted(slices.Values(minesAt))
	for i, position := range mines {
		switch {
		case position < 1 || position > longest:
			return nil, offTheLine(position, longest)
		case i > 0 && position == mines[i-1]:
			return nil, fmt.Errorf("position %d is given twice, but can hold only one mine", position)
		}
	}
	return &Layout{length, mines}, nil
}

// shortest returns the least length that has room for the mines, of any line if l
// is nil.
func (l *Layout) shortest() int {
	if l == nil || len(l.mines) == 0 {
		return 1
	}
	return l.mines[len(l.mines)-1]
}

// line returns a fresh line. It has no spare position, so no mine ever moves.
func (l *Layout) line(length int) *LineOfMines {
	line := emptyLine(length, len(l.mines))
	for _, position := range l.mines {
		line.mines[position] = true
	}
	return line
}

// Preset is a named kind of line.
type Preset struct {
	Name          string
	Length, Mines int
}

// Presets returns three lines for a safe start, all short enough for the coach to
// be exact. Each has the mines at which skill counts most for its length, while
// best play still scores in seven rounds of ten; BenchmarkPresets measures both.
func Presets() []Preset {
	return []Preset{{"Short", 12, 3}, {"Standard", 16, 4}, {"Long", 24, 5}}
}

// RunLines returns the lines of a run, which grow longer and more dangerous. They are for
// a safe start, and BenchmarkChooseRun picks them.
func RunLines() []Preset {
	return []Preset{{"", 11, 2}, {"", 15, 3}, {"", 17, 4}, {"", 19, 5}, {"", 21, 7}}
}
