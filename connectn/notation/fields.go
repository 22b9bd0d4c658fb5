package notation

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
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

// The names that records give their parts.
var (
	sizeKeys = [...][]string{{"rows", "height"}, {"cols", "columns", "width"}, {"n", "inarow"}}
	turnKeys = []string{"turn", "tomove", "side", "player", "currentplayer", "nextplayer"}
)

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

func (f fields) take(keys ...string) string {
	defer maps.DeleteFunc(f, func(key string, _ Field) bool { return slices.Contains(keys, key) })
	return f.text(keys...)
}

// sizedBy returns a parser for the board that a record names.
func (p parser) sizedBy(record fields) (parser, error) {
	configuration := object(record.take("configuration"))
	var sizes [len(sizeKeys)]int
	for i, keys := range sizeKeys {
		text := cmp.Or(record.take(keys...), configuration.text(keys...))
		sizes[i], _ = strconv.Atoi(text)
		if text != "" && sizes[i] < 1 {
			return p, fmt.Errorf("%q is %.20q, but must be a whole number from 1", keys[0], text)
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
	p, err := p.sizedBy(record)
	if err != nil {
		return Position{}, err
	}
	p.turn = cmp.Or(record.text(key(p.Turn)), p.turn, record.text(turnKeys...))
	position, err := p.takePosition(record)
	if err == nil {
		position.describe(record)
	}
	return position, err
}

// positionKeys returns the keys of the fields that may hold the position, the best first.
func (p parser) positionKeys() []string {
	if p.Field != "" {
		return []string{key(p.Field)}
	}
	return []string{"moves", "fen", "position", "pos", "board", "cells"}
}

// takePosition reads the fields that hold the position. Where several may, they must agree.
func (p parser) takePosition(record fields) (Position, error) {
	found := slices.DeleteFunc(p.positionKeys(), func(key string) bool { return !record.has(key) })
	switch {
	case len(found) == 0 && record.has("steps"):
		record.take("specification")
		return p.readEpisode(record.take("steps"))
	case len(found) == 0 && record.has("observation"):
		return p.readFields(object(record.take("observation")))
	case len(found) == 0:
		return Position{}, fmt.Errorf("it has none of the fields %q: name the position's with --field", p.positionKeys())
	case found[0] != "moves" && isNumber(record.text(found[0])) && record.has("mask"):
		return p.readBitboard(record.take(found[0]), record.take("mask"))
	}
	position, err := p.readValue(found[0], record.take(found[0]))
	for _, key := range found[1:] {
		other, otherErr := p.readValue(key, record.take(key))
		if (err == nil) != (otherErr == nil) || err == nil && FEN(other.Board) != FEN(position.Board) {
			return position, doubt("%q and %q are not the same position: say which holds it with --field", found[0], key)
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
	p.stated = record.ending()
	p.Players = [2]string{record.text("player1", "red"), record.text("player2", "yellow")}
	if record.has("players", "info") {
		names := cmp.Or(record.text("players"), object(record.text("info")).text("teamnames"))
		_ = json.Unmarshal([]byte(names), &p.Players) // What is no string is no name.
	}
	for _, key := range slices.Sorted(maps.Keys(record)) {
		p.Fields = append(p.Fields, record[key])
	}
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
	case inMatch == "timeout":
		ending.Cause = board.TimedOut
	case f.text("forfeit") == "true", inMatch == "illegal", inMatch == "crash":
		ending.Cause = board.Forfeited
	}
	return ending
}

// readValue reads a field, which has nothing but a position. The first that has moves
// settles whether they are numbers or letters.
func (p parser) readValue(name, text string) (Position, error) {
	if name == "cells" && !bracketed.MatchString(text) {
		return p.readCells(flatCells(text), "")
	}
	switch form := p.formOf(text); {
	case text == "":
		return p.play(nil)
	case name == "fen":
		return p.readWhole(fenForm, text)
	case form == jsonForm:
		return p.readList(text, name == "board" || name == "cells")
	case form == tableForm:
		return p.readCells(flatCells(text), "")
	case form == recordForm:
		return p.readRecord(fields{}, text)
	case form == columnsForm || form == lettersForm:
		p.seen.moves = cmp.Or(p.seen.moves, form)
		return p.readWhole(p.seen.moves, wholeFloat.ReplaceAllString(text, ""))
	default:
		return p.readWhole(form, text)
	}
}

// readBitboard reads one player's pieces and all pieces as bits, which run up each
// column and then skip one. With as many pieces each, the first are the mover's.
func (p parser) readBitboard(own, all string) (Position, error) {
	shape := p.Shape()
	pieces, ownErr := strconv.ParseUint(own, 10, 64)
	mask, maskErr := strconv.ParseUint(all, 10, 64)
	var cells []symbol
	for i := range shape.Cells() {
		bit := i + i/shape.Rows
		cells = append(cells, [...]symbol{'0', '?', minusOne, '1'}[pieces>>bit&1+mask>>bit&1*2])
		mask &^= 1 << bit
	}
	if ownErr != nil || maskErr != nil || mask != 0 || slices.Contains(cells, '?') {
		return Position{}, fmt.Errorf("it is not a bitboard and its mask, with %d bits to a column", shape.Rows+1)
	}
	p.First = cmp.Or(p.First, "1")
	return p.readRows(columnsUp.arrange(cells, shape))
}

var (
	// bracketed matches the start of a list or an object, as JSON, Python or NumPy writes it.
	bracketed = regexp.MustCompile(`^(?:array\()?[\[{]`)
	innerRow  = regexp.MustCompile(`\[[^\[\]]*\]|"[^"]{3,}"`)
	// floatEnd matches the dot that NumPy puts after a whole number.
	floatEnd = regexp.MustCompile(`(\d)\.([\s,\]])`)
	inString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// ErrNoGame is the error of an object of dropline's own that is no game of ConnectN,
// such as the report of a match.
var ErrNoGame = errors.New("it is no game of ConnectN")

// takeJSON takes a value, up to its closing bracket.
func (r *reader) takeJSON() (Position, error) {
	r.take()
	if !bracketed.MatchString(r.first.text) {
		return Position{}, errors.New("it is not in brackets, as the lines at the start are")
	}
	parts := []string{strings.Trim(r.first.raw, invisible)}
	for open := opened(r.first.raw); open > 0; {
		// A line that is cut short must not swallow the objects after it.
		next, ok := r.peek(0, forEver)
		if !ok || r.first.text[0] == '{' && strings.HasPrefix(next.raw, "{") {
			return Position{}, errors.New("a bracket is not closed: is the line cut short?")
		}
		r.take()
		parts = append(parts, strings.Trim(next.raw, invisible))
		open += opened(next.raw)
	}
	value := strings.Join(parts, "\n")
	switch {
	case value[0] == '{':
		return r.readObject(value)
	case !strings.HasPrefix(strings.TrimSpace(value[1:]), "{"):
		position, rest, err := r.readAs(jsonForm, value)
		position.addNote(rest)
		return position, err
	}
	var objects []json.RawMessage
	if err := json.Unmarshal([]byte(value), &objects); err != nil {
		return Position{}, fmt.Errorf("it is not JSON: %w", err)
	}
	var unread []line // The later objects of a list are read as if each had a line.
	for _, object := range objects[1:] {
		unread = append(unread, line{string(object), string(object), r.first.number})
	}
	r.ahead = append(unread, r.ahead...)
	return r.readObject(string(objects[0]))
}

// invisible may stand around a line. Within JSON's strings it is kept.
const invisible = " \t\ufeff\u00a0\u200b"

// opened returns how many more brackets a text opens than it closes.
func opened(text string) int {
	bare := inString.ReplaceAllString(text, "")
	return strings.Count(bare, "[") + strings.Count(bare, "{") - strings.Count(bare, "]") - strings.Count(bare, "}")
}

// readList reads a list of rows, of moves or of cells, with its brackets.
func (p parser) readList(list string, isBoard bool) (Position, error) {
	inner := strings.TrimSuffix(strings.TrimPrefix(list, bracketed.FindString(list)), "]")
	inner = floatEnd.ReplaceAllString(inner, "$1$2")
	if rows := innerRow.FindAllString(inner, -1); rows != nil {
		var grid [][]symbol
		for _, row := range rows {
			grid = append(grid, flatCells(row))
		}
		return p.readRows(grid)
	}
	moves := strings.Fields(strings.ReplaceAll(unquote.Replace(inner), ",", " "))
	position, err := p.play(moves)
	if slices.ContainsFunc(moves, func(move string) bool { return len(move) > 1 && !p.isOneMove(move) }) {
		err = errors.New("a list must have one move in each place: give each position a line of its own")
	}
	if cells := flatCells(inner); isBoard || err != nil && len(cells) == p.Shape().Cells() {
		return p.readCells(cells, rowsDown)
	}
	return position, err
}

func (p parser) readObject(text string) (Position, error) {
	if err := json.Unmarshal([]byte(text), new(struct{})); err != nil {
		return Position{}, fmt.Errorf("it is not one JSON object: %w", err)
	}
	record := object(text)
	if !record.has(p.positionKeys()...) && record.has("report", "reveals") {
		return Position{}, ErrNoGame
	}
	// dropline's own moves are a string that counts from 1.
	own := record.has("index") && record.has("score", "over") || record.has("rows") && record.has("cols") && record.has("n")
	if _, isString := record["moves"].Value.(string); own && isString && p.Field == "" {
		p.ZeroBased = false
		p.OneBased = true
	}
	return p.readFields(record)
}

// object returns the members of a JSON object. Any other text has none.
func object(text string) fields {
	var members map[string]json.RawMessage
	_ = json.Unmarshal([]byte(text), &members)
	record := fields{}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		var value any = members[name]
		if raw := members[name]; raw[0] == '"' || string(raw) == "null" {
			_ = json.Unmarshal(raw, &value) // It has been checked.
		}
		record.add(name, value)
	}
	return record
}

// readEpisode plays the actions of the player whose turn it was, up to a forfeit.
func (p parser) readEpisode(text string) (Position, error) {
	var steps [][2]struct {
		Action *json.Number
		Status string
	}
	if err := json.Unmarshal([]byte(text), &steps); err != nil || len(steps) == 0 {
		return Position{}, errors.New(`"steps" is not a list of two players' actions`)
	}
	var actions []string
	for turn, players := range steps[1:] {
		mover := players[turn%2]
		if mover.Action == nil || slices.Contains([]string{"INVALID", "ERROR", "TIMEOUT"}, mover.Status) {
			break
		}
		actions = append(actions, mover.Action.String())
	}
	p.ZeroBased = true
	return p.play(actions)
}
