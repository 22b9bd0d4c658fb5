package coach_test

import (
	"math/rand/v2"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
)

func newCoach() *coach.Coach { return coach.New(engine.New()) }

func parse(tb testing.TB, shape board.Shape, moves string) *board.Board {
	tb.Helper()
	b, err := board.Parse(shape, moves)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// playGame returns a game between two levels, with one move in slips left to chance.
func playGame(tb testing.TB, shape board.Shape, x, o engine.Level, slips int, seed uint64) *board.Board {
	tb.Helper()
	b, e, luck := parse(tb, shape, ""), engine.New(), rand.New(rand.NewPCG(seed, 0))
	for !b.Over() {
		col, err := e.Move(tb.Context(), b, [...]engine.Level{x, o}[b.Played()%2], seed)
		if err != nil {
			tb.Fatal(err)
		}
		if slips > 0 && luck.IntN(slips) == 0 {
			col = luck.IntN(shape.Cols)
		}
		_ = b.Drop(col) // A slip into a full column is tried again.
	}
	return b
}

// upTo returns a game after its first moves.
func upTo(game *board.Board, moves int) *board.Board {
	b := game.Clone()
	for b.Played() > moves {
		b.Undo()
	}
	return b
}

// sketch is a board that takes any piece anywhere, and shares no code with the coach.
type sketch struct {
	shape  board.Shape
	pieces map[board.Cell]board.Piece
}

func sketchOf(b *board.Board, ghosts ...coach.Ghost) sketch {
	s := sketch{b.Shape(), map[board.Cell]board.Piece{}}
	for col := range b.Shape().Cols {
		for row := range b.Height(col) {
			s.pieces[board.Cell{Row: row, Col: col}] = b.At(row, col)
		}
	}
	for _, ghost := range ghosts {
		s.pieces[ghost.Cell] = ghost.Piece
	}
	return s
}

func (s sketch) landing(col int) board.Cell {
	c := board.Cell{Col: col}
	for s.pieces[c] != board.Empty {
		c.Row++
	}
	return c
}

func above(c board.Cell) board.Cell { return board.Cell{Row: c.Row + 1, Col: c.Col} }

// threat reports whether some group lacks only the empty cell c.
func (s sketch) threat(c board.Cell, side board.Piece) bool {
	if c.Row >= s.shape.Rows || s.pieces[c] != board.Empty {
		return false
	}
	for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		for start := 1 - s.shape.N; start <= 0; start++ {
			own := 0
			for i := start; i < start+s.shape.N; i++ {
				if s.pieces[board.Cell{Row: c.Row + i*step[0], Col: c.Col + i*step[1]}] == side {
					own++
				}
			}
			if own == s.shape.N-1 {
				return true
			}
		}
	}
	return false
}

// wins returns the cells in which side would win at once.
func (s sketch) wins(side board.Piece) (cells []board.Cell) {
	for col := range s.shape.Cols {
		if s.threat(s.landing(col), side) {
			cells = append(cells, s.landing(col))
		}
	}
	return cells
}

// allowsWin reports whether a legal move lets the opponent win at once.
func allowsWin(before *board.Board, col int) bool {
	b := before.Clone()
	return b.Drop(col) == nil && !b.Over() && len(sketchOf(b).wins(b.Turn())) > 0
}
