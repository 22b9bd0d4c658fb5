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
)

var (
	mistakeKey = screen.Bind("n", "next mistake", "n", "tab")
	betterKey  = screen.Bind("v", "view the better choice", "v")
)

// review is the page that steps through a finished round, on the line as it was at
// each choice. After the last step comes the line with its mines.
type review struct {
	env    *screen.Env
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
		page := &review{env: m.env, round: round}
		if date := stored.Linesweeper.Daily; date != "" {
			calendar := mode.Read(m.env, stored.Player).Player.Calendar
			if counted := calendar.On(date).Line; counted != nil && counted.Game == stored.ID {
				page.share.headline = headline(*counted, calendar.StreakOn(date))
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

// Update handles a key, the mouse, or the review's arrival.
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
		return nil, r.press(msg)
	case screen.PointerMsg:
		if step, onStep := msg.Target.(stepTarget); onStep && msg.Action == screen.Click {
			r.show(int(step))
		} else if msg.Scroll() != 0 {
			r.show(r.step + msg.Scroll())
		}
	}
	return nil, nil
}

func (r *review) press(msg tea.KeyMsg) tea.Cmd {
	steps := r.result.Steps
	switch jumped, jumps := screen.Jump(msg, r.step, len(steps)+1); {
	case r.stage.scroll(msg):
	case jumps:
		r.show(jumped)
	case key.Matches(msg, r.share.key(r.result)):
		r.show(len(steps)) // where the text is shown
		return r.share.copy(r.result, r.env.Terminal)
	case key.Matches(msg, mistakeKey):
		for ahead := range len(steps) + 1 {
			if next := (r.step + 1 + ahead) % (len(steps) + 1); next < len(steps) && isMistake(steps[next]) {
				r.show(next)
				break
			}
		}
	case key.Matches(msg, betterKey) && r.scene.Best != 0 && r.scene.Focus != r.scene.Best:
		r.scene.Focus, r.scene.Cursor = r.scene.Best, false
	case key.Matches(msg, betterKey):
		r.show(r.step)
	case key.Matches(msg, revealKey):
		r.show(r.step + 1)
	case screen.Step(msg) != 0:
		r.show(r.step + screen.Step(msg))
	}
	return nil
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
		r.scene.Clues, r.scene.Focus = slices.Sorted(slices.Values(step.Choices)), step.Position
		return
	}
	sight := r.round.Before(step.Turn)
	r.scene = draw.SceneOfLine(sight.Cells)
	r.scene.Clues, r.scene.Mines, r.scene.Focus = step.Clues, step.Mines, max(1, step.Position)
	if isMistake(step) {
		r.scene.Best = step.Position
	}
	if choice := step.Choices[0]; choice != odds.Bank {
		r.scene.Focus, r.scene.Cursor = choice, true
	}
	if step.Turn > 0 { // Before that, every position has the same risk.
		labelRisks(&r.scene, risksOf(sight))
	}
}

func (r *review) showEnd() {
	r.scene = draw.SceneOfLine(r.round.Cells)
	if n := len(r.round.Reveals); n > 0 {
		r.scene.Focus, r.scene.Hit = r.round.Reveals[n-1], hitIn(r.round)
	}
}

// Close calls off the review.
func (r *review) Close() string {
	r.job.Drop()
	return ""
}
