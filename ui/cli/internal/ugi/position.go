package ugi

import (
	"errors"
	"fmt"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/ui/internal/arena"
)

// setPosition takes "startpos" or "fen FEN", and then perhaps "moves" and columns.
// After an error the position is as it was.
func (s *Server) setPosition(args []string) error {
	start, moves := cutAt(args, "moves")
	b, err := s.startingBoard(start)
	if err != nil {
		return err
	}
	for i, move := range moves {
		col := arena.ParseColumn(move)
		if shape := b.Shape(); col < 0 || col >= shape.Cols {
			return fmt.Errorf("move %d: %.20q is not a column from %s to %s",
				i+1, move, arena.ColumnName(shape, 0), arena.ColumnName(shape, shape.Cols-1))
		}
		if err := b.Drop(col); err != nil {
			return fmt.Errorf("move %d, %s: %w", i+1, move, err)
		}
	}
	s.board = b
	return nil
}

func (s *Server) startingBoard(words []string) (*board.Board, error) {
	switch text := strings.ToLower(strings.Join(words, " ")); {
	case text == "startpos" || text == "fen startpos":
		return board.New(s.settings.Shape)
	case strings.HasPrefix(text, "fen "):
		position, err := notation.Parse(strings.Join(words[1:], " "), notation.Options{Default: s.settings.Shape})
		return position.Board, err
	default:
		return nil, errors.New(`write "position startpos" or "position fen FEN", and then any "moves d d e"`)
	}
}
