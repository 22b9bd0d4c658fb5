package notation

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dropline/connectn/board"
)

// object has the fields of dropline's own JSON and of Kaggle's.
type object struct {
	size
	Moves    json.RawMessage
	Invented int
	FEN      string
	Ending   string
	// The history says Invented in two fields.
	Given     int
	Unordered bool

	Board         json.RawMessage
	Mark          int
	Observation   *object
	Configuration size
	Steps         [][]step
}

type size struct{ Rows, Cols, Columns, N, InARow int }

func (s size) shape() board.Shape {
	return board.Shape{Rows: s.Rows, Cols: cmp.Or(s.Cols, s.Columns), N: cmp.Or(s.N, s.InARow)}
}

// step is one player's part in a turn of an episode.
type step struct {
	Action      json.RawMessage
	Status      string
	Observation struct{ Board json.RawMessage }
}

var (
	fromPython    = strings.NewReplacer("'", `"`, "True", "true", "False", "false", "None", "null")
	errNoPosition = errors.New(`the object has no "moves", "fen", "board" or "steps"`)
)

// readObject passes over the report that follows the games of a match.
func (s *stream) readObject(text string) []reading {
	if !json.Valid([]byte(text)) && strings.HasPrefix(strings.TrimSpace(text[1:]), "'") {
		text = fromPython.Replace(text)
	}
	var fields object
	err := json.Unmarshal([]byte(text), &fields)
	afterGame := s.inMatch
	s.inMatch = fields.Ending != ""
	if afterGame && fields.Moves == nil && json.Valid([]byte(text)) {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return one(Position{}, fmt.Errorf("%q in the object cannot be a JSON %s", strings.ReplaceAll(strings.ToLower(wrong.Field), "size.", ""), wrong.Value))
	} else if err != nil {
		return one(Position{}, fmt.Errorf("it is not JSON: %w", err))
	}
	position, err := s.readFields(fields)
	position.Rest = text
	return one(position, err)
}

func (o Options) readFields(fields object) (Position, error) {
	shown := overlay(fields.shape(), fields.Configuration.shape())
	shape, err := o.shapeShowing(shown)
	if err != nil {
		return Position{}, err
	}
	o.Default, o.Given = shape, overlay(shown, o.Given)
	switch {
	case isGiven(fields.Moves):
		position, err := o.readMovesField(fields.Moves)
		if fields.Unordered {
			fields.Invented = fields.Given
		}
		if err == nil {
			position.Invented = max(position.Invented, min(fields.Invented, position.Board.Played()))
		}
		return position, err
	case fields.FEN != "" && fen.MatchString(fields.FEN):
		return o.readFEN(fields.FEN)
	case fields.FEN != "":
		return Position{}, fmt.Errorf(`"fen" is %.60q, but must be such as "7/7/7/7/3y3/2yrr2 r"`, fields.FEN)
	case len(fields.Steps) > 0:
		return o.readEpisode(fields.Steps)
	case isGiven(fields.Board):
		position, err := o.readBoardField(fields.Board)
		if err == nil && fields.Mark != 0 && fields.Mark != int(position.Board.Turn()) && !position.Board.Over() {
			position.assume(`"mark" is taken for the player who waits, since the pieces show that the other is to move`)
		}
		return position, err
	case fields.Observation != nil:
		return o.readFields(*fields.Observation)
	}
	return Position{}, errNoPosition
}

func isGiven(value json.RawMessage) bool { return value != nil && string(value) != "null" }

func (o Options) readMovesField(value json.RawMessage) (Position, error) {
	if value[0] == '[' {
		return o.readMovesOnly(unquote.Replace(string(value[1 : len(value)-1])))
	}
	text := string(value) // A number is a run of digits.
	_ = json.Unmarshal(value, &text)
	if fields := strings.Fields(text); len(fields) == 2 && o.isColumn(fields[0]) && o.isColumn(fields[1]) {
		return o.readMovesOnly(text)
	}
	return o.readLine(text)
}

func (o Options) readBoardField(value json.RawMessage) (Position, error) {
	var rows []json.RawMessage
	if err := json.Unmarshal(value, &rows); err != nil || len(rows) == 0 {
		return Position{}, errors.New(`"board" must be a list of cells, or of rows`)
	}
	if rows[0][0] == '[' {
		return o.readList(string(value))
	}
	cells, shape := symbols(unquote.Replace(string(value))), o.Shape()
	switch {
	case len(cells) != len(rows):
		return Position{}, errors.New(`"board" must have 0, 1 or 2 for each cell`)
	case len(cells) != shape.Cells():
		return Position{}, fmt.Errorf(`"board" has %d cells, but %d rows of %d have %d: give its size with --rows and --cols`,
			len(cells), shape.Rows, shape.Cols, shape.Cells())
	}
	return o.readRows(byRows(cells, shape), drawing{})
}

// readEpisode plays the actions of the player whose turn it was, up to a forfeit.
func (o Options) readEpisode(steps [][]step) (Position, error) {
	b, err := board.New(o.Shape())
	if err != nil {
		return Position{}, err
	}
	o.ZeroBased = true
	var last json.RawMessage
	for turn, players := range steps {
		if len(players) != 2 {
			return Position{}, fmt.Errorf("step %d of the episode has %d players, but must have 2", turn, len(players))
		}
		mover := players[b.Played()%2]
		if turn > 0 && (!isGiven(mover.Action) || slices.Contains([]string{"INVALID", "ERROR", "TIMEOUT"}, mover.Status)) {
			break
		}
		last = players[0].Observation.Board
		if turn > 0 {
			if err := o.dropNumber(b, string(mover.Action)); err != nil {
				return Position{}, err
			}
		}
	}
	if isGiven(last) {
		if shown, err := o.readBoardField(last); err != nil || FEN(shown.Board) != FEN(b) {
			shown.assume("the actions do not lead to the episode's last board, which is taken instead")
			return shown, err
		}
	}
	return Position{Board: b}, nil
}
