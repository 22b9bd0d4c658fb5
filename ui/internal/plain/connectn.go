package plain

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

// ConnectN is one game, whose end is the end of the program.
type ConnectN struct {
	sitting    *sitting.Sitting
	model      *connectn.Model
	rows, cols canvas.Scroll
}

// NewConnectN returns the screen for a game.
func NewConnectN(s *sitting.Sitting, start records.Game) (*ConnectN, error) {
	model, err := game.ConnectN(start.ConnectN, connectn.Config{Classic: s.Classic, Engine: s.Engine})
	return &ConnectN{sitting: s, model: model}, err
}

// Init lets the computer start. A game that starts finished ends at once.
func (g *ConnectN) Init() tea.Cmd {
	if g.model.Board().Over() {
		return func() tea.Msg { return finishedMsg{} }
	}
	return g.model.Init()
}

type finishedMsg struct{}

// Update hands msg to the game.
func (g *ConnectN) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	_, cmd := g.model.Update(msg)
	if g.model.Board().Over() || g.quits(msg) {
		return screen.Quit{}, nil
	}
	return nil, cmd
}

func (g *ConnectN) quits(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case screen.EndOfInputMsg:
		return true
	case tea.KeyMsg:
		return !g.sitting.Classic && string(msg.Runes) == "q"
	default:
		return false
	}
}

// Waiting reports whether keys must wait for the computer, as they do in a pipe.
func (g *ConnectN) Waiting() bool { return g.model.Thinking() }

// AppendFrame appends the classic frame.
func (g *ConnectN) AppendFrame(dst []byte) []byte { return g.model.AppendFrame(dst) }

// Draw shows the classic frame. If that is larger than the window, it shows the
// part around the landing cell and a line that says which part.
func (g *ConnectN) Draw(c canvas.Canvas) {
	position, cursor := g.model.Board(), g.model.Cursor()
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

	c.Put(cursor-g.cols.First, 0, theme.Plain, g.model.PlayPiece().String())
	for y := range g.rows.Count {
		for x := range g.cols.Count {
			c.Put(x, y+1, theme.Plain, position.At(g.rows.End()-1-y, g.cols.First+x).String())
		}
	}
	c.Put(0, g.rows.Count+1, theme.Plain, g.model.Announcement())
	if scrolls {
		c.Put(0, g.rows.Count+2, theme.Plain, fmt.Sprintf("column %d of %d, rows %d-%d of %d",
			cursor+1, shape.Cols, g.rows.First+1, g.rows.End(), shape.Rows))
	}
}

// Close prints the last frame.
func (g *ConnectN) Close() string {
	g.model.Stop()
	if g.sitting.Transcript != nil {
		transcribe(g.sitting, g.model.View()+"\n")
	}
	return ""
}
