package engine_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/solver"
)

// survey returns the result of a survey, and the reports on the way.
func survey(tb testing.TB, e *engine.Engine, b *board.Board) (result engine.Survey, reports []engine.Survey) {
	tb.Helper()
	result, err := e.Survey(tb.Context(), b, func(s engine.Survey) { reports = append(reports, s) })
	if err != nil {
		tb.Fatal(err)
	}
	return result, reports
}

// slowOpening is too deep for the book, and takes the solver some milliseconds.
const slowOpening = "4444447666662311"

func TestFindingsHaveTheSolversScores(t *testing.T) {
	e, s, random := engine.New(), newSolver(), rand.New(rand.NewPCG(7, 7))
	shapes := []board.Shape{board.Standard(), shapeOf(4, 4, 3), shapeOf(7, 7, 4), shapeOf(1, 30, 3), shapeOf(3, 3, 4)}
	for i := range 30 {
		shape := shapes[i%len(shapes)]
		b := randomPosition(t, shape, max(0, shape.Cells()-1-random.IntN(18)), random)
		findings, _ := survey(t, e, b)
		for _, got := range findings {
			score, err := s.SolveMove(t.Context(), b, got.Col)
			want := truth(t, s, b, got.Col)
			if err != nil || !got.Exact || got.Score != score || got.Verdict != want || got.Chances() != float64(want.Outcome+1)/2 {
				t.Errorf("on %v after %s got %+v, want %+v with score %d (%v)", shape, b.Notation(), got, want, score, err)
			}
		}
	}
}

func TestASurveyShowsEstimatesAndThenEachProof(t *testing.T) {
	result, reports := survey(t, engine.New(), position(t, board.Standard(), slowOpening))
	if len(reports) < 3 || !slices.Equal(reports[len(reports)-1], result) {
		t.Fatalf("the reports %+v do not lead up to %+v", reports, result)
	}
	open := func(s engine.Survey) int {
		return len(slices.DeleteFunc(slices.Clone(s), func(f engine.Finding) bool { return f.Exact }))
	}
	for i, report := range reports {
		if len(report) != len(result) || open(report) != len(reports)-1-i {
			t.Errorf("report %d of %d is %+v", i+1, len(reports), report)
		}
		for j, f := range report {
			if f.Proven && f.Outcome != result[j].Outcome || !f.Proven && (f.Chances() <= 0 || f.Chances() >= 1) {
				t.Errorf("report %d has %+v, and the result %+v", i+1, f, result[j])
			}
		}
	}
}

func TestTheBookAnswersWithoutEstimates(t *testing.T) {
	result, reports := survey(t, engine.New(), position(t, board.Standard(), ""))
	var scores []int
	for _, f := range result {
		scores = append(scores, f.Score)
	}
	if !slices.Equal(scores, []int{-2, -1, 0, 1, 0, -1, -2}) || result.Best().Col != 3 || len(reports) > 0 {
		t.Errorf("got %+v after %d reports", result, len(reports))
	}
}

func TestASurveyIsRememberedEvenWhileTheEngineIsBusy(t *testing.T) {
	e, ahead := engine.New(), position(t, board.Standard(), "455554444533123212261132")
	want, _ := survey(t, e, ahead)
	again, _ := survey(t, e, ahead)
	clear(again) // The caller owns its copy.

	ctx, cancel := context.WithCancel(t.Context())
	var got engine.Survey
	_, err := e.Survey(ctx, position(t, nine, "55"), func(engine.Survey) {
		got, _ = survey(t, e, ahead)
		cancel()
	})
	if !errors.Is(err, context.Canceled) || !slices.Equal(got, want) {
		t.Errorf("got %+v and %v, want %+v and a cancelled survey", got, err, want)
	}
}

func TestACancelledSurveyIsNotRemembered(t *testing.T) {
	e, b := engine.New(), position(t, board.Standard(), slowOpening)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := e.Survey(ctx, b, func(engine.Survey) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if got, _ := survey(t, e, b); slices.ContainsFunc(got, func(f engine.Finding) bool { return !f.Exact }) {
		t.Errorf("got %+v", got)
	}
}

// BenchmarkSurvey reports the time that the surveys of whole games take, estimates
// included, as a share of the time that it takes to score every move with the
// solver alone. Run it with -benchtime 1x.
func BenchmarkSurvey(b *testing.B) {
	var surveying, solving, recalling time.Duration
	var positions float64
	for seed := range uint64(*games) {
		e, s := engine.NewWith(engine.Options{Threads: 1}), solver.New(solver.Options{Threads: 1})
		for game := position(b, board.Standard(), ""); !game.Over(); drop(b, game, move(b, e, game, engine.Hard, seed)) {
			var findings engine.Survey
			surveying += timed(func() { findings, _ = survey(b, e, game) })
			recalling += timed(func() { survey(b, e, game) })
			solving += timed(func() {
				for _, f := range findings {
					if score, err := s.SolveMove(b.Context(), game, f.Col); err != nil || score != f.Score {
						b.Fatalf("after %s got %+v, want %d (%v)", game.Notation(), f, score, err)
					}
				}
			})
			positions++
		}
	}
	b.ReportMetric(float64(surveying)/float64(solving), "survey/solve")
	b.ReportMetric(float64(recalling.Microseconds())/positions, "µs/recall")
}
