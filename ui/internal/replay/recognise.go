package replay

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"dropline/linesweeper"
	"dropline/logs"
)

// Kind is the screen that a frame shows.
type Kind int

// The kinds of frame.
const (
	Menu Kind = iota
	ConnectN
	Linesweeper
)

var (
	newline  = []byte("\n")
	farewell = regexp.MustCompile(`, your top score was \d+\.$`)
	// menu matches a title, numbered entries and, at the end, a question.
	menu = regexp.MustCompile(`^\pL.*(\n\d+  +\pL.*)+(\n.*)?\n.*\?.*$`)
	// topLine matches how a frame starts, short of Linesweeper's own words.
	topLine = regexp.MustCompile(`^(\s*[XO]|dropline|1(\s+2(\s.*)?)?)$`)
	cellRow = regexp.MustCompile(`^__[_012*]__( __[_012*]__)*$`)
)

// outline is what a frame shows, short of the cursor and the typing. Two frames
// with the same outline have no move between them.
type outline struct {
	kind Kind
	// position is the board or the row of cells, within the frame's own text.
	position   []byte
	rows, cols int
	decided    bool // whether a game of ConnectN has its verdict
}

func (o outline) sameSize(other outline) bool {
	return o.kind == other.kind && o.rows == other.rows && o.cols == other.cols
}

// welcome is the first line of Linesweeper's dialogue.
var welcome = sync.OnceValue(func() string { return linesweeper.New(linesweeper.Config{}).Messages()[0] })

// checkFirstLine refuses a line that no log starts with.
func checkFirstLine(frame logs.Frame) error {
	if line := trimEnd(frame.Text); !topLine.Match(line) && !asks(line, welcome()) && !asksInLinesweeper(line) {
		return notAFrame(frame.Line, line)
	}
	return nil
}

func notAFrame(number int, line []byte) error {
	return fmt.Errorf("line %d: %.30q does not start a frame of either game", number, line)
}

// lacksVerdict reports whether a frame ends a game of ConnectN, but has lost the
// line that says how. Only at the end is the play piece that of the last mover.
func lacksVerdict(frame logs.Frame, shape outline) bool {
	if shape.kind != ConnectN || shape.decided {
		return false
	}
	xToMove := bytes.Count(shape.position, []byte("X")) == bytes.Count(shape.position, []byte("O"))
	return xToMove != (bytes.TrimSpace(frame.Text)[0] == 'X')
}

// recognise checks a frame, which is quick if it has the board of the one before.
// It allocates nothing, as a log may have millions.
func recognise(frame logs.Frame, before outline) (outline, error) {
	first, rest, _ := bytes.Cut(frame.Text, newline)
	if piece := string(bytes.TrimSpace(first)); piece == "X" || piece == "O" {
		if before.kind == ConnectN && len(first) <= before.cols && bytes.Equal(rest, before.position) {
			return before, nil
		}
		return recogniseConnectN(frame.Line, trimEnd(first), rest)
	}
	last := trimEnd(frame.Text[bytes.LastIndexByte(frame.Text, '\n')+1:])
	switch {
	case !asksInLinesweeper(last) && menu.Match(frame.Text):
		return outline{kind: Menu}, nil
	case !asksInLinesweeper(last) && !farewell.Match(last):
		return outline{}, notAFrame(frame.Line, first)
	case !bytes.HasPrefix(first, []byte("1")):
		return outline{kind: Linesweeper}, nil
	}
	cells, _, _ := bytes.Cut(rest, newline)
	return outline{kind: Linesweeper, position: trimEnd(cells)}, nil
}

func recogniseConnectN(line int, playArea, text []byte) (outline, error) {
	shape, end := outline{kind: ConnectN}, 0
	for row := range bytes.Lines(text) {
		cells := trimEnd(row)
		if shape.rows == 0 {
			shape.cols = len(cells)
		}
		if end+len(row) == len(text) && isAnnouncement(string(cells)) {
			shape.decided = true
			break
		}
		if len(cells) != shape.cols || !isBoardRow(cells) {
			return outline{}, fmt.Errorf("line %d: %.30q is not a row of this board", line+1+shape.rows, cells)
		}
		shape.rows++
		end += len(row)
	}
	if shape.rows == 0 || len(playArea) > shape.cols {
		return outline{}, fmt.Errorf("line %d: there is no board under the play piece", line)
	}
	shape.position = trimEnd(text[:end])
	return shape, nil
}

func isBoardRow(cells []byte) bool {
	for _, cell := range cells {
		if cell != '*' && cell != 'X' && cell != 'O' {
			return false
		}
	}
	return true
}

func isAnnouncement(line string) bool {
	return line == "Player 1 won!" || line == "Player 2 won!" || line == "Tie Game"
}

func asksInLinesweeper(line []byte) bool {
	for question := range linesweeper.Done {
		if asks(line, question.String()) {
			return true
		}
	}
	return false
}

func asks(line []byte, prompt string) bool {
	prompt = strings.TrimSuffix(prompt, " ")
	return len(line) >= len(prompt) && string(line[:len(prompt)]) == prompt
}

func trimEnd(line []byte) []byte {
	for len(line) > 0 && line[len(line)-1] <= ' ' {
		line = line[:len(line)-1]
	}
	return line
}
