package linesweeper

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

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
	mode   *Mode
	round  coach.Round
	share  share
	job    screen.Job[coach.Review]
	result *coach.Review // nil until it is worked out

	step  int
	scene draw.LineScene // of that step
	stage stage
	steps draw.Scroll
}

// stepTarget is the mouse target of a step.
type stepTarget int

// Review opens a finished round.
func (m *Mode) Review(stored records.Game) screen.Route {
	return screen.Load(func() *review {
		round, err := roundOf(stored)
		if err != nil {
			m.env.Keeper.Notices.Add("That round cannot be reviewed: " + err.Error() + ".")
			return nil
		}
		page := &review{mode: m, round: round}
		if date := stored.Linesweeper.Daily; date != "" {
			calendar := mode.Read(m.env, stored.Player).Player.Calendar
			if counted := calendar.On(date).Line; counted != nil && counted.Game == stored.ID {
				page.share = headline(*counted, calendar.StreakOn(date))
			}
		}
		return page
	}, func(page *review) screen.Route {
		if page == nil {
			return nil
		}
		return screen.Open{Screen: page}
	})
}

// Init starts the review, unless the page came with it.
func (r *review) Init() tea.Cmd {
	if r.result != nil {
		r.open()
		return nil
	}
	r.showEnd()
	return r.job.Start(r.round.Review)
}

// open goes to the first mistake, or else to the first step.
func (r *review) open() { r.show(max(0, slices.IndexFunc(r.result.Steps, isMistake))) }

func isMistake(step coach.Step) bool { return step.Grade >= coach.Mistake }

func (r *review) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	if r.result == nil {
		r.result = r.job.Accept(msg)
		if r.result != nil {
			r.open()
		}
		return nil, nil
	}
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return r.press(msg)
	case screen.PointerMsg:
		if step, onStep := msg.Target.(stepTarget); onStep && msg.Action == screen.Click {
			r.show(int(step))
		} else if msg.Scroll() != 0 {
			r.show(r.step + msg.Scroll())
		}
	}
	return nil, nil
}

func (r *review) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	steps := r.result.Steps
	switch jumped, jumps := screen.Jump(msg, r.step, len(steps)+1); {
	case r.stage.scroll(msg):
	case jumps:
		r.show(jumped)
	case key.Matches(msg, r.share.key(r.result)):
		r.show(len(steps)) // where the text is shown
		return nil, term.Copy(r.share.text(r.result, r.mode.env.Terminal.ASCII))
	case key.Matches(msg, lessonKey):
		return r.mode.trainer.Teach(string(r.result.Practise())), nil
	case key.Matches(msg, mistakeKey):
		for ahead := range len(steps) + 1 {
			if next := (r.step + 1 + ahead) % (len(steps) + 1); next < len(steps) && isMistake(steps[next]) {
				r.show(next)
				break
			}
		}
	case key.Matches(msg, revealKey):
		r.show(r.step + 1)
	case screen.Step(msg) != 0:
		r.show(r.step + screen.Step(msg))
	}
	return nil, nil
}

// show goes to a step, or to the nearest that there is.
func (r *review) show(index int) {
	r.step = max(0, min(index, len(r.result.Steps)))
	if r.step == len(r.result.Steps) {
		r.showEnd()
	} else {
		r.showStep(r.result.Steps[r.step])
	}
}

func (r *review) showStep(step coach.Step) {
	if step.Grade < coach.Best { // A run of reveals says more once it is made.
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
	if isMistake(step) {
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
	r.job.Drop()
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
	coach.Sure: draw.Plain, coach.Unjudged: draw.Faint, coach.Best: draw.Good, coach.Fine: draw.Good,
	coach.Mistake: draw.OPiece, coach.Blunder: draw.BadBadge,
}

func (r *review) Describe() screen.Description {
	page := screen.Description{
		Title: "Review • " + describeLine(records.Line{Length: len(r.round.Cells), Mines: r.round.Mines, SafeStart: r.round.SafeStart}),
		Help:  reviewHelp,
	}
	if r.result != nil {
		anyMistake := slices.ContainsFunc(r.result.Steps, isMistake)
		page.Keys = []key.Binding{
			screen.Bind("←→", "step"), r.share.key(r.result), screen.When(anyMistake, mistakeKey), screen.When(r.result.Practise() != "", lessonKey),
		}
	}
	return page
}

// Draw paints the steps, the line at one of them, and what the coach says of it.
func (r *review) Draw(c draw.Canvas) {
	const roomy, summaryRows, textRows = 18, 3, 7
	c = c.Centre(c.Width(), tallestPage)
	if r.result == nil {
		says := "Reviewing the round…"
		if err := r.job.Err(); err != nil {
			says = "This round cannot be reviewed: " + err.Error() + "."
		}
		c = r.stage.drawLine(c.Below(1), r.scene, textRows)
		r.stage.drawText(c, draw.Paragraph(draw.Faint, says, c.Width()))
		return
	}
	top := textColumn(c)
	summary := r.summary(top.Width())
	summaryOnTop := c.Height() >= roomy && lipgloss.Height(summary) <= summaryRows
	if summaryOnTop {
		c = c.Below(top.WriteCentred(1, summary) + 1)
		r.drawSteps(textColumn(c).Row(0))
		c = c.Below(2)
	}
	scene := r.scene
	if scene.Label == nil { // The line keeps its size from step to step.
		labelRisks(&scene, nil)
	}
	bare := draw.LineScene{Length: scene.Length}
	if draw.FitLine(scene, c.Width(), 0).Shown < draw.FitLine(bare, c.Width(), 0).Shown { // The whole line matters more than its odds.
		scene.Label = nil
	}
	c = r.stage.drawLine(c, scene, textRows)
	if r.step < len(r.result.Steps) {
		step := r.result.Steps[r.step]
		heading := gradeStyles[step.Grade].Render(" "+step.Grade.String()+" ") + draw.Faint.Renderf(" step %d of %d", r.step+1, len(r.result.Steps))
		r.stage.drawText(c, heading+"\n"+draw.Paragraph(draw.Plain, step.Text, c.Width()))
		return
	}
	text := draw.Paragraph(draw.Plain, howItEnded(r.round)+".", c.Width())
	if !summaryOnTop {
		text += "\n" + summary
	}
	r.stage.drawText(c, text+r.share.block(r.result, c.Width()))
}

// summary gives judgement and luck a line each, and names what to practise.
func (r *review) summary(width int) string {
	judgement, luck, _ := strings.Cut(r.result.Summary(), ". ")
	if lesson := r.mode.trainer.Lesson(string(r.result.Practise())); lesson != nil {
		judgement += ". To practise: " + strings.ToLower(strings.TrimSuffix(lesson.Title, "?"))
	}
	return draw.Paragraph(draw.Strong, judgement+".", width) + "\n" + draw.Paragraph(draw.Plain, luck, width)
}

// drawSteps shows each step's grade in a row, and then the end.
func (r *review) drawSteps(c draw.Canvas) {
	const pitch = len("[Blunder]")
	steps := r.result.Steps
	r.steps.Follow(len(steps)+1, c.Width()/pitch, r.step, 2)
	c = c.Centre(r.steps.Count*pitch, 1)
	for i := r.steps.First; i < r.steps.End(); i++ {
		style, name := draw.Plain, "End"
		if i < len(steps) {
			style, name = gradeStyles[steps[i].Grade], steps[i].Grade.String()
			if steps[i].Grade < coach.Best {
				name = fmt.Sprintf("+%d", len(steps[i].Choices))
			}
		}
		label := style.Render(lipgloss.PlaceHorizontal(pitch-2, lipgloss.Center, name))
		if i == r.step {
			label = draw.Strong.Render("[") + label + draw.Strong.Render("]")
		}
		tab := c.Sub((i-r.steps.First)*pitch, 0, pitch, 1)
		tab.WriteCentred(0, label)
		tab.Target(stepTarget(i))
	}
}
