package linesweeper

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/linesweeper/odds"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// play is the page of some rounds on one kind of line. It turns keys into moves for
// the round's owner, and draws.
type play struct {
	screen.Still
	mode     *Mode
	owner    *game.Owner
	rules    *rules
	calendar records.Calendar // as it was when the page opened
	// outcome is the line and verdict of the last round that ended.
	outcome []string

	cursor  cursor
	refusal error   // of the last move, until the next key
	ending  *ending // nil during a round
	stage   stage

	showOdds bool
	odds     screen.Job[[]float64]
	hint     screen.Job[coach.Remark]
	askedAt  int // the cursor when the hint was asked for
}

func newPlay(m *Mode, slot *game.Slot, start records.Game, known mode.Known) *play {
	round := *start.Linesweeper
	m.env.Keeper.Remember(func(settings *records.Settings) {
		settings.Name = start.Player
		if round.Daily == "" {
			settings.Line = round.Line
		}
	})
	best := 0
	if !round.Foreseen() { // Such rounds keep a best score of their own, which is not stored.
		best = known.Player.BestOn(round.Line)
	}
	rules := &rules{start: start, model: modelOf(start, best, nil)}
	p := &play{mode: m, owner: game.Own(rules, slot, start.Assisted), rules: rules, calendar: known.Player.Calendar, cursor: cursor{at: 1}, stage: stage{pans: true}}
	if len(round.Reveals) > 0 {
		p.cursor.at = round.Reveals[len(round.Reveals)-1]
	}
	if p.setsNoRecord() {
		p.owner.Play(linesweeper.NoRecordMsg{})
	}
	return p
}

func (p *play) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	p.stage.scroll(msg)
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return p.press(msg)
	case screen.PointerMsg:
		return nil, p.pick(msg)
	}
	if p.ending != nil {
		p.ending.review.Accept(msg)
	}
	p.odds.Accept(msg)
	if hint := p.hint.Accept(msg); hint != nil && hint.Position != odds.Bank && p.cursor.at == p.askedAt { // The player has not moved meanwhile.
		p.cursor = cursor{at: hint.Position}
	}
	return nil, nil
}

// askOdds drops the old odds, and asks for new ones if they are wanted.
func (p *play) askOdds() tea.Cmd {
	p.odds.Drop()
	if !p.showOdds {
		return nil
	}
	sight := p.rules.sight()
	return p.odds.Start(func(context.Context) ([]float64, error) { return risksOf(sight), nil })
}

func (p *play) stopAdvice() {
	p.showOdds = false
	p.odds.Drop()
	p.hint.Drop()
}

func (p *play) isDaily() bool { return p.rules.start.Linesweeper.Daily != "" }

// isPractice reports whether this is a daily line that has counted already.
func (p *play) isPractice() bool {
	return p.isDaily() && p.calendar.On(p.rules.start.Linesweeper.Daily).Line != nil
}

// setsNoRecord reports whether the round is kept from the best score.
func (p *play) setsNoRecord() bool { return p.owner.Assisted() || p.isPractice() }

func (p *play) assist() {
	p.owner.Assist()
	p.owner.Play(linesweeper.NoRecordMsg{})
}

// pick hands the owner the move that a key or the mouse makes, and follows up.
func (p *play) pick(msg tea.Msg) tea.Cmd {
	picked := p.cursor.pick(msg, p.rules.model.Line().Length())
	if p.ending != nil {
		p.cursor.typed = ""
		return nil
	}
	move := p.cursor.message(picked)
	if move == nil {
		return nil
	}
	event, _ := p.owner.Play(move)
	p.refusal = p.rules.model.Refusal()
	switch {
	case event == game.Ended:
		return p.endRound()
	case event == game.Nothing, picked == flag:
		return nil
	default:
		p.hint.Drop()
		return p.askOdds()
	}
}

func (p *play) endRound() tea.Cmd {
	p.noteOutcome()
	p.stopAdvice()
	result := p.owner.Result()
	round, _ := roundOf(*result) // It has just been played.
	p.ending = &ending{round: round}
	if p.isDaily() && !p.isPractice() {
		p.ending.headline = headline(result, p.calendar.StreakAfter(result.Linesweeper.Daily))
	}
	return p.ending.review.Start(p.ending.round.Review)
}

func (p *play) noteOutcome() {
	const longestShown = 80
	p.outcome = []string{p.verdict()}
	// The daily line's mines stay off the terminal, where they would be copied.
	if line := p.rules.model.Line(); line.Length() <= longestShown && !p.isDaily() {
		p.outcome = slices.Insert(p.outcome, 0, line.Cells())
	}
}

// verdict says what a round that has ended scored.
func (p *play) verdict() string {
	switch result, _ := p.rules.model.Result(); {
	case !result.Record:
		return fmt.Sprintf("You scored %d.", result.Score)
	case p.rules.start.Linesweeper.Foreseen():
		return fmt.Sprintf("You scored %d, your best of this sitting.", result.Score)
	default:
		return fmt.Sprintf("You scored %d, a new record!", result.Score)
	}
}

func (p *play) playAgain() {
	p.ending.review.Drop()
	p.owner = game.Own(p.rules, p.mode.env.Keeper.NewSlot(), false)
	p.owner.Play(linesweeper.AgainMsg{})
	p.ending = nil
	p.cursor = cursor{at: 1}
}

func (p *play) AppendFrame(dst []byte) []byte {
	return append(p.rules.model.AppendFrame(dst), p.cursor.typed...)
}

// Close calls off the coach, and returns the last result and the farewell. A
// round that cannot be continued is banked, as at the end of input.
func (p *play) Close() string {
	p.stopAdvice()
	switch saved := p.owner.Leave(); {
	case p.ending != nil:
		if p.ending.headline != "" {
			p.outcome = append(p.outcome, p.ending.share(true))
		}
		p.ending.review.Drop()
	case saved:
		p.outcome = []string{"The round is saved. Choose Continue in the menu to go on."}
	case p.rules.model.Line().Score() > 0:
		p.rules.Apply(linesweeper.BankMsg{}) // Only for these words: the owner has let go.
		p.noteOutcome()
	}
	return strings.Join(append(p.outcome, p.rules.model.Farewell()), "\n")
}

var (
	oddsKey   = screen.Bind("v", "odds", "v", "o")
	hintKey   = screen.Bind("h", "hint", "h")
	againKey  = screen.Bind("n", "new round", "n")
	reviewKey = screen.Bind("v", "review", "v")
)

func (p *play) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	p.refusal = nil
	switch end := p.ending; {
	case end == nil && key.Matches(msg, oddsKey):
		p.assist()
		p.showOdds = !p.showOdds
		return nil, p.askOdds()
	case end == nil && key.Matches(msg, hintKey):
		p.assist()
		p.askedAt = p.cursor.at
		sight, near := p.rules.sight(), p.cursor.at
		return nil, p.hint.Start(func(ctx context.Context) (coach.Remark, error) { return sight.Hint(ctx, near) })
	case end != nil && key.Matches(msg, againKey) && !p.isDaily():
		p.playAgain()
		return nil, nil
	case end != nil && key.Matches(msg, reviewKey):
		return p.mode.Review(*p.owner.Result()), nil
	case end != nil && key.Matches(msg, end.copyKey()):
		return nil, term.Copy(end.share(p.mode.env.Terminal.ASCII))
	default:
		return nil, p.pick(msg)
	}
}

var help = &screen.Help{
	Rules: []string{
		"Mines are hidden on a line. A safe position earns a point and shows how many of its two " +
			"neighbours are mines. Bank whenever you like to keep your points: a mine ends the round " +
			"with 0, and there is no undo.",
		"A round in which you look at the odds or a hint is assisted, and sets no record.",
	},
	Keys: append(slices.Clip(lineKeys), []screen.Term{
		{Name: "b", Means: "bank your points"},
		{Name: "h", Means: "the best play, with its reason"},
		{Name: "v", Means: "the chance of a mine under each cell; after the round, the review"},
		{Name: "n, c", Means: "after the round, play another, or copy a daily result"},
	}...),
	Terms: reviewTerms,
}

func (p *play) Describe() screen.Description {
	page := screen.Description{
		Title: "Linesweeper • " + describeLine(p.rules.start.Linesweeper.Line), Help: help,
		Keys: []key.Binding{revealKey, bankKey, zerosKey, hintKey, oddsKey, moveKey, flagKey},
	}
	if p.isDaily() {
		page.Title = "Daily line • " + p.rules.start.Linesweeper.Daily
	}
	if end := p.ending; end != nil {
		page.Keys = []key.Binding{screen.When(!p.isDaily(), againKey), end.copyKey(), reviewKey}
	}
	switch round := p.rules.start.Linesweeper; {
	case p.owner.Assisted():
		page.Aside = []string{draw.Accent.Render("assisted"), draw.Faint.Render(": no record")}
	case p.isPractice():
		page.Aside = []string{draw.Accent.Render("practice"), draw.Faint.Render(": the first round counts")}
	case len(round.MinesAt) > 0:
		page.Aside = []string{draw.Faint.Render("given mines"), draw.Faint.Render(": scores are not kept")}
	case round.Seeded:
		page.Aside = []string{draw.Faint.Render("seeded"), draw.Faint.Render(": scores are not kept")}
	}
	if p.owner.AtStake() && !p.setsNoRecord() && !p.rules.start.Linesweeper.Foreseen() {
		const cost = ": the round will set no record"
		page.Confirm = []key.Binding{screen.Bind("h", "for a hint"+cost, "h"), screen.Bind("v", "for the odds"+cost, "v", "o")}
	}
	return page
}

func (p *play) Draw(c draw.Canvas) {
	const textRows = 7
	c = drawFigures(c.Centre(c.Width(), tallestPage), p.figures())
	c = p.stage.drawLine(c, p.scene(), textRows)
	say := func(style draw.Style, text string) string { return draw.Paragraph(style, text, c.Width()) }
	switch hint, score := p.hint.Result(), p.rules.model.Line().Score(); {
	case p.ending != nil:
		p.drawEnding(c)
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
	if risks := p.odds.Result(); risks != nil {
		labelRisks(&scene, *risks)
	} else if p.showOdds {
		labelRisks(&scene, nil) // The line keeps its size while they are worked out.
	}
	if p.ending != nil {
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
	if best := p.rules.model.Player().MaxScore(); best > 0 {
		figures = append(figures, figure{"Best", strconv.Itoa(best), draw.Strong})
	}
	if p.ending == nil {
		return append(figures, figure{"Mines", strconv.Itoa(line.Mines()), draw.Bad})
	}
	figures[0].title = "Score"
	if result, _ := p.rules.model.Result(); result.Record && !p.rules.start.Linesweeper.Foreseen() {
		figures[1] = figure{"New best", " " + figures[1].value + " ", draw.Good}
	}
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

// drawEnding says in one sentence how the round went, and adds a daily result.
func (p *play) drawEnding(c draw.Canvas) {
	sentence, review := howItEnded(p.ending.round), p.ending.review.Result()
	switch {
	case review == nil:
	case slices.ContainsFunc(review.Steps, isMistake):
		sentence += ", and v shows where you could have done better"
	case hitIn(p.ending.round) != 0:
		sentence += ", through no fault of yours"
	default:
		sentence += ", with no mistake"
	}
	p.stage.drawText(c, p.ending.say(sentence+".", c.Width()))
}
