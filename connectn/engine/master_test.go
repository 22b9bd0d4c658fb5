package engine_test

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/solver"
)

var openings = flag.String("openings", "", "for BenchmarkOpenings, a `file` of positions on 7x8x4, each with the score of every column")

func TestMastersChoices(t *testing.T) {
	e := engine.New()
	for _, c := range []struct {
		what  string
		shape board.Shape
		moves string
		want  []int // counting from 1
	}{
		{"a win that only the solver sees", shapeOf(7, 7, 4), "44444224422227", []int{3}},
		{"a draw that a search of half a second loses", shapeOf(4, 8, 4), "874281", []int{2, 5, 8}},
		{"the quickest win, just past the opening", board.Standard(), "45235545", []int{2, 4}},
		{"a loss that leaves one winning reply", board.Standard(), "44444136666", []int{2, 6}},
	} {
		if col := move(t, e, position(t, c.shape, c.moves), engine.Master, 1); !slices.Contains(c.want, col+1) {
			t.Errorf("%s: master played %d, want one of %v", c.what, col+1, c.want)
		}
	}
}

func TestTheMasterPassesItsBudgetToProveASmallBoard(t *testing.T) {
	b := position(t, shapeOf(6, 6, 4), "")
	if got := think(t.Context(), t, engine.New(), b, engine.Master, engine.Limits{}); !got.Proven || got.Outcome != judge.Loss || got.Nodes < judge.Budget(b) {
		t.Errorf("got %+v", got)
	}
}

// slipShare returns the share of the sensible replies to a move that throw away
// the opponent's outcome, or -1 if the move itself allows a win in one.
func slipShare(tb testing.TB, s *solver.Solver, before *board.Board, col int, due judge.Outcome) float64 {
	tb.Helper()
	b := before.Clone()
	drop(tb, b, col)
	if b.Wins(b.Turn()) != nil {
		return -1
	}
	var replies, slips float64
	for reply := range b.Shape().Cols {
		if !b.CanDrop(reply) {
			continue
		}
		if v := truth(tb, s, b, reply); v.Outcome != judge.Loss || v.Moves > 1 {
			replies++
			if v.Outcome < due {
				slips++
			}
		}
	}
	return slips / max(replies, 1)
}

// trapShares returns the slipShare of the master's move, and the highest of any
// move with the same outcome.
func trapShares(tb testing.TB, s *solver.Solver, b *board.Board, played judge.Verdict) (got, best float64) {
	tb.Helper()
	best = -1
	for col := range b.Shape().Cols {
		if b.CanDrop(col) && truth(tb, s, b, col).Outcome == played.Outcome {
			best = max(best, slipShare(tb, s, b, col, -played.Outcome))
		}
	}
	return slipShare(tb, s, b, played.Col, -played.Outcome), best
}

func TestMasterSetsTheBestTrap(t *testing.T) {
	e, s, random := engine.New(), newSolver(), rand.New(rand.NewPCG(10, 10))
	for left := map[judge.Outcome]int{judge.Draw: 15, judge.Loss: 15}; left[judge.Draw] > 0 || left[judge.Loss] > 0; {
		b := quietPosition(t, shapeOf(4, 6, 4), 8+random.IntN(4), random)
		played := truth(t, s, b, move(t, e, b, engine.Master, 1))
		left[played.Outcome]--
		if played.Outcome == judge.Win {
			continue
		}
		if got, best := trapShares(t, s, b, played); got != best {
			t.Errorf("after %s, %+v trips up %.2f of the replies, and another move %.2f", b.Notation(), played, got, best)
		}
	}
}

// BenchmarkTraps reports the share of sensible replies that throw the win away,
// when the master has a choice in a lost game that a level opened in the centre.
// Run it with -benchtime 1x.
func BenchmarkTraps(b *testing.B) {
	e, s := engine.New(), solver.New(solver.Options{})
	for _, opponent := range levels[2:] {
		b.Run(opponent.String(), func(b *testing.B) {
			var got, best, positions float64
			for seed := range uint64(*games) {
				game := position(b, board.Standard(), "4")
				for !game.Over() {
					played := truth(b, s, game, move(b, e, game, engine.Master, seed))
					if played.Outcome != judge.Loss {
						break
					}
					if played.Moves > 1 && game.Wins(board.X) == nil {
						share, most := trapShares(b, s, game, played)
						got, best, positions = got+share, best+most, positions+1
					}
					drop(b, game, played.Col)
					drop(b, game, move(b, e, game, opponent, seed))
				}
			}
			b.ReportMetric(100*got/positions, "%slips")
			b.ReportMetric(100*best/positions, "%possible")
			b.ReportMetric(positions, "positions")
		})
	}
}

// BenchmarkOpenings reports how often the master throws away a win or a draw in
// positions that are out of its solver's reach. Run it with -benchtime 1x.
func BenchmarkOpenings(b *testing.B) {
	text, err := os.ReadFile(*openings)
	if err != nil {
		b.Skip("needs -openings")
	}
	var positions, thrown float64
	e := engine.New()
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		var outcomes []int
		for _, field := range fields[1:] {
			score, err := strconv.Atoi(field)
			if err != nil {
				b.Fatal(err)
			}
			outcomes = append(outcomes, cmp.Compare(score, 0))
		}
		positions++
		if outcomes[move(b, e, position(b, shapeOf(7, 8, 4), fields[0]), engine.Master, 1)] < slices.Max(outcomes) {
			thrown++
		}
	}
	b.ReportMetric(100*thrown/positions, "%thrown")
}

// BenchmarkMidgames reports how often the master throws away a win or a draw, in
// positions from games of the hard level whose score the solver finds in about
// half a second. Run it with -benchtime 1x.
func BenchmarkMidgames(b *testing.B) {
	e, referee := engine.New(), solver.New(solver.Options{Threads: 1})
	quick := solver.New(solver.Options{Threads: 1, TableBytes: 16 << 20})
	for _, shape := range []board.Shape{shapeOf(7, 7, 4), shapeOf(6, 8, 4), shapeOf(7, 8, 4)} {
		b.Run(shape.String(), func(b *testing.B) {
			var positions, thrown float64
			for seed := uint64(0); positions < float64(*games); seed++ {
				game := position(b, shape, "")
				for !game.Over() && game.Played() < 12+int(seed%15) {
					drop(b, game, move(b, e, game, engine.Hard, seed))
				}
				quick.Reset()
				budget := quick.Within(b.Context(), 1_500_000)
				score, err := quick.Solve(budget, game)
				if err != nil || score < 0 || len(game.Wins(board.X))+len(game.Wins(board.O)) > 0 {
					continue
				}
				drop(b, game, move(b, e, game, engine.Master, seed))
				refuted, err := referee.AtLeast(b.Context(), game, 1-min(score, 1))
				positions++
				if refuted || err != nil {
					thrown++
				}
			}
			b.ReportMetric(thrown, "thrown")
			b.ReportMetric(positions, "positions")
		})
	}
}
