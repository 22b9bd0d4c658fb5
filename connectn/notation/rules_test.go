package notation_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/notation"
)

// openGames returns games of some moves that are not over.
func openGames(random *rand.Rand, shape board.Shape, count int) (games []*board.Board) {
	for len(games) < count {
		if b := randomGame(random, shape, 3+random.IntN(12)); !b.Over() {
			games = append(games, b)
		}
	}
	return games
}

// cellsOf returns a game's cells in an order, with a symbol for an empty cell, X and O.
func cellsOf(b *board.Board, order notation.CellOrder, symbols string) (cells []string) {
	rows, cols := b.Shape().Rows, b.Shape().Cols
	for i := range rows * cols {
		at := map[notation.CellOrder]board.Cell{
			"rows": {Row: rows - 1 - i/cols, Col: i % cols}, "rows-up": {Row: i / cols, Col: i % cols},
			"columns": {Row: i % rows, Col: i / rows}, "columns-down": {Row: rows - 1 - i%rows, Col: i / rows},
		}[order]
		cells = append(cells, strings.Fields(symbols)[b.At(at.Row, at.Col)])
	}
	return cells
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func readAll(text string, options notation.Options) (positions []notation.Position, errs []error) {
	for position, err := range notation.Read(strings.NewReader(text), options) {
		if err != nil {
			errs = append(errs, err)
		} else {
			positions = append(positions, position)
		}
	}
	return positions, errs
}

func areGames(positions []notation.Position, games []*board.Board) bool {
	return slices.EqualFunc(positions, games, func(p notation.Position, b *board.Board) bool { return notation.FEN(p.Board) == notation.FEN(b) })
}

// dataSet writes games as a table or JSON of cells, with an id. The pieces are "1 2" or the
// like, or "mover" for a 1 that is always to move.
func dataSet(games []*board.Board, order notation.CellOrder, pieces, form string) string {
	var text strings.Builder
	shape := games[0].Shape()
	if form == "table" {
		for i := range shape.Cells() {
			fmt.Fprintf(&text, "cell_%d,", i)
		}
		text.WriteString("id\n")
	}
	for i, b := range games {
		symbols := "0 " + pieces
		if pieces == "mover" {
			symbols = map[board.Piece]string{board.X: "0 1 -1", board.O: "0 -1 1"}[b.Turn()]
		}
		cells := cellsOf(b, order, symbols)
		if form == "table" {
			fmt.Fprintf(&text, "%s,g%d\n", strings.Join(cells, ","), i)
			continue
		}
		var runs []string
		for run := range slices.Chunk(cells, map[bool]int{true: shape.Cols, false: shape.Rows}[strings.HasPrefix(string(order), "rows")]) {
			runs = append(runs, "["+strings.Join(run, ",")+"]")
		}
		fmt.Fprintf(&text, `{"id":"g%d","board":[%s]}`+"\n", i, strings.Join(runs, ","))
	}
	return text.String()
}

func TestEveryCellAndFlagIsAccountedFor(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 1))
	for range 150 {
		shape := board.Shape{Rows: 4 + random.IntN(5), Cols: 4 + random.IntN(5), N: 4}
		games, order := openGames(random, shape, 3), pick(random, notation.CellOrders()...)
		form := pick(random, "table", "json")
		text := dataSet(games, order, "1 -1", form)
		got, errs := readAll(text, notation.Options{Cells: order, First: "1", Given: shape})
		if !areGames(got, games) || rest(got[2]) != "g2" {
			t.Fatalf("%s by %s gives %v, %v", text, order, got, errs)
		}
		if got, _ := readAll(text, notation.Options{Cells: order}); got != nil && got[0].Board.Shape().Cells() != shape.Cells() {
			t.Fatalf("%s is cut to %v", text, got)
		}
		got, _ = readAll(text, notation.Options{Cells: order, First: "-1", Given: shape})
		if slices.ContainsFunc(got, func(p notation.Position) bool { return p.Board.Turn() == board.O }) {
			t.Fatalf("%s gives %v, in which -1 did not start", text, got)
		}
		flags := pick(random, notation.Options{Cells: order}, notation.Options{First: "x"}, notation.Options{Mover: "o"},
			notation.Options{Turn: "side"}, notation.Options{Field: "2", Format: "columns"})
		flags.Given = shape
		if got, errs := readAll(games[0].Notation(), flags); got != nil || len(errs) != 1 {
			t.Fatalf("%+v is ignored for %v", flags, got)
		}
	}
}

func TestNoLineIsAnsweredOutOfAPicture(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 2))
	for _, b := range openGames(random, board.Standard(), 100) {
		symbols := strings.Fields(pick(random, ". x o", "0 1 2", "e R Y", "~ @ %"))
		lines := strings.Fields(strings.NewReplacer(".", symbols[0], "X", symbols[1], "O", symbols[2]).Replace(notation.Picture(b)))
		lines = slices.Insert(lines, random.IntN(len(lines)+1), pick(random, "6 7", "44", "dd", "3"))
		if got, _ := readAll(strings.Join(lines, "\n"), standard); got != nil {
			t.Fatalf("%q gives %v", lines, got)
		}
	}
}

func TestWhatIsPrintedIsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 3))
	for range 400 {
		shape := pick(random, board.Standard(), board.Shape{Rows: 4, Cols: 12, N: 4}, board.Shape{Rows: 9, Cols: 9, N: 5})
		all, best, invented := random.IntN(2) == 0, random.IntN(2) == 0, random.IntN(4) == 0
		var games []*board.Board
		var text strings.Builder
		for _, moves := range random.Perm(4) {
			b := randomGame(random, shape, moves)
			games = append(games, b)
			position := notation.Position{Board: b}
			if invented {
				position.Invented = moves
			}
			text.WriteString(position.String())
			for range map[bool]int{true: shape.Cols, false: 1}[all] {
				text.WriteString(" " + pick(random, "-18", "-1", "0", "1", "2", "4", "11", "unknown"))
			}
			if best {
				text.WriteString(" 4 " + shape.Notation([]int{3, 3, 2, 1, 1}))
			}
			text.WriteString("\n")
		}
		if got, errs := readAll(text.String(), notation.Options{Given: shape}); !areGames(got, games) {
			t.Fatalf("%v\n%sgives %v, %v", shape, &text, got, errs)
		}
	}
}

// follow returns the readings that a user gets who takes each piece of advice in turn.
func follow(t *testing.T, text string, options notation.Options) (readings [][]notation.Position) {
	t.Helper()
	got, errs := readAll(text, options)
	if errs == nil {
		return [][]notation.Position{got}
	}
	for _, advice := range regexp.MustCompile(`say --(cells|first|mover|field|zero-based) ?([^;]*)`).FindAllStringSubmatch(errs[0].Error(), -1) {
		next := options
		switch advice[1] {
		case "cells":
			next.Cells = notation.CellOrder(advice[2])
		case "first":
			next.First = advice[2]
		case "mover":
			next.Mover = advice[2]
		case "field":
			next.Field = advice[2]
		default:
			next.ZeroBased, next.OneBased = advice[2] == "", advice[2] != ""
		}
		further := follow(t, text, next)
		if further == nil {
			t.Fatalf("%s: %q leads nowhere", text, advice[0])
		}
		readings = append(readings, further...)
	}
	return readings
}

func TestAdviceLeadsToASoundReading(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 4))
	for i := range 60 {
		games := openGames(random, board.Standard(), 9)
		text := dataSet(games, pick(random, notation.CellOrders()...), pick(random, "1 2", "2 1", "-1 1", "mover"), "table")
		if i%3 == 0 {
			text = "key\tgame\tscore\n"
			for _, b := range games {
				moves := strings.Map(func(r rune) rune { return r - 1 }, b.Notation())
				text += fmt.Sprintf("%d\t%s\t%d\n", random.Uint64(), moves, random.IntN(8))
			}
		}
		readings := follow(t, text, standard)
		if !slices.ContainsFunc(readings, func(got []notation.Position) bool { return areGames(got, games) }) {
			t.Fatalf("%s: no advice leads to the games, only to %v", text, readings)
		}
		if _, errs := readAll(text, notation.Options{}); strings.Contains(fmt.Sprint(errs), "--") {
			t.Fatalf("a command without flags is told %v", errs)
		}
	}
}

func TestNoStarterIsAdvisedWhereEitherStarted(t *testing.T) {
	games := openGames(rand.New(rand.NewPCG(7, 5)), board.Standard(), 40)
	text := dataSet(games[:20], "rows", "1 -1", "json") + dataSet(games[20:], "rows", "-1 1", "json")
	if got, errs := readAll(text, standard); got != nil || !strings.HasSuffix(errs[0].Error(), "is not known: if a field has the piece to move, say --turn FIELD") {
		t.Errorf("it gives %v, %v", got, errs)
	}
}

func TestAFieldThatTheManualDoesNotShowIsOnlyPassedThrough(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 6))
	for _, b := range openGames(random, board.Standard(), 300) {
		name := pick(random, "width", "height", "size", "side", "current_player", "next_player", "cells", "total", "id", "mark", "result")
		value := pick(random, "5", "2", "-1", "o", "total", "4453", "true")
		position := pick(random, b.Notation(), notation.FEN(b))
		object, _ := json.Marshal(map[string]string{name: value, "position": position})
		for _, text := range []string{string(object), name + ",position\n" + value + "," + position} {
			got, errs := readAll(text, standard)
			if !areGames(got, []*board.Board{b}) || !slices.Equal(got[0].Fields, []notation.Field{{Name: name, Value: value}}) {
				t.Fatalf("%q gives %#v, %v", text, got, errs)
			}
		}
	}
}

func TestWhereTooFewLinesAreMovesNoneIsRead(t *testing.T) {
	for _, test := range []struct{ good, bad, want int }{{21, 21, 0}, {22, 21, 22}, {20, 20, 20}, {2, 10, 0}, {2, 9, 2}} {
		text := strings.Repeat("4453\n", test.good) + strings.Repeat("98\n", test.bad)
		if got, _ := readAll(text, standard); len(got) != test.want {
			t.Errorf("%+v: %d are read", test, len(got))
		}
		if got, _ := readAll(text, notation.Options{Format: "columns"}); len(got) != test.good {
			t.Errorf("%+v: with the form named, %d are read", test, len(got))
		}
	}
}

func TestMovesThatNobodyChoseAreNotJudged(t *testing.T) {
	for text, want := range map[string]int{
		"4453": 0, fen4453: 4, "[FEN \"" + fen4453 + " r\"]\n3. f1": 4,
		`{"moves":"4453","given":1,"invented":3}`: 3, `{"moves":"4453","given":3,"invented":1}`: 3,
	} {
		if got, err := notation.Parse(text, standard); err != nil || got.Unjudged() != want {
			t.Errorf("%q has %d unjudged moves, %v; want %d", text, got.Unjudged(), err, want)
		}
	}
}

func TestARecordMayStateItsEnding(t *testing.T) {
	for text, want := range map[string]board.Ending{
		`{"moves":"44"}`:                                                {},
		`{"moves":"44","winner":"Ada"}`:                                 {},
		`{"moves":"1212121","winner":2}`:                                {Cause: board.Connected, Winner: board.X},
		"moves,winner\n44,0":                                            {Cause: board.Recorded},
		`{"moves":"44","winner":2}`:                                     {Cause: board.Recorded, Winner: board.O},
		`{"moves":"44","winner":1,"resigned":true}`:                     board.Loss(board.O, board.Resigned),
		`{"moves":"44","winner":1,"timed_out":true}`:                    board.Loss(board.O, board.TimedOut),
		`{"moves":"44","winner":2,"ending":"illegal"}`:                  board.Loss(board.X, board.Forfeited),
		`{"steps":[[{},{}],[{"action":3},{}],[{},{"status":"ERROR"}]]}`: board.Loss(board.O, board.Forfeited),
	} {
		if got, err := notation.Parse(text, standard); err != nil || got.Ending() != want {
			t.Errorf("%q ends as %+v, %v; want %+v", text, got.Ending(), err, want)
		}
	}
}
