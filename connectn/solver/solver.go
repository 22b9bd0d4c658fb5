// Package solver finds the exact value of ConnectN positions.
//
// A score is for the player to move. A draw scores 0. A win whose last piece is
// dropped when played pieces are already down scores (cells+1-played)/2, so that
// faster wins score higher, and a loss is the negative of the opponent's win.
package solver

import (
	"context"
	"errors"
	"sync/atomic"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/bitboard"
	"dropline/connectn/solver/internal/meter"
	"dropline/connectn/solver/internal/table"
	"dropline/connectn/solver/internal/wide"
)

var (
	// ErrFinished reports a game that is already won or drawn.
	ErrFinished = errors.New("the game is already over")
	// ErrBudget reports a call that needed more than Options.MaxNodes.
	ErrBudget = meter.ErrBudget
)

const defaultTableBytes = 96 << 20

// Options configure a Solver. The zero value is a good choice.
type Options struct {
	Threads    int
	NoBook     bool
	TableBytes int
	MaxNodes   int64
}

// Solver solves boards of any shape, one at a time.
type Solver struct {
	options  Options
	nodes    atomic.Int64
	table    *table.Table
	shape    board.Shape
	searcher *bitboard.Searcher
}

// New returns a solver. It allocates its table when a search first needs it.
func New(options Options) *Solver {
	if options.TableBytes <= 0 {
		options.TableBytes = defaultTableBytes
	}
	return &Solver{options: options}
}

// Solve returns the score of b.
func (s *Solver) Solve(ctx context.Context, b *board.Board) (score int, err error) {
	if b.Over() {
		return 0, ErrFinished
	}
	m := meter.New(ctx, &s.nodes, s.options.MaxNodes)
	lower, upper := limits(b)
	for lower < upper {
		target := min(max(0, lower+1), upper)
		if m.Spent() < Quick {
			if upper >= -lower {
				target = max(upper-Step, lower+1)
			} else {
				target = min(lower+1+Step, upper)
			}
		}
		bound, err := s.probe(m, b, target)
		if err != nil {
			return 0, err
		}
		if bound >= target {
			lower = bound
		} else {
			upper = bound
		}
	}
	return lower, nil
}

var Quick, Step = int64(5000), 1

// AtLeast reports whether b scores at least score.
func (s *Solver) AtLeast(ctx context.Context, b *board.Board, score int) (bool, error) {
	if b.Over() {
		return false, ErrFinished
	}
	if lower, upper := limits(b); lower >= score || upper < score {
		return lower >= score, nil
	}
	bound, err := s.probe(meter.New(ctx, &s.nodes, s.options.MaxNodes), b, score)
	return err == nil && bound >= score, err
}

func limits(b *board.Board) (lower, upper int) {
	shape := b.Shape()
	if shape.N > max(shape.Rows, shape.Cols) {
		return 0, 0
	}
	left := shape.Cells() - b.Played()
	for col := range shape.Cols {
		if b.WouldWin(col, b.Turn()) {
			return (left + 1) / 2, (left + 1) / 2
		}
	}
	return -left / 2, (left - 1) / 2
}

func (s *Solver) probe(m *meter.Meter, b *board.Board, target int) (int, error) {
	if !bitboard.Fits(b.Shape()) {
		return wide.Probe(m, b.Clone(), target)
	}
	if s.shape != b.Shape() {
		s.Reset()
		if s.table == nil {
			s.table = table.New(s.options.TableBytes)
		}
		s.shape, s.searcher = b.Shape(), bitboard.New(b.Shape(), s.table)
	}
	return s.searcher.Probe(m, b, target)
}

// Nodes returns the number of nodes searched so far. Any goroutine may call it.
func (s *Solver) Nodes() int64 { return s.nodes.Load() }

// Reset forgets what earlier calls have learnt.
func (s *Solver) Reset() {
	if s.table != nil {
		s.table.Clear()
		s.searcher.Clear()
	}
}

// Plies returns how many moves, of both sides, remain under best play on a board
// with this score. A draw lasts until the board is full.
func Plies(b *board.Board, score int) int {
	left := b.Shape().Cells() - b.Played()
	switch {
	case score > 0:
		return 2*((left+1)/2-score) + 1
	case score < 0:
		return 2*(left/2+score) + 2
	default:
		return left
	}
}
