package linesweeper

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"dropline/linesweeper/coach"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

var help = &screen.Help{
	Rules: []string{
		"Mines are hidden on a line. A safe position earns a point and shows how many of its two " +
			"neighbours are mines. Bank whenever you like to keep your points: a mine ends the round " +
			"with 0, and there is no undo.",
		"A run is five lines with one total. Each starts safely, and a mine costs only the points of its own line.",
		"A round or a run in which you look at the odds or a hint is assisted, and sets no record.",
	},
	Keys:  append(slices.Clip(lineKeys), screen.Term{Name: "h, v", Means: "the best play, with its reason; the chance of a mine under each cell"}),
	Terms: reviewTerms,
}

func (p *play) Describe() screen.Description {
	start, again := p.rules.start, againKey
	page := screen.Description{
		Title: "Linesweeper • " + describeLine(start.Line), Help: help,
		Keys: []key.Binding{revealKey, bankKey, zerosKey, hintKey, oddsKey, moveKey, flagKey},
	}
	if p.isDaily() {
		page.Title = "Daily line • " + start.Daily
	}
	if p.rules.inRun {
		page.Title = fmt.Sprintf("Run • %d of %d • %s", len(p.rules.earlier)+1, len(runLines), describeLine(start.Line))
		again.SetHelp("n", "see the whole run")
	}
	if p.rules.runGoesOn() {
		again.SetHelp("n", "next line")
	}
	if p.rules.roundOver() {
		page.Keys = []key.Binding{screen.When(!p.isDaily(), again), p.ending.copyKey(), reviewKey}
	}
	page.Aside = whyNoRecord(start, p.owner.Assisted())
	if page.Aside == nil && p.isPractice() {
		page.Aside = []string{draw.Accent.Render("practice"), draw.Faint.Render(": the first round counts")}
	}
	if page.Aside == nil && p.owner.AtStake() && !p.rules.roundOver() {
		const cost = ": you will set no record"
		page.Confirm = []key.Binding{screen.Bind("h", "for a hint"+cost, "h"), screen.Bind("v", "for the odds"+cost, "v", "o")}
	}
	return page
}

// whyNoRecord returns the end of the header for a game that sets no record, and otherwise nil.
func whyNoRecord(round records.Linesweeper, assisted bool) []string {
	switch notKept := draw.Faint.Render(": scores are not kept"); {
	case assisted:
		return []string{draw.Accent.Render("assisted"), draw.Faint.Render(": no record")}
	case len(round.MinesAt) > 0:
		return []string{draw.Faint.Render("given mines"), notKept}
	case round.Seeded:
		return []string{draw.Faint.Render("seeded"), notKept}
	default:
		return nil
	}
}

func (p *play) Draw(c draw.Canvas) {
	c = p.stage.drawLine(drawFigures(c, p.figures()), p.scene(), textRows)
	say := func(style draw.Style, text string) string { return draw.Paragraph(style, text, c.Width()) }
	switch hint, score := p.hint.Result(), p.rules.model.Line().Score(); {
	case p.rules.roundOver():
		p.stage.drawText(c, p.ending.say(p.ending.inShort(), c.Width()))
	case p.cursor.typed != "":
		p.stage.drawText(c, p.cursor.prompt())
	case p.refusal != nil:
		p.stage.drawText(c, say(draw.Bad, game.Sentence(p.refusal)))
	case p.hint.Running():
		p.stage.drawText(c, say(draw.Accent, "Working out the best play…"))
	case hint != nil:
		p.stage.drawText(c, say(draw.Accent, hint.Text))
	case score == 0:
		p.stage.drawText(c, say(draw.Plain, "Pick a position.")+"\n"+say(draw.Faint, stakes))
	default:
		question := say(draw.Plain, fmt.Sprintf("Go on, or bank %s?", game.Count(score, "point")))
		p.stage.drawText(c, question+"\n"+say(draw.Faint, cluesMean), question)
	}
}

func (p *play) scene() draw.LineScene {
	line := p.rules.model.Line()
	scene := draw.LineScene{Length: line.Length(), At: line.At, Flags: p.rules.model.Flags()}
	p.cursor.show(&scene)
	if hint := p.hint.Result(); hint != nil {
		scene.Clues, scene.Mines = hint.Clues, hint.Mines
	}
	if p.showsOdds {
		labelRisks(&scene, p.rules.sight().Risks())
	}
	if p.rules.roundOver() {
		scene.Hit = hitIn(p.ending.round)
		scene.Cursor = false
	}
	return scene
}

// figure is a number above the line.
type figure struct {
	title, value string
	style        draw.Style
}

func (p *play) figures() []figure {
	line := p.rules.model.Line()
	figures := []figure{{"At stake", strconv.Itoa(line.Score()), draw.Accent}}
	result, over := p.rules.model.Result()
	switch best := p.rules.model.Player().MaxScore(); {
	case p.rules.inRun:
		figures = append(figures, figure{"Total", strconv.Itoa(p.rules.earlier.Total() + result.Score), draw.Strong})
		if record := p.known.Runs.Best; record > 0 && !over {
			figures = append(figures, figure{"Record", strconv.Itoa(record), draw.Strong})
		}
	case result.Record && !p.rules.start.Foreseen():
		figures = append(figures, figure{"New best", fmt.Sprintf(" %d ", best), draw.Good})
	case best > 0:
		figures = append(figures, figure{"Best", strconv.Itoa(best), draw.Strong})
	}
	if !over {
		return append(figures, figure{"Mines", strconv.Itoa(line.Mines()), draw.Bad})
	}
	figures[0].title = "Score"
	return append(figures, figuresOf(p.ending.review.Result())...)
}

// figuresOf returns judgement and luck, or room for them until there is a review.
func figuresOf(review *coach.Review) []figure {
	judgement, luck := "…", "…"
	if review != nil {
		judgement, luck = fmt.Sprint(review.Judgement, "%"), "even"
		if points := math.Round(review.Luck); points != 0 {
			luck = fmt.Sprintf("%+.0f", points)
		}
		if !review.Exact {
			judgement = "~" + judgement
		}
	}
	return []figure{{"Judgement", judgement, draw.Strong}, {"Luck", luck, draw.Strong}}
}

// drawFigures gives each a card or, in a small window, a part of a line. It returns
// the room under them.
func drawFigures(c draw.Canvas, figures []figure) draw.Canvas {
	const cardWidth, cardHeight, roomy = 15, 3, 20
	c = c.Centre(c.Width(), tallestPage)
	if c.Width() < cardWidth*len(figures) || c.Height() < roomy {
		var parts []string
		for _, each := range figures {
			parts = append(parts, each.title+" "+strings.TrimSpace(each.value))
		}
		return c.Below(c.WriteCentred(0, draw.Paragraph(draw.Strong, strings.Join(parts, " • "), c.Width())))
	}
	cards := c.Sub(0, 1, c.Width(), cardHeight).Centre(cardWidth*len(figures), cardHeight)
	for i, each := range figures {
		cards.Sub(i*cardWidth, 0, cardWidth, cardHeight).Panel(each.title, "").WriteCentred(0, each.style.Render(each.value))
	}
	return c.Below(cardHeight + 2)
}
