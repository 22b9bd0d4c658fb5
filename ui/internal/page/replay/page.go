// Package replay is the page that steps through a log.
package replay

import (
	"context"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/mode"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
)

// Playing lingers on a move, and hurries through the keys between moves.
const (
	movePause = 500 * time.Millisecond
	keyPause  = 70 * time.Millisecond
)

var (
	playKey         = screen.Bind("space", "play", " ")
	reviewKey       = screen.Bind("v", "review", "v")
	nextMoveKey     = key.NewBinding(key.WithKeys("down", "n"))
	previousMoveKey = key.NewBinding(key.WithKeys("up", "p"))
	otherEndKey     = key.NewBinding(key.WithKeys("g"))
)

// page is the replay of a log.
type page struct {
	log     *replay.Log
	viewers []mode.Viewer
	index   int
	shown   shown // it catches up with index when the read is done
	note    string

	reading   screen.Job[shown]
	reviewing screen.Job[func() screen.Route]
	ticker    screen.Ticker
}

// shown is a frame, and the one before the last move, to tell what that move was.
type shown struct{ frame, before replay.Frame }

// Open returns the way to a log's first frame.
func Open(modes mode.Table, log *replay.Log) screen.Route {
	p := &page{log: log}
	for _, m := range modes {
		p.viewers = append(p.viewers, m.NewViewer())
	}
	return screen.Open{Screen: p}
}

// Init reads the first frame.
func (p *page) Init() tea.Cmd { return p.goTo(0, false) }

func (p *page) atEnd() bool { return p.index == p.log.Len()-1 }

// viewer returns what shows the current frame, or nil if it is of no game.
func (p *page) viewer() mode.Viewer {
	for _, viewer := range p.viewers {
		if viewer.Shows(p.shown.frame) {
			return viewer
		}
	}
	return nil
}

// Update handles a key, the mouse, a tick or a read.
func (p *page) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		p.note = ""
		return nil, p.press(msg)
	case screen.PointerMsg:
		if index, ok := msg.Target.(frameTarget); ok && msg.Action == screen.Click {
			return nil, p.goTo(int(index), false)
		}
		if msg.Scroll() != 0 {
			return nil, p.goTo(p.index+msg.Scroll(), false)
		}
	}
	if read := p.reading.Accept(msg); read != nil {
		p.shown = *read
	}
	switch open := p.reviewing.Accept(msg); {
	case p.reading.Err() != nil:
		return screen.Quit{Err: p.reading.Err()}, nil
	case open != nil:
		return (*open)(), nil
	case p.reviewing.Err() != nil:
		p.note = "No review: " + p.reviewing.Err().Error() + "."
	case p.ticker.Fired(msg):
		return nil, p.goTo(p.index+1, true)
	}
	return nil, nil
}

// goTo shows a frame, and plays on from there or pauses.
func (p *page) goTo(index int, play bool) tea.Cmd {
	log, index := p.log, max(0, min(index, p.log.Len()-1))
	p.Close()
	p.index = index
	read := p.reading.Start(func(context.Context) (read shown, err error) {
		if read.before, err = log.Frame(log.FrameOf(log.MoveAt(index) - 1)); err == nil {
			read.frame, err = log.Frame(index)
		}
		return read, err
	})
	switch {
	case !play || p.atEnd():
		return read
	case index == log.FrameOf(log.MoveAt(index)):
		return tea.Batch(read, p.ticker.Next(movePause))
	default:
		return tea.Batch(read, p.ticker.Next(keyPause))
	}
}

func (p *page) press(msg tea.KeyMsg) tea.Cmd {
	reviewer, canReview := p.viewer().(mode.Reviewer)
	switch log, index := p.log, p.index; {
	case key.Matches(msg, playKey) && p.atEnd():
		return p.goTo(0, true)
	case key.Matches(msg, playKey):
		return p.goTo(index, !p.ticker.Running())
	case key.Matches(msg, nextMoveKey):
		return p.goTo(log.FrameOf(log.MoveAt(index)+1), false)
	case key.Matches(msg, previousMoveKey):
		return p.goTo(log.FrameOf(log.MoveAt(index-1)), false)
	case key.Matches(msg, otherEndKey) && p.atEnd():
		return p.goTo(0, false)
	case key.Matches(msg, otherEndKey):
		return p.goTo(log.Len()-1, false)
	case key.Matches(msg, reviewKey) && canReview:
		p.ticker.Stop()
		return p.reviewing.Start(func(ctx context.Context) (func() screen.Route, error) { return reviewer.Review(ctx, log, index) })
	}
	index, _ := screen.Jump(msg, p.index, p.log.Len())
	return p.goTo(index+screen.Step(msg), false)
}

// Close stops the playing and the reading.
func (p *page) Close() string {
	p.ticker.Stop()
	p.reading.Drop()
	p.reviewing.Drop()
	return ""
}
