package search_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
)

// view returns all that a search can see of a position.
func view(f *search.Position) []any {
	seen := []any{f.Key(), f.Evaluate(), f.Alive(0), f.Alive(1), f.Wins(0), f.Wins(1), f.Cornered(), f.LastMove()}
	for col := range f.Shape().Cols {
		if f.Open(col) {
			appeal, threatens := f.Appeal(col)
			seen = append(seen, appeal, threatens, f.Trap(col), f.Threats(0, col), f.Threats(1, col))
		}
	}
	return seen
}

// playRandomGames calls visit before each move of games that nobody ever wins.
func playRandomGames(t *testing.T, visit func(b *board.Board, f *search.Position, col int)) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	for game := range 150 {
		shape := board.Shape{Rows: 1 + random.IntN(9), Cols: 1 + random.IntN(9), N: 1 + random.IntN(6)}
		switch game % 25 {
		case 0:
			shape.Rows = 70 // taller than the position looks up a column
		case 1:
			shape = board.Shape{Rows: 12, Cols: 13, N: 11} // too long for detailed windows
		}
		b, err := board.New(shape)
		if err != nil {
			t.Fatal(err)
		}
		f := load(t, b)
		for range 2 * shape.Cells() {
			col := random.IntN(shape.Cols)
			if !b.CanDrop(col) || b.WouldWin(col, b.Turn()) {
				continue
			}
			visit(b, f, col)
			f.Drop(col)
			if err := b.Drop(col); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestUndoLeavesNoTrace(t *testing.T) {
	playRandomGames(t, func(b *board.Board, f *search.Position, col int) {
		f.Drop(col)
		f.Undo()
		if got, want := view(f), view(load(t, b)); !reflect.DeepEqual(got, want) {
			t.Fatalf("on %v after %s:\n got %v\nwant %v", b.Shape(), b.Notation(), got, want)
		}
	})
}

func TestThreatsFollowTheRules(t *testing.T) {
	playRandomGames(t, func(b *board.Board, f *search.Position, col int) {
		for side, piece := range [...]board.Piece{board.X, board.O} {
			side, count := search.Side(side), 0
			for col := range b.Shape().Cols {
				if f.WinsAt(side, col) != b.WouldWin(col, piece) {
					t.Fatalf("on %v after %s, wrong about %v in column %d", b.Shape(), b.Notation(), piece, col)
				}
				if b.WouldWin(col, piece) {
					count++
				}
			}
			if f.Wins(side) != count || count > 0 && !b.WouldWin(f.WinningColumn(side), piece) {
				t.Fatalf("on %v after %s, wrong about the %d wins of %v", b.Shape(), b.Notation(), count, piece)
			}
		}
		after := b.Clone()
		if err := after.Drop(col); err != nil || f.Trap(col) != after.WouldWin(col, after.Turn()) {
			t.Fatalf("on %v after %s, wrong about a trap in column %d", b.Shape(), b.Notation(), col)
		}
	})
}

// Both players have a threat on the second row. It is O's that zugzwang will cash
// on a board of even height, and X's on one of odd height and even width.
func TestEvaluationCountsParity(t *testing.T) {
	for shape, xLeads := range map[board.Shape]bool{{Rows: 6, Cols: 10, N: 4}: false, {Rows: 7, Cols: 10, N: 4}: true} {
		b, err := board.Parse(shape, "1,10,10,1,2,9,9,2,8,3,8,3")
		if err != nil {
			t.Fatal(err)
		}
		if score := load(t, b).Evaluate(); score > 0 != xLeads {
			t.Errorf("on %v, X is scored %d", shape, score)
		}
	}
}

func TestEveryColumnWinsWhenOnePieceIsAGroup(t *testing.T) {
	if f := load(t, must(board.New(board.Shape{Rows: 2, Cols: 3, N: 1}))); f.Wins(0) != 3 || f.Wins(1) != 3 {
		t.Errorf("the sides win in %d and %d of 3 columns", f.Wins(0), f.Wins(1))
	}
}
