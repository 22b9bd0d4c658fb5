package connectn

import (
	"context"
	"fmt"
	"strings"

	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/mode"
)

// mostAnalysed keeps one endless game from holding up the analysis of the rest.
const mostAnalysed = 120

// Kind returns the game's name in the store.
func (*Mode) Kind() records.Kind { return records.KindConnectN }

// Analyse judges the moves that were played, or the last of very many. It keeps each side's
// accuracy, and its lesson as its one mistake.
func (m *Mode) Analyse(ctx context.Context, played records.Game) (records.Analysis, error) {
	whole, err := positionOf(played.ConnectN)
	if err != nil {
		return records.Analysis{}, err
	}
	skip := max(0, played.ConnectN.Given, whole.Played()-mostAnalysed)
	review, err := m.coach.Review(ctx, whole, skip, nil)
	if err != nil {
		return records.Analysis{}, err
	}
	analysis := records.Analysis{Estimated: skip > played.ConnectN.Given}
	if story := review.Story(whole, endingOf(played.ConnectN), learnersOf(played)...); story.Named {
		analysis.TurningPoint = story.Focus.Index + 1
	}
	for _, ply := range review {
		analysis.Accuracy[seatOf(ply.Mover())].Moves++
		analysis.Estimated = analysis.Estimated || !ply.Proven()
	}
	for seat := range analysis.Accuracy {
		if percent, ok := review.Accuracy(sideOf(seat)); ok {
			analysis.Accuracy[seat].Percent = percent
		}
		lesson, ok := review.Lesson(sideOf(seat))
		if !ok {
			continue
		}
		mistake := records.Mistake{Move: lesson.Index + 1, Seat: seat, Idea: string(lesson.Idea)}
		before := whole.UpTo(lesson.Index)
		if _, isPuzzle := puzzle.FromMistake(before, lesson); isPuzzle {
			mistake.Position = before.Notation()
			mistake.Column = lesson.Played.Col + 1
		}
		analysis.Mistakes = append(analysis.Mistakes, mistake)
	}
	return analysis, nil
}

// Findings says how accurate each side was, which move its review names, and what its
// people have to learn.
func (*Mode) Findings(played records.Game, analysis records.Analysis) mode.Findings {
	findings := mode.Findings{Measure: "Accuracy", Grades: analysis.Accuracy[:]}
	if turn := analysis.TurningPoint; turn > 0 {
		findings.Turn = fmt.Sprint("move ", turn)
	}
	for _, lesson := range analysis.Mistakes {
		if !played.ConnectN.Seats()[lesson.Seat].AtKeyboard() {
			continue
		}
		note := fmt.Sprintf("Lesson for %s: move %d", seatsOf(played)[lesson.Seat], lesson.Move)
		if title := coach.Idea(lesson.Idea).Title(); title != "" {
			note += ", " + strings.ToLower(title)
		}
		findings.Notes = append(findings.Notes, note+".")
	}
	return findings
}
