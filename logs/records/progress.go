package records

import (
	"cmp"
	"errors"
	"slices"
	"time"
)

// Recent is how many of a player's latest games or attempts of one kind make up
// a series. A rating forgets its start long before that.
const Recent = 500

// Result is an unassisted game of ConnectN that a person played from the first
// move against the computer: what a rating is made of.
type Result struct {
	At time.Time
	Board
	// Opponent is a level, and Rating that of an adaptive one.
	Opponent string
	Rating   int
	// Points is 1 for a win, 0.5 for a tie and 0 for a loss.
	Points float64
}

// Results returns a player's latest results, oldest first.
func (s *Store) Results(name string) ([]Result, error) {
	rated, err := s.recent(name, KindConnectN, func(game Game) bool {
		seats := game.ConnectN.Players
		return !game.Assisted && game.ConnectN.Given == 0 && seats[0] != seats[1] && !slices.Contains(seats[:], Program)
	})
	points := map[Outcome]float64{Won: 1, Tied: 0.5}
	results := make([]Result, len(rated))
	for i, game := range rated {
		played := game.ConnectN
		seat, _ := game.Seat(name)
		results[i] = Result{game.Finished, played.Board, played.Players[1-seat], played.Rating, points[played.outcome(seat)]}
	}
	return results, err
}

// recent returns a player's latest finished games that are wanted, oldest first.
func (s *Store) recent(name string, kind Kind, wanted func(Game) bool) ([]*storedGame, error) {
	if usualSpelling(name) == "" {
		return nil, nil
	}
	passes, worth := Filter{Kind: kind, Player: name}.compile()
	return games.latest(s, Recent, worth, func(game *storedGame) bool { return passes(game.entry()) && wanted(game.Game) })
}

// analysedGames returns the latest games of a kind that have an analysis.
func (s *Store) analysedGames(name string, kind Kind) (analysed []Entry, err error) {
	played, err := s.recent(name, kind, func(Game) bool { return true })
	for _, game := range played {
		entry := game.entry()
		entry.Analysis = s.analysis(game.ID)
		if entry.Analysis != nil {
			analysed = append(analysed, entry)
		}
	}
	return analysed, err
}

// Progress is how a player has done at one game. Each series is oldest first.
type Progress struct {
	// Results is empty for Linesweeper.
	Results []Result
	// Grades holds the accuracy or the judgement of each unassisted game.
	Grades []Point
	// PuzzleRating holds the rating after each rated puzzle.
	PuzzleRating []Point
	// Missed holds the ideas missed in games, the most frequent first.
	Missed []Missed
}

// Point is a value at a time.
type Point struct {
	At    time.Time
	Value float64
}

// Missed is how often an idea was missed.
type Missed struct {
	Idea  string
	Times int
}

// Progress returns how a player has done lately at one game. Grades and ideas
// come from the games that have been analysed.
func (s *Store) Progress(name string, kind Kind) (progress Progress, err error) {
	var errs [3]error
	var analysed []Entry
	var rated []Attempt
	analysed, errs[0] = s.analysedGames(name, kind)
	rated, errs[1] = s.Rated(name, kind)
	if kind == KindConnectN {
		progress.Results, errs[2] = s.Results(name)
	}
	for _, attempt := range rated {
		progress.PuzzleRating = append(progress.PuzzleRating, Point{attempt.At, float64(attempt.Rating)})
	}
	for _, game := range analysed {
		progress.add(game, name)
	}
	slices.SortStableFunc(progress.Missed, func(a, b Missed) int { return b.Times - a.Times })
	return progress, errors.Join(errs[:]...)
}

func (p *Progress) add(game Entry, name string) {
	seat, _ := game.Seat(name)
	if grade := game.Grade(seat); grade.Moves > 0 && !game.Assisted {
		p.Grades = append(p.Grades, Point{game.At, grade.Percent})
	}
	for _, mistake := range game.Analysis.Mistakes {
		if mistake.Seat == seat && mistake.Idea != "" {
			entry(&p.Missed, Missed{Idea: mistake.Idea}, func(a, b Missed) int { return cmp.Compare(a.Idea, b.Idea) }).Times++
		}
	}
}

// Grade returns a seat's accuracy or judgement, which is zero until the game has
// been analysed.
func (e Entry) Grade(seat int) Grade {
	switch {
	case e.Analysis == nil:
		return Grade{}
	case e.ConnectN != nil:
		return e.Analysis.Accuracy[seat]
	}
	return e.Analysis.Judgement
}
