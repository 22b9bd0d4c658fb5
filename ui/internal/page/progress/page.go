// Package progress shows every player's records, on a page and in print.
package progress

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

var help = &screen.Help{
	Rules: []string{
		"ConnectN counts wins, losses and ties (W-L-T) for each board and opponent. Between two people " +
			"they are player 1's. Games with undo, a hint or a chosen start are counted apart, as assisted.",
		"Linesweeper keeps the best score for each length, number of mines and kind of start. Assisted " +
			"and seeded rounds set no record, and the daily line counts once a day.",
	},
	Keys: []screen.Term{{Name: "↑↓ pgup pgdn", Means: "scroll"}},
}

// page is the records page.
type page struct {
	screen.Still
	text  string
	pager canvas.Pager
}

// Open returns the way to the records as they are now.
func Open(env *screen.Env) screen.Route {
	return screen.Load(func() records.Totals { return game.Read(env.Keeper, (*records.Store).Totals) }, func(totals records.Totals) screen.Route {
		if env.DataDir == "" {
			return screen.Open{Screen: &page{text: "Off with --no-save."}}
		}
		return screen.Open{Screen: &page{text: strings.Join(Report(totals, env.Today()), "\n")}}
	})
}

// Update scrolls.
func (p *page) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		p.pager.Move(screen.ScrollBy(msg))
	case screen.PointerMsg:
		p.pager.Move(msg.Scroll())
	}
	return nil, nil
}

// Describe tells the chrome about the page.
func (p *page) Describe() screen.Description {
	return screen.Description{Title: "Records", Help: help}
}

// Draw paints the records that fit.
func (p *page) Draw(c canvas.Canvas) {
	p.pager.Draw(c.Centre(lipgloss.Size(p.text)), p.text)
}
