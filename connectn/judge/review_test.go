package judge_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
)

// levelsGame returns a game between two of easy, medium and hard. Nine seeds in a
// row give every pairing.
func levelsGame(tb testing.TB, shape board.Shape, seed uint64) *board.Board {
	tb.Helper()
	e, b := engine.New(), position(shape, "")
	levels := [2]engine.Level{engine.Easy + engine.Level(seed%3), engine.Easy + engine.Level(seed/3%3)}
	for !b.Over() {
		_ = b.Drop(must(e.Move(tb.Context(), b, levels[b.Played()%2], seed)))
	}
	return b
}

// after returns a game's position after so many moves.
func after(game *board.Board, moves int) *board.Board {
	return position(game.Shape(), game.Shape().Notation(game.Moves()[:moves]))
}

// review returns a game's judgements, last move first.
func review(tb testing.TB, j *judge.Judge, game *board.Board, skip int) (all []judge.Judgement) {
	tb.Helper()
	for judged, err := range j.Review(tb.Context(), game, skip) {
		all = append(all, must(judged, err))
	}
	return all
}

func TestAReviewJudgesEachMoveAsIfAlone(t *testing.T) {
	const skip = 2
	j := newJudge()
	for seed, shape := range []board.Shape{board.Standard(), board.Standard(), shapeOf(4, 5, 4), shapeOf(3, 3, 4)} {
		game := levelsGame(t, shape, uint64(seed))
		var want []judge.Judgement
		var wantScores []judge.Scored
		for i := game.Played() - 1; i >= skip; i-- {
			alone := must(j.Move(t.Context(), after(game, i), game.Move(i)))
			want = append(want, alone)
			wantScores = append(wantScores, judge.Scored{Index: i, Played: alone.Played.Score, Best: alone.Best.Score})
		}
		if got := review(t, j, game, skip); !slices.Equal(got, want) {
			t.Errorf("%s on %v gave %+v, want %+v", game.Notation(), shape, got, want)
		}
		if got := must(j.Scores(t.Context(), game, skip)); !slices.Equal(got, wantScores) {
			t.Errorf("%s on %v scored %v, want %v", game.Notation(), shape, got, wantScores)
		}
	}
}

// Other calls would change what its budgets buy, if it shared their table.
func TestABudgetedReviewDoesNotNeedTheJudgesTable(t *testing.T) {
	j, game := newJudge(), levelsGame(t, shapeOf(4, 5, 4), 1)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var whileBusy []judge.Judgement
	_, _ = j.Columns(ctx, position(nine, "55"), func(judge.Columns) {
		for judged, err := range j.Review(ctx, game, 0) {
			whileBusy = append(whileBusy, must(judged, err))
		}
		cancel()
	})
	if want := review(t, j, game, 0); !slices.Equal(whileBusy, want) {
		t.Errorf("got %+v, want %+v", whileBusy, want)
	}
}

func TestAReviewBeyondTheSolverFindsTheMoveThatLost(t *testing.T) {
	skipIfShort(t)
	// O lets X make three in a row with both ends open.
	game := position(shapeOf(12, 12, 4), "5,5,6,12,7,4,8")
	var lost []int
	for _, judged := range review(t, newJudge(), game, 3) {
		if judged.Played.Proven && judged.Played.Outcome < judged.Best.Outcome {
			lost = append(lost, judged.Index)
		}
	}
	if !slices.Equal(lost, []int{3}) {
		t.Errorf("the moves that lost are %v", lost)
	}
}

func TestAReviewMarksWinsThatOnlyTheSolverSees(t *testing.T) {
	skipIfShort(t)
	// O allows a win, X passes it up, and O allows another.
	for _, judged := range review(t, newJudge(), position(nine, "855355555425"), 9) {
		proof := judged.Played
		if judged.Index == 10 {
			proof = judged.Best
		}
		if !proof.Proven || judged.Played.Outcome >= judged.Best.Outcome {
			t.Errorf("got %+v", judged)
		}
	}
}

func TestScoresStopWhereTheBudgetEnds(t *testing.T) {
	skipIfShort(t)
	game := position(shapeOf(12, 12, 4), "5,5,6,12,7,4,8")
	if got := must(newJudge().Scores(t.Context(), game, 0)); len(got) != 3 || got[2] != (judge.Scored{Index: 4, Played: 69, Best: 69}) {
		t.Errorf("got %v", got)
	}
}

func TestACancelledReviewEndsWithItsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range newJudge().Review(ctx, position(board.Standard(), "1212121"), 0) {
		errs = append(errs, err)
		cancel()
	}
	if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("got %v", errs)
	}
}

// BenchmarkReview reviews games between the levels, a new one in each iteration, and
// reports the share of their moves that are judged exactly. Run it with -benchtime 9x.
func BenchmarkReview(b *testing.B) {
	for _, shape := range []board.Shape{board.Standard(), shapeOf(7, 9, 4), nine} {
		b.Run(shape.String(), func(b *testing.B) {
			var moves, exact float64
			for seed := uint64(0); b.Loop(); seed++ {
				b.StopTimer()
				game := levelsGame(b, shape, seed)
				b.StartTimer()
				for _, judged := range review(b, newJudge(), game, 0) {
					moves++
					if judged.Exact {
						exact++
					}
				}
			}
			b.ReportMetric(100*exact/moves, "%exact")
		})
	}
}
