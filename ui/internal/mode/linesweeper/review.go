package linesweeper

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper/coach"
	"dropline/linesweeper/odds"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

var (
	mistakeKey = screen.Bind("n", "next mistake", "n", "tab")
	lessonKey  = screen.Bind("g", "lesson", "g")
)

// review is the page that steps through a finished round, on the line as it was at
// each choice. After the last step comes the line with its mines.
type review struct {
	ending
	mode *Mode

	step  int
	scene draw.LineScene // of that step
	stage stage
}

// Review opens a finished round, or the ending of a run.
func (m *Mode) Review(stored records.Game) screen.Route {
	rounds, err := finished(stored.Rounds()...)
	if err != nil {
		m.env.Keeper.Notices.Add("That round cannot be reviewed: " + err.Error() + ".")
		return nil
	}
	if stored.Run != nil {
		return m.openRunEnd(stored, rounds)
	}
	return mode.Load(m.env, stored.Player, func(known mode.Known) screen.Route {
		calendar, date := known.Player.Calendar, dateOf(stored)
		if counted := calendar.On(date).Line; counted != nil && counted.ID == stored.ID {
			return m.reviewOf(rounds[0], headline(counted, calendar.StreakOn(date)))
		}
		return m.reviewOf(rounds[0], "")
	})
}

func (m *Mode) reviewOf(round coach.Round, headline string) screen.Route {
	return screen.Open{Screen: &review{mode: m, ending: ending{round: round, headline: headline}}}
}

func (r *review) Init() tea.Cmd {
	r.showEnd()
	return r.review.Start(r.round.Review)
}

func isMistake(step coach.Step) bool { return step.Grade >= coach.Mistake }

func (r *review) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	if result := r.review.Accept(msg); result != nil {
		r.show(result.Costliest())
	}
	if r.review.Result() == nil {
		return nil, nil
	}
	r.stage.scroll(msg)
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return r.press(msg, r.review.Result())
	case screen.PointerMsg:
		if msg.Scroll() != 0 {
			r.show(r.step + msg.Scroll())
		}
	}
	return nil, nil
}

func (r *review) press(msg tea.KeyMsg, result *coach.Review) (screen.Route, tea.Cmd) {
	switch steps := result.Steps; {
	case key.Matches(msg, r.copyKey()):
		r.show(len(steps)) // where the text is shown
		return nil, term.Copy(r.share(r.mode.env.Terminal.ASCII))
	case key.Matches(msg, lessonKey):
		return r.mode.trainer.Teach(string(result.Practise())), nil
	case key.Matches(msg, mistakeKey):
		for ahead := range len(steps) + 1 {
			next := (r.step + 1 + ahead) % (len(steps) + 1)
			if next < len(steps) && isMistake(steps[next]) {
				r.show(next)
				break
			}
		}
	case key.Matches(msg, revealKey):
		r.show(r.step + 1)
	default:
		jumped, _ := screen.Jump(msg, r.step, len(steps)+1)
		r.show(jumped + screen.Step(msg))
	}
	return nil, nil
}

// show goes to a step, or to the nearest that there is.
func (r *review) show(index int) {
	steps := r.review.Result().Steps
	r.step = max(0, min(index, len(steps)))
	if r.step == len(steps) {
		r.showEnd()
	} else {
		r.showStep(steps[r.step])
	}
}

func (r *review) showStep(step coach.Step) {
	if step.Grade.Merges() { // Such reveals say more once they are made.
		r.scene = draw.SceneOfLine(r.round.Before(step.Turn + len(step.Choices)).Cells)
		r.scene.Clues = slices.Sorted(slices.Values(step.Choices))
		r.scene.Focus = step.Position
		return
	}
	sight := r.round.Before(step.Turn)
	r.scene = draw.SceneOfLine(sight.Cells)
	r.scene.Clues = step.Clues
	r.scene.Mines = step.Mines
	r.scene.Focus = max(1, step.Position)
	if step.Position != step.Choices[0] {
		r.scene.Best = step.Position
	}
	if choice := step.Choices[0]; choice != odds.Bank {
		r.scene.Focus = choice
		r.scene.Cursor = true
	}
	if step.Turn > 0 { // Before that, every position has the same risk.
		labelRisks(&r.scene, risksOf(sight))
	}
}

func (r *review) showEnd() {
	r.scene = draw.SceneOfLine(r.round.Cells)
	if n := len(r.round.Reveals); n > 0 {
		r.scene.Focus = r.round.Reveals[n-1]
		r.scene.Hit = hitIn(r.round)
	}
}

func (r *review) Close() string {
	r.review.Drop()
	return ""
}

var reviewTerms = []screen.Term{
	{Name: "judgement", Means: "the share of best play's average that your choices kept, whatever then lay under them"},
	{Name: "luck", Means: "the points that chance added to that, or took"},
	{Name: "mistake, blunder", Means: "a choice that gave up 4% of what best play averages, or 20%"},
	{Name: "[1] *", Means: "a clue that the coach reads, and a mine that it proves"},
}

var reviewHelp = &screen.Help{
	Rules: []string{
		"Each step shows the line as you saw it, with the chance of a mine under each hidden position. " +
			"Your choice is framed, and a better one is marked + or best.",
	},
	Keys: []screen.Term{
		{Name: "←→ space", Means: "step through the round; home and end jump"},
		{Name: "n, tab", Means: "go to the next mistake"},
		{Name: "g", Means: "go to the lesson on what to practise"},
		{Name: "c", Means: "copy the result of a daily line"},
	},
	Terms: reviewTerms,
}

var gradeStyles = map[coach.Grade]draw.Style{
	coach.Sure: draw.Plain, coach.Unjudged: draw.Faint, coach.Start: draw.Plain, coach.Best: draw.Good, coach.Fine: draw.Good,
	coach.Mistake: draw.OPiece, coach.Blunder: draw.BadBadge,
}

func (r *review) Describe() screen.Description {
	page := screen.Description{
		Title: "Review • " + describeLine(records.Line{Length: len(r.round.Cells), Mines: r.round.Mines, SafeStart: r.round.SafeStart}),
		Help:  reviewHelp,
	}
	if result := r.review.Result(); result != nil {
		anyMistake := result.Costliest() >= 0
		page.Keys = []key.Binding{
			screen.Bind("←→", "step"), r.copyKey(), screen.When(anyMistake, mistakeKey), screen.When(result.Practise() != "", lessonKey),
		}
		if lesson := r.mode.trainer.Lesson(string(result.Practise())); lesson != nil {
			page.Aside = []string{draw.Faint.Render("practise: ") + lesson.Title}
		}
	}
	return page
}

func (r *review) Draw(c draw.Canvas) {
	const textRows = 7
	result, scene := r.review.Result(), r.scene
	if scene.Label == nil { // The line keeps its size from step to step.
		labelRisks(&scene, nil)
	}
	bare := draw.LineScene{Length: scene.Length}
	if draw.FitLine(scene, c.Width(), 0).Shown < draw.FitLine(bare, c.Width(), 0).Shown { // The whole line matters more than its odds.
		scene.Label = nil
	}
	c = r.stage.drawLine(drawFigures(c.Centre(c.Width(), tallestPage), figuresOf(result)), scene, textRows)
	say := func(text string) string { return draw.Paragraph(draw.Plain, text, c.Width()) }
	switch err := r.review.Err(); {
	case err != nil:
		r.stage.drawText(c, say("This round cannot be reviewed: "+err.Error()+"."))
	case result == nil:
		r.stage.drawText(c, say("Reviewing the round…"))
	case r.step < len(result.Steps):
		step := result.Steps[r.step]
		heading := gradeStyles[step.Grade].Render(" "+step.Grade.String()+" ") + draw.Faint.Renderf(" step %d of %d", r.step+1, len(result.Steps))
		r.stage.drawText(c, heading+"\n"+say(step.Text))
	default:
		r.stage.drawText(c, r.say(howItEnded(r.round)+". "+result.Summary(), c.Width()))
	}
}
