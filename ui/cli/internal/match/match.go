// Package match referees games between two players, and has the solver judge
// their moves.
package match

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/ui/internal/term"
)

// Match is a series of games between two sides, A and B. A has the first seat in
// the odd games, and each opening is played twice in a row.
type Match struct {
	Sides       [2]Side
	Shape       board.Shape
	Games       int
	Concurrency int
	Seed        uint64
	Openings    Openings

	// Ended, unless nil, is told of each game as it ends, one at a time. An error
	// ends the match.
	Ended func(Game) error
	// Progress shows the running score.
	Progress *term.StatusLine
}

// fixture is a game that is yet to be played.
type fixture struct {
	number  int // from 1
	opening notation.Position
	seeds   [2]uint64 // for A and B
}

// Run plays the match. The report covers the games that ended, even beside an error.
func (m Match) Run(ctx context.Context) (Report, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	sheet := scoresheet{report: newReport(m)}
	m.Progress.Show(sheet.report.progress())
	defer m.Progress.Clear()
	fixtures := make(chan fixture)
	var tables sync.WaitGroup
	for range min(m.Concurrency, m.Games) {
		tables.Go(func() {
			if err := m.runTable(ctx, fixtures, &sheet); err != nil {
				fail(err)
			}
		})
	}
	m.schedule(ctx, fixtures)
	close(fixtures)
	tables.Wait()
	return sheet.report, context.Cause(ctx)
}

// schedule sends the fixtures in order, so that a seed gives the same games at
// any concurrency.
func (m Match) schedule(ctx context.Context, fixtures chan<- fixture) {
	luck := rand.NewPCG(m.Seed, 0)
	nextOpening := m.Openings.deal(m.Shape, luck)
	var opening notation.Position
	for i := range m.Games {
		if i%2 == 0 {
			opening = nextOpening(ctx)
		}
		select {
		case fixtures <- fixture{i + 1, opening, [2]uint64{luck.Uint64(), luck.Uint64()}}:
		case <-ctx.Done():
			return
		}
	}
}

// runTable plays fixtures with a pair of players of its own. It judges between
// games, so that the solver takes no time from a player's clock.
func (m Match) runTable(ctx context.Context, fixtures <-chan fixture, sheet *scoresheet) error {
	var players [2]Player
	for i, side := range m.Sides {
		players[i] = side.Start()
		defer players[i].Close()
	}
	judge := newJudge(m.Shape, max(1, runtime.GOMAXPROCS(0)/m.Concurrency))
	for f := range fixtures {
		game, err := m.play(ctx, f, players)
		if err == nil {
			err = sheet.addGame(game)
		}
		if err != nil {
			return err
		}
		sheet.addGrades(game, judge.grade(ctx, game))
	}
	return nil
}

// scoresheet is the report, as the tables share it.
type scoresheet struct {
	mu     sync.Mutex
	report Report
}

func (s *scoresheet) addGame(game Game) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.report.match
	s.report.addGame(game)
	if m.Ended != nil {
		m.Progress.Clear() // It may print on the same terminal.
		err = m.Ended(game)
	}
	m.Progress.Show(s.report.progress())
	return err
}

func (s *scoresheet) addGrades(game Game, grades []grade) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.report.addGrades(game, grades)
}
