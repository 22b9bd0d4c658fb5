package connectn

import (
	"errors"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// classic is one game of classic or headless play, which shows the classic frame
// and nothing more. Its end is the end of the program.
type classic struct {
	mode   *Mode
	rules  *rules
	script script
	// unseen is set while a person at a dumb terminal has yet to see what came of
	// the line that they typed.
	unseen     bool
	rows, cols draw.Scroll
}

// Init lets the computer start. A game that starts finished ends at once.
func (g *classic) Init() tea.Cmd {
	g.script.warn = g.mode.env.Warn
	if g.rules.over() {
		return func() tea.Msg { return finishedMsg{} }
	}
	search := g.rules.model.Init()
	g.show(true)
	return search
}

type finishedMsg struct{}

// Update hands msg to the game.
func (g *classic) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	pressed, isKey := msg.(tea.KeyMsg)
	if isKey && !g.mode.env.Classic {
		if !g.script.admits(pressed, g.rules.board(), g.rules.model.Cursor()) {
			g.show(pressed.Type == tea.KeyEnter)
			return nil, nil
		}
		if character(pressed) == 'q' {
			return screen.Quit{}, nil
		}
	}
	_, search := g.rules.Apply(msg)
	switch _, ended := msg.(term.EndOfInputMsg); {
	case g.rules.model.Err() != nil:
		return screen.Quit{Err: errors.New(g.rules.failure())}, nil
	case ended || g.rules.over():
		return screen.Quit{}, nil
	}
	g.show(pressed.Type == tea.KeyEnter)
	return nil, search
}

// show prints the frame for a person at a dumb terminal, after each line that they
// type and the reply to it.
func (g *classic) show(lineEnded bool) {
	g.unseen = g.unseen || lineEnded
	if g.unseen && g.mode.env.Watched && !g.Waiting() {
		g.mode.env.Transcribe(g.rules.model.View() + "\n")
		g.unseen = false
	}
}

// Waiting reports whether keys must wait for the computer, as they do in a pipe.
func (g *classic) Waiting() bool { return g.rules.model.Thinking() }

// AppendFrame appends the classic frame.
func (g *classic) AppendFrame(dst []byte) []byte { return g.rules.model.AppendFrame(dst) }

// Draw shows the classic frame. If that is larger than the window, it shows the
// part around the landing cell and a line that says which part.
func (g *classic) Draw(c draw.Canvas) {
	position, cursor := g.rules.model.Board(), g.rules.model.Cursor()
	shape := position.Shape()
	room := c.Height() - 2 // for the play area and the announcement
	scrolls := shape.Rows > room || shape.Cols > c.Width()
	if scrolls {
		room--
	}
	if room < 1 {
		screen.DrawTooSmall(c, 1, 4)
		return
	}
	g.cols.Follow(shape.Cols, c.Width(), cursor, 2)
	g.rows.Follow(shape.Rows, room, min(position.Height(cursor), shape.Rows-1), 2)

	c.Put(cursor-g.cols.First, 0, draw.Plain, g.rules.model.PlayPiece().String())
	for y := range g.rows.Count {
		for x := range g.cols.Count {
			c.Put(x, y+1, draw.Plain, position.At(g.rows.End()-1-y, g.cols.First+x).String())
		}
	}
	c.Put(0, g.rows.Count+1, draw.Plain, g.rules.model.Announcement())
	if scrolls {
		c.Put(0, g.rows.Count+2, draw.Plain, fmt.Sprintf("column %d of %d, rows %d-%d of %d",
			cursor+1, shape.Cols, g.rows.First+1, g.rows.End(), shape.Rows))
	}
}

// Close prints the last frame, or returns the game as JSON.
func (g *classic) Close() string {
	g.rules.stop(g.mode.env.Keeper)
	if g.mode.Given.JSON {
		return g.rules.json()
	}
	g.mode.env.Transcribe(g.rules.model.View() + "\n")
	return ""
}
