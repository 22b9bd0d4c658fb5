package connectn

import (
	"context"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// A Player chooses the moves of a seat that no person holds: a level of the
// engine, or an outside program.
type Player interface {
	// Move returns a 0-based column for the side to move on b, which it may
	// change. It gives up with the context's error once that ends.
	Move(ctx context.Context, b *board.Board) (col int, err error)
}

// Computer is the engine at one level, as a Player.
type Computer struct {
	Engine *engine.Engine
	Level  engine.Level
	// Rating is how well engine.Adaptive plays. If 0, it is the starting rating.
	Rating engine.Rating
	// Seed fixes its choices.
	Seed uint64
}

// Move implements Player.
func (c Computer) Move(ctx context.Context, b *board.Board) (col int, err error) {
	if c.Level == engine.Adaptive && c.Rating != 0 {
		return c.Engine.MoveAt(ctx, b, c.Rating, c.Seed)
	}
	return c.Engine.Move(ctx, b, c.Level, c.Seed)
}
