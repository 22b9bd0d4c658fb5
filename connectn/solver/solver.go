// Package solver finds the exact value of ConnectN positions, on any board.
//
// A score is for the player to move. A draw scores 0. A win whose last piece is
// dropped when played pieces are already down scores (cells+1-played)/2, so that
// faster wins score higher, and a loss is the negative of the opponent's win.
//
// Boards with Cols*(Rows+1) <= 128 are searched as bitboards, on all cores, and
// larger ones by a slower, general search. On the standard board, an opening
// book answers for the first 8 moves, and a deep book for likely positions of up
// to 15.
package solver

import (
	"context"
	_ "embed"
	"errors"
	"runtime"
	"sync/atomic"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/bitboard"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/probe"
)

// ErrFinished reports a game that is already won or drawn.
var ErrFinished = errors.New("the game is already over")

// quickNodes is how long Solve looks for a quick end to the game. A search to the last
// cell gains nothing from that, so it is only enough for the shortest wins.
const quickNodes = 30

// forEver is more nodes than any search takes.
const forEver = 1 << 62

// defaultTableBytes leaves room for the rest of a program within 128 MB.
const defaultTableBytes = 96 << 20

// Options configure a Solver. The zero value is a good choice.
type Options struct {
	// Threads is how many goroutines search at once. 0 means one for each core.
	Threads int
	// NoBook makes the solver search what it could look up in its books.
	NoBook bool
	// TableBytes is the size of the transposition table, at least 1 MiB.
	// 0 means 96 MiB.
	TableBytes int
}

// Solver solves boards of any shape, and remembers from call to call what it has
// proved about the latest shape. It never changes a board. With one thread, the same
// calls after New or Reset search the same nodes.
//
// Only Nodes is safe to call while another call is running.
type Solver struct {
	options  Options
	nodes    atomic.Int64
	shape    board.Shape
	searcher probe.Searcher // for shape

	// The transposition table grows in stages. Quick positions then stay in the
	// processor's cache, and never pay for mapping or clearing a large table.
	stages []stage
	inUse  int // an index of stages
}

// stage is a table that serves until one call takes so many nodes, and evictions begin to
// tell. Any number of smaller calls gain more from its speed than they would from room.
type stage struct {
	bytes int
	nodes int64
	table *probe.Table // made when it is first needed
}

// New returns a solver. It takes no memory to speak of until it has to search.
func New(options Options) *Solver {
	const middleBytes = 2 << 20
	if options.Threads <= 0 {
		options.Threads = runtime.GOMAXPROCS(0)
	}
	if options.TableBytes <= 0 {
		options.TableBytes = defaultTableBytes
	}
	stages := []stage{{bytes: probe.MinTableBytes, nodes: 100_000}}
	if options.TableBytes > 4*middleBytes {
		stages = append(stages, stage{bytes: middleBytes, nodes: 2_000_000})
	}
	return &Solver{options: options, stages: append(stages, stage{bytes: options.TableBytes, nodes: forEver})}
}

// Solve returns the score of b. Its error is ErrFinished or that of the context.
func (s *Solver) Solve(ctx context.Context, b *board.Board) (int, error) {
	known, err := s.narrow(ctx, b, question{settled: probe.Range.Exact, shallowNodes: quickNodes})
	return known.Lower, err
}

// AtLeast reports whether b scores target or more, which is less work than
// finding its score. It fails as Solve does.
func (s *Solver) AtLeast(ctx context.Context, b *board.Board, target int) (bool, error) {
	settled := func(known probe.Range) bool { return known.Decides(target) }
	known, err := s.narrow(ctx, b, question{settled: settled, target: target})
	return err == nil && known.Lower >= target, err
}

// Nodes returns the number of nodes searched since New.
func (s *Solver) Nodes() int64 { return s.nodes.Load() }

// Reset forgets what earlier calls have proved.
func (s *Solver) Reset() {
	for _, used := range s.stages[:s.inUse+1] {
		if used.table != nil {
			used.table.Clear()
		}
	}
	s.inUse = 0
}

// Plies returns how many more moves, of both players, b lasts under best play,
// given its score. A draw lasts until the board is full.
func Plies(b *board.Board, value int) int { return probe.Plies(probe.Left(b), value) }

// Tuned reports whether boards of a shape get the bitboard search, which is tens
// of times as fast as the general one.
func Tuned(shape board.Shape) bool { return bitboard.Fits(shape) }

// question is what a call wants to know about a score.
type question struct {
	settled      func(probe.Range) bool
	target       int   // where to probe first
	shallowNodes int64 // how long to look for a quick end to the game before that
}

// narrow probes the score of b until the question is settled.
func (s *Solver) narrow(ctx context.Context, b *board.Board, q question) (probe.Range, error) {
	if b.Over() {
		return probe.Range{}, ErrFinished
	}
	known := probe.Possible(b)
	if s.deepBook(b.Shape()) != nil && b.Played() <= book.DeepDepth+1 {
		known = consultBook(b, known)
	}
	if err := ctx.Err(); err != nil || q.settled(known) {
		return known, err
	}
	start := s.Nodes()
	s.setPosition(b)
	left := probe.Left(b)
	shallowNodes := max(q.shallowNodes, shallowNodesFor(left))
	for !q.settled(known) {
		target := known.Nearest(q.target)
		if s.Nodes()-start < shallowNodes {
			target = known.Shallowest(left)
		}
		bound, err := s.probe(ctx, target, start)
		if err != nil {
			return probe.Range{}, err
		}
		known.Narrow(target, bound)
	}
	return known, nil
}

// shallowNodesFor returns how long to look for a quick end to a game with more
// empty cells than the standard board. A search to the last cell gets out of
// reach as they grow, and so this soon means for ever.
func shallowNodesFor(left int) int64 {
	extra := left - board.Standard().Cells()
	if extra <= 0 {
		return 0
	}
	return 1 << min(10+extra/2, 62)
}

// setPosition gives b to the best searcher for its shape.
func (s *Solver) setPosition(b *board.Board) {
	if s.shape != b.Shape() {
		s.Reset() // Keys are unique only within a shape.
		s.shape = b.Shape()
		s.searcher = new(generalSearch)
		if Tuned(s.shape) {
			s.searcher = bitboard.New(s.shape, s.options.Threads, s.deepBook(s.shape))
		}
	}
	s.searcher.SetPosition(b)
}

// probe runs a probe with the table in use, and moves on to a larger one whenever
// the call outgrows it. The call began at start, on the count of nodes.
func (s *Solver) probe(ctx context.Context, target int, start int64) (bound int, err error) {
	for {
		current := s.table()
		bound, err = s.searcher.Probe(probe.NewMeter(ctx, &s.nodes, start+s.stages[s.inUse].nodes), current, target)
		if !errors.Is(err, probe.ErrBudget) {
			return bound, err
		}
		s.inUse++
		s.table().Absorb(current)
	}
}

func (s *Solver) table() *probe.Table {
	current := &s.stages[s.inUse]
	if current.table == nil {
		current.table = probe.NewTable(current.bytes)
	}
	return current.table
}

// The program in internal/genbook makes both books.
var (
	//go:embed book.bin
	openings book.Book
	//go:embed deep.bin
	deep book.Deep
)

// deepBook returns nil if the solver has no books for a shape.
func (s *Solver) deepBook(shape board.Shape) book.Deep {
	if s.options.NoBook || shape != board.Standard() {
		return nil
	}
	return deep
}

// consultBook narrows the range of b by what the books say.
func consultBook(b *board.Board, known probe.Range) probe.Range {
	key := book.Key(b)
	if exact, ok := lookUp(key); ok {
		return probe.Range{Lower: exact, Upper: exact}
	}
	// However the game got here, the last move was no better than the best one.
	for parent := range book.Parents(key) {
		if best, ok := lookUp(parent); ok {
			known.Lower = max(known.Lower, -best)
		}
	}
	return known
}

func lookUp(key uint64) (exact int, ok bool) {
	if index, ok := book.Index(key); ok && index < book.Size {
		return openings.At(index)
	}
	return deep.Score(key)
}

// Within returns a context that ends once s has searched so many more nodes, in
// however many calls.
func (s *Solver) Within(ctx context.Context, nodes int64) context.Context {
	start := s.Nodes()
	return Until(ctx, func() bool { return s.Nodes()-start >= nodes })
}

// Until returns a context for searches, which ends with its parent or once a limit is
// reached. It notices either only when it is asked for its error, as every search does
// all the time. So it ends at the same node in every run, holds nothing to release, and
// needs no timer, which would be late while all cores are busy.
func Until(parent context.Context, reached func() bool) context.Context {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	return &limit{ctx, parent, cancel, reached}
}

type limit struct {
	context.Context
	parent  context.Context
	cancel  context.CancelFunc
	reached func() bool
}

func (l *limit) Err() error {
	if l.parent.Err() != nil || l.reached() {
		l.cancel()
	}
	return l.Context.Err()
}
