package coach_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
)

func TestTheLastMoveIsExplained(t *testing.T) {
	huge := board.Shape{Rows: 1000, Cols: 1000, N: 4}
	for _, test := range []struct {
		shape  board.Shape
		moves  string
		mark   coach.Mark
		reason string
	}{
		{board.Standard(), "4542343452527", coach.AllowedWin, "Column 7 ignores O's threat to win in column 2. X had to block there."},
		{board.Standard(), "4455337", coach.MissedWin, "Column 7 misses a win: X could have won at once in column 2."},
		{board.Standard(), "4455", coach.LostWin, "Column 5 lets X win in 2 moves. X's reply in column 3 threatens to win in columns 2 and 6"},
		{board.Standard(), "44553", coach.NoMark, "Column 3 wins in 2 moves. It threatens to win in columns 2 and 6, and O can block only one."},
		{board.Standard(), "3", coach.LostWin, "No simple idea explains it: best play after column 4 goes 4, 4"},
		{board.Standard(), "521734343334424", coach.NoMark, "X was losing anyway. Column 4 lets O win in 3 moves."},
		{board.Standard(), "52173434333442434567", coach.NoMark, "Column 7 still wins, but misses a win in 2 moves."},
		{huge, "1,1,2,2,3,3,700", coach.MissedWin, "could have won at once in column 4."},
		{huge, "500,500,501,501", coach.LostDraw, "lets X win in 2 moves"},
	} {
		before := parse(t, test.shape, test.moves)
		col, _ := before.Undo()
		ply, err := newCoach().Judge(t.Context(), before, col)
		if err != nil || ply.Mark != test.mark || !strings.Contains(ply.Reason, test.reason) {
			t.Errorf("%s gives %v and %+v, want %q and %q", test.moves, err, ply, test.mark, test.reason)
		}
		claim{ply, before}.check(t)
	}
}

func TestAnEstimateSaysThatItIsOne(t *testing.T) {
	ply, err := newCoach().Hint(t.Context(), parse(t, board.Shape{Rows: 30, Cols: 30, N: 5}, "15,15"))
	if err != nil || ply.Exact || ply.Played.Proven || !strings.Contains(ply.Reason, "by estimate") || math.Abs(ply.Lead()) > 0.25 {
		t.Errorf("the hint is %+v, %v", ply, err)
	}
}

func TestWhatCannotBeJudgedIsAnError(t *testing.T) {
	c := newCoach()
	if _, err := c.Hint(t.Context(), parse(t, board.Standard(), "1212121")); err == nil {
		t.Error("a finished game has a hint")
	}
	if _, err := c.Judge(t.Context(), parse(t, board.Standard(), "111111"), 0); err == nil || err.Error() != "column 1 is full" {
		t.Errorf("a full column gives %v", err)
	}
}

func TestAReviewSumsUpAGame(t *testing.T) {
	// The scores, against the best, are in the order of play:
	// 1/1, -1/-1, -2/1, -18/2, 18/18, -18/-18, 17/18, -17/-17, 16/17, -16/-16 and 16/16.
	review, err := newCoach().Review(t.Context(), parse(t, board.Standard(), "44553371112"), 0)
	x, _ := review.Accuracy(board.X)
	o, _ := review.Accuracy(board.O)
	turn, _ := review.TurningPoint()
	if err != nil || x != 50 || o != 80 || turn.Index != 3 || review.Mistakes(board.X)[0].Index != 2 {
		t.Fatalf("%v: the accuracies are %v and %v, and the game turns at %d", err, x, o, turn.Index)
	}
	if review[2].Lead() >= -0.5 || review[3].Lead() != 0.75 || review[10].Lead() != 1 {
		t.Errorf("the leads are %v, %v and %v", review[2].Lead(), review[3].Lead(), review[10].Lead())
	}
}

func TestLosingSoonerCostsAccuracy(t *testing.T) {
	// X loses in 5 where it could in 13.
	review, _ := newCoach().Review(t.Context(), parse(t, board.Standard(), "45423434525"), 10)
	if x, _ := review.Accuracy(board.X); len(review) != 1 || math.Abs(x-100*5/13.0) > 1e-9 {
		t.Errorf("the accuracy is %v over %+v", x, review)
	}
	if _, ok := review.Accuracy(board.O); ok {
		t.Error("O has an accuracy without a judged move")
	}
}

func TestAReviewStreamsBackwardsAndCanBeCalledOff(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var review coach.Review
	var last error
	for ply, err := range newCoach().Plies(ctx, parse(t, board.Standard(), "44553371112"), 0) {
		last = err
		if err == nil {
			review = append(review, ply)
		}
		if len(review) == 3 {
			cancel()
		}
	}
	if !errors.Is(last, context.Canceled) || len(review) != 3 || review[0].Index != 10 || review[1].Index != 9 || review[2].Index != 8 {
		t.Errorf("it ends with %v and %+v", last, review)
	}
}
