package notation

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"dropline/connectn/board"
)

var (
	// bracketed matches the start of a list or an object, as JSON or Python writes it.
	bracketed = regexp.MustCompile(`^[\[{]`)
	innerRow  = regexp.MustCompile(`\[[^\[\]]*\]|"[^"]{3,}"`)
	planes    = regexp.MustCompile(`^\[\s*\[\s*\[`)
	inString  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// ErrNoGame is the error of an object of dropline's own that is no game of ConnectN,
// such as the report of a match.
var ErrNoGame = errors.New("it is no game of ConnectN")

// takeJSON takes a value, up to its closing bracket.
func (r *reader) takeJSON() (Position, error) {
	if !bracketed.MatchString(r.first.text) {
		return Position{}, errors.New("it is not in brackets, as the lines at the start are")
	}
	parts := []string{strings.Trim(r.first.raw, invisible)}
	for open := opened(r.first.raw); open > 0; {
		// A line that is cut short must not swallow the objects after it.
		next, ok := r.peek(0, forEver)
		isNextObject := r.first.text[0] == '{' && strings.HasPrefix(next.raw, "{")
		if !ok || isNextObject {
			return Position{}, errors.New("a bracket is not closed: is the line cut short?")
		}
		parts = append(parts, strings.Trim(r.take().raw, invisible))
		open += opened(next.raw)
	}
	value := strings.Join(parts, "\n")
	switch {
	case value[0] == '{':
		return r.readObject(value)
	case strings.HasPrefix(strings.TrimSpace(value[1:]), "{"): // a list of objects
	case r.Field != "":
		return Position{}, errors.New("it is a list, so it has no fields to name")
	default:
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
	if planes.MatchString(list) {
		return Position{}, errors.New("these are planes, and no board: make one board of them, as planes[0] - planes[1] does in NumPy")
	}
	inner := withoutFloats(strings.TrimSuffix(list[1:], "]"))
	if rows := innerRow.FindAllString(inner, -1); rows != nil {
		isRow := func(text string) bool { return len(flatCells(text)) > 0 }
		hasMore := strings.Trim(innerRow.ReplaceAllString(inner, ""), separators+"\n") != ""
		if hasMore || !slices.ContainsFunc(rows, isRow) {
			return Position{}, errors.New("it is no list of rows of cells: give each list of moves a line of its own")
		}
		return p.readRows(rows, flatCells)
	}
	if isBoard || p.Cells != "" {
		return p.readCells(inner, rowsDown)
	}
	moves := strings.Fields(strings.ReplaceAll(unquote.Replace(inner), ",", " "))
	position, err := p.play(moves)
	if slices.ContainsFunc(moves, func(move string) bool { return len(move) > 1 && !p.isOneMove(move) }) {
		err = errors.New("a list must have one move in each place: give each position a line of its own")
	}
	if err != nil && len(flatCells(inner)) == p.Shape().Cells() {
		return p.readCells(inner, rowsDown)
	}
	return position, err
}

func (p parser) readObject(text string) (Position, error) {
	if err := json.Unmarshal([]byte(text), new(struct{})); err != nil {
		return Position{}, fmt.Errorf("it is not one JSON object: %w", err)
	}
	record := fields{}.with(text)
	if !record.has(p.positionKeys()...) {
		if record.has("report", "reveals") {
			return Position{}, ErrNoGame
		}
		record.with(record.take("observation"))
	}
	// dropline's own moves are a string that counts from 1, and what follows its answer is passed through.
	isAnswer := record.has("index") && record.has("score", "over", "plies")
	isSized := record.has("rows") && record.has("cols") && record.has("n")
	if _, isString := record["moves"].Value.(string); isString && p.Field == "" && (isAnswer || isSized) {
		p.ZeroBased, p.OneBased = false, true
	}
	if own := slices.IndexFunc(p.positionKeys(), func(key string) bool { return record.has(key) }); isAnswer && own >= 0 {
		p.Field = p.positionKeys()[own]
	}
	kaggle := fields{}.with(record.text("configuration"))
	if record.has("board") && len(kaggle) == 0 {
		kaggle = record
	}
	p, err := p.sized(kaggle.text("rows"), kaggle.text("columns"), kaggle.text("inarow"))
	if err != nil {
		return Position{}, err
	}
	return p.readFields(record)
}

// with adds the members of a JSON object, even those of one name. Any other text has none.
func (f fields) with(object string) fields {
	members := json.NewDecoder(strings.NewReader(object))
	for open, _ := members.Token(); open == json.Delim('{') && members.More(); {
		name, _ := members.Token()
		var raw json.RawMessage
		if members.Decode(&raw) != nil {
			break
		}
		var value any = raw
		if raw[0] == '"' || string(raw) == "null" {
			_ = json.Unmarshal(raw, &value) // It has been checked.
		}
		f.add(fmt.Sprint(name), value)
	}
	return f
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
	var ending board.Ending
	for turn, players := range steps[1:] {
		mover := players[turn%2]
		if slices.Contains([]string{"INVALID", "ERROR", "TIMEOUT"}, mover.Status) {
			ending = board.Loss(board.X+board.Piece(turn%2), board.Forfeited)
		}
		if mover.Action == nil || ending.Over() {
			break
		}
		actions = append(actions, mover.Action.String())
	}
	p.ZeroBased = true
	position, err := p.play(actions)
	position.stated = ending
	return position, err
}
