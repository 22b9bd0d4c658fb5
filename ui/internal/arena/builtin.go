package arena

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// negamaxCols is the widest board on which negamax moves within about a second. Its
// work grows with the fifth power of the width.
const negamaxCols = 30

// builtIn is a player that needs no process. Its move depends only on the board and
// the game's seed.
type builtIn struct {
	spec   Spec
	engine *engine.Engine
	limits engine.Limits
	seed   uint64
}

func (p *builtIn) newGame(_ context.Context, shape board.Shape, seed uint64) error {
	if p.spec.builtIn == "negamax" && shape.Cols > negamaxCols {
		return faultf(Timeout, "is too slow for more than %d columns: try easy or medium", negamaxCols)
	}
	p.seed = seed
	return nil
}

func (p *builtIn) move(ctx context.Context, b *board.Board, _ clock) (int, error) {
	source := rand.NewPCG(p.seed, uint64(b.Played()))
	switch p.spec.builtIn {
	case "random":
		for {
			if col := int(source.Uint64() % uint64(b.Shape().Cols)); b.CanDrop(col) {
				return col, nil
			}
		}
	case "negamax":
		const plies = 4
		_, col := negamax(ctx, b.Clone(), plies, source)
		return col, context.Cause(ctx)
	default:
		thought, err := p.engine.Think(ctx, b, p.spec.Level, p.seed, p.limits, nil)
		return thought.Col, cmp.Or(ctx.Err(), err)
	}
}

// negamax returns the best value for the side to move, and its column. A win is worth
// the room that is left, and so is a move at the horizon, with more for its neighbours.
// The flaws of Kaggle's are kept, since authors compare their results against it.
func negamax(ctx context.Context, b *board.Board, plies int, coin *rand.PCG) (best, bestCol int) {
	if b.Over() || plies > 0 && ctx.Err() != nil {
		return 0, 0
	}
	room := b.Shape().Cells() - b.Played() + 1
	for col := range b.Shape().Cols {
		if b.WouldWin(col, b.Turn()) {
			return room, col
		}
	}
	best = math.MinInt
	for col := range b.Shape().Cols {
		var value int
		switch {
		case !b.CanDrop(col):
			continue
		case plies == 0:
			value = room + 2*neighbours(b, col)
		default:
			_ = b.Drop(col) // It has room.
			reply, _ := negamax(ctx, b, plies-1, coin)
			value = -reply
			b.Undo()
		}
		if value > best || value == best && coin.Uint64()%2 == 0 {
			best, bestCol = value, col
		}
	}
	return best, bestCol
}

// neighbours counts the mover's pieces beside and below the next cell of col. Like
// Kaggle's count, it misses one that is below it in the bottom row.
func neighbours(b *board.Board, col int) (count int) {
	row := b.Height(col)
	for _, cell := range [...]board.Cell{{Row: row, Col: col - 1}, {Row: row, Col: col + 1}, {Row: row - 1, Col: col}} {
		missed := cell.Row == 0 && cell.Col == col
		if !missed && b.Shape().Contains(cell) && b.At(cell.Row, cell.Col) == b.Turn() {
			count++
		}
	}
	return count
}
