package match

import (
	"context"
	"hash/maphash"
	"math"
	"math/rand/v2"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/judge"
	"dropline/connectn/notation"
)

// dealer draws balanced openings at random: all those of one length, each once, and
// then those that are a move longer.
type dealer struct {
	shape    board.Shape
	shortest int
	source   *rand.PCG // read directly, as its output is the same in every version of Go
	judge    *judge.Judge

	length    int
	tolerance int             // the most bias that passes for balanced at this length
	spent     map[uint64]bool // the positions that lead to no opening that is new
}

func newDealer(shape board.Shape, length int, source *rand.PCG) *dealer {
	return &dealer{shape: shape, shortest: min(length, shape.Cells()-1), source: source, judge: judge.New(judge.Options{Threads: 1})}
}

func (d *dealer) next(ctx context.Context) notation.Position {
	if d.spent == nil {
		d.begin(ctx, d.shortest)
	}
	for {
		b, found := d.draw()
		switch {
		case ctx.Err() != nil || found && d.bias(ctx, b) <= d.tolerance:
			return notation.Position{Board: b}
		case found:
		case d.length == 0 || d.length == d.shape.Cells()-1:
			d.begin(ctx, d.shortest)
		default:
			d.begin(ctx, d.length+1)
		}
	}
}

// begin turns to openings of a length. Some boards have no drawn ones, so a sample
// shows how near to a draw they come.
func (d *dealer) begin(ctx context.Context, length int) {
	const sampleSize = 100
	d.length = length
	d.tolerance = math.MaxInt
	d.spent = map[uint64]bool{}
	sample := *d
	sample.source = new(*d.source)
	for range sampleSize {
		if b, found := sample.draw(); found && d.tolerance > 0 {
			d.tolerance = min(d.tolerance, d.bias(ctx, b))
		}
	}
	clear(d.spent)
}

// bias returns a score's distance from a draw, which is 0 too if the solver finds no win.
func (d *dealer) bias(ctx context.Context, b *board.Board) int {
	if d.length == 0 {
		return 0 // There is nothing to choose from.
	}
	score, _ := d.judge.Score(ctx, b)
	return max(score, -score)
}

// draw returns a position that it has not drawn before, if one is left.
func (d *dealer) draw() (b *board.Board, found bool) {
	b, _ = board.New(d.shape) // The match has checked it.
	return b, d.extend(b, 0)
}

// extend plays on b, whose pieces have a hash, until it is a new opening. It keeps near
// the middle, where a move matters, and stops short if every move there ends the game.
func (d *dealer) extend(b *board.Board, hash uint64) (found bool) {
	if d.spent[hash] {
		return false
	}
	var cols []int
	width := min(d.shape.Cols, 9)
	for i := range width {
		if col := (d.shape.Cols-width)/2 + i; b.Played() < d.length && b.CanDrop(col) && !b.WouldWin(col, b.Turn()) {
			cols = append(cols, col)
		}
	}
	isOpening := len(cols) == 0
	for len(cols) > 0 {
		i := int(d.source.Uint64() % uint64(len(cols)))
		piece := maphash.Comparable(hashSeed, 2*(b.Height(cols[i])*d.shape.Cols+cols[i])+b.Played()%2)
		_ = b.Drop(cols[i]) // It has room.
		if d.extend(b, hash^piece) {
			return true
		}
		b.Undo()
		cols = slices.Delete(cols, i, i+1)
	}
	d.spent[hash] = true
	return isOpening
}
