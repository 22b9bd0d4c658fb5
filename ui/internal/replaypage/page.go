// Package replaypage is the page that steps through a log.
package replaypage

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/boardview"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/lineview"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
)

// Playing lingers on a move, and hurries through the keys between moves.
const (
	movePause = 500 * time.Millisecond
	keyPause  = 70 * time.Millisecond
)

var (
	playKey         = chrome.Bind("space", "play", " ")
	reviewKey       = chrome.Bind("v", "review", "v")
	nextMoveKey     = key.NewBinding(key.WithKeys("down", "n"))
	previousMoveKey = key.NewBinding(key.WithKeys("up", "p"))
	firstKey        = key.NewBinding(key.WithKeys("g"))
	lastKey         = key.NewBinding(key.WithKeys("G"))
)

// Page is the replay of a log.
type Page struct {
	chrome.Still
	log   *replay.Log
	index int
	frame replay.Frame
	// moved is the frame before the last move, to tell what that move was.
	moved  replay.Frame
	ticker screen.Ticker
	note   string

	// asking holds the game whose N is being asked for.
	asking *replay.Game
	typedN string

	board boardview.View
	line  lineview.View
}

// New returns the page at a log's first frame.
func New(log *replay.Log) (*Page, error) {
	p := &Page{log: log}
	return p, p.show(0)
}

func (p *Page) show(index int) (err error) {
	p.index = max(0, min(index, p.log.Len()-1))
	if p.moved, err = p.log.Frame(p.log.FrameOf(p.log.MoveAt(p.index) - 1)); err != nil {
		return err
	}
	frame, err := p.log.Frame(p.index)
	if err == nil {
		p.frame = frame
	}
	return err
}

func (p *Page) atEnd() bool { return p.index == p.log.Len()-1 }

// Update handles a key, the mouse or a tick.
func (p *Page) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		if p.note = ""; p.asking != nil {
			return p.answer(msg), nil
		}
		return p.press(msg)
	case screen.PointerMsg:
		if index, ok := msg.Target.(frameTarget); ok && msg.Action == screen.Click {
			return p.goTo(int(index), false)
		}
		if msg.Scroll() != 0 {
			return p.goTo(p.index+msg.Scroll(), false)
		}
	}
	if p.ticker.Fired(msg) {
		return p.goTo(p.index+1, true)
	}
	return nil, nil
}

// goTo shows a frame, and plays on from there or pauses.
func (p *Page) goTo(index int, play bool) (screen.Route, tea.Cmd) {
	p.ticker.Stop()
	if err := p.show(index); err != nil {
		return screen.Quit{Err: err}, nil
	}
	switch {
	case !play || p.atEnd():
		return nil, nil
	case p.index == p.log.FrameOf(p.log.MoveAt(p.index)):
		return nil, p.ticker.Next(movePause)
	default:
		return nil, p.ticker.Next(keyPause)
	}
}

func (p *Page) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	switch {
	case key.Matches(msg, playKey) && p.atEnd():
		return p.goTo(0, true)
	case key.Matches(msg, playKey):
		return p.goTo(p.index, !p.ticker.Running())
	case key.Matches(msg, nextMoveKey):
		return p.goTo(p.log.FrameOf(p.log.MoveAt(p.index)+1), false)
	case key.Matches(msg, previousMoveKey):
		return p.goTo(p.log.FrameOf(p.log.MoveAt(p.index-1)), false)
	case key.Matches(msg, firstKey):
		return p.goTo(0, false)
	case key.Matches(msg, lastKey):
		return p.goTo(p.log.Len()-1, false)
	case key.Matches(msg, reviewKey) && p.frame.Kind == replay.ConnectN:
		p.ticker.Stop()
		return p.review(), nil
	}
	index, _ := chrome.Jump(msg, p.index, p.log.Len())
	return p.goTo(index+chrome.Step(msg), false)
}

// review goes on to the review, by way of a question if the log cannot tell N.
func (p *Page) review() screen.Route {
	game, err := p.log.Game(p.index)
	switch {
	case err != nil:
		p.note = "No review: " + err.Error() + "."
	case game.LeastN == game.MostN:
		return reviewOf(game, game.LeastN)
	default:
		p.asking, p.typedN = &game, ""
	}
	return nil
}

// likelyN is the standard N, or the nearest one that the log allows.
func (p *Page) likelyN() int { return max(p.asking.LeastN, min(board.Standard().N, p.asking.MostN)) }

func (p *Page) answer(msg tea.KeyMsg) screen.Route {
	const maxDigits = 7
	switch text := msg.String(); {
	case msg.Type == tea.KeyEnter:
		game, n := *p.asking, p.likelyN()
		if p.typedN != "" {
			n, _ = strconv.Atoi(p.typedN)
		}
		if p.typedN = ""; n >= game.LeastN && n <= game.MostN {
			p.asking = nil
			return reviewOf(game, n)
		}
		p.note = "This game needs an N " + rangeOfN(game) + "."
	case msg.Type == tea.KeyBackspace:
		p.typedN = p.typedN[:max(0, len(p.typedN)-1)]
	case msg.Type == tea.KeyEsc:
		p.asking = nil
	case len(text) == 1 && text >= "0" && text <= "9" && len(p.typedN) < maxDigits:
		p.typedN += text
	}
	return nil
}

func rangeOfN(game replay.Game) string {
	if game.MostN == math.MaxInt {
		return fmt.Sprint("of at least ", game.LeastN)
	}
	return fmt.Sprintf("from %d to %d", game.LeastN, game.MostN)
}

func reviewOf(game replay.Game, n int) screen.Route {
	return screen.Review{Game: records.Game{ConnectN: &records.ConnectN{
		Board:   records.Board{Rows: game.Rows, Cols: game.Cols, N: n},
		Players: [2]string{records.Human, records.Human},
		Moves:   game.Moves,
	}}}
}
