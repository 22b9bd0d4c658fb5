package linesweeper

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/linesweeper"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// cellPitch is the width of a cell of the display and the space after it.
const cellPitch = len("_____ ")

// classic is the typed dialogue, whose end is the end of the program.
type classic struct {
	screen.Still
	model *linesweeper.Model
	cells draw.Scroll
}

func (g *classic) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	_, ended := msg.(term.EndOfInputMsg)
	if ended {
		msg = linesweeper.EndMsg{}
	}
	if key, isKey := msg.(tea.KeyMsg); isKey && key.Paste {
		msg = tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(g.oneAnswer(string(key.Runes)))}
	}
	g.model.Update(msg)
	switch question := g.model.Question(); {
	case question == linesweeper.Done:
		return screen.Quit{}, nil
	case ended:
		return screen.Quit{Err: errors.New("the input ended before the set-up did, at: " + strings.TrimSpace(question.String()))}, nil
	default:
		return nil, nil
	}
}

// oneAnswer returns the start of a paste, short of what would submit it.
func (g *classic) oneAnswer(pasted string) string {
	pasted = strings.TrimSpace(pasted)
	end := strings.IndexFunc(pasted, unicode.IsSpace)
	if g.model.Question() == linesweeper.AskName {
		end = strings.IndexAny(pasted, "\r\n")
	}
	if end < 0 {
		return pasted
	}
	return pasted[:end]
}

func (g *classic) AppendFrame(dst []byte) []byte { return g.model.AppendFrame(dst) }

// Draw shows the classic frame, but with what announces the display above it. Of a
// display wider than the window it shows the part around the position being typed,
// or else the last one revealed.
func (g *classic) Draw(c draw.Canvas) {
	frame, line := g.model.View(), g.model.Line()
	if line == nil {
		c.WriteEnd(frame)
		return
	}
	g.cells.Follow(line.Length(), (c.Width()+1)/cellPitch, g.focus()-1, 2)
	before := g.model.Preamble()
	rows := strings.SplitN(frame, "\n", 3+len(before))
	for _, message := range before {
		text := draw.Paragraph(draw.Plain, message, c.Width())
		c.Write(0, 0, text)
		c = c.Below(lipgloss.Height(text))
	}
	for y, row := range rows[:2] {
		c.Put(0, y, draw.Plain, row[g.cells.First*cellPitch:min(len(row), g.cells.End()*cellPitch)])
	}
	c = c.Below(2)
	if g.cells.Count < g.cells.Total {
		g.cells.DrawEnds(c)
		c = c.Below(1)
	}
	c.WriteEnd(rows[len(rows)-1])
}

func (g *classic) focus() int {
	if position, err := strconv.Atoi(g.model.Typed()); err == nil && position >= 1 && position <= g.model.Line().Length() {
		return position
	}
	return lastOf(g.model.Line().Selections())
}
