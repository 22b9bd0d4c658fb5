// Package recordspage shows every player's records, on a page and in print.
package recordspage

import (
	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/chrome"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

var help = &chrome.Help{
	Rules: []string{
		"ConnectN counts wins, losses and ties (W-L-T) for each board and opponent. Between two people " +
			"they are player 1's. Games with undo, a hint or a chosen start are counted apart, as assisted.",
		"Linesweeper keeps the best score for each length, number of mines and kind of start. Assisted " +
			"and seeded rounds set no record, and the daily line counts once a day.",
	},
	Keys: []chrome.KeyHelp{{Keys: "↑↓ pgup pgdn", Does: "scroll"}},
}

// Page is the records page.
type Page struct {
	chrome.Still
	lines []canvas.Text
	pager canvas.Pager
}

// New returns the records as they are now.
func New(s *sitting.Sitting) *Page {
	if s.DataDir == "" {
		return &Page{lines: []canvas.Text{canvas.Styled(theme.Plain, "Off with --no-save.")}}
	}
	return &Page{lines: Report(s.Keeper.Totals(), s.Today())}
}

// Update scrolls.
func (p *Page) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		p.pager.Move(chrome.ScrollBy(msg))
	case screen.PointerMsg:
		p.pager.Move(msg.Scroll())
	}
	return nil, nil
}

// Describe tells the chrome about the page.
func (p *Page) Describe() chrome.Description {
	return chrome.Description{Title: "Records", Help: help, Escape: screen.Menu{}}
}

// Draw paints the records that fit.
func (p *Page) Draw(c canvas.Canvas) {
	width := 0
	for _, line := range p.lines {
		width = max(width, line.Width())
	}
	p.pager.Draw(c.Centre(width, len(p.lines)), p.lines)
}
