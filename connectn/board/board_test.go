package board_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
)

func mustParse(tb testing.TB, shape board.Shape, moves string) *board.Board {
	tb.Helper()
	b, err := board.Parse(shape, moves)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// scan finds the cells of every row of N by trying each start and direction.
func scan(b *board.Board) (winner board.Piece, cells map[board.Cell]bool) {
	shape := b.Shape()
	cells = map[board.Cell]bool{}
	for start := range shape.Cells() {
		for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			var row []board.Cell
			r, c := start/shape.Cols, start%shape.Cols
			piece := b.At(r, c)
			for ; r < shape.Rows && c >= 0 && c < shape.Cols && b.At(r, c) == piece; r, c = r+step[0], c+step[1] {
				row = append(row, board.Cell{Row: r, Col: c})
			}
			if piece == board.Empty || len(row) < shape.N {
				continue
			}
			winner = piece
			for _, cell := range row {
				cells[cell] = true
			}
		}
	}
	return winner, cells
}

func TestWinDetectionEqualsANaiveScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		shape := board.Shape{Rows: 1 + random.IntN(8), Cols: 1 + random.IntN(11)}
		shape.N = 1 + random.IntN(max(shape.Rows, shape.Cols)+2)
		b := mustParse(t, shape, "")
		for !b.Over() {
			if random.IntN(8) == 0 {
				b.Undo()
			} else if b.Drop(random.IntN(shape.Cols)) != nil {
				continue
			}
			winner, cells := scan(b)
			got := b.WinningCells()
			if b.Winner() != winner || len(got) != len(cells) || slices.ContainsFunc(got, func(c board.Cell) bool { return !cells[c] }) {
				t.Fatalf("%v after %s: %v won with %v, want %v with %v", shape, b.Notation(), b.Winner(), got, winner, cells)
			}
		}
		if b.Winner() == board.Empty && b.Played() != shape.Cells() {
			t.Fatalf("%v after %s: over with no winner and free cells", shape, b.Notation())
		}
	}
}

func TestShapeLimits(t *testing.T) {
	for shape, want := range map[board.Shape]string{
		{Rows: 1000, Cols: 1000, N: math.MaxInt}:     "",
		{Rows: 1, Cols: board.MaxCells, N: 1}:        "",
		{Rows: 0, Cols: 7, N: 4}:                     "ROWS is 0",
		{Rows: 6, Cols: -1, N: 4}:                    "COLS is -1",
		{Rows: 6, Cols: 7, N: 0}:                     "N is 0",
		{Rows: 1000, Cols: 1001, N: 4}:               "at most 1,000,000",
		{Rows: math.MaxInt, Cols: math.MaxInt, N: 4}: "at most 1,000,000",
	} {
		if _, err := board.New(shape); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("New(%v) = %v, want %q", shape, err, want)
		}
	}
}

func TestNotation(t *testing.T) {
	wide := board.Shape{Rows: 6, Cols: 12, N: 4}
	for _, test := range []struct {
		shape       board.Shape
		moves, want string
	}{
		{board.Standard(), "4453", "4453"},
		{board.Standard(), "4, 4,5,", "445"},
		{wide, "4,4,12", "4,4,12"},
		{wide, "12", "1,2"},
		{wide, "12,", "12,"},
		{board.Standard(), "48", "move 2: there is no column 8, only 1 to 7"},
		{board.Standard(), "40", "move 2: there is no column 0, only 1 to 7"},
		{board.Standard(), "4x", `move 2: "x" is not a column from 1 to 7`},
		{board.Standard(), "4,,4", `move 2: "" is not a column from 1 to 7`},
		{board.Standard(), "4444444", "move 7: column 4 is full"},
		{board.Standard(), "12121213", "move 8: the game is already over"},
	} {
		b, err := board.Parse(test.shape, test.moves)
		got := fmt.Sprint(err)
		if err == nil {
			got = b.Notation()
		}
		if got != test.want {
			t.Errorf("Parse(%v, %q) gives %q, want %q", test.shape, test.moves, got, test.want)
		}
	}
}

func TestACloneSharesNothing(t *testing.T) {
	original := mustParse(t, board.Standard(), "445")
	clone := original.Clone()
	clone.Undo()
	if err := clone.Drop(0); err != nil {
		t.Fatal(err)
	}
	if original.Notation() != "445" || original.At(0, 0) != board.Empty || original.Height(4) != 1 {
		t.Errorf("playing on a clone changed the original to %s", original.Notation())
	}
}

func FuzzNotation(f *testing.F) {
	for _, moves := range []string{"", "4453", "4,4,12", "12,", ",", "0", "1,99999999999999999999", "４", "\xff"} {
		f.Add(uint8(6), uint8(12), uint8(4), moves)
	}
	f.Fuzz(func(t *testing.T, rows, cols, n uint8, moves string) {
		shape := board.Shape{Rows: int(rows), Cols: int(cols), N: int(n)}
		b, err := board.Parse(shape, moves)
		if err != nil {
			return
		}
		if again := mustParse(t, shape, b.Notation()); !slices.Equal(again.Moves(), b.Moves()) {
			t.Errorf("%q is written as %q, which reads as %v", moves, b.Notation(), again.Moves())
		}
	})
}

// BenchmarkDrop drops a piece beside a group one short of a win: the cost follows N
// and not the size of the board.
func BenchmarkDrop(b *testing.B) {
	for _, shape := range []board.Shape{board.Standard(), {Rows: 1000, Cols: 1000, N: 4}, {Rows: 1000, Cols: 1000, N: 400}} {
		var moves strings.Builder
		for col := 1; col < shape.N; col++ {
			fmt.Fprintf(&moves, "%d,%d,", col, col)
		}
		b.Run(shape.String(), func(b *testing.B) {
			position := mustParse(b, shape, moves.String())
			for b.Loop() {
				_ = position.Drop(shape.N - 1)
				position.Undo()
			}
		})
	}
}
