package linesweeper

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper/coach"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

var (
	newRunKey    = screen.Bind("n", "new run", "n")
	costliestKey = screen.Bind("v", "that choice", "v")
	lineKey      = screen.Bind("1-5", "review", "1", "2", "3", "4", "5")
)

// runEnd is the page on which a run ends, and which the history opens for one.
type runEnd struct {
	screen.Still
	mode    *Mode
	stored  records.Game
	record  records.Runs // with this run, if it counts
	rounds  []coach.Round
	reviews []coach.Review
	total   coach.Review
	// worstLine and worstStep are the mistake that gave up most. The step is -1 if there is none.
	worstLine, worstStep int
	stage                stage
}

// openRunEnd reviews the rounds before it opens the page, as a run's lines are short.
func (m *Mode) openRunEnd(stored records.Game, rounds []coach.Round) screen.Route {
	return screen.Load(func() *runEnd {
		r := &runEnd{mode: m, stored: stored, record: mode.Read(m.env, stored.Player).Player.Runs, rounds: rounds, worstStep: -1}
		r.reviews, _ = reviewAll(context.Background(), rounds) // They were played.
		r.total = coach.Total(r.reviews)
		worst := 0.0
		for line, review := range r.reviews {
			if step := review.Costliest(); step >= 0 && review.Steps[step].Cost > worst {
				r.worstLine, r.worstStep, worst = line, step, review.Steps[step].Cost
			}
		}
		return r
	}, func(r *runEnd) screen.Route { return screen.Open{Screen: r} })
}

func (r *runEnd) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	r.stage.scroll(msg)
	switch pressed, _ := msg.(tea.KeyMsg); {
	case key.Matches(pressed, newRunKey):
		return screen.Instead{Route: r.mode.open(r.mode.newRun(r.stored.Player))}, nil
	case key.Matches(pressed, mode.CopyKey):
		return nil, term.Copy(r.share(r.mode.env.Terminal.ASCII))
	case key.Matches(pressed, costliestKey):
		return r.mode.reviewOf(r.rounds[r.worstLine], ""), nil
	case key.Matches(pressed, lineKey):
		line := min(int(pressed.Runes[0]-'1'), len(r.rounds)-1)
		return r.mode.reviewOf(r.rounds[line], ""), nil
	default:
		return nil, nil
	}
}

func (r *runEnd) par() int { return int(math.Round(r.total.Par)) }

// share returns the result with the way to play the same run. It tells nothing of any line.
func (r *runEnd) share(ascii bool) string {
	result := fmt.Sprintf("dropline run: %d, par %d", r.total.Score, r.par())
	if r.stored.Assisted {
		result += ", assisted"
	}
	return fmt.Sprintf("%s\n%s\ndropline linesweeper --run --seed %d", result, r.total.Strip(ascii), r.stored.Run[0].Seed)
}

func (r *runEnd) Close() string { return r.share(true) }

var runHelp = &screen.Help{
	Rules: []string{"Par is the total that best play averages. Whoever starts a run with this one's --seed gets the same five lines."},
	Keys:  []screen.Term{{Name: "c", Means: "copy the result and the seed, but nothing of the mines"}},
	Terms: reviewTerms,
}

func (r *runEnd) Describe() screen.Description {
	first := r.stored.Run[0]
	return screen.Description{
		Title: fmt.Sprint("Run • seed ", first.Seed), Aside: whyNoRecord(first, r.stored.Assisted), Help: runHelp,
		Keys: []key.Binding{newRunKey, mode.CopyKey, screen.When(r.worstStep >= 0, costliestKey), lineKey},
	}
}

func (r *runEnd) Draw(c draw.Canvas) {
	c = textColumn(drawFigures(c, r.figures()))
	parts := []string{draw.Paragraph(draw.Plain, r.verdict(), c.Width()), r.table(c.Width()), "No mistake in any line."}
	if r.worstStep >= 0 {
		heading := draw.Paragraph(draw.Strong, "The choice that cost most • "+labelOf(r.reviews, r.worstLine, r.worstStep), c.Width())
		parts[2] = heading + "\n" + draw.Paragraph(draw.Plain, r.reviews[r.worstLine].Steps[r.worstStep].Text, c.Width())
	}
	r.stage.drawText(c, strings.Join(parts, "\n\n"), strings.Join(parts, "\n"))
}

func (r *runEnd) isRecord() bool { return r.record.BestID == r.stored.ID }

func (r *runEnd) figures() []figure {
	figures := []figure{{"Total", strconv.Itoa(r.total.Score), draw.Accent}}
	if r.isRecord() {
		figures = append(figures, figure{"Record", fmt.Sprintf(" %d ", r.record.Best), draw.Good})
	} else if r.record.Best > 0 {
		figures = append(figures, figure{"Record", strconv.Itoa(r.record.Best), draw.Strong})
	}
	figures = append(figures, figure{"Par", strconv.Itoa(r.par()), draw.Strong})
	return append(figures, figuresOf(&r.total)...)
}

// verdict sets the total against par and the record.
func (r *runEnd) verdict() string {
	text := fmt.Sprintf("You scored %d: %s par", r.total.Score, against(r.total.Score, r.par()))
	switch {
	case r.isRecord():
		return text + ", and your best run yet!"
	case r.record.Best > 0:
		return text + ", and " + against(r.total.Score, r.record.Best) + " your record."
	default:
		return text + "."
	}
}

func against(score, mark int) string {
	switch {
	case score > mark:
		return fmt.Sprint(score-mark, " above")
	case score < mark:
		return fmt.Sprint(mark-score, " below")
	default:
		return "level with"
	}
}

// table gives each line a row. A narrow one has only the cells and the score.
func (r *runEnd) table(width int) string {
	const roomy = 74
	gap, heads := " ", "Score   Par  Judgement  Luck"
	if width < roomy {
		gap, heads = "", "Score"
	}
	longest := runLines[len(runLines)-1].Length
	width = len("1  ") + longest*(1+len(gap)) + len(heads)
	rows := []string{draw.Spread(draw.Faint.Render("Line"), draw.Faint.Render(heads), width)}
	for i, review := range r.reviews {
		graded := figuresOf(&review)
		numbers := fmt.Sprintf("%5d%6.1f%11s%6s", review.Score, review.Par, graded[0].value, graded[1].value)
		cells := strings.Split(r.rounds[i].Cells, "")
		if hit := hitIn(r.rounds[i]); hit != 0 {
			cells[hit-1] = draw.BadBadge.Render("X")
		}
		rows = append(rows, draw.Spread(draw.Accent.Renderf("%d  ", i+1)+strings.Join(cells, gap), numbers[:len(heads)], width))
	}
	return strings.Join(rows, "\n")
}
