// Package game turns a records.Game, a set-up and its moves, into a running
// model. New games, saved games and retries all start that way.
package game

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/linesweeper"
	"dropline/logs/records"
)

// Players returns who can play ConnectN. The index of a name is its engine.Level.
func Players() []string {
	names := []string{connectn.Human: records.Human}
	for level := engine.Easy; level <= engine.Master; level++ {
		names = append(names, level.String())
	}
	return names
}

// Board returns the position that a game of ConnectN has reached.
func Board(game *records.ConnectN) (*board.Board, error) {
	return board.Parse(board.Shape(game.Board), game.Moves)
}

// ConnectN returns a game's model. The game gives config its players and seed.
func ConnectN(game *records.ConnectN, config connectn.Config) (*connectn.Model, error) {
	position, err := Board(game)
	if err != nil {
		return nil, err
	}
	for seat, name := range game.Players {
		level := slices.Index(Players(), name)
		if level < 0 {
			return nil, fmt.Errorf("no player is called %q", name)
		}
		config.Players[seat] = engine.Level(level)
	}
	config.Seed = game.Seed
	return connectn.New(position, config), nil
}

// Linesweeper returns a round's model, with its reveals made.
func Linesweeper(game records.Game, best int, transcript io.Writer) *linesweeper.Model {
	round := game.Linesweeper
	model := linesweeper.New(linesweeper.Config{
		Name: game.Player, Length: round.Length, Mines: round.Mines, SafeStart: round.SafeStart,
		Seed: round.Seed, Round: round.Round, Best: best, Transcript: transcript,
	})
	for _, position := range round.Reveals {
		model.Update(linesweeper.RevealMsg{Position: position})
	}
	return model
}

// Check reports why a saved game cannot be continued, or nil if it can.
func Check(game records.Game) error {
	if game.ConnectN != nil {
		model, err := ConnectN(game.ConnectN, connectn.Config{})
		if err == nil && model.Board().Over() {
			return errors.New("the game is over")
		}
		return err
	}
	line := Linesweeper(game, 0, nil).Line()
	if line == nil || line.HasHitMine() || line.Score() != len(game.Linesweeper.Reveals) {
		return errors.New("no round in progress has these reveals")
	}
	return nil
}
