package engine_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

func TestLevelNames(t *testing.T) {
	for level, want := range map[engine.Level]string{
		engine.Easy: "easy", engine.Medium: "medium", engine.Hard: "hard", engine.Master: "master", engine.Adaptive: "adaptive",
		0: "Level(0)", 6: "Level(6)",
	} {
		if got := level.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUnknownLevelIsRefused(t *testing.T) {
	for _, level := range []engine.Level{-1, 0, engine.Adaptive + 1} {
		if _, err := engine.New().Move(t.Context(), position(t, nine, ""), level, 0); err == nil {
			t.Errorf("%v played a move", level)
		}
	}
}

func TestEveryLevelWinsAndBlocks(t *testing.T) {
	boards := []*board.Board{
		position(t, board.Standard(), "121212"),
		position(t, board.Standard(), "12131"),
		position(t, shapeOf(1, 100_000, 3), "1,50000,2,60000"),
		position(t, shapeOf(3, 100_000, 3), "90000,5,90000"),
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		shape := shapeOf(1+random.IntN(12), 1+random.IntN(40), 1+random.IntN(6))
		boards = append(boards, randomPosition(t, shape, random.IntN(shape.Cells()), random))
	}
	e := engine.New()
	for _, b := range boards {
		want := winningColumns(b, b.Turn())
		if want == nil {
			want = winningColumns(b, b.Turn().Opponent())
		}
		if want == nil {
			continue
		}
		for _, level := range levels {
			if got := move(t, e, b, level, random.Uint64()); !slices.Contains(want, got) {
				t.Errorf("%v on %v after %s played %d, want one of %v", level, b.Shape(), b.Notation(), got, want)
			}
		}
	}
}

func TestSearchingLevelsNeverPlayUnderAThreat(t *testing.T) {
	e, random := engine.New(), rand.New(rand.NewPCG(2, 2))
	safe := func(b *board.Board, col int) bool {
		return b.Drop(col) == nil && winningColumns(b, b.Turn()) == nil
	}
	for range 100 {
		b := quietPosition(t, shapeOf(6, 8+random.IntN(20), 4), 40, random)
		for _, level := range []engine.Level{engine.Medium, engine.Hard} {
			if col := move(t, e, b, level, random.Uint64()); safe(b.Clone(), col) {
				continue
			}
			for col := range b.Shape().Cols {
				if safe(b.Clone(), col) {
					t.Errorf("%v on %v after %s loses at once, but column %d does not", level, b.Shape(), b.Notation(), col)
				}
			}
		}
	}
}

func TestMasterKeepsTheValue(t *testing.T) {
	e, s := engine.New(), newSolver()
	for shape, moves := range map[board.Shape]int{
		board.Standard(): 6, shapeOf(4, 4, 3): 0, shapeOf(4, 5, 4): 2, shapeOf(5, 6, 5): 12, shapeOf(2, 7, 3): 0, shapeOf(9, 3, 3): 0,
	} {
		random := rand.New(rand.NewPCG(3, uint64(shape.Cells())))
		b := quietPosition(t, shape, moves, random)
		for !b.Over() {
			played := truth(t, s, b, move(t, e, b, engine.Master, random.Uint64()))
			for col := range shape.Cols {
				if b.CanDrop(col) && truth(t, s, b, col).Outcome > played.Outcome {
					t.Fatalf("on %v after %s master played %+v, but column %d is better", shape, b.Notation(), played, col)
				}
			}
			drop(t, b, played.Col)
			if !b.Over() && random.IntN(2) == 0 {
				drop(t, b, move(t, e, b, engine.Easy, random.Uint64()))
			}
		}
	}
}

func TestMasterWinsSoonest(t *testing.T) {
	e, s, random := engine.New(), newSolver(), rand.New(rand.NewPCG(4, 4))
	for range 15 {
		b := quietPosition(t, board.Standard(), 22, random)
		played := truth(t, s, b, move(t, e, b, engine.Master, random.Uint64()))
		for col := range b.Shape().Cols {
			if !b.CanDrop(col) {
				continue
			}
			other := truth(t, s, b, col)
			if other.Outcome == engine.Win && other.Moves < played.Moves {
				t.Errorf("after %s master played %+v, not %+v", b.Notation(), played, other)
			}
		}
	}
}

// game returns the notation of a whole game between two players of one level.
func game(t *testing.T, newEngine func() *engine.Engine, b *board.Board, level engine.Level, seed uint64) string {
	t.Helper()
	for !b.Over() {
		drop(t, b, move(t, newEngine(), b, level, seed))
	}
	return b.Notation()
}

func TestMovesDoNotDependOnEarlierCalls(t *testing.T) {
	used := engine.New()
	reuse := func() *engine.Engine { return used }
	for _, c := range []struct {
		shape board.Shape
		level engine.Level
	}{{nine, engine.Easy}, {nine, engine.Medium}, {nine, engine.Hard}, {shapeOf(5, 30, 4), engine.Hard}, {shapeOf(4, 5, 4), engine.Master}} {
		fresh := game(t, engine.New, position(t, c.shape, ""), c.level, 7)
		game(t, reuse, position(t, c.shape, ""), c.level, 8)
		if again := game(t, reuse, position(t, c.shape, ""), c.level, 7); again != fresh {
			t.Errorf("%v on %v played %s, and then %s", c.level, c.shape, fresh, again)
		}
	}
}

func TestGamesVaryWithTheSeed(t *testing.T) {
	e := engine.New()
	for _, level := range levels {
		seen := map[string]bool{}
		for seed := range uint64(4) {
			seen[game(t, func() *engine.Engine { return e }, position(t, shapeOf(4, 4, 4), ""), level, seed)] = true
		}
		if len(seen) < 3 {
			t.Errorf("four seeds gave %v only these games: %v", level, seen)
		}
	}
}

func TestEasyFallsForAnOpenThree(t *testing.T) {
	e, b := engine.New(), position(t, board.Standard(), "443")
	fell := map[engine.Level]int{}
	for seed := range uint64(40) {
		for _, level := range levels[:3] {
			if col := move(t, e, b, level, seed); col != 1 && col != 4 {
				fell[level]++
			}
		}
	}
	if fell[engine.Easy] < 10 || fell[engine.Medium]+fell[engine.Hard] > 0 {
		t.Errorf("in 40 tries, the levels left the three open this often: %v", fell)
	}
}
