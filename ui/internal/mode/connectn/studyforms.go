package connectn

import (
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// studyRead opens the study board at the position that read gives, which may take a
// moment. If there is none refuse says where to go.
func (m *Mode) studyRead(read func() (notation.Position, error), refuse func(error) screen.Route) screen.Route {
	var err error
	return screen.Load(func() (position notation.Position) {
		position, err = read()
		return position
	}, func(position notation.Position) screen.Route {
		if err != nil {
			return refuse(err)
		}
		if position.Board.Over() {
			return m.StudyGame(position)
		}
		return m.Study(position)
	})
}

// readPaste opens a pasted position over this one, which loses nothing.
func (s *study) readPaste(text string) screen.Route {
	return s.read(text, s.shape(), func(err error) screen.Route {
		s.remark = "That is no position. " + game.Sentence(err)
		return nil
	})
}

func (s *study) read(text string, shape board.Shape, refuse func(error) screen.Route) screen.Route {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) // A terminal pastes a newline as CR.
	return s.mode.studyRead(func() (notation.Position, error) { return notation.Parse(text, notation.Options{Default: shape}) }, refuse)
}

// newEntry returns the form for typing a position, or choosing another board. It
// comes back with a text that is refused, to be mended.
func (s *study) newEntry() *screen.Form {
	const longestTyped = 10_000
	text, size := screen.TextField("Moves, link or FEN", "Moves", "", longestTyped), newShapeFields(s.shape())
	entry := &screen.Form{
		Title: "Study • a position", Fields: append(size.fields(), text), First: text, Verb: "Study",
		Changed: func(*screen.Field) { text.Check = nil },
		Remark:  func() string { return "Such as 4453. Without moves, the board is empty." },
	}
	entry.Start = func() screen.Route {
		return s.read(text.Value(), size.shape(), func(err error) screen.Route {
			text.Check = func() error { return err }
			return screen.Open{Screen: entry}
		})
	}
	return entry
}

// newPlayOn returns the form for a game from the position on show.
func (s *study) newPlayOn() *screen.Form {
	position := s.position()
	turn := position.Board.Turn()
	opponent := screen.ChoiceField("Opponent", "Against", s.mode.lastOpponent(), Players()...)
	side := screen.ChoiceField("You play", "Side", turn.String(), board.X.String(), board.O.String())
	return &screen.Form{
		Title: "Study • play on", Fields: []*screen.Field{opponent, side}, Verb: "Play",
		Remark:  func() string { return "It is " + turn.String() + " to move. This game is not stored." },
		Preview: preview(position.Board).Draw, Beside: true,
		Start: func() screen.Route {
			players := [2]string{records.Human, opponent.Value()}
			if side.Value() == board.O.String() {
				slices.Reverse(players[:])
			}
			return s.mode.play(nil, records.Game{Player: s.mode.env.KnownName(), Assisted: true, ConnectN: &records.ConnectN{
				Board: records.Board(s.shape()), Players: players, Seed: s.mode.env.NewSeed(),
				Moves: position.Board.Notation(), Given: position.Board.Played(), Unordered: position.Invented > 0,
			}}, noPrograms)
		},
	}
}
