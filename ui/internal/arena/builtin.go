package arena

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// LevelNames returns the names of the levels.
func LevelNames() (names []string) {
	for level := engine.Easy; level <= engine.Adaptive; level++ {
		names = append(names, level.String())
	}
	return names
}

// BuiltIn returns the names of the levels, and of the opponents that Kaggle provides.
func BuiltIn() []string { return append(LevelNames(), "random", "negamax") }

// ParseLevel is engine.ParseLevel with an error that is worded like that of Parse.
func ParseLevel(name string) (engine.Level, error) {
	level, err := engine.ParseLevel(name)
	if err != nil {
		return 0, fmt.Errorf("must be one of %s", strings.Join(LevelNames(), ", "))
	}
	return level, nil
}

func parseBuiltIn(name string) (Spec, bool) {
	spec := Spec{typed: name, name: name}
	switch level, err := engine.ParseLevel(name); {
	case err == nil:
		spec.Level = level
		spec.builtIn = func(s Settings) player {
			return &levelPlayer{engine: engine.New(), level: level, limits: engine.Limits{Time: s.MoveTime}}
		}
	case name == "random":
		spec.builtIn = func(Settings) player { return &randomPlayer{} }
	case name == "negamax":
		spec.builtIn = func(Settings) player { return &negamaxPlayer{} }
	}
	return spec, spec.BuiltIn()
}

type levelPlayer struct {
	engine *engine.Engine
	level  engine.Level
	limits engine.Limits
	seed   uint64
}

func (p *levelPlayer) newGame(_ context.Context, _ board.Shape, seed uint64) error {
	p.seed = seed
	return nil
}

func (p *levelPlayer) move(ctx context.Context, b *board.Board, _ clock) (int, error) {
	thought, err := p.engine.Think(ctx, b, p.level, p.seed, p.limits, nil)
	return thought.Col, cmp.Or(ctx.Err(), err)
}

// randomPlayer is Kaggle's "random", which plays any column that has room.
type randomPlayer struct{ source rand.PCG }

func (p *randomPlayer) newGame(_ context.Context, _ board.Shape, seed uint64) error {
	p.source.Seed(seed, 0)
	return nil
}

func (p *randomPlayer) move(_ context.Context, b *board.Board, _ clock) (int, error) {
	for {
		if col := int(p.source.Uint64() % uint64(b.Shape().Cols)); b.CanDrop(col) {
			return col, nil
		}
	}
}

// negamaxPlayer plays as Kaggle's "negamax" does. Its flaws are kept, since authors
// compare their results against it.
type negamaxPlayer struct{ randomPlayer }

func (p *negamaxPlayer) move(ctx context.Context, b *board.Board, _ clock) (int, error) {
	const plies = 4
	_, col := p.search(ctx, b.Clone(), plies)
	return col, context.Cause(ctx)
}

// search returns the best value for the side to move, and its column. A win is worth
// the room that is left, and so is a move at the horizon, with more for its neighbours.
func (p *negamaxPlayer) search(ctx context.Context, b *board.Board, plies int) (best, bestCol int) {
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
			reply, _ := p.search(ctx, b, plies-1)
			value = -reply
			b.Undo()
		}
		if value > best || value == best && p.source.Uint64()%2 == 0 {
			best, bestCol = value, col
		}
	}
	return best, bestCol
}

// neighbours counts the mover's pieces beside and below the next cell of col. Like
// Kaggle's count, it misses one that is below it in the bottom row.
func neighbours(b *board.Board, col int) (count int) {
	row := b.Height(col)
	for _, own := range [...]bool{
		col > 0 && b.At(row, col-1) == b.Turn(),
		col+1 < b.Shape().Cols && b.At(row, col+1) == b.Turn(),
		row > 1 && b.At(row-1, col) == b.Turn(),
	} {
		if own {
			count++
		}
	}
	return count
}
