package ugi

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/ui/internal/arena"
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
	e, b, settings, ended, start := s.engine, s.board, s.settings, make(chan struct{}), time.Now()
	s.search = &search{limits, cancel, ended}
	go func() {
		defer close(ended)
		thought, err := e.Think(ctx, b, settings.Level, settings.Seed, limits, func(t engine.Thought) {
			if !s.say(info(b.Shape(), t, time.Since(start))) {
				cancel()
			}
		})
		if err != nil {
			s.explain(fmt.Errorf("go: %w", err))
			s.say("bestmove 0000") // A runner waits for this line, whatever happens.
			return
		}
		s.say("bestmove", arena.ColumnName(b.Shape(), thought.Col))
	}()
}

func info(shape board.Shape, t engine.Thought, spent time.Duration) string {
	line := make([]string, len(t.Line))
	for i, col := range t.Line {
		line[i] = arena.ColumnName(shape, col)
	}
	return fmt.Sprintf("info depth %d score %s nodes %d time %d nps %.0f pv %s", t.Depth, score(t.Finding),
		t.Nodes, spent.Milliseconds(), float64(t.Nodes)/max(spent, time.Microsecond).Seconds(), strings.Join(line, " "))
}

// score gives a proof in plies. An estimate is the Elo difference that has the
// same chances, and a proof of unknown length is beyond every estimate.
func score(f engine.Finding) string {
	switch {
	case !f.Proven:
		return fmt.Sprint("cp ", int(math.Round(400*math.Log10(f.Chances()/(1-f.Chances())))))
	case f.Moves == 0:
		return fmt.Sprint("cp ", 10_000*int(f.Outcome))
	case f.Outcome == engine.Win:
		return fmt.Sprint("mate ", 2*f.Moves-1)
	default:
		return fmt.Sprint("mate ", -2*f.Moves)
	}
}
