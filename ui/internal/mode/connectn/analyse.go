package connectn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/mode"
)

// mostAnalysed keeps one endless game from holding up the analysis of the rest.
const mostAnalysed = 120

// Kind returns the game's name in the store.
func (*Mode) Kind() records.Kind { return records.KindConnectN }

// Analyse judges the moves that were played, or the last of very many.
func (m *Mode) Analyse(ctx context.Context, played records.Game) (records.Analysis, error) {
	whole, err := positionOf(played.ConnectN)
	if err != nil {
		return records.Analysis{}, err
	}
	skip := max(0, played.ConnectN.Given, whole.Played()-mostAnalysed)
	review, err := m.coach.Review(ctx, whole, skip, nil)
	analysis := analysisOf(whole, review)
	analysis.Estimated = analysis.Estimated || skip > played.ConnectN.Given
	return analysis, cmp.Or(err, ctx.Err())
}

func analysisOf(whole *board.Board, review coach.Review) (analysis records.Analysis) {
	before := whole.Clone()
	for _, ply := range slices.Backward(review) {
		before.Undo()
		seat := seatOf(ply.Side())
		analysis.Accuracy[seat].Moves++
		analysis.Estimated = analysis.Estimated || !ply.Proven()
		lesson, hasLesson := review.Lesson(ply.Side())
		_, isPuzzle := puzzle.FromMistake(before, ply)
		if !ply.Costly() && !isPuzzle && (!hasLesson || lesson.Index != ply.Index) {
			continue
		}
		mistake := records.Mistake{Move: ply.Index + 1, Seat: seat, Idea: string(ply.Idea)}
		if isPuzzle {
			mistake.Position = before.Notation()
			mistake.Column = ply.Played.Col + 1
		}
		analysis.Mistakes = append(analysis.Mistakes, mistake)
	}
	slices.Reverse(analysis.Mistakes)
	for seat, side := range []board.Piece{board.X, board.O} {
		if percent, ok := review.Accuracy(side); ok {
			analysis.Accuracy[seat].Percent = percent
		}
	}
	if turn, found := review.TurnedAt(); found {
		analysis.TurningPoint = turn.Index + 1
	}
	return analysis
}

// Findings says how accurate each side was, where the game turned, and what its
// people missed.
func (*Mode) Findings(played records.Game, analysis records.Analysis) mode.Findings {
	names := seatsOf(played)
	findings := mode.Findings{
		Measure: "Accuracy",
		Grades:  analysis.Accuracy[:],
	}
	var missed [2][]string
	for _, mistake := range analysis.Mistakes {
		if title := strings.ToLower(coach.Idea(mistake.Idea).Title()); title != "" && !slices.Contains(missed[mistake.Seat], title) {
			missed[mistake.Seat] = append(missed[mistake.Seat], title)
		}
	}
	if turn := analysis.TurningPoint; turn > 0 {
		findings.Turn = fmt.Sprint("move ", turn)
		findings.Notes = append(findings.Notes, fmt.Sprintf("It turned at move %d, by %s.", turn, names[(turn-1)%2]))
	}
	for seat, ideas := range missed {
		if len(ideas) > 0 && played.ConnectN.Players[seat] == records.Human {
			findings.Notes = append(findings.Notes, names[seat]+" missed: "+strings.Join(ideas, ", ")+".")
		}
	}
	return findings
}
