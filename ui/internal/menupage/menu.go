// Package menupage is the styled menu.
package menupage

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

var (
	openKey    = chrome.Bind("enter", "open", "enter", " ")
	upKey      = key.NewBinding(key.WithKeys("up", "shift+tab", "k"))
	downKey    = key.NewBinding(key.WithKeys("down", "tab", "j"))
	discardKey = chrome.Bind("x", "discard", "x")
)

// Page is the menu.
type Page struct {
	chrome.Still
	sitting  *sitting.Sitting
	entries  []entry
	selected int

	saved      []records.Game
	offered    int  // the saved game that Continue offers
	discarding bool // x was the last key
	scroll     canvas.Scroll
}

// New returns the menu.
func New(s *sitting.Sitting) *Page {
	p := &Page{sitting: s}
	p.load()
	return p
}

func (p *Page) load() {
	p.saved, p.offered, p.selected = p.sitting.Keeper.Saved(), 0, 0
	p.entries = p.buildEntries()
}

// onContinue reports whether Continue, which comes first if at all, is selected.
func (p *Page) onContinue() bool { return len(p.saved) > 0 && p.selected == 0 }

// canDiscard is false for a daily line, which could then be started again.
func (p *Page) canDiscard() bool { return p.onContinue() && !isDaily(p.saved[p.offered]) }

// Update handles a key or the mouse.
func (p *Page) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return p.press(msg), nil
	case screen.PointerMsg:
		if index, ok := msg.Target.(entryTarget); ok && msg.Scroll() == 0 && int(index) < len(p.entries) {
			if p.selected = int(index); msg.Action == screen.Click {
				return p.entries[p.selected].open(), nil
			}
		}
		p.selected = max(0, min(p.selected+msg.Scroll(), len(p.entries)-1))
	}
	return nil, nil
}

func (p *Page) press(msg tea.KeyMsg) screen.Route {
	confirmed := p.discarding
	p.discarding = false
	switch count := len(p.entries); {
	case key.Matches(msg, openKey):
		return p.entries[p.selected].open()
	case key.Matches(msg, upKey):
		p.selected = (p.selected + count - 1) % count
	case key.Matches(msg, downKey):
		p.selected = (p.selected + 1) % count
	case p.onContinue() && chrome.Step(msg) != 0:
		p.offered = (p.offered + len(p.saved) + chrome.Step(msg)) % len(p.saved)
		p.entries = p.buildEntries()
	case p.canDiscard() && key.Matches(msg, discardKey):
		if p.discarding = !confirmed; confirmed {
			p.discard()
		}
	default:
		if i := slices.IndexFunc(p.entries, func(e entry) bool { return e.key == msg.String() }); i >= 0 {
			p.selected = i
		}
	}
	return nil
}

func (p *Page) resume(saved records.Game) screen.Route {
	current, ok := p.sitting.Keeper.Claim(saved)
	if !ok {
		p.load()
		return nil
	}
	return screen.Play{Game: current}
}

func (p *Page) discard() {
	if _, ok := p.sitting.Keeper.Claim(p.saved[p.offered]); ok {
		p.sitting.Keeper.Discard()
	}
	p.load()
}
