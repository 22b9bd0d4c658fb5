package judge_test

import (
	"context"
	"errors"
	"flag"
	"os"
	"slices"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/notation"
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

func TestAReviewIsTheSameWithAnyNumberOfThreads(t *testing.T) {
	const skip = 2
	game := position(shapeOf(9, 9, 6), "5546637")
	want := review(t, judge.New(judge.Options{Threads: 1}), game, skip)
	if len(want) != game.Played()-skip || want[0].Played.Proven {
		t.Fatalf("got %+v, want an estimate of each move", want)
	}
	if got := review(t, judge.New(judge.Options{Threads: 8}), game, skip); !slices.Equal(got, want) {
		t.Errorf("got %+v, and with one thread %+v", got, want)
	}
}

// The budget for exact scores runs out in this game before that for outcomes does.
func TestTheOutcomesThatAReviewProvesAreTrue(t *testing.T) {
	skipIfShort(t)
	game, s, checked := position(shapeOf(7, 8, 4), "17354246834464575443667"), newSolver(), 0
	for _, judged := range review(t, newJudge(), game, 10) {
		if judged.Exact || !judged.Played.Proven || !judged.Best.Proven {
			continue
		}
		checked++
		before := after(game, judged.Index)
		played, best := must(s.WeakSolveMove(t.Context(), before, judged.Played.Col)), must(s.WeakSolve(t.Context(), before))
		if judged.Played.Outcome != judge.Outcome(played) || judged.Best.Outcome != judge.Outcome(best) {
			t.Errorf("got %+v, want outcomes of %d and %d", judged, played, best)
		}
	}
	if checked < 3 {
		t.Errorf("only %d moves have a proven outcome and no score", checked)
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

var gamesFile = flag.String("games", "", "`file` of games for BenchmarkReview, in any form that dropline reads")

// BenchmarkReview reviews a set of games, and reports the shares of their moves that are
// judged exactly, and whose outcomes are proven. Without -games it has nine games between
// the levels on each of four boards.
func BenchmarkReview(b *testing.B) {
	if *gamesFile != "" {
		file := must(os.Open(*gamesFile))
		defer file.Close()
		var games []*board.Board
		for game, err := range notation.Read(file, notation.Options{}) {
			games = append(games, must(game, err).Board)
		}
		reviewAll(b, games)
		return
	}
	for _, shape := range []board.Shape{board.Standard(), shapeOf(7, 9, 4), shapeOf(8, 8, 4), nine} {
		b.Run(shape.String(), func(b *testing.B) {
			var games []*board.Board
			for seed := range uint64(9) {
				games = append(games, levelsGame(b, shape, seed))
			}
			reviewAll(b, games)
		})
	}
}

func reviewAll(b *testing.B, games []*board.Board) {
	b.Helper()
	var moves, exact, proven float64
	for b.Loop() {
		for _, game := range games {
			for _, judged := range review(b, newJudge(), game, 0) {
				moves++
				if judged.Exact {
					exact++
				}
				if judged.Played.Proven && judged.Best.Proven {
					proven++
				}
			}
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*len(games)), "s/game")
	b.ReportMetric(100*exact/moves, "%exact")
	b.ReportMetric(100*proven/moves, "%proven")
}
