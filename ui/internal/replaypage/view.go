package replaypage

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/charmbracelet/bubbles/key"

	"dropline/linesweeper"
	"dropline/ui/internal/boardview"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/lineview"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
)

// frameTarget is the mouse target of a place on the progress bar.
type frameTarget int

var help = &chrome.Help{
	Rules: []string{"A log has a frame for every key that was pressed. A move is a frame in which the board or the line changed."},
	Keys: []chrome.KeyHelp{
		{Keys: "←→ a s j k", Does: "step by frame; pgup and pgdn step by ten"},
		{Keys: "↑↓ p n", Does: "step by move"},
		{Keys: "home end, g G", Does: "go to either end"},
		{Keys: "space", Does: "play or pause"},
		{Keys: "v", Does: "review this game of ConnectN"},
		{Keys: "mouse", Does: "click the bar to go there"},
	},
}

// Describe tells the chrome about the replay.
func (p *Page) Describe() chrome.Description {
	play := playKey
	if p.ticker.Running() {
		play.SetHelp("space", "pause")
	}
	page := chrome.Description{
		Title: "Replay", Help: help, Escape: screen.Menu{},
		Aside: canvas.Styledf(theme.Plain, "move %d/%d", p.log.MoveAt(p.index), p.log.Moves()).
			Then(theme.Faint, fmt.Sprintf(" • frame %d/%d", p.index+1, p.log.Len())),
		Keys: []key.Binding{
			chrome.Bind("←→", "frame"), chrome.Bind("↑↓", "move"), play, chrome.When(p.frame.Kind == replay.ConnectN, reviewKey),
		},
	}
	if p.asking != nil {
		page.Keys, page.Escape = []key.Binding{chrome.Bind("enter", "review", "enter"), chrome.Bind("esc", "cancel", "esc")}, nil
	}
	return page
}

// Draw paints the frame in the manner of its game, over a progress bar that
// also carries the status.
func (p *Page) Draw(c canvas.Canvas) {
	last := c.Height() - 1
	p.drawBar(c.Row(last).Centre(c.Width()-2, 1))
	if p.frame.Kind == replay.ConnectN {
		p.drawBoard(c.Sub(0, 0, c.Width(), last))
	} else {
		p.drawDialogue(c.Sub(0, 0, c.Width(), last))
	}
	if status := p.status(c.Width()); status != nil {
		c.WriteCentred(last, append(canvas.Styled(theme.Plain, " "), status...).Then(theme.Plain, " "))
	}
}

func (p *Page) status(width int) canvas.Text {
	switch {
	case p.note != "":
		return canvas.Styled(theme.Bad, p.note)
	case p.asking != nil:
		question := canvas.FirstToFit(width-9, "The log cannot tell N. How many in a row won? ", "N in a row? ")
		return canvas.Styled(theme.Strong, question).Then(theme.Selected, cmp.Or(p.typedN, strconv.Itoa(p.likelyN())))
	case p.frame.Kind == replay.ConnectN && p.frame.Announcement() != "":
		return canvas.Styled(theme.Selected, fmt.Sprintf("  %s  ", p.frame.Announcement()))
	case p.atEnd() && p.log.CutShort():
		return canvas.Styled(theme.Faint, "The log is cut short here.")
	default:
		return nil
	}
}

func (p *Page) drawBar(c canvas.Canvas) {
	last, width := p.log.Len()-1, c.Width()
	c.Fill(theme.Faint, "─")
	c.Sub(0, 0, 1+p.index*(width-1)/max(1, last), 1).Fill(theme.Accent, "━")
	for x := range width {
		c.Sub(x, 0, 1, 1).Target(frameTarget(x * last / (width - 1)))
	}
}

func (p *Page) drawBoard(c canvas.Canvas) {
	scene := boardview.Scene{Shape: p.frame.Shape(), At: p.frame.At, Last: boardview.Nowhere}
	piece, cursor := p.frame.PlayPiece()
	scene.Aim(piece, cursor, p.frame.Height(cursor))
	if p.frame.Announcement() != "" {
		scene.Landing = boardview.Nowhere
	}
	if cell, ok := p.frame.DroppedSince(p.moved); ok {
		scene.Last = cell
	}
	p.board.DrawCentred(c, scene)
}

func (p *Page) drawDialogue(c canvas.Canvas) {
	cells, messages := p.frame.Dialogue()
	var text []canvas.Text
	for _, message := range messages {
		text = append(text, canvas.Paragraph(theme.Plain, message, c.Width()-2)...)
	}
	const messageRows = 4
	layout := lineview.Layout{}
	scene := lineview.Scene{
		Length: len(cells), Focus: p.frame.RevealedSince(p.moved),
		At: func(position int) linesweeper.Cell { return cells[position-1] },
	}
	if cells != nil {
		layout = lineview.Fit(scene, c.Width(), c.Height()-messageRows)
	}
	c = c.Centre(c.Width(), layout.Height+max(messageRows, len(text)))
	if cells != nil {
		p.line.Draw(c.Sub((c.Width()-layout.Width)/2, 0, layout.Width, layout.Height), layout, scene)
	}
	c = c.Below(layout.Height)
	for y, line := range text[max(0, len(text)-max(0, c.Height())):] {
		c.WriteCentred(y, line)
	}
}
