package menupage

import (
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"dropline/connectn/board"
	"dropline/ui/internal/boardview"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

const (
	listWidth    = 37
	previewWidth = 34 // at the least
	logoHeight   = 3
	letterWidth  = 7
)

// entryTarget is the mouse target of an entry.
type entryTarget int

var help = &chrome.Help{
	Rules: []string{
		"ConnectN is Connect Four on any board, with any number in a row to win. Linesweeper is " +
			"Minesweeper on a line, where you bank your points or risk them. Press ? in a game for its rules.",
		"A game that you leave is saved, and Continue takes it up again.",
	},
	Keys: []chrome.KeyHelp{
		{Keys: "↑↓ 1-6 c", Does: "choose an entry"},
		{Keys: "enter, click", Does: "open it"},
		{Keys: "←→", Does: "on Continue, choose among the saved games"},
		{Keys: "x x", Does: "on Continue, discard the saved game"},
	},
}

// Describe tells the chrome about the menu.
func (p *Page) Describe() chrome.Description {
	discard := chrome.When(p.canDiscard(), discardKey)
	keys := []key.Binding{chrome.Bind("↑↓", "choose"), openKey, discard}
	if p.discarding {
		discard.SetHelp("x", "again to discard")
		keys = []key.Binding{discard}
	}
	return chrome.Description{Title: "Menu", Keys: keys, Help: help}
}

// Draw paints the entries, and the logo and a preview if there is room.
func (p *Page) Draw(c canvas.Canvas) {
	const widestPage, tallestPage = listWidth + 56, 28
	c = c.Centre(min(c.Width()-2, widestPage), tallestPage)
	if c.Height() >= 2*len(p.entries)+logoHeight+3 && c.Width() >= 8*letterWidth {
		drawLogo(c.Sub(0, 1, c.Width(), logoHeight).Centre(8*letterWidth, logoHeight))
		c = c.Below(logoHeight + 2)
	}
	if c.Width() < listWidth+previewWidth {
		p.drawList(c.Centre(listWidth, c.Height()))
		return
	}
	p.drawList(c.Sub(0, 0, listWidth, c.Height()))
	p.entries[p.selected].preview().draw(c.Sub(listWidth+1, 0, c.Width()-listWidth-1, c.Height()-1))
}

// drawList gives each entry its blurb, or in a short window only the selected one.
func (p *Page) drawList(c canvas.Canvas) {
	pitch := max(1, min(3, c.Height()/len(p.entries)))
	if pitch == 1 {
		c.Write(2, c.Height()-1, canvas.Styled(theme.Faint, p.entries[p.selected].blurb))
		c = c.Sub(0, 0, c.Width(), c.Height()-1)
	}
	scroll := &p.scroll
	scroll.Follow(len(p.entries), c.Height()/pitch, p.selected, 1)
	c = c.Centre(c.Width(), scroll.Count*pitch)
	for i := scroll.First; i < scroll.End(); i++ {
		item, each := c.Sub(0, (i-scroll.First)*pitch, c.Width(), pitch), p.entries[i]
		title := canvas.Styled(theme.Plain, "  ").Then(theme.Accent, each.key).Then(theme.Strong, "  "+each.title)
		if i == p.selected {
			title = canvas.Styled(theme.Accent, "▸").Then(theme.Badge, " "+each.key+"  "+each.title+" ")
		}
		item.Write(0, 0, title)
		item.Write(5, 1, canvas.Styled(theme.Faint, each.blurb))
		item.Target(entryTarget(i))
	}
}

// drawLogo spells "drop" in pieces and "line" in cells.
func drawLogo(c canvas.Canvas) {
	for i, letter := range "dropline" {
		tile := c.Sub(i*letterWidth, 0, letterWidth, logoHeight)
		if i < len("drop") && c.Terminal().Solid() {
			boardview.DrawDisc(tile, board.X+board.Piece(i%2), string(letter))
			continue
		}
		tile.Sub(1, 0, letterWidth-2, logoHeight).Box(theme.Accent, lipgloss.RoundedBorder()).
			WriteCentred(0, canvas.Styled(theme.Strong, string(letter)))
	}
}
