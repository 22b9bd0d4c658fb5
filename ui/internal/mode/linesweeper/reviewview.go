package linesweeper

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"dropline/linesweeper/coach"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// alwaysInView is the longest line that a window of the usual width shows whole.
const alwaysInView = 39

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
		{Name: "v", Means: "on a long line, bring the better choice into view, and then your own"},
		{Name: "c", Means: "copy the result of a daily line"},
	},
	Terms: reviewTerms,
}

var gradeStyles = map[coach.Grade]draw.Style{
	coach.Sure: draw.Plain, coach.Unjudged: draw.Faint, coach.Best: draw.Good, coach.Fine: draw.Good,
	coach.Mistake: draw.OPiece, coach.Blunder: draw.BadBadge,
}

// Describe tells the chrome about the page.
func (r *review) Describe() screen.Description {
	page := screen.Description{
		Title: "Review • " + describeLine(records.Line{Length: len(r.round.Cells), Mines: r.round.Mines, SafeStart: r.round.SafeStart}),
		Help:  reviewHelp,
	}
	if r.result != nil {
		anyMistake := slices.ContainsFunc(r.result.Steps, isMistake)
		page.Keys = []key.Binding{
			screen.Bind("←→", "step"), r.share.key(r.result), screen.When(anyMistake, mistakeKey),
			screen.When(r.scene.Best != 0 && r.scene.Length > alwaysInView, betterKey),
		}
	}
	return page
}

// Draw paints the steps, the line at one of them, and what the coach says of it.
func (r *review) Draw(c draw.Canvas) {
	const roomy, summaryRows, textRows = 18, 3, 7
	c = c.Centre(c.Width(), tallestPage)
	if r.result == nil {
		says := reviewing
		if err := r.job.Err(); err != nil {
			says = "This round cannot be reviewed: " + err.Error() + "."
		}
		c = r.stage.drawLine(c.Below(1), r.scene, textRows)
		r.stage.drawText(c, draw.Paragraph(draw.Faint, says, c.Width()))
		return
	}
	top := textColumn(c)
	summary := summaryOf(r.result, top.Width())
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
	text := draw.Paragraph(draw.Plain, howItEnded(r.round), c.Width())
	if !summaryOnTop {
		text += "\n" + summary
	}
	if r.share.headline != "" {
		text += "\n\n" + r.share.block(r.result, c.Width())
	}
	r.stage.drawText(c, text)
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
