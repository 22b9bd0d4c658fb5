// Package match referees games between bots, has the solver judge their moves, and
// says what the results prove.
package match

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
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
	ply  int        // the number of moves before it
	idea coach.Idea // of a mistake, if the coach was asked
}

var errDecided = errors.New("the test has decided")

// Run plays the match. The report covers the games that ended, even beside an error,
// and is nil only if the match could not begin.
func (m Match) Run(ctx context.Context) (*Report, error) {
	report := newReport(m)
	m.Progress.Show(report.progress())
	defer m.Progress.Clear()
	if err := m.checkPlayers(ctx); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var bots []*arena.Bot
	err := batch.Job[Game, Game]{
		Workers: min(m.Concurrency, m.length()),
		// Finding openings far ahead would take the processor from players on a clock.
		Lead: 4 * m.Concurrency,
		NewWorker: func() func(context.Context, Game) Game {
			r := m.newReferee(report)
			bots = append(bots, r.bots...)
			return r.run
		},
		Emit: func(game Game) error { return m.record(report, game) },
	}.Run(ctx, func(yield func(Game) bool) { m.schedule(ctx, yield) })
	for _, bot := range bots {
		bot.Close()
	}
	for _, side := range report.Sides {
		side.rate()
	}
	if errors.Is(err, errDecided) {
		return report, nil
	}
	return report, err
}

// checkPlayers fails for a bot that cannot begin a game, whose results would mean nothing.
func (m Match) checkPlayers(ctx context.Context) error {
	for _, spec := range m.Players {
		bot := spec.Start(arena.Settings{MoveTime: m.MoveTime, Seed: m.Seed})
		err := bot.Load(ctx, m.Shape)
		bot.Close()
		if fault, ok := errors.AsType[*arena.Fault](err); ok {
			err = errors.New(strings.TrimSpace(fmt.Sprintf("%v cannot play: it %s\n%s", spec, fault.Cause, quote(fault.Tail))))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m Match) record(report *Report, game Game) error {
	if game.err != nil {
		return game.err
	}
	report.add(game)
	if m.Ended != nil {
		m.Progress.Clear() // It may print on the same terminal.
		if err := m.Ended(game); err != nil {
			return err
		}
	}
	m.Progress.Show(report.progress())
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

// referee runs one game at a time, with bots and a judge of its own.
type referee struct {
	match  Match
	sides  []*Side
	bots   []*arena.Bot
	judge  *judge.Judge
	coach  *coach.Coach
	number atomic.Int64 // of the game in progress
}

func (m Match) newReferee(report *Report) *referee {
	r := &referee{match: m, sides: report.Sides, judge: judge.New(judge.Options{Threads: max(1, runtime.GOMAXPROCS(0)/m.Concurrency)})}
	r.coach = coach.New(r.judge)
	for i, side := range report.Sides {
		settings := arena.Settings{MoveTime: m.MoveTime}
		if m.Show != nil {
			settings.Show = func(line string) { m.Show(fmt.Sprintf("%s %d, %s: %s", m.unit(), r.number.Load(), side.label, line)) }
		}
		r.bots = append(r.bots, m.Players[i].Start(settings))
	}
	return r
}

// run judges a game after it is played, so that the solver takes no time from a clock.
func (r *referee) run(ctx context.Context, game Game) Game {
	game.err = r.play(ctx, &game)
	game.Moves = game.board.Notation()
	if game.err == nil {
		game.err = r.grade(ctx, &game)
	}
	return game
}

// play fails only if ctx ends: a player's fault is an ending.
func (r *referee) play(ctx context.Context, game *Game) error {
	r.number.Store(int64(game.Number))
	r.bots[slices.Min(game.seats[:])].NewGame(game.seeds[0])
	r.bots[slices.Max(game.seats[:])].NewGame(game.seeds[1])
	b := game.board
	for !b.Over() && (r.match.Positions == nil || b.Played() == game.Opening) {
		bot := r.bots[game.seats[b.Played()%2]]
		col, err := bot.Move(ctx, b)
		game.timings = append(game.timings, bot.Timing())
		if fault, ok := errors.AsType[*arena.Fault](err); ok {
			game.Winner = b.Turn().Opponent()
			game.Ending, game.Cause, game.Stderr = fault.Kind, fault.Cause, fault.Tail
			return nil
		}
		if err != nil {
			return err
		}
		game.Times = append(game.Times, milliseconds(bot.Timing().Move))
		_ = b.Drop(col) // A bot's move is legal.
	}
	game.Winner = b.Winner()
	if game.Winner != board.Empty {
		game.Ending = "row"
	} else if b.Over() {
		game.Ending = "tie"
	}
	return nil
}

// grade scores the moves, and asks the coach about the mistakes that the report may want.
func (r *referee) grade(ctx context.Context, game *Game) error {
	scores, err := r.judge.Scores(ctx, game.board, game.Opening)
	before := game.board.Clone()
	for _, score := range scores {
		col, _ := before.Undo()
		g := grade{Answer: Answer{col + 1, score.Played, score.Best}, ply: score.Index}
		if err == nil && g.outcomesLost() > 0 && r.sides[game.seats[g.ply%2]].ideasWanted.Load() > 0 {
			var ply coach.Ply
			ply, err = r.coach.Move(ctx, before, col)
			g.idea = ply.Idea
		}
		game.grades = append(game.grades, g)
		if r.match.Positions != nil {
			game.Answer = &g.Answer
		}
	}
	return err
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
