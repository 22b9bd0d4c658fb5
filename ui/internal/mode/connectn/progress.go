package connectn

import (
	"cmp"
	"slices"
	"strconv"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
)

// ratings returns a player's rating after each result against a level.
func ratings(results []records.Result) (points []records.Point) {
	outcomes := map[float64]engine.Outcome{0: engine.Loss, 0.5: engine.Draw, 1: engine.Win}
	rating := engine.StartRating
	for _, result := range results {
		level, err := engine.ParseLevel(result.Opponent)
		if err != nil {
			continue
		}
		opponent := level.Rating()
		if result.Rating != 0 {
			opponent = engine.Rating(result.Rating)
		}
		rating = rating.After(opponent, outcomes[result.Points], len(points))
		points = append(points, records.Point{At: result.At, Value: float64(rating)})
	}
	return points
}

// Standing returns a player's charts, missed ideas and tallies.
func (*Mode) Standing(player records.Player, progress records.Progress) mode.Standing {
	standing := mode.Standing{
		Charts: []mode.Chart{
			{Title: "ConnectN rating", Points: ratings(progress.Results), Each: "game", Empty: "Play the computer, without hints, to get a rating."},
			{Title: "ConnectN accuracy", Points: progress.Grades, Each: "game", Percent: true, Empty: "Finish a game, without hints, to have its moves judged."},
			{Title: "ConnectN puzzles", Points: progress.PuzzleRating, Each: "puzzle", Minor: true, Empty: "Solve a puzzle to get a rating."},
		},
		Sheets: tallySheets(player.ConnectN),
	}
	for _, missed := range progress.Missed {
		if idea := coach.Idea(missed.Idea); idea.Title() != "" {
			standing.Lessons = append(standing.Lessons, mode.Lesson{Missed: missed, Title: idea.Title()})
		}
	}
	return standing
}

func tallySheets(tallies []records.Tally) []mode.Sheet {
	heads := []string{"Against", "Board", "Won", "Lost", "Tied"}
	sheets := []mode.Sheet{{Title: "ConnectN", Heads: heads}, {Title: "ConnectN, assisted", Heads: heads}}
	strength := func(tally records.Tally) engine.Level {
		level, _ := engine.ParseLevel(tally.Opponent) // People and programs come first.
		return level
	}
	for _, tally := range slices.SortedStableFunc(slices.Values(tallies), func(a, b records.Tally) int { return cmp.Compare(strength(a), strength(b)) }) {
		for i, count := range []records.Count{tally.Unassisted, tally.Assisted} {
			if count != (records.Count{}) {
				sheets[i].Rows = append(sheets[i].Rows, []string{
					game.CleanName(tally.Opponent), board.Shape(tally.Board).String(),
					strconv.Itoa(count.Wins), strconv.Itoa(count.Losses), strconv.Itoa(count.Ties),
				})
			}
		}
	}
	return sheets
}
