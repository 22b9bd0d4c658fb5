package linesweeper

import (
	"cmp"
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

func (r *review) Init() tea.Cmd { return r.review.Start(r.round.Review) }

func isMistake(step coach.Step) bool { return step.Grade >= coach.Mistake }

func (r *review) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	if result := r.review.Accept(msg); result != nil {
		r.step = max(0, result.Costliest())
	}
	pressed, isKey := msg.(tea.KeyMsg)
	result := r.review.Result()
	if !isKey || result == nil {
		return nil, nil
	}
	r.stage.scroll(pressed)
	switch steps := result.Steps; {
	case key.Matches(pressed, r.copyKey()):
		r.step = len(steps) // where the text is shown
		return nil, term.Copy(r.share(r.mode.env.Terminal.ASCII))
	case key.Matches(pressed, lessonKey):
		return r.mode.trainer.Teach(string(result.Practise())), nil
	case key.Matches(pressed, mistakeKey):
		r.step = nextMistake(steps, r.step)
	case key.Matches(pressed, revealKey):
		r.step = min(r.step+1, len(steps))
	default:
		jumped, _ := screen.Jump(pressed, r.step, len(steps)+1)
		r.step = max(0, min(jumped+screen.Step(pressed), len(steps)))
	}
	return nil, nil
}

// nextMistake goes round from a step, and stays there if there is no mistake.
func nextMistake(steps []coach.Step, from int) int {
	for ahead := range steps {
		if next := (min(from+1, len(steps)) + ahead) % len(steps); isMistake(steps[next]) {
			return next
		}
	}
	return from
}

// sceneOf returns the line as it was at a step.
func (r *review) sceneOf(step coach.Step) draw.LineScene {
	if step.Grade.Merges() { // Such reveals say more once they are made.
		scene := draw.SceneOfLine(r.round.Before(step.Turn + len(step.Choices)).Cells)
		scene.Clues = slices.Sorted(slices.Values(step.Choices))
		scene.Focus = step.Position
		return scene
	}
	sight := r.round.Before(step.Turn)
	scene := draw.SceneOfLine(sight.Cells)
	choice := step.Choices[0]
	scene.Clues, scene.Mines = step.Clues, step.Mines
	scene.Focus = cmp.Or(choice, step.Position, 1)
	scene.Cursor = choice != odds.Bank
	if step.Position != choice {
		scene.Best = step.Position
	}
	if step.Turn > 0 { // Before that, every position has the same risk.
		labelRisks(&scene, sight.Risks())
	}
	return scene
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
		{Name: "n, g", Means: "go to the next mistake, or to the lesson on what to practise"},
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
	result := r.review.Result()
	scene := draw.SceneOfLine(r.round.Cells)
	scene.Hit = hitIn(r.round)
	scene.Focus = lastOf(r.round.Reveals)
	heading, text := "", "Reviewing the round…"
	if result != nil && r.step < len(result.Steps) {
		step := result.Steps[r.step]
		scene = r.sceneOf(step)
		heading = gradeStyles[step.Grade].Render(" "+step.Grade.String()+" ") + draw.Faint.Renderf(" step %d of %d", r.step+1, len(result.Steps))
		text = step.Text
	}
	if scene.Label == nil { // The line keeps its size from step to step.
		labelRisks(&scene, nil)
	}
	c = r.stage.drawLine(drawFigures(c, figuresOf(result)), scene, textRows)
	if result != nil && r.step == len(result.Steps) {
		r.stage.drawText(c, r.say(howItEnded(r.round)+". "+result.Summary(), c.Width()))
	} else {
		r.stage.drawText(c, heading+"\n"+draw.Paragraph(draw.Plain, text, c.Width()))
	}
}
