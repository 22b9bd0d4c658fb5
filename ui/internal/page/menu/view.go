package menu

import (
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"dropline/connectn/board"
	"dropline/ui/internal/draw/boardview"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
)

const (
	listWidth    = 37
	previewWidth = 34 // at the least
	logoHeight   = 3
	letterWidth  = 7
)

// entryTarget is the mouse target of an entry.
type entryTarget int

var help = &screen.Help{
	Rules: []string{
		"ConnectN is Connect Four on any board, with any number in a row to win. Linesweeper is " +
			"Minesweeper on a line, where you bank your points or risk them. Press ? in a game for its rules.",
		"A game that you leave is saved, and Continue takes it up again.",
	},
	Keys: []screen.Term{
		{Name: "↑↓ 1-6 c", Means: "choose an entry"},
		{Name: "enter, click", Means: "open it"},
		{Name: "←→", Means: "on Continue, choose among the saved games"},
		{Name: "x x", Means: "on Continue, discard the saved game"},
	},
}

// Describe tells the chrome about the menu.
func (p *page) Describe() screen.Description {
	discard := screen.When(p.canDiscard(), discardKey)
	return screen.Description{
		Title: p.title, Help: help, KeepsEscape: p.isMain,
		Keys:    []key.Binding{screen.Bind("↑↓", "choose"), openKey, discard},
		Confirm: []key.Binding{screen.When(p.canDiscard(), screen.Bind("x", "to discard this game", "x"))},
	}
}

// Draw paints the entries, and the logo and a preview if there is room.
func (p *page) Draw(c canvas.Canvas) {
	const widestPage, tallestPage = listWidth + 56, 28
	c = c.Centre(min(c.Width()-2, widestPage), tallestPage)
	if p.isMain && c.Height() >= 2*len(p.entries)+logoHeight+3 && c.Width() >= 8*letterWidth {
		drawLogo(c.Sub(0, 1, c.Width(), logoHeight).Centre(8*letterWidth, logoHeight))
		c = c.Below(logoHeight + 2)
	}
	if c.Width() < listWidth+previewWidth {
		p.drawList(c.Centre(listWidth, c.Height()))
		return
	}
	p.drawList(c.Sub(0, 0, listWidth, c.Height()))
	p.entries[p.selected].Preview.Draw(c.Sub(listWidth+1, 0, c.Width()-listWidth-1, c.Height()-1))
}

// drawList gives each entry its blurb, or in a short window only the selected one.
func (p *page) drawList(c canvas.Canvas) {
	pitch := max(1, min(3, c.Height()/len(p.entries)))
	if pitch == 1 {
		c.Write(2, c.Height()-1, theme.Faint.Render(p.entries[p.selected].Blurb))
		c = c.Sub(0, 0, c.Width(), c.Height()-1)
	}
	scroll := &p.scroll
	scroll.Follow(len(p.entries), c.Height()/pitch, p.selected, 1)
	c = c.Centre(c.Width(), scroll.Count*pitch)
	for i := scroll.First; i < scroll.End(); i++ {
		item, each := c.Sub(0, (i-scroll.First)*pitch, c.Width(), pitch), p.entries[i]
		title := "  " + theme.Accent.Render(each.key) + theme.Strong.Render("  "+each.Title)
		if i == p.selected {
			title = theme.Accent.Render("▸") + theme.Badge.Render(" "+each.key+"  "+each.Title+" ")
		}
		item.Write(0, 0, title)
		item.Write(5, 1, theme.Faint.Render(each.Blurb))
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
			WriteCentred(0, theme.Strong.Render(string(letter)))
	}
}
