package linesweeper

import (
	"fmt"
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"dropline/linesweeper"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// The window that has room for the cards of the score.
const (
	cardsWidth  = 58
	cardsHeight = 20
)

var help = &screen.Help{
	Rules: []string{
		"Mines are hidden on a line. A safe position earns a point and shows how many of its two " +
			"neighbours are mines. Bank whenever you like to keep your points: a mine ends the round " +
			"with 0, and there is no undo.",
		"A round in which you look at the odds or a hint is assisted, and sets no record.",
	},
	Keys: []screen.Term{
		{Name: "←→ a s j k", Means: "move; home, end, pgup and pgdn jump"},
		{Name: "space, enter", Means: "reveal the position under the cursor"},
		{Name: "12 enter", Means: "reveal position 12"},
		{Name: "f", Means: "flag a position, which keeps it from being revealed"},
		{Name: "b, n", Means: "bank your points"},
		{Name: "o", Means: "show the chance of a mine under each cell"},
		{Name: "h", Means: "the best play, with its reason"},
		{Name: "v, c", Means: "after a round: step through its review, copy a daily result"},
		{Name: "mouse", Means: "click to reveal, right-click to flag"},
	},
	Terms: reviewTerms,
}

// Describe tells the chrome about the page.
func (p *play) Describe() screen.Description {
	page := screen.Description{
		Title: "Linesweeper • " + describeLine(p.rules.start.Linesweeper.Line), Help: help,
		Keys: []key.Binding{revealKey, bankKey, moveKey, flagKey, oddsKey, hintKey},
	}
	if p.isDaily() {
		page.Title = "Daily line • " + p.rules.start.Linesweeper.Daily
	}
	if end := p.ending; end != nil {
		page.Keys = []key.Binding{screen.When(!p.isDaily(), yesKey), end.share.key(end.review.Result()), reviewKey, screen.When(!p.isDaily(), noKey)}
	}
	switch round := p.rules.start.Linesweeper; {
	case p.owner.Assisted():
		page.Aside = []string{draw.Accent.Render("assisted"), draw.Faint.Render(": no record")}
	case p.isPractice():
		page.Aside = []string{draw.Accent.Render("practice")}
	case len(round.MinesAt) > 0:
		page.Aside = []string{draw.Faint.Render("given mines"), draw.Faint.Render(": scores are not kept")}
	case round.Seeded:
		page.Aside = []string{draw.Faint.Render("seeded"), draw.Faint.Render(": scores are not kept")}
	}
	if p.owner.AtStake() && !p.setsNoRecord() && !p.rules.start.Linesweeper.Foreseen() {
		const cost = ": the round will set no record"
		page.Confirm = []key.Binding{screen.Bind("h", "for a hint"+cost, "h"), screen.Bind("o", "for the odds"+cost, "o")}
	}
	return page
}

// Draw paints the score, the line, and what there is to say about it.
func (p *play) Draw(c draw.Canvas) {
	const textRows = 9
	c = c.Centre(c.Width(), tallestPage)
	if c.Width() >= cardsWidth && c.Height() >= cardsHeight {
		p.drawCards(c.Sub(0, 1, c.Width(), 3).Centre(textWidth, 3))
		c = c.Below(5)
	} else {
		c.WriteCentred(0, draw.Strong.Render(p.scoreLine(c.Width())))
		c = c.Below(1)
	}

	c = p.stage.drawLine(c, p.scene(), textRows)
	if p.ending == nil {
		p.drawPrompt(c)
	} else {
		p.drawEnding(c)
	}
}

func (p *play) scene() draw.LineScene {
	line := p.rules.model.Line()
	scene := draw.LineScene{Length: line.Length(), At: line.At, Flags: p.rules.flags}
	p.cursor.show(&scene)
	p.adviser.show(&scene)
	if p.ending != nil {
		scene.Hit, scene.Cursor = hitIn(p.ending.round), false
	}
	return scene
}

func (p *play) stakeLabel() string {
	if p.ending != nil {
		return "Scored"
	}
	return "At stake"
}

func (p *play) scoreLine(width int) string {
	stake, best, mines := p.rules.model.Line().Score(), p.rules.model.Player().MaxScore(), p.rules.model.Line().Mines()
	return draw.FirstToFit(width,
		fmt.Sprintf("%s %d • Best %d • Mines %d", p.stakeLabel(), stake, best, mines),
		fmt.Sprintf("Pts %d Best %d Mines %d", stake, best, mines))
}

func (p *play) drawCards(c draw.Canvas) {
	const numberWidth = 14
	x := 0
	for _, card := range []struct {
		title, value string
		style        draw.Style
		width        int
	}{
		{"Player", p.rules.start.Player, draw.Strong, c.Width() - 3*numberWidth},
		{p.stakeLabel(), strconv.Itoa(p.rules.model.Line().Score()), draw.Accent, numberWidth},
		{"Best", strconv.Itoa(p.rules.model.Player().MaxScore()), draw.Strong, numberWidth},
		{"Mines", strconv.Itoa(p.rules.model.Line().Mines()), draw.Bad, numberWidth},
	} {
		value := card.style.Render(draw.Shorten(card.value, card.width-4))
		c.Sub(x, 0, card.width, 3).Panel(card.title, lipgloss.PlaceHorizontal(card.width-2, lipgloss.Center, value))
		x += card.width
	}
}

// drawPrompt shows the question and, under it, a note, the hint, or what the
// question means. Where all does not fit, a note or a hint comes first.
func (p *play) drawPrompt(c draw.Canvas) {
	question := p.rules.model.Question().String()
	if p.cursor.typed != "" {
		question = linesweeper.AskPosition.String() + p.cursor.typed
	}
	prompt := draw.Paragraph(draw.Plain, question, c.Width())
	remark := draw.Paragraph(draw.Accent, p.adviser.says(), c.Width())
	if p.note != "" {
		remark = draw.Paragraph(draw.Bad, p.note, c.Width())
	}
	if lipgloss.Width(remark) > 0 {
		p.stage.drawText(c, prompt+"\n\n"+remark, prompt+"\n"+remark, remark)
		return
	}
	stakes := "A safe position earns a point. A mine ends the round with 0."
	if score := p.rules.model.Line().Score(); score > 0 {
		stakes = fmt.Sprintf("Pick a position to go on, or press n to bank %s.", game.Count(score, "point"))
		if warning := " A mine loses all."; len(stakes+warning) <= c.Width() {
			stakes += warning
		}
	}
	prompt += "\n" + draw.Paragraph(draw.Faint, stakes, c.Width())
	p.stage.drawText(c, prompt+"\n\n"+draw.Paragraph(draw.Faint, cluesMean, c.Width()), prompt)
}
