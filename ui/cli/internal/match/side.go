package match

import (
	"cmp"
	"context"
	"time"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/ui/internal/arena"
)

// Side is one of the two in a match.
type Side struct {
	// Name is as it was typed, and Short is without folders.
	Name, Short string
	// Start makes a player, for one game at a time.
	Start func() Player
}

// Player plays game after game. An *arena.Fault from Move loses it the game.
type Player interface {
	connectn.Player
	NewGame(seed uint64)
	Close()
}

// NewSide returns the side that a level or an outside program plays. A moveTime
// of 0 leaves a level without a clock, and a program with Kaggle's.
func NewSide(spec arena.Spec, moveTime time.Duration) Side {
	return Side{Name: spec.String(), Short: spec.Name(), Start: func() Player {
		if spec.Outside() {
			return spec.Start(arena.Settings{MoveTime: moveTime})
		}
		return &levelPlayer{connectn.Computer{Engine: engine.New(), Level: spec.Level}, moveTime}
	}}
}

type levelPlayer struct {
	connectn.Computer
	moveTime time.Duration
}

func (p *levelPlayer) Move(ctx context.Context, b *board.Board) (int, error) {
	if p.moveTime == 0 {
		return p.Computer.Move(ctx, b)
	}
	thought, err := p.Engine.Think(ctx, b, p.Level, p.Seed, engine.Limits{Time: p.moveTime}, nil)
	return thought.Col, cmp.Or(ctx.Err(), err)
}

func (p *levelPlayer) NewGame(seed uint64) { p.Seed = seed }

func (*levelPlayer) Close() {}
