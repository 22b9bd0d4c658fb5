package linepage

import (
	"fmt"
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"dropline/linesweeper"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/lineview"
	"dropline/ui/internal/screen"
)

// The window that has room for the cards of the score.
const (
	cardsWidth  = 58
	cardsHeight = 20
	textWidth   = 76
)

var help = &chrome.Help{
	Rules: []string{
		"Mines are hidden on a line. A safe position earns a point and shows how many of its two " +
			"neighbours are mines. Bank whenever you like to keep your points: a mine ends the round " +
			"with 0, and there is no undo.",
		"A round in which you look at the odds or a hint is assisted, and sets no record. After a " +
			"round, par is what best play averages on such a line.",
	},
	Keys: []chrome.KeyHelp{
		{Keys: "←→ a s j k", Does: "move; home, end, pgup and pgdn jump"},
		{Keys: "space, enter", Does: "reveal the position under the cursor"},
		{Keys: "12 enter", Does: "reveal position 12"},
		{Keys: "f", Does: "flag a position, which keeps it from being revealed"},
		{Keys: "b, n", Does: "bank your points"},
		{Keys: "o", Does: "show the chance of a mine under each cell"},
		{Keys: "h", Does: "the best play, with its reason"},
		{Keys: "mouse", Does: "click to reveal, right-click to flag"},
	},
}

// Describe tells the chrome about the page.
func (p *Page) Describe() chrome.Description {
	page := chrome.Description{
		Title: "Linesweeper • " + game.DescribeLine(p.record.Linesweeper.Line), Help: help, Escape: screen.Menu{},
		Keys: []key.Binding{chrome.Bind("←→", "move"), revealKey, bankKey, flagKey, oddsKey, adviceKey},
	}
	if p.isDaily() {
		page.Title = "Daily line • " + p.record.Linesweeper.Daily
	}
	if p.review != nil {
		page.Keys = []key.Binding{chrome.When(!p.isDaily(), yesKey), chrome.When(!p.isDaily(), noKey)}
	}
	if !p.hasCards {
		page.Title = p.record.Player
	}
	switch {
	case p.record.Assisted:
		page.Aside = canvas.Styled(theme.Accent, "assisted").Then(theme.Faint, ": no record")
	case p.practice:
		page.Aside = canvas.Styled(theme.Accent, "practice")
	case p.record.Linesweeper.Seeded:
		page.Aside = canvas.Styled(theme.Faint, "seeded: no record")
	}
	return page
}

// Draw paints the score, the line, and what there is to say about it.
func (p *Page) Draw(c canvas.Canvas) {
	const tallestPage, textRows = 28, 8
	c = c.Centre(c.Width(), tallestPage)
	if p.hasCards = c.Width() >= cardsWidth && c.Height() >= cardsHeight; p.hasCards {
		p.drawCards(c.Sub(0, 1, c.Width(), 3).Centre(textWidth, 3))
		c = c.Below(5)
	} else {
		c.WriteCentred(0, canvas.Styled(theme.Strong, p.scoreLine(c.Width())))
		c = c.Below(1)
	}

	scene := p.scene()
	layout := lineview.Fit(scene, c.Width(), c.Height()-textRows)
	scene.Cursor = p.review == nil || layout.Shown < scene.Length // After a round it only scrolls.
	height := min(layout.Height, c.Height()-2)
	p.view.Draw(c.Sub((c.Width()-layout.Width)/2, 0, layout.Width, height), layout, scene)
	if height+textRows <= c.Height() {
		height++ // A row of air.
	}
	c = c.Below(height)
	c = c.Centre(min(textWidth, c.Width()-2), c.Height())
	if p.review == nil {
		p.drawPrompt(c)
	} else {
		p.drawEnding(c)
	}
}

func (p *Page) scene() lineview.Scene {
	line := p.model.Line()
	scene := lineview.Scene{
		Length: line.Length(), At: line.At, Flags: p.flags,
		Focus: p.cursor, Still: p.pointing,
	}
	if line.HasHitMine() {
		scene.Hit = p.review.choices[len(p.review.choices)-1]
	}
	if p.coach.showOdds {
		scene.Label = func(position, width int) canvas.Span {
			if line.At(position) != linesweeper.Hidden {
				return canvas.Span{}
			}
			return p.coach.oddsLabel(position, width)
		}
	}
	return scene
}

func (p *Page) stakeLabel() string {
	if p.review != nil {
		return "Scored"
	}
	return "At stake"
}

func (p *Page) scoreLine(width int) string {
	stake, best, mines := p.model.Line().Score(), p.model.Player().MaxScore(), p.model.Line().Mines()
	return canvas.FirstToFit(width,
		fmt.Sprintf("%s %d • Best %d • Mines %d", p.stakeLabel(), stake, best, mines),
		fmt.Sprintf("Pts %d Best %d Mines %d", stake, best, mines))
}

func (p *Page) drawCards(c canvas.Canvas) {
	const numberWidth = 14
	x := 0
	for _, card := range []struct {
		title, value string
		style        theme.Style
		width        int
	}{
		{"Player", p.record.Player, theme.Strong, c.Width() - 3*numberWidth},
		{p.stakeLabel(), strconv.Itoa(p.model.Line().Score()), theme.Good, numberWidth},
		{"Best", strconv.Itoa(p.model.Player().MaxScore()), theme.Strong, numberWidth},
		{"Mines", strconv.Itoa(p.model.Line().Mines()), theme.Bad, numberWidth},
	} {
		box := c.Sub(x, 0, card.width, 3)
		inside := box.Box(theme.Faint, lipgloss.RoundedBorder())
		box.WriteCentred(0, canvas.Styled(theme.Faint, " "+card.title+" "))
		inside.WriteCentred(0, canvas.Styled(card.style, canvas.Shorten(card.value, inside.Width()-2)))
		x += card.width
	}
}

// drawPrompt shows the question and, under it, a note or the advice. Where both
// do not fit, the question gives way.
func (p *Page) drawPrompt(c canvas.Canvas) {
	prompt := canvas.Paragraph(theme.Plain, p.model.Question().String(), c.Width())
	if p.typed != "" {
		prompt = canvas.Paragraph(theme.Plain, linesweeper.AskPosition.String()+p.typed, c.Width())
	}
	var remark []canvas.Text
	if advice := p.coach.says(p.model.Line().Score()); p.note != "" {
		remark = canvas.Paragraph(theme.Bad, p.note, c.Width())
	} else if advice != "" {
		remark = canvas.Paragraph(theme.Accent, advice, c.Width())
	}
	switch spare := c.Height() - len(prompt) - len(remark); {
	case spare > 0:
		prompt = append(prompt, nil)
	case spare < 0 && remark != nil:
		prompt = nil
	}
	for y, line := range append(prompt, remark...) {
		c.WriteCentred(y, line)
	}
}

// drawEnding shows the verdict, what comes next, and the review.
func (p *Page) drawEnding(c canvas.Canvas) {
	style := theme.GoodBadge
	if p.model.Line().HasHitMine() {
		style = theme.BadBadge
	}
	var lines []canvas.Text
	for _, line := range canvas.Wrap(p.verdict(), c.Width()-2) {
		lines = append(lines, canvas.Styled(style, " "+line+" "))
	}
	switch {
	case p.practice:
		lines = append(lines, canvas.Paragraph(theme.Plain, "Only the day's first round counts.", c.Width())...)
	case p.isDaily():
		lines = append(lines, canvas.Paragraph(theme.Accent, p.share, c.Width())...)
	default:
		lines = append(lines, canvas.Paragraph(theme.Plain, linesweeper.AskAgain.String(), c.Width())...)
	}
	lines = append(append(lines, nil), p.review.lines(c.Width())...)
	for i, line := range lines {
		lines[i] = line.Centred(c.Width())
	}
	p.review.pager.Draw(c, lines)
}
