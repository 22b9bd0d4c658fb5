package linesweeper

import (
	"context"
	"fmt"

	"dropline/linesweeper/coach"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
)

// Kind returns the game's name in the store.
func (*Mode) Kind() records.Kind { return records.KindLinesweeper }

// Analyse weighs a round's choices against best play.
func (*Mode) Analyse(ctx context.Context, played records.Game) (analysis records.Analysis, err error) {
	round, err := roundOf(played)
	if err != nil {
		return analysis, err
	}
	review, err := round.Review(ctx)
	analysis.Judgement.Percent = float64(review.Judgement)
	analysis.Estimated = !review.Exact
	for _, step := range review.Steps {
		analysis.Judgement.Moves += len(step.Choices)
		if step.Grade >= coach.Mistake {
			analysis.Mistakes = append(analysis.Mistakes, records.Mistake{Move: step.Turn + 1})
		}
	}
	return analysis, err
}

// findingsOf gives a round's judgement, and its first mistake.
func findingsOf(played records.Game, analysis records.Analysis) mode.Findings {
	findings := mode.Findings{Measure: "Judgement", Grades: []mode.Graded{{Name: game.CleanName(played.Player), Grade: analysis.Judgement}}}
	switch mistakes := analysis.Mistakes; {
	case len(mistakes) == 1:
		findings.Notes = []string{fmt.Sprintf("One mistake, at choice %d.", mistakes[0].Move)}
	case len(mistakes) > 1:
		findings.Notes = []string{fmt.Sprintf("%d mistakes, the first at choice %d.", len(mistakes), mistakes[0].Move)}
	case analysis.Judgement.Moves > 0:
		findings.Notes = []string{"No mistakes."}
	}
	return findings
}
