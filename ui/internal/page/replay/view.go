package replay

import (
	"github.com/charmbracelet/bubbles/key"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// frameTarget is the mouse target of a place on the progress bar.
type frameTarget int

var help = &screen.Help{
	Rules: []string{"A log has a frame for every key that was pressed. A move is a frame in which the board or the line changed."},
	Keys: []screen.Term{
		{Name: "←→ a s j k", Means: "step by frame; pgup and pgdn step by ten"},
		{Name: "↑↓ p n", Means: "step by move"},
		{Name: "home, end, g", Means: "go to either end"},
		{Name: "space", Means: "play or pause"},
		{Name: "v", Means: "review this game of ConnectN"},
		{Name: "mouse", Means: "click the bar to go there"},
	},
}

// Describe tells the chrome about the replay.
func (p *page) Describe() screen.Description {
	play := playKey
	if p.ticker.Running() {
		play.SetHelp("space", "pause")
	}
	_, canReview := p.viewer().(mode.Reviewer)
	return screen.Description{
		Title: "Replay", Help: help,
		Aside: []string{
			theme.Plain.Renderf("move %d/%d", p.log.MoveAt(p.index), p.log.Moves()),
			theme.Faint.Renderf(" • frame %d/%d", p.index+1, p.log.Len()),
		},
		Keys: []key.Binding{screen.Bind("←→", "frame"), screen.Bind("↑↓", "move"), play, screen.When(canReview, reviewKey)},
	}
}

// Draw paints the frame in the manner of its game, over a progress bar that
// also carries the status.
func (p *page) Draw(c canvas.Canvas) {
	last, announcement := c.Height()-1, ""
	p.drawBar(c.Row(last).Centre(c.Width()-2, 1))
	if body, viewer := c.Sub(0, 0, c.Width(), last), p.viewer(); viewer != nil {
		announcement = viewer.Draw(body, p.shown.frame, p.shown.before)
	} else {
		mode.Preview{Caption: []string{p.shown.frame.String()}}.Draw(body)
	}
	switch {
	case p.note != "":
		c.WriteCentred(last, theme.Bad.Render(" "+p.note+" "))
	case p.reviewing.Running():
		c.WriteCentred(last, " Reading the game… ")
	case announcement != "":
		c.WriteCentred(last, " "+theme.Selected.Render("  "+announcement+"  ")+" ")
	case p.atEnd() && p.log.CutShort():
		c.WriteCentred(last, theme.Faint.Render(" The log is cut short here. "))
	}
}

func (p *page) drawBar(c canvas.Canvas) {
	last, width := p.log.Len()-1, c.Width()
	c.Fill(theme.Faint, "─")
	c.Sub(0, 0, 1+p.index*(width-1)/max(1, last), 1).Fill(theme.Accent, "━")
	for x := range width {
		c.Sub(x, 0, 1, 1).Target(frameTarget(x * last / (width - 1)))
	}
}
