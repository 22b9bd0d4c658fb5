package puzzle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/puzzle"
)

func play(tb testing.TB, a puzzle.Attempt, cols ...int) puzzle.Attempt {
	tb.Helper()
	for _, col := range cols {
		var err error
		a, err = a.Play(tb.Context(), col)
		if err != nil {
			tb.Fatalf("%s: %v", describe(a.Puzzle), err)
		}
	}
	return a
}

// solveByHints plays the move of each last hint, and checks that the first two keep it back.
func solveByHints(tb testing.TB, p puzzle.Puzzle) puzzle.Attempt {
	tb.Helper()
	a := puzzle.Attempt{Puzzle: p}
	for a.State == puzzle.Open {
		steps, err := a.HintSteps(tb.Context())
		if err != nil || len(steps) != 3 {
			tb.Fatalf("%s: the hints are %+v, %v", describe(p), steps, err)
		}
		for i, step := range steps[:2] {
			if step.Reason == "" || strings.Contains(step.Reason, "olumn ") && step.Idea != coach.FollowUp || step.Line != nil || (step.Cells != nil) != (i == 1) {
				tb.Errorf("%s: hint %d is %+v", describe(p), i+1, step)
			}
		}
		a = play(tb, a, steps[2].Line[0])
	}
	if a.State != puzzle.Solved {
		tb.Errorf("%s: after %v the hint is wrong: %s", describe(p), a.Played, a.Refutation.Reason)
	}
	return a
}

func TestHintsSolveAPuzzleAndOtherMovesAreRefutedOnce(t *testing.T) {
	t.Parallel()
	for number := range uint64(8) {
		p := mustMake(t, puzzle.Request{Shape: board.Standard(), Seed: 5, Number: 2 * number})
		if solved := solveByHints(t, p); solved.Board().Over() != (p.Within > 0) || p.Within == 0 && len(solved.Played) != 1 {
			t.Errorf("%s: it is played as %v", describe(p), solved.Played)
		}
		wrong := slices.DeleteFunc(openColumns(p.Start), func(col int) bool { return col == p.Solution[0] })
		a := puzzle.Attempt{Puzzle: p}
		for i, col := range wrong {
			a = play(t, a, col, col)
			why := a.Refutation.Reason
			givesAway := strings.Contains(why, "would have") || strings.Contains(why, fmt.Sprint("plays ", p.Solution[0]+1, ","))
			if a.State != puzzle.Refuted || a.Wrong != i+1 || !strings.HasPrefix(why, fmt.Sprint("Column ", col+1)) || givesAway {
				t.Errorf("%s: column %d makes %d wrong moves: %s", describe(p), col+1, a.Wrong, why)
			}
		}
		a = play(t, a, wrong[0], p.Solution[0])
		if a.State == puzzle.Refuted || a.Wrong != len(wrong) {
			t.Errorf("%s: after every wrong move, the right one gives %+v", describe(p), a)
		}
	}
}

func mistake(t *testing.T, moves string, column int) (puzzle.Puzzle, bool) {
	t.Helper()
	before, err := board.Parse(board.Standard(), moves)
	if err != nil {
		t.Fatal(err)
	}
	ply, err := coach.New(judge.New(judge.Options{})).Move(t.Context(), before, column-1)
	if err != nil {
		t.Fatal(err)
	}
	return puzzle.FromMistake(before, ply)
}

func TestAMistakeComesBackAsAPuzzle(t *testing.T) {
	for _, test := range []struct {
		moves  string
		column int
		task   string
		right  string // the first moves that are accepted
	}{
		{"414141", 5, "X to play and win in 1.", "4"},
		{"41414", 2, "O to play. Find a safe move.", "4"},
		{"445", 5, "O to play. Find a safe move.", "36"},
		{"4455", 1, "X to play and win in 2.", "36"},
		{"54454544455133332222522776", 1, "X to play. Find a move that wins.", "6"},
	} {
		p, ok := mistake(t, test.moves, test.column)
		if !ok {
			t.Fatalf("%+v makes no puzzle", test)
		}
		right := slices.DeleteFunc(openColumns(p.Start), func(col int) bool { return play(t, puzzle.Attempt{Puzzle: p}, col).State == puzzle.Refuted })
		if got := board.Standard().Notation(right); p.Task() != test.task || got != test.right {
			t.Errorf("%+v gives %q, which accepts %s", test, p.Task(), got)
		}
	}
	if p, ok := mistake(t, "44", 4); ok {
		t.Errorf("a good move gives %s", describe(p))
	}
}

func TestAWinMustComeInTime(t *testing.T) {
	p, _ := mistake(t, "4455", 1)
	a := play(t, puzzle.Attempt{Puzzle: p}, 5, 3)
	if a.State != puzzle.Refuted || a.Task() != "Now win." {
		t.Errorf("%q: %+v", a.Task(), a)
	}
	a = play(t, a, a.Board().Wins(board.X)[0])
	if _, err := a.Play(t.Context(), 0); a.State != puzzle.Solved || err == nil {
		t.Errorf("%+v, and a further move gives %v", a, err)
	}
}

func TestTheHintsOfAMistakeEndInItsAnswer(t *testing.T) {
	p, _ := mistake(t, "445", 5)
	steps, err := puzzle.Attempt{Puzzle: p}.HintSteps(t.Context())
	if err != nil || !strings.HasPrefix(steps[0].Reason, "See what X could do") || !strings.HasPrefix(steps[2].Reason, "Play column 3. Column 5 loses") {
		t.Errorf("%+v, %v", steps, err)
	}
}

// BenchmarkFromMistake reviews games that easy lost, and counts the moves of the loser's that
// become puzzles. Each must be solved by its hints, and not by the move of the game.
func BenchmarkFromMistake(b *testing.B) {
	for _, level := range []engine.Level{engine.Medium, engine.Hard} {
		b.Run(level.String(), func(b *testing.B) {
			var costly, costlyPuzzles, games float64
			teacher, seed := coach.New(judge.New(judge.Options{Threads: 1})), uint64(0)
			for b.Loop() {
				game := lostGame(b, level, &seed)
				review, _ := teacher.Review(b.Context(), game, 0, nil)
				loser, hasPuzzle := game.Winner().Opponent(), 0.0
				for _, ply := range slices.Backward(review) {
					game.Undo()
					p, ok := puzzle.FromMistake(game, ply)
					if ply.Side() != loser {
						continue
					}
					if ply.Costly() {
						costly++
					}
					if !ok || play(b, puzzle.Attempt{Puzzle: p}, ply.Played.Col).State != puzzle.Refuted {
						continue
					}
					solveByHints(b, p)
					hasPuzzle = 1
					if ply.Costly() {
						costlyPuzzles++
					}
				}
				games += hasPuzzle
			}
			b.ReportMetric(100*costlyPuzzles/costly, "%of-costly")
			b.ReportMetric(100*games/float64(b.N), "%of-games")
		})
	}
}

// lostGame returns the next game that easy loses to a level, playing each colour in turn.
func lostGame(tb testing.TB, level engine.Level, seed *uint64) *board.Board {
	tb.Helper()
	for e := engine.New(); ; {
		*seed++
		game, _ := board.New(board.Standard())
		winner := []board.Piece{board.X, board.O}[*seed%2]
		for !game.Over() {
			mover := engine.Easy
			if game.Turn() == winner {
				mover = level
			}
			col, _ := e.Move(tb.Context(), game, mover, *seed)
			_ = game.Drop(col)
		}
		if game.Winner() == winner {
			return game
		}
	}
}
