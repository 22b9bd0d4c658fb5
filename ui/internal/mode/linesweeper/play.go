package linesweeper

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// play is the page of some rounds on one kind of line. It turns keys into moves for
// the round's owner, and draws.
type play struct {
	env      *screen.Env
	owner    *game.Owner
	rules    *rules
	calendar records.Calendar // as it was when the page opened
	// outcome is the line and verdict of the last round that ended.
	outcome []string

	cursor  cursor
	note    string // why the last key did nothing
	adviser adviser
	ending  *ending // nil during a round
	stage   stage
}

func newPlay(env *screen.Env, slot *game.Slot, start records.Game, known mode.Known) *play {
	round := *start.Linesweeper
	env.Keeper.Remember(func(settings *records.Settings) {
		settings.Name = start.Player
		if round.Daily == "" {
			settings.Line = round.Line
		}
	})
	best := 0
	if !round.Foreseen() { // Such rounds keep a best score of their own, which is not stored.
		best = known.Player.BestOn(round.Line)
	}
	rules := &rules{start: start, model: modelOf(start, best, nil), flags: map[int]bool{}}
	p := &play{env: env, owner: game.Own(rules, slot, start.Assisted), rules: rules, calendar: known.Player.Calendar, cursor: cursor{at: 1}, stage: stage{pans: true}}
	for _, position := range round.Flags {
		rules.flags[position] = true
	}
	if len(round.Reveals) > 0 {
		p.cursor.at = round.Reveals[len(round.Reveals)-1]
	}
	if p.setsNoRecord() {
		rules.model.Update(linesweeper.NoRecordMsg{})
	}
	return p
}

func (p *play) Init() tea.Cmd { return nil }

func (p *play) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return p.press(msg)
	case screen.PointerMsg:
		return p.point(msg)
	}
	if p.ending != nil {
		p.ending.review.Accept(msg)
	}
	p.adviser.accept(msg, &p.cursor)
	return nil, nil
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
	p.rules.model.Update(linesweeper.NoRecordMsg{})
}

func (p *play) reveal(position int) tea.Cmd {
	if p.rules.flags[position] {
		p.note = flaggedNote
		return nil
	}
	switch event, _ := p.owner.Play(revealMsg{position}); event {
	case game.Ended:
		return p.endRound()
	case game.Nothing:
		p.note = game.Sentence(p.rules.refusal)
		return nil
	default:
		p.adviser.hint.Drop()
		return p.adviser.askOdds(p.rules.sight)
	}
}

func (p *play) bank() tea.Cmd {
	p.owner.Play(bankMsg{})
	return p.endRound()
}

func (p *play) endRound() tea.Cmd {
	p.noteOutcome()
	p.adviser.stop()
	p.cursor.typed = ""
	p.ending = &ending{round: p.rules.round()}
	if round := p.owner.Result().Linesweeper; p.isDaily() && !p.isPractice() {
		streak := p.calendar.StreakAfter(round.Daily)
		p.ending.share.headline = headline(records.DailyLine{Date: round.Daily, Score: round.Score, Assisted: p.owner.Assisted()}, streak)
	}
	return p.ending.review.Start(p.ending.round.Review)
}

func (p *play) noteOutcome() {
	const longestShown = 80
	p.outcome = []string{p.verdict()}
	// The daily line's mines stay off the terminal, where they would be copied.
	if line := p.rules.model.Line(); line.Length() <= longestShown && !p.isDaily() {
		p.outcome = slices.Insert(p.outcome, 0, draw.CompactLine(line))
	}
}

// verdict says what a round that has ended scored.
func (p *play) verdict() string {
	switch result, _ := p.rules.model.Result(); {
	case !result.Record:
		return fmt.Sprintf("You scored %d, but your best score is %d.", result.Score, p.rules.model.Player().MaxScore())
	case p.rules.start.Linesweeper.Foreseen():
		return fmt.Sprintf("You scored %d, your best of this sitting.", result.Score)
	default:
		return fmt.Sprintf("You have a new high score of %d!", result.Score)
	}
}

func (p *play) playAgain() {
	p.ending.review.Drop()
	p.rules.model.PlayAgain()
	p.owner = game.Own(p.rules, p.env.Keeper.NewSlot(), false)
	p.ending = nil
	p.cursor = cursor{at: 1}
	clear(p.rules.flags)
}

func (p *play) AppendFrame(dst []byte) []byte {
	return append(p.rules.model.AppendFrame(dst), p.cursor.typed...)
}

// Close calls off the coach, and returns the last result and the farewell. A
// round that cannot be continued is banked, as at the end of input.
func (p *play) Close() string {
	p.adviser.stop()
	switch saved := p.owner.Leave(); {
	case p.ending != nil:
		if p.ending.share.headline != "" {
			p.outcome = append(p.outcome, p.ending.share.text(p.ending.review.Result(), true))
		}
		p.ending.review.Drop()
	case saved:
		p.outcome = []string{"The round is saved. Choose Continue in the menu to go on."}
	case p.rules.model.Line().Score() > 0:
		p.rules.model.Bank()
		p.noteOutcome()
	}
	return strings.Join(append(p.outcome, p.rules.model.Farewell()), "\n")
}

var (
	bankKey   = screen.Bind("b", "bank", "b", "n")
	oddsKey   = screen.Bind("o", "odds", "o")
	hintKey   = screen.Bind("h", "hint", "h")
	yesKey    = screen.Bind("y", "play again", "y")
	noKey     = screen.Bind("n", "stop", "n")
	reviewKey = screen.Bind("v", "review", "v", "r")
)

func (p *play) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	p.note = ""
	if p.stage.scroll(msg) {
		return nil, nil
	}
	if p.ending != nil {
		return p.pressAfterRound(msg)
	}
	switch {
	case key.Matches(msg, revealKey):
		return nil, p.reveal(p.cursor.take())
	case key.Matches(msg, bankKey):
		return nil, p.bank()
	case key.Matches(msg, flagKey):
		p.cursor.typed = ""
		p.owner.Play(flagMsg{p.cursor.at})
	case key.Matches(msg, oddsKey):
		p.assist()
		p.adviser.showOdds = !p.adviser.showOdds
		return nil, p.adviser.askOdds(p.rules.sight)
	case key.Matches(msg, hintKey):
		p.assist()
		return nil, p.adviser.askHint(p.rules.sight(), p.cursor.at)
	case key.Matches(msg, yesKey):
		p.note = "Then pick a position and press space."
	default:
		p.cursor.press(msg, p.rules.model.Line().Length())
	}
	return nil, nil
}

func (p *play) pressAfterRound(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	switch end := p.ending; {
	case key.Matches(msg, yesKey) && !p.isDaily():
		p.playAgain()
	case key.Matches(msg, noKey) && !p.isDaily():
		return screen.Quit{}, nil
	case key.Matches(msg, reviewKey):
		return screen.Open{Screen: &review{env: p.env, round: end.round, share: end.share, result: end.review.Result()}}, nil
	case key.Matches(msg, end.share.key(end.review.Result())):
		return nil, end.share.copy(end.review.Result(), p.env.Terminal)
	default:
		p.cursor.move(msg, p.rules.model.Line().Length())
	}
	return nil, nil
}

func (p *play) point(msg screen.PointerMsg) (screen.Route, tea.Cmd) {
	if _, onLine := msg.Target.(draw.Position); p.ending != nil && (!onLine || msg.Scroll() == 0) {
		p.stage.pager.Move(msg.Scroll())
	} else if pressed, clicked := p.cursor.point(msg, p.rules.model.Line().Length()); clicked {
		return p.press(pressed)
	}
	return nil, nil
}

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
		scene.Hit = hitIn(p.ending.round)
		scene.Cursor = false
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
