package judge_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// slowOpening is too deep for the book, and takes the solver some milliseconds.
const slowOpening = "4444447666662311"

// withReports returns the verdicts on b, and the reports on the way.
func withReports(t *testing.T, j *judge.Judge, b *board.Board) (result judge.Columns, reports []judge.Columns) {
	t.Helper()
	result = must(j.Columns(t.Context(), b, func(c judge.Columns) { reports = append(reports, c) }))
	return result, reports
}

func inexact(c judge.Columns) int {
	return len(slices.DeleteFunc(slices.Clone(c), func(v judge.Verdict) bool { return v.Exact }))
}

func TestColumnsReportEachProof(t *testing.T) {
	result, reports := withReports(t, newJudge(), position(board.Standard(), slowOpening))
	if len(reports) < 3 || !slices.Equal(reports[len(reports)-1], result) {
		t.Fatalf("the reports %+v do not lead up to %+v", reports, result)
	}
	for i, report := range reports {
		if len(report) != len(result) || inexact(report) != len(reports)-1-i {
			t.Errorf("report %d of %d is %+v", i+1, len(reports), report)
		}
		for k, v := range report {
			if v.Proven && v.Outcome != result[k].Outcome || !v.Proven && (v.Chances() <= 0 || v.Chances() >= 1) {
				t.Errorf("report %d has %+v, and the result %+v", i+1, v, result[k])
			}
		}
	}
}

func TestTheBookAnswersForEveryFirstMove(t *testing.T) {
	result, _ := withReports(t, newJudge(), position(board.Standard(), ""))
	var scores []int
	for _, v := range result {
		scores = append(scores, v.Score)
	}
	if !slices.Equal(scores, []int{-2, -1, 0, 1, 0, -1, -2}) {
		t.Errorf("got %+v", result)
	}
}

func TestCancelledColumnsLeaveNoEstimatesBehind(t *testing.T) {
	j, b := newJudge(), position(board.Standard(), slowOpening)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := j.Columns(ctx, b, func(judge.Columns) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if got, _ := withReports(t, j, b); inexact(got) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestColumnsCoverAHugeBoard(t *testing.T) {
	skipIfShort(t)
	columns := must(newJudge().Columns(t.Context(), position(shapeOf(2, 100_000, 3), "1,50000,2"), nil))
	if len(columns) != 100_000 {
		t.Fatalf("got %d verdicts", len(columns))
	}
	for _, v := range columns {
		if lost := v.Proven && v.Outcome == judge.Loss && v.Moves == 1; lost != (v.Col != 2) {
			t.Fatalf("only column 2 blocks, but got %+v", v)
		}
	}
}
