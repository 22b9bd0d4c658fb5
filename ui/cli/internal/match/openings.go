package match

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/ui/cli/internal/batch"
)

// Openings are the positions from which a match's games start.
type Openings struct {
	// List is played in order, and then again. Without one, openings are drawn by
	// lot, and have Length moves.
	List   []notation.Position
	Length int
}

// DefaultLength returns how many moves make a varied opening that leaves most of
// the game to the players.
func DefaultLength(shape board.Shape) int { return min(4, shape.Cells()/8) }

// ReadOpenings reads games in any notation. Warn is told what was assumed.
func ReadOpenings(r io.Reader, options notation.Options, warn func(string)) (o Openings, err error) {
	var doubts batch.Doubts
	options.Given = options.Shape() // A match has one board.
	for in := range batch.Stream(r, options) {
		switch {
		case in.Err != nil:
			return o, in.Err
		case in.Board.Over():
			return o, in.Refuse(errors.New("the game is already over"))
		}
		if doubt, ok := doubts.Message(in); ok {
			warn(doubt)
		}
		if in.Board.Played() > 0 { // A blank line is only a gap.
			o.List = append(o.List, in.Position)
		}
	}
	if len(o.List) == 0 {
		return o, errors.New("there is no opening in it: write one a line, as 4453")
	}
	return o, nil
}

// deal returns a function that gives one opening after another.
func (o Openings) deal(shape board.Shape, luck *rand.PCG) func(context.Context) notation.Position {
	if len(o.List) == 0 {
		l := lottery{shape: shape, length: o.Length, luck: luck, judge: newJudge(shape, 1), known: map[string]*merit{}}
		return l.draw
	}
	dealt := 0
	return func(context.Context) notation.Position {
		dealt++
		return o.List[(dealt-1)%len(o.List)]
	}
}

// lottery draws openings that are as near to level as it can find, and repeats as
// few as it can.
type lottery struct {
	shape  board.Shape
	length int
	luck   *rand.PCG // read directly, as its output is the same in every version of Go
	judge  judge
	known  map[string]*merit
}

// merit is 0 and 0 for the best of openings.
type merit struct {
	bias int // the score's distance from a draw; 0 too if the solver finds no win
	uses int
}

func (l *lottery) draw(ctx context.Context) (opening notation.Position) {
	const tickets = 100
	best := &merit{bias: math.MaxInt}
	for range tickets {
		b := l.randomOpening()
		if m := l.meritOf(ctx, b); m.bias < best.bias || m.bias == best.bias && m.uses < best.uses {
			opening.Board, best = b, m
		}
		if *best == (merit{}) || l.length == 0 {
			break
		}
	}
	best.uses++
	return opening
}

func (l *lottery) meritOf(ctx context.Context, b *board.Board) *merit {
	key := positionKey(b)
	if l.known[key] == nil {
		score, _ := l.judge.score(ctx, b)
		l.known[key] = &merit{bias: max(score, -score)}
	}
	return l.known[key]
}

// randomOpening plays near the middle, where a move matters. It stops short if
// there is nothing to play there but a move that ends the game.
func (l *lottery) randomOpening() *board.Board {
	b, _ := board.New(l.shape) // The match has checked it.
	width := min(l.shape.Cols, 9)
	for b.Played() < min(l.length, l.shape.Cells()-1) {
		var cols []int
		for i := range width {
			if col := (l.shape.Cols-width)/2 + i; b.CanDrop(col) && !b.WouldWin(col, b.Turn()) {
				cols = append(cols, col)
			}
		}
		if len(cols) == 0 || b.Drop(cols[l.luck.Uint64()%uint64(len(cols))]) != nil {
			break
		}
	}
	return b
}

// positionKey is the same for every order of moves that gives one position.
func positionKey(b *board.Board) string {
	heights, pieces := map[int]int{}, make([]int, b.Played())
	for i, col := range b.Moves() {
		pieces[i] = (heights[col]*b.Shape().Cols+col)*2 + i%2
		heights[col]++
	}
	slices.Sort(pieces)
	return fmt.Sprint(pieces)
}
