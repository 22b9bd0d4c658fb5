package ugi

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/game"
)

// search is a go command at work. A nil one has ended.
type search struct {
	limits engine.Limits
	cancel context.CancelFunc
	ended  chan struct{} // closed after bestmove
}

// stop makes it move now.
func (s *search) stop() {
	if s != nil {
		s.cancel()
		<-s.ended
	}
}

// finish lets it reach its limit, if it has one.
func (s *search) finish() {
	if s != nil && !s.limits.Infinite {
		<-s.ended
	}
	s.stop()
}

// hurry stops it, but first gives one without a clock a moment, so that a script
// that sends go and quit together gets the same move every time.
func (s *search) hurry() {
	if s != nil && !s.limits.Infinite && s.limits.Time == 0 {
		select {
		case <-s.ended:
		case <-time.After(time.Second):
		}
	}
	s.stop()
}

func (s *Server) startSearch(ctx context.Context, args []string) {
	s.search.finish()
	limits, err := parseLimits(args, s.board, milliseconds(int64(s.settings.Overhead)))
	if err != nil {
		s.explain(err)
	}
	if s.engine == nil {
		s.engine = engine.NewWith(engine.Options{Threads: s.settings.Threads, TableBytes: s.settings.Hash << 20})
	}
	ctx, cancel := context.WithCancel(ctx)
	s.search = &search{limits, cancel, make(chan struct{})}
	go s.think(ctx, s.search, s.engine, s.board, s.settings)
}

// think is given all that later commands may change.
func (s *Server) think(ctx context.Context, search *search, e *engine.Engine, b *board.Board, settings Settings) {
	defer close(search.ended)
	start := time.Now()
	thought, err := e.Think(ctx, b, settings.Level, settings.Seed, search.limits, func(t engine.Thought) {
		if !s.say(info(b.Shape(), t, time.Since(start))) {
			search.cancel()
		}
	})
	if err != nil {
		s.explain(fmt.Errorf("go: %w", err))
		s.say("bestmove 0000") // A runner waits for this line, whatever happens.
		return
	}
	s.say("bestmove", arena.ColumnName(b.Shape(), thought.Col))
}

func info(shape board.Shape, t engine.Thought, spent time.Duration) string {
	line := make([]string, len(t.Line))
	for i, col := range t.Line {
		line[i] = arena.ColumnName(shape, col)
	}
	return fmt.Sprintf("info depth %d score %s nodes %d time %d nps %.0f pv %s", t.Depth, score(t),
		t.Nodes, spent.Milliseconds(), float64(t.Nodes)/max(spent, time.Microsecond).Seconds(), strings.Join(line, " "))
}

// score gives a proof in plies. An estimate is the Elo difference that has the
// same chances, and a proof of unknown length is beyond every estimate.
func score(t engine.Thought) string {
	switch {
	case !t.Proven:
		return fmt.Sprint("cp ", int(game.Elo{}.Lead(t.Chances())))
	case t.Moves == 0:
		return fmt.Sprint("cp ", 10_000*int(t.Outcome))
	case t.Outcome == judge.Win:
		return fmt.Sprint("mate ", 2*t.Moves-1)
	default:
		return fmt.Sprint("mate ", -2*t.Moves)
	}
}

// parseLimits reads the arguments of go, for the player to move on b. A limit
// without a number is an error, and the others still hold.
func parseLimits(args []string, b *board.Board, overhead time.Duration) (limits engine.Limits, err error) {
	given := map[string]int64{}
	for i, word := range args {
		word = strings.ToLower(word)
		switch word {
		case "infinite":
			limits.Infinite = true
		case "p1time", "p2time", "p1inc", "p2inc", "movetime", "depth", "nodes":
			n, failed := strconv.ParseInt(strings.Join(args[i+1:min(i+2, len(args))], ""), 10, 64)
			if failed != nil && !errors.Is(failed, strconv.ErrRange) {
				err = fmt.Errorf("go: %s needs a whole number", word)
				continue
			}
			given[word] = max(n, 0)
		}
	}
	if depth, ok := given["depth"]; ok {
		limits.Depth = int(min(max(depth, 1), board.MaxCells))
	}
	if nodes, ok := given["nodes"]; ok {
		limits.Nodes = max(nodes, 1)
	}
	player := fmt.Sprint("p", int(b.Turn()))
	if left, ok := given[player+"time"]; ok {
		limits.Time = allot(b, milliseconds(left), milliseconds(given[player+"inc"]), overhead)
	}
	if moveTime, ok := given["movetime"]; ok {
		limits.Time = withinMoveTime(milliseconds(moveTime), overhead)
	}
	return limits, err
}

// milliseconds stops at some weeks, far from any overflow.
func milliseconds(n int64) time.Duration {
	return time.Duration(min(n, math.MaxInt32)) * time.Millisecond
}

// allot returns one move's share of a clock.
func allot(b *board.Board, left, increment, overhead time.Duration) time.Duration {
	const horizon = 15 // Few games have more moves than this that need thought.
	moves := time.Duration(min(max((b.Shape().Cells()-b.Played()+1)/2, 1), horizon))
	share := (left + (moves-1)*increment - (moves+2)*overhead) / moves
	// A short clock cannot pay the overhead of every move, and seldom has to.
	least := left / (4 * moves)
	return max(min(share, (left-overhead)/3), least, time.Microsecond)
}

func withinMoveTime(moveTime, overhead time.Duration) time.Duration {
	return max(moveTime-overhead, moveTime/2, time.Microsecond)
}
