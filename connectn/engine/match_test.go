package engine_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

var games = flag.Int("games", 100, "games in each match of a benchmark")

var (
	levels = []engine.Level{engine.Easy, engine.Medium, engine.Hard, engine.Master}
	nine   = board.Shape{Rows: 9, Cols: 9, N: 5}
)

// longestGame cuts short the games on large boards, which can last for hours.
const longestGame = 200

// match is the record of games between two levels.
type match struct {
	won, drawn, lost int             // by the first of the two
	replies          []time.Duration // of the first of the two
}

// play adds a game, which the first level starts if the seed is even.
func (m *match) play(tb testing.TB, e *engine.Engine, shape board.Shape, first, second engine.Level, seed uint64) {
	tb.Helper()
	b, mine := position(tb, shape, ""), board.X+board.Piece(seed%2)
	for !b.Over() && b.Played() < longestGame {
		if b.Turn() != mine {
			drop(tb, b, move(tb, e, b, second, seed))
			continue
		}
		start := time.Now()
		col := move(tb, e, b, first, seed)
		m.replies = append(m.replies, time.Since(start))
		drop(tb, b, col)
	}
	switch b.Winner() {
	case mine:
		m.won++
	case board.Empty:
		m.drawn++
	default:
		m.lost++
	}
}

func (m *match) reportReplies(b *testing.B) {
	b.Helper()
	slices.Sort(m.replies)
	for unit, percentile := range map[string]int{"median-ms": 50, "p99-ms": 99, "max-ms": 100} {
		rank := (len(m.replies)*percentile + 99) / 100
		b.ReportMetric(m.replies[rank-1].Seconds()*1000, unit)
	}
	b.ReportMetric(float64(len(m.replies)), "moves")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkReply times at least b.N moves of each level, in games against the
// hard level, each on a new engine. Run it with -benchtime 100x or more.
func BenchmarkReply(b *testing.B) {
	for _, shape := range []board.Shape{board.Standard(), nine, {Rows: 30, Cols: 30, N: 6}, {Rows: 1000, Cols: 1000, N: 5}} {
		for _, level := range levels {
			var m match // kept, so that the trial run with b.N = 1 is not wasted
			b.Run(fmt.Sprintf("%v/%v", shape, level), func(b *testing.B) {
				for len(m.replies) < b.N {
					m.play(b, engine.New(), shape, level, engine.Hard, uint64(m.won+m.drawn+m.lost))
				}
				m.reportReplies(b)
			})
		}
	}
}

// BenchmarkFirstReplies times the master's first six moves against the hard level,
// where its solver most often spends a whole budget in vain. Run it with -benchtime 1x.
func BenchmarkFirstReplies(b *testing.B) {
	for _, shape := range []board.Shape{
		shapeOf(4, 8, 4), shapeOf(4, 9, 4), shapeOf(4, 12, 4), shapeOf(5, 8, 4), shapeOf(6, 8, 4), shapeOf(7, 7, 4),
		shapeOf(7, 8, 4), shapeOf(7, 9, 4), shapeOf(8, 8, 4), shapeOf(6, 7, 5), shapeOf(5, 9, 5), shapeOf(6, 8, 6),
	} {
		b.Run(shape.String(), func(b *testing.B) {
			var replies []time.Duration
			e := engine.New()
			for game := position(b, shape, ""); !game.Over() && len(replies) < 6; {
				replies = append(replies, timed(func() { drop(b, game, move(b, e, game, engine.Master, 1)) }))
				if !game.Over() {
					drop(b, game, move(b, e, game, engine.Hard, 1))
				}
			}
			b.ReportMetric(replies[0].Seconds()*1000, "first-ms")
			b.ReportMetric(slices.Max(replies).Seconds()*1000, "max-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
