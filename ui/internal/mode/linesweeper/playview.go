package linesweeper

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"dropline/linesweeper"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/lineview"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
)

// The window that has room for the cards of the score.
const (
	cardsWidth  = 58
	cardsHeight = 20
	textWidth   = 76
)

var help = &screen.Help{
	Rules: []string{
		"Mines are hidden on a line. A safe position earns a point and shows how many of its two " +
			"neighbours are mines. Bank whenever you like to keep your points: a mine ends the round " +
			"with 0, and there is no undo.",
		"A round in which you look at the odds or a hint is assisted, and sets no record. After a " +
			"round, par is what best play averages on such a line.",
	},
	Keys: []screen.Term{
		{Name: "←→ a s j k", Means: "move; home, end, pgup and pgdn jump"},
		{Name: "space, enter", Means: "reveal the position under the cursor"},
		{Name: "12 enter", Means: "reveal position 12"},
		{Name: "f", Means: "flag a position, which keeps it from being revealed"},
		{Name: "b, n", Means: "bank your points"},
		{Name: "o", Means: "show the chance of a mine under each cell"},
		{Name: "h", Means: "the best play, with its reason"},
		{Name: "mouse", Means: "click to reveal, right-click to flag"},
	},
}

// Describe tells the chrome about the page.
func (p *play) Describe() screen.Description {
	page := screen.Description{
		Title: "Linesweeper • " + describeLine(p.rules.start.Linesweeper.Line), Help: help,
		Keys: []key.Binding{screen.Bind("←→", "move"), revealKey, bankKey, flagKey, oddsKey, adviceKey},
	}
	if p.isDaily() {
		page.Title = "Daily line • " + p.rules.start.Linesweeper.Daily
	}
	if p.review != nil {
		page.Keys = []key.Binding{screen.When(!p.isDaily(), yesKey), screen.When(!p.isDaily(), noKey)}
	}
	switch round := p.rules.start.Linesweeper; {
	case p.owner.Assisted():
		page.Aside = []string{theme.Accent.Render("assisted"), theme.Faint.Render(": no record")}
	case p.isPractice():
		page.Aside = []string{theme.Accent.Render("practice")}
	case len(round.MinesAt) > 0:
		page.Aside = []string{theme.Faint.Render("given mines"), theme.Faint.Render(": scores are not kept")}
	case round.Seeded:
		page.Aside = []string{theme.Faint.Render("seeded"), theme.Faint.Render(": scores are not kept")}
	}
	if p.owner.AtStake() && !p.setsNoRecord() && !isForeseen(p.rules.start.Linesweeper) {
		const cost = ": the round will set no record"
		page.Confirm = []key.Binding{screen.Bind("h", "for a hint"+cost, "h"), screen.Bind("o", "for the odds"+cost, "o")}
	}
	return page
}

// Draw paints the score, the line, and what there is to say about it.
func (p *play) Draw(c canvas.Canvas) {
	const tallestPage, textRows = 28, 8
	c = c.Centre(c.Width(), tallestPage)
	if c.Width() >= cardsWidth && c.Height() >= cardsHeight {
		p.drawCards(c.Sub(0, 1, c.Width(), 3).Centre(textWidth, 3))
		c = c.Below(5)
	} else {
		c.WriteCentred(0, theme.Strong.Render(p.scoreLine(c.Width())))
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

func (p *play) scene() lineview.Scene {
	line := p.rules.model.Line()
	scene := lineview.Scene{
		Length: line.Length(), At: line.At, Flags: p.rules.flags,
		Focus: p.cursor, Still: p.pointing,
	}
	if line.HasHitMine() {
		scene.Hit = p.review.choices[len(p.review.choices)-1]
	}
	if p.coach.showOdds {
		scene.Label = func(position, width int) string {
			if line.At(position) != linesweeper.Hidden {
				return ""
			}
			return p.coach.oddsLabel(position, width)
		}
	}
	return scene
}

func (p *play) stakeLabel() string {
	if p.review != nil {
		return "Scored"
	}
	return "At stake"
}

func (p *play) scoreLine(width int) string {
	stake, best, mines := p.rules.model.Line().Score(), p.rules.model.Player().MaxScore(), p.rules.model.Line().Mines()
	return canvas.FirstToFit(width,
		fmt.Sprintf("%s %d • Best %d • Mines %d", p.stakeLabel(), stake, best, mines),
		fmt.Sprintf("Pts %d Best %d Mines %d", stake, best, mines))
}

func (p *play) drawCards(c canvas.Canvas) {
	const numberWidth = 14
	x := 0
	for _, card := range []struct {
		title, value string
		style        theme.Style
		width        int
	}{
		{"Player", p.rules.start.Player, theme.Strong, c.Width() - 3*numberWidth},
		{p.stakeLabel(), strconv.Itoa(p.rules.model.Line().Score()), theme.Accent, numberWidth},
		{"Best", strconv.Itoa(p.rules.model.Player().MaxScore()), theme.Strong, numberWidth},
		{"Mines", strconv.Itoa(p.rules.model.Line().Mines()), theme.Bad, numberWidth},
	} {
		value := card.style.Render(canvas.Shorten(card.value, card.width-4))
		c.Sub(x, 0, card.width, 3).Panel(card.title, lipgloss.PlaceHorizontal(card.width-2, lipgloss.Center, value))
		x += card.width
	}
}

// drawPrompt shows the question and, under it, a note or the advice. Where both
// do not fit, the question gives way.
func (p *play) drawPrompt(c canvas.Canvas) {
	prompt := canvas.Paragraph(theme.Plain, p.rules.model.Question().String(), c.Width())
	if p.typed != "" {
		prompt = canvas.Paragraph(theme.Plain, linesweeper.AskPosition.String()+p.typed, c.Width())
	}
	remark := canvas.Paragraph(theme.Accent, p.coach.says(p.rules.model.Line().Score()), c.Width())
	if p.note != "" {
		remark = canvas.Paragraph(theme.Bad, p.note, c.Width())
	}
	switch spare := c.Height() - lipgloss.Height(prompt) - lipgloss.Height(remark); {
	case spare > 0:
		c.WriteCentred(0, prompt+"\n\n"+remark)
	case spare == 0 || lipgloss.Width(remark) == 0:
		c.WriteCentred(0, prompt+"\n"+remark)
	default:
		c.WriteCentred(0, remark)
	}
}

// drawEnding shows the verdict, what comes next, and the review.
func (p *play) drawEnding(c canvas.Canvas) {
	style := theme.Good
	if p.rules.model.Line().HasHitMine() {
		style = theme.BadBadge
	}
	verdict := style.Gloss().Padding(0, 1).Render(strings.Join(canvas.Wrap(p.verdict(), c.Width()-2), "\n"))
	next := canvas.Paragraph(theme.Plain, linesweeper.AskAgain.String(), c.Width())
	if p.isPractice() {
		next = canvas.Paragraph(theme.Plain, "Only the day's first round counts.", c.Width())
	} else if p.isDaily() {
		next = canvas.Paragraph(theme.Accent, p.share, c.Width())
	}
	text := lipgloss.JoinVertical(lipgloss.Center, verdict, next, "", p.review.text(c.Width()))
	p.review.pager.Draw(c, lipgloss.PlaceHorizontal(c.Width(), lipgloss.Center, text))
}
