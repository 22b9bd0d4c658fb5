package notation

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// Field is a named part of a record: a cell of a table, a tag, or a member of an object.
type Field struct {
	Name string
	// Value is a string, nil, or a json.RawMessage for any other JSON value.
	Value any
}

// key returns a name as it is looked up: "To Move" and "to_move" are "tomove".
func key(name string) string { return unspace.Replace(strings.ToLower(strings.Map(plain, name))) }

var unspace = strings.NewReplacer(" ", "", "_", "", "-", "")

// cellsKey is the key of a table's cells. No name has it.
const cellsKey = "-cells"

// fields is a record, by key. What is used up is taken out, and the rest passes on.
type fields map[string]Field

func (f fields) add(name string, value any) {
	at := key(name)
	for f.has(at) {
		at += "_"
	}
	f[at] = Field{name, value}
}

func (f fields) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return f[key].Value != nil })
}

// text returns the first field that has one of the keys, or "".
func (f fields) text(keys ...string) string {
	for _, key := range keys {
		if f.has(key) {
			return strings.TrimSpace(strings.Map(plain, fmt.Sprintf("%s", f[key].Value)))
		}
	}
	return ""
}

func (f fields) take(key string) string {
	defer delete(f, key)
	return f.text(key)
}

// rest returns the fields that have not been used up.
func (f fields) rest() (rest []Field) {
	for _, key := range slices.Sorted(maps.Keys(f)) {
		rest = append(rest, f[key])
	}
	return rest
}

// sized returns a parser for the board whose rows, columns and N a record gives, or leaves empty.
func (p parser) sized(rows, cols, n string) (parser, error) {
	var sizes [3]int
	for i, text := range []string{rows, cols, n} {
		sizes[i], _ = strconv.Atoi(text)
		if text != "" && sizes[i] < 1 {
			return p, fmt.Errorf("the board's size has %.20q, which is no whole number from 1", text)
		}
	}
	shown := board.Shape{Rows: sizes[0], Cols: sizes[1], N: sizes[2]}
	shape, err := p.shapeShowing(shown)
	p.Default = shape
	p.Given = overlay(shown, p.Given)
	return p, err
}

// readFields reads a row of a table, or an object.
func (p parser) readFields(record fields) (Position, error) {
	p, err := p.sized(record.take("rows"), record.take("cols"), record.take("n"))
	if err != nil {
		return Position{}, err
	}
	p.turn = record.text("turn", "tomove", "player")
	if p.Turn != "" {
		p.Mover = record.text(key(p.Turn))
	}
	position, err := p.takePosition(record)
	if err != nil {
		return Position{Fields: record.rest()}, err
	}
	position.describe(record)
	return position, nil
}

// positionKeys returns the keys of the fields that may hold the position, the best first.
func (p parser) positionKeys() []string {
	if p.Field != "" {
		return []string{key(p.Field), cellsKey}
	}
	return []string{"moves", "fen", "position", "pos", "board", cellsKey}
}

// takePosition reads the fields that hold the position. Where several may, they must agree.
func (p parser) takePosition(record fields) (Position, error) {
	found := slices.DeleteFunc(p.positionKeys(), func(key string) bool { return !record.has(key) })
	switch {
	case len(found) == 0 && p.Field != "":
		return Position{}, fmt.Errorf("it has no field %.20q", p.Field)
	case len(found) == 0 && record.has("steps"):
		return p.readEpisode(record.take("steps"))
	case len(found) == 0:
		return Position{}, unclear(errNoPosition, remedy{when: "another field holds the position", flag: "--field NAME"})
	case found[0] != "moves" && isNumber(record.text(found[0])) && record.has("mask"):
		return p.readBitboard(record.take(found[0]), record.take("mask"))
	}
	position, err := p.readValue(found[0], record.take(found[0]))
	for _, key := range found[1:] {
		other, otherErr := p.readValue(key, record.take(key))
		agree := err == nil && otherErr == nil && FEN(other.Board) == FEN(position.Board)
		if !agree && (err == nil || otherErr == nil) {
			key = strings.TrimPrefix(key, "-")
			return position, doubt(fmt.Errorf("%q and %q are not the same position", found[0], key), fieldRemedy(found[0]), fieldRemedy(key))
		}
	}
	return position, err
}

// describe takes from the rest of a record who played, and which moves they did not choose.
func (p *Position) describe(record fields) {
	given, _ := strconv.Atoi(record.text("opening", "given"))
	if given <= p.Board.Played() { // Otherwise it is the opening's moves, or its number in a book.
		p.Given = given
	}
	invented, _ := strconv.Atoi(record.take("invented"))
	p.Invented = max(p.Invented, min(invented, p.Board.Played()))
	if record.text("unordered") == "true" {
		p.Invented = max(p.Invented, p.Given)
	}
	p.stated = cmp.Or(p.stated, record.ending())
	p.Players = [2]string{record.text("player1", "red"), record.text("player2", "yellow")}
	if record.has("players", "info") {
		names := cmp.Or(record.text("players"), fields{}.with(record.text("info")).text("teamnames"))
		_ = json.Unmarshal([]byte(names), &p.Players) // What is no string is no name.
	}
	p.Fields = append(p.Fields, record.rest()...)
}

// ending returns the record's winner, with the cause that dropline's history or a match gives.
func (f fields) ending() board.Ending {
	winner := slices.Index([]string{"0", "1", "2"}, f.text("winner"))
	ending := board.Ending{Cause: board.Recorded, Winner: board.Piece(winner)}
	switch inMatch := f.text("ending"); {
	case winner < 0:
		return board.Ending{}
	case ending.Winner == board.Empty:
	case f.text("resigned") == "true":
		ending.Cause = board.Resigned
	case f.text("timedout") == "true", inMatch == "timeout":
		ending.Cause = board.TimedOut
	case f.text("forfeit") == "true", inMatch == "illegal", inMatch == "crash":
		ending.Cause = board.Forfeited
	}
	return ending
}

// readValue reads a field, which has nothing but a position. The first that has moves
// settles whether they are numbers or letters.
func (p parser) readValue(name, text string) (Position, error) {
	switch {
	case text == "":
		return p.play(nil)
	case name == "fen":
		return p.readWhole(fenForm, text)
	case bracketed.MatchString(text):
		return p.readList(text, name == "board" || name == cellsKey)
	case name == cellsKey, p.hasCells(text):
		return p.readCells(text, p.cellOrder)
	}
	form := p.formOf(text)
	if form == columnsForm || form == lettersForm {
		p.seen.moves = cmp.Or(p.seen.moves, form)
		return p.readWhole(p.seen.moves, withoutFloats(text))
	}
	return p.readWhole(form, text)
}

// readBitboard reads the mover's pieces and all pieces as bits, which run up each column
// and then skip one.
func (p parser) readBitboard(moverText, allText string) (Position, error) {
	shape := p.Shape()
	mover, moverErr := strconv.ParseUint(moverText, 10, 64)
	all, allErr := strconv.ParseUint(allText, 10, 64)
	outside := all
	cells := slices.Repeat([]symbol{'0'}, shape.Cells())
	for i := range cells {
		bit := uint64(1) << (i + i/shape.Rows)
		if mover&bit != 0 {
			cells[i] = '1'
		} else if all&bit != 0 {
			cells[i] = minusOne
		}
		outside &^= bit
	}
	if moverErr != nil || allErr != nil || outside != 0 || mover&^all != 0 {
		return Position{}, fmt.Errorf("it is not a bitboard and its mask, with %d bits to a column", shape.Rows+1)
	}
	if p.namesPiece() || cmp.Or(p.Cells, columnsUp) != columnsUp {
		return Position{}, errors.New("a bitboard has its own order and mover: leave out the flags about cells and pieces")
	}
	p.Mover, p.Cells = "1", columnsUp
	return p.readRuns(cells, shape.Cols, columnsUp)
}
