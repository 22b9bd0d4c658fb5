package linesweeper

import (
	"fmt"
	"strings"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

const reviewing = "Reviewing the round…"

// ending is a round that has just ended, while its review comes in.
type ending struct {
	round  coach.Round
	review screen.Job[coach.Review]
	share  share
}

// hitIn returns the mine that ended a round, or 0.
func hitIn(round coach.Round) int {
	if n := len(round.Reveals); n > 0 && linesweeper.Cell(round.Cells[round.Reveals[n-1]-1]) == linesweeper.Mine {
		return round.Reveals[n-1]
	}
	return 0
}

// howItEnded makes sense of a round's score.
func howItEnded(round coach.Round) string {
	switch hit, points := hitIn(round), len(round.Reveals); {
	case hit != 0 && points == 1:
		return fmt.Sprintf("Mine at %d, on the first reveal.", hit)
	case hit != 0:
		return fmt.Sprintf("Mine at %d: %s lost.", hit, game.Count(points-1, "point"))
	case points > 0 && points == len(round.Cells)-round.Mines:
		return "You cleared the line."
	default:
		return fmt.Sprintf("You banked %s.", game.Count(points, "point"))
	}
}

// drawEnding shows the verdict, what it means, what comes next, and the gist of the
// review.
func (p *play) drawEnding(c draw.Canvas) {
	end, width := p.ending, c.Width()
	style, meaning := draw.Good, howItEnded(end.round)
	if hitIn(end.round) != 0 {
		style = draw.BadBadge
	}
	switch {
	case p.isPractice():
		meaning += " Only the day's first round counts."
	case p.setsNoRecord():
		meaning += " An assisted round sets no record."
	}
	text := style.Gloss().Padding(0, 1).Render(strings.Join(draw.Wrap(p.verdict(), width-2), "\n")) +
		"\n" + draw.Paragraph(draw.Plain, meaning, width)
	result := end.review.Result()
	switch {
	case end.share.headline != "":
		text += "\n\n" + end.share.block(result, width)
	case !p.isDaily():
		text += "\n" + draw.Paragraph(draw.Plain, linesweeper.AskAgain.String(), width)
	}
	if result == nil {
		p.stage.drawText(c, text+"\n\n"+draw.Faint.Render(reviewing), text)
		return
	}
	gist := text + "\n\n" + summaryOf(result, width)
	var fuller []string
	if worst := result.Steps[worstStep(result)]; worst.Grade >= coach.Mistake {
		lesson := draw.Paragraph(draw.Faint, worst.Text, width)
		fuller = []string{gist + "\n\n" + lesson, gist + "\n" + lesson, gist + "\n" + draw.Faint.Render("Press v to see why.")}
	}
	// The question comes before the gist, which the review has too.
	p.stage.drawText(c, append(fuller, gist, text, gist)...)
}

// summaryOf gives judgement and luck a line each.
func summaryOf(review *coach.Review, width int) string {
	judgement, luck, _ := strings.Cut(review.Summary(), ". ")
	return draw.Paragraph(draw.Strong, judgement+".", width) + "\n" + draw.Paragraph(draw.Plain, luck, width)
}

// worstStep returns the step of the worst grade that cost most.
func worstStep(review *coach.Review) (worst int) {
	for i, step := range review.Steps {
		if was := review.Steps[worst]; step.Grade > was.Grade || step.Grade == was.Grade && step.Cost > was.Cost {
			worst = i
		}
	}
	return worst
}
