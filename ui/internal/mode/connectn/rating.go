package connectn

import (
	"cmp"
	"slices"
	"strconv"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// The stake of a game falls slowly enough for a newcomer to climb to hard in 20
// games, and then stays high enough to follow a player who improves.
var gameElo = game.Elo{
	Least: int(engine.MinRating),
	Most:  int(engine.MaxRating),
	Stake: func(games int) float64 { return max(350/(1+float64(games)/4), 40) },
}

// The stake of a puzzle falls from 120 to 30 over the first 15.
var puzzleElo = game.Elo{
	Least: 400,
	Most:  2600,
	Stake: func(tried int) float64 { return float64(120 - 6*min(tried, 15)) },
}

// standing is a player's rating, and the number of games behind it.
type standing struct {
	rating engine.Rating
	games  int
}

// isRatable reports whether a person plays the computer, from the first move.
func isRatable(setUp *records.ConnectN) bool {
	return setUp.Given == 0 && setUp.Find(records.Seat.AtKeyboard) >= 0 && setUp.Find(records.Seat.Rates) >= 0
}

// after returns the standing once a game has its result, which is nil until it ends.
func (s standing) after(result *records.Game) standing {
	if result == nil || result.Assisted || !isRatable(result.ConnectN) {
		return s
	}
	played := result.ConnectN
	seat := played.Find(records.Seat.AtKeyboard)
	level, err := engine.ParseLevel(played.Players[1-seat])
	if err != nil {
		return s
	}
	points := 0.0
	if winner := endingOf(played).Winner; winner == sideOf(seat) {
		points = 1
	} else if winner == board.Empty {
		points = 0.5
	}
	return s.against(cmp.Or(engine.Rating(played.Rating), level.Rating()), points)
}

// against returns the standing after a game in which the player took 1, a half or 0 points.
func (s standing) against(opponent engine.Rating, points float64) standing {
	expected := gameElo.Expected(int(s.rating), int(opponent))
	return standing{engine.Rating(gameElo.After(int(s.rating), s.games, points, expected)), s.games + 1}
}

// standingOf returns a player's standing, and their rating after each of the latest games.
func standingOf(known mode.Known) (now standing, ratings []records.Point) {
	now.rating = engine.StartRating
	for _, played := range slices.Backward(known.History.Select(records.Filter{Kind: records.KindConnectN, Player: known.Player.Name})) {
		if next := now.after(&played.Game); next != now && !played.InProgress {
			now = next
			ratings = append(ratings, records.Point{At: played.At, Value: float64(now.rating)})
		}
	}
	return now, ratings[max(0, len(ratings)-records.SeriesLength):]
}

// Standing returns a player's charts, missed ideas and tallies.
func (m *Mode) Standing(known mode.Known) mode.Standing {
	progress := known.History.Progress(known.Player.Name, m.Kind())
	_, ratings := standingOf(known)
	standing := mode.Standing{
		Charts: []mode.Chart{
			{
				Title: "ConnectN rating", Points: ratings, Start: float64(engine.StartRating),
				Each: "game", Empty: "Play the computer, without hints, to get a rating.",
			},
			{Title: "ConnectN accuracy", Points: progress.Grades, Each: "game", Percent: true, Empty: "Finish a game, without hints, to have its moves judged."},
			{
				Title: "ConnectN puzzles", Points: progress.PuzzleRating, Start: puzzle.FirstRating,
				Each: "puzzle", Empty: "Solve a puzzle to get a rating.",
			},
		},
		Sheets: append([]mode.Sheet{trainingSheet(known)}, tallySheets(known.Player.ConnectN)...),
	}
	for _, missed := range progress.Missed {
		if idea := coach.Idea(missed.Idea); idea.Title() != "" {
			standing.Missed = append(standing.Missed, mode.Missed{
				Title: idea.Title(), Times: missed.Times, Open: func() screen.Route { return m.Practise(missed.Idea) },
			})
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
