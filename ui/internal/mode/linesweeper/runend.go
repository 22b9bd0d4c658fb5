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
	mode    *Mode
	stored  records.Game
	rounds  []coach.Round
	record  records.Runs // with this run, if it counts
	reviews screen.Job[[]coach.Review]
	stage   stage
}

func (r *runEnd) Init() tea.Cmd {
	return r.reviews.Start(func(ctx context.Context) ([]coach.Review, error) { return reviewAll(ctx, r.rounds) })
}

// Waiting holds keys until the rounds are reviewed, which takes a moment.
func (r *runEnd) Waiting() bool { return r.reviews.Running() }

func (r *runEnd) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	r.reviews.Accept(msg)
	r.stage.scroll(msg)
	pressed, isKey := msg.(tea.KeyMsg)
	if !isKey || r.reviews.Result() == nil {
		return nil, nil
	}
	switch line, _ := costliest(*r.reviews.Result()); {
	case key.Matches(pressed, newRunKey):
		return screen.Instead{Route: r.mode.open(r.mode.newRun(r.stored.Player))}, nil
	case key.Matches(pressed, mode.CopyKey):
		return nil, term.Copy(r.share(r.mode.env.Terminal.ASCII))
	case key.Matches(pressed, costliestKey) && line >= 0:
		return r.mode.reviewOf(r.rounds[line]), nil
	case key.Matches(pressed, lineKey):
		return r.mode.reviewOf(r.rounds[min(int(pressed.Runes[0]-'1'), len(r.rounds)-1)]), nil
	}
	return nil, nil
}

// costliest returns the line and the step of the mistake that gave up most, or -1 for both.
func costliest(reviews []coach.Review) (line, step int) {
	line, step = -1, -1
	worst := 0.0
	for i, review := range reviews {
		if at := review.Costliest(); at >= 0 && review.Steps[at].Cost > worst {
			line, step, worst = i, at, review.Steps[at].Cost
		}
	}
	return line, step
}

// share returns the result with the way to play the same run. It tells nothing of any line.
func (r *runEnd) share(ascii bool) string {
	total := coach.Total(*r.reviews.Result())
	result := fmt.Sprintf("dropline run: %d, par %.0f", total.Score, math.Round(total.Par))
	if r.stored.Assisted {
		result += ", assisted"
	}
	return fmt.Sprintf("%s\n%s\ndropline linesweeper --run --seed %d", result, total.Strip(ascii), r.stored.Run[0].Seed)
}

func (r *runEnd) Close() string {
	defer r.reviews.Drop()
	if r.reviews.Result() == nil {
		return ""
	}
	return r.share(true)
}

var runHelp = &screen.Help{
	Rules: []string{"Par is the total that best play averages. Whoever starts a run with this one's --seed gets the same five lines."},
	Keys: []screen.Term{
		{Name: "1 to 5, v", Means: "review a line, or the choice that cost most"},
		{Name: "c", Means: "copy the result and the seed, but nothing of the mines"},
		{Name: "n", Means: "start a new run"},
	},
	Terms: reviewTerms,
}

func (r *runEnd) Describe() screen.Description {
	page := screen.Description{Title: fmt.Sprint("Run • seed ", r.stored.Run[0].Seed), Help: runHelp}
	if reviews := r.reviews.Result(); reviews != nil {
		line, _ := costliest(*reviews)
		page.Keys = []key.Binding{newRunKey, mode.CopyKey, screen.When(line >= 0, costliestKey), lineKey}
	}
	if r.stored.Assisted {
		page.Aside = assistedAside
	} else if r.stored.Run[0].Seeded {
		page.Aside = seededAside
	}
	return page
}

func (r *runEnd) Draw(c draw.Canvas) {
	c = c.Centre(c.Width(), tallestPage)
	if r.reviews.Result() == nil {
		r.stage.drawText(c.Below(c.Height()/3), "Reviewing the run…")
		return
	}
	reviews := *r.reviews.Result()
	total := coach.Total(reviews)
	c = textColumn(drawFigures(c, r.figures(total)))
	parts := []string{draw.Paragraph(draw.Plain, r.verdict(total), c.Width()), r.table(reviews, c.Width()), "No mistake in any line."}
	if line, step := costliest(reviews); line >= 0 {
		heading := draw.Paragraph(draw.Strong, "The choice that cost most • "+labelOf(reviews, line, step), c.Width())
		parts[2] = heading + "\n" + draw.Paragraph(draw.Plain, reviews[line].Steps[step].Text, c.Width())
	}
	r.stage.drawText(c, strings.Join(parts, "\n\n"), strings.Join(parts, "\n"))
}

func (r *runEnd) isRecord() bool { return r.record.BestID == r.stored.ID }

func (r *runEnd) figures(total coach.Review) []figure {
	figures := []figure{{"Total", strconv.Itoa(total.Score), draw.Accent}}
	if r.isRecord() {
		figures = append(figures, figure{"Record", fmt.Sprintf(" %d ", r.record.Best), draw.Good})
	} else if r.record.Best > 0 {
		figures = append(figures, figure{"Record", strconv.Itoa(r.record.Best), draw.Strong})
	}
	figures = append(figures, figure{"Par", fmt.Sprint(math.Round(total.Par)), draw.Strong})
	return append(figures, figuresOf(&total)...)
}

// verdict sets the total against par and the record.
func (r *runEnd) verdict(total coach.Review) string {
	text := fmt.Sprintf("You scored %d: %s par", total.Score, against(total.Score, int(math.Round(total.Par))))
	switch {
	case r.isRecord():
		return text + ", and your best run yet!"
	case r.record.Best > 0:
		return text + ", and " + against(total.Score, r.record.Best) + " your record."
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
func (r *runEnd) table(reviews []coach.Review, width int) string {
	const roomy = 74
	gap, heads := " ", "Score   Par  Judgement  Luck"
	if width < roomy {
		gap, heads = "", "Score"
	}
	longest := runLines[len(runLines)-1].Length
	width = len("1  ") + longest*(1+len(gap)) + len(heads)
	rows := []string{draw.Spread(draw.Faint.Render("Line"), draw.Faint.Render(heads), width)}
	for i, review := range reviews {
		graded := figuresOf(&review)
		numbers := fmt.Sprintf("%5d%6.1f%11s%6s", review.Score, review.Par, graded[0].value, graded[1].value)
		rows = append(rows, draw.Spread(draw.Accent.Renderf("%d  ", i+1)+styledCells(r.rounds[i], gap), numbers[:len(heads)], width))
	}
	return strings.Join(rows, "\n")
}

// styledCells returns a finished line as text, with X for a mine that was hit.
func styledCells(round coach.Round, gap string) string {
	cells := strings.Split(round.Cells, "")
	if hit := hitIn(round); hit != 0 {
		cells[hit-1] = draw.BadBadge.Render("X")
	}
	return strings.Join(cells, gap)
}
