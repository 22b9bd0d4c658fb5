// Package match referees games between bots, has the solver judge their moves, and
// says what the results prove.
package match

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/notation"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/term"
)

// Match has each player meet each other one in Games games. Each opening is played
// twice in a row, and the player who is named first has the first seat first.
type Match struct {
	Players     []arena.Spec
	Shape       board.Shape
	Games       int
	Concurrency int
	Seed        uint64
	MoveTime    time.Duration // as in arena.Settings
	// Openings are played in order, and then again. Without any, balanced ones are drawn
	// at random, and have OpeningLength moves until those run out.
	Openings      []notation.Position
	OpeningLength int
	// Margin, unless 0, ends a match of two once a Test with that margin has decided.
	Margin int
	// Positions, if any, take the place of games: each player makes one move in each.
	Positions []notation.Position

	// Ended, unless nil, is told of each game in order. An error ends the match.
	Ended func(Game) error
	// Show, unless nil, is given each line that a bot prints, from several goroutines.
	Show     func(line string)
	Progress *term.StatusLine
}

// Game is a game that has ended or, with Match.Positions, one move of a game.
type Game struct {
	Number int `json:"game"`
	board.Shape
	Players  [2]string   `json:"players"` // the first to move, then the second
	Moves    string      `json:"moves"`
	Opening  int         `json:"opening"`            // how many of the moves were given
	Invented int         `json:"invented,omitempty"` // how many of those were made up to reach a picture
	Winner   board.Piece `json:"winner,omitempty"`
	Ending   string      `json:"ending,omitempty"` // row, tie, or the kind of an arena.Fault
	Cause    string      `json:"cause,omitempty"`  // of a forfeit
	Stderr   string      `json:"stderr,omitempty"` // the tail of the forfeiter's
	Times    []float64   `json:"ms"`               // of each move after the opening
	Answer   *Answer     `json:"answer,omitempty"` // with Match.Positions, if it was judged
	// Fields holds the rest of the record that the position came from.
	Fields []notation.Field `json:"-"`

	board   *board.Board
	seats   [2]int         // the players' places in the match
	seeds   [2]uint64      // for the player named first, and then the other
	timings []arena.Timing // as Times, and then that of a forfeit
	grades  []grade
	err     error
}

// Answer is a move, with the solver's scores of it and of the best one.
type Answer struct {
	Column int `json:"column"` // from 1
	Score  int `json:"score"`
	Best   int `json:"best_score"`
}

// grade is a judged move.
type grade struct {
	Answer
	ply    int        // the number of moves before it
	before string     // those moves
	idea   coach.Idea // of a mistake, if the coach was asked
	// critical says that some move would have lowered the outcome.
	critical bool
}

var errDecided = errors.New("the test has decided")

// Run plays the match. The report covers the games that ended, even beside an error,
// and is nil only if the match could not begin.
func (m Match) Run(ctx context.Context) (*Report, error) {
	report := newReport(m)
	referees := make([]*referee, min(m.Concurrency, m.length()))
	for i := range referees {
		referees[i] = m.newReferee(report)
		defer referees[i].close()
	}
	first := referees[0]
	report.tally.Store(new(report.progress()))
	defer m.Progress.Follow(func() string { return *report.tally.Load() + first.progress() })()
	if err := first.checkPlayers(ctx); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err := batch.Job[Game, Game]{
		Workers: len(referees),
		// Finding openings far ahead would take the processor from players on a clock.
		Lead: 4 * m.Concurrency,
		NewWorker: func() func(context.Context, Game) Game {
			r := referees[0]
			referees = referees[1:]
			return r.run
		},
		Emit: func(game Game) error { return m.record(report, game) },
	}.Run(ctx, func(yield func(Game) bool) { m.schedule(ctx, yield) })
	for _, side := range report.Sides {
		side.rate()
		side.rankMistakes()
	}
	if errors.Is(err, errDecided) {
		return report, nil
	}
	return report, err
}

func (m Match) record(report *Report, game Game) error {
	if game.err != nil {
		return game.err
	}
	report.add(game)
	report.tally.Store(new(report.progress()))
	if m.Ended != nil {
		// It may print on the same terminal.
		if err := m.Progress.Aside(func() error { return m.Ended(game) }); err != nil {
			return err
		}
	}
	if report.Test != nil && report.Test.Verdict != undecided {
		return errDecided
	}
	return nil
}

// length returns how many games are played at most.
func (m Match) length() int {
	if m.Positions != nil {
		return len(m.Positions) * len(m.Players)
	}
	return m.Games * len(m.Players) * (len(m.Players) - 1) / 2
}

// schedule yields the games to be played. All chance is drawn here, so that a seed
// gives the same games at any concurrency. Every pairing plays an opening before any
// plays the next, so that a match that is cut short is still fair.
func (m Match) schedule(ctx context.Context, yield func(Game) bool) {
	source := rand.NewPCG(m.Seed, 0)
	for i, position := range m.Positions {
		for player := range m.Players {
			if !yield(m.newGame(i+1, position, [2]int{player, player}, source)) {
				return
			}
		}
	}
	dealer := newDealer(m.Shape, m.OpeningLength, source)
	number := 0
	for played := 0; played < m.Games && m.Positions == nil; played += 2 {
		var opening notation.Position
		if len(m.Openings) > 0 {
			opening = m.Openings[played/2%len(m.Openings)]
		} else {
			opening = dealer.next(ctx)
		}
		for a := range m.Players {
			for b := a + 1; b < len(m.Players); b++ {
				for _, seats := range [][2]int{{a, b}, {b, a}}[:min(2, m.Games-played)] {
					number++
					if !yield(m.newGame(number, opening, seats, source)) {
						return
					}
				}
			}
		}
	}
}

func (m Match) newGame(number int, start notation.Position, seats [2]int, source *rand.PCG) Game {
	return Game{
		Number: number, Shape: m.Shape, Opening: start.Board.Played(), Invented: start.Invented, Fields: start.Fields,
		Players: [2]string{m.Players[seats[0]].String(), m.Players[seats[1]].String()}, Times: []float64{},
		board: start.Board.Clone(), seats: seats, seeds: [2]uint64{source.Uint64(), source.Uint64()},
	}
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
