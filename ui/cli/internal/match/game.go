package match

import (
	"context"
	"errors"

	"dropline/connectn/board"
	"dropline/ui/internal/arena"
)

// Ending is why a game ended: Row, Tie, or the arena.Kind of a forfeit.
type Ending string

// The endings that the rules give.
const (
	Row Ending = "row"
	Tie Ending = "tie"
)

// Game is a game that has ended.
type Game struct {
	Number   int         `json:"game"`
	Rows     int         `json:"rows"`
	Cols     int         `json:"cols"`
	N        int         `json:"n"`
	Players  [2]string   `json:"players"` // the first to move, then the second
	Moves    string      `json:"moves"`
	Opening  int         `json:"opening"`            // how many of the moves were given
	Invented int         `json:"invented,omitempty"` // how many of those were made up to reach a picture
	Winner   board.Piece `json:"winner,omitempty"`
	Ending   Ending      `json:"ending"`
	Cause    string      `json:"cause,omitempty"`  // of a forfeit
	Stderr   string      `json:"stderr,omitempty"` // the tail of the forfeiter's

	board *board.Board
}

// side returns who has a piece in this game: 0 for A and 1 for B.
func (g Game) side(piece board.Piece) int { return (g.Number - 1 + int(piece-board.X)) % 2 }

// play referees one game. Its error is the context's: a player's fault is an ending.
func (m Match) play(ctx context.Context, f fixture, players [2]Player) (Game, error) {
	b := f.opening.Board.Clone()
	game := Game{Number: f.number, Rows: m.Shape.Rows, Cols: m.Shape.Cols, N: m.Shape.N, board: b}
	game.Opening, game.Invented = b.Played(), f.opening.Invented
	game.Players = [2]string{m.Sides[game.side(board.X)].Name, m.Sides[game.side(board.O)].Name}
	for side, player := range players {
		player.NewGame(f.seeds[side])
	}
	for !b.Over() {
		col, err := players[game.side(b.Turn())].Move(ctx, b.Clone())
		if fault, ok := errors.AsType[*arena.Fault](err); ok {
			game.Moves, game.Winner = b.Notation(), b.Turn().Opponent()
			game.Ending, game.Cause, game.Stderr = Ending(fault.Kind), fault.Cause, fault.Tail
			return game, nil
		}
		if err == nil {
			err = b.Drop(col)
		}
		if err != nil {
			return Game{}, err
		}
	}
	game.Moves, game.Winner, game.Ending = b.Notation(), b.Winner(), Row
	if game.Winner == board.Empty {
		game.Ending = Tie
	}
	return game, nil
}
