package notation_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/notation"
)

func randomGame(random *rand.Rand, shape board.Shape, moves int) *board.Board {
	b, _ := board.New(shape)
	for b.Played() < moves && !b.Over() {
		_ = b.Drop(random.IntN(shape.Cols)) // A full column is drawn again.
	}
	return b
}

// orderedForms writes a game in the notations that keep its order.
func orderedForms(b *board.Board) []string {
	var numbers, cells []string
	var letters []byte
	shape, heights := b.Shape(), map[int]int{}
	for i, col := range b.Moves() {
		heights[col]++
		numbers = append(numbers, strconv.Itoa(col+1))
		if i%2 == 0 {
			cells = append(cells, fmt.Sprint(i/2+1, "."))
		}
		letters = append(letters, byte('a'+col))
		cells = append(cells, fmt.Sprintf("%c%d", 'a'+col, heights[col]))
	}
	forms := []string{
		b.Notation(), "[" + strings.Join(numbers, ", ") + "]",
		fmt.Sprintf(`{"rows":%d,"cols":%d,"n":%d,"moves":%q}`, shape.Rows, shape.Cols, shape.N, b.Notation()),
	}
	if len(numbers) > 1 {
		forms = append(forms, strings.Join(numbers, " "), strings.Join(numbers, "\t"), strings.Join(numbers, ";"), b.Notation()+" -2 a note")
	}
	if shape.Cols <= 26 {
		forms = append(forms, string(letters), strings.Join(cells, " "))
	}
	if shape == board.Standard() {
		forms = append(forms, "https://connect4.gamesolver.org/?pos="+b.Notation())
	}
	return forms
}

// picturedForms writes a game in the notations that show only its pieces.
func picturedForms(b *board.Board) []string {
	shape, picture := b.Shape(), notation.Picture(b)
	var rows [][]int
	for row := range strings.SplitSeq(picture, "\n") {
		var cells []int
		for _, cell := range row {
			cells = append(cells, strings.IndexRune(".XO", cell))
		}
		rows = append(rows, cells)
	}
	nested, _ := json.Marshal(rows)
	flat, _ := json.Marshal(slices.Concat(rows...))
	return []string{
		notation.FEN(b), picture, string(nested), fmt.Sprintf(`{"board":%s,"rows":%d,"columns":%d}`, flat, shape.Rows, shape.Cols),
		b.Turn().String() + "\n" + strings.ReplaceAll(picture, ".", "*"),
		strings.NewReplacer(".", "⚪", "X", "🔴", "O", "🟡").Replace(picture),
	}
}

func checkRoundTrip(t *testing.T, b *board.Board) {
	t.Helper()
	options := notation.Options{Given: b.Shape()}
	for _, text := range orderedForms(b) {
		if got, err := notation.Parse(text, options); err != nil || got.Invented != 0 || !slices.Equal(got.Board.Moves(), b.Moves()) {
			t.Fatalf("%v %q: %v, read as %+v", b.Shape(), text, err, got)
		}
	}
	for _, text := range picturedForms(b) {
		got, err := notation.Parse(text, options)
		if err != nil || got.Invented != b.Played() || notation.FEN(got.Board) != notation.FEN(b) || got.Board.Winner() != b.Winner() {
			t.Fatalf("%v %q: %v, read as %+v", b.Shape(), text, err, got)
		}
		if again, err := notation.Parse(got.String(), options); err != nil || notation.FEN(again.Board) != notation.FEN(b) {
			t.Fatalf("%v %q: %v, read as %+v", b.Shape(), got, err, again)
		}
	}
}

func TestAGameSurvivesEveryNotation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 900 {
		shape := board.Standard()
		if i%3 > 0 {
			shape = board.Shape{Rows: 1 + random.IntN(8), Cols: 1 + random.IntN([]int{4, 28}[i%2]), N: 1 + random.IntN(7)}
		}
		checkRoundTrip(t, randomGame(random, shape, random.IntN(shape.Cells()+10)))
	}
}

// Of all the ways to fill a small board, exactly those that some game reaches are taken.
func TestFromGridTakesWhatGamesReach(t *testing.T) {
	for _, shape := range []board.Shape{{Rows: 3, Cols: 3, N: 3}, {Rows: 2, Cols: 4, N: 2}} {
		reached := map[string]bool{}
		var explore func(b *board.Board)
		explore = func(b *board.Board) {
			reached[strings.ReplaceAll(notation.Picture(b), "\n", "")] = true
			for col := range shape.Cols {
				if b.Drop(col) == nil {
					explore(b)
					b.Undo()
				}
			}
		}
		explore(randomGame(nil, shape, 0))
		for code := int64(0); len(strconv.FormatInt(code, 3)) <= shape.Cells(); code++ {
			digits := fmt.Sprintf("%0*s", shape.Cells(), strconv.FormatInt(code, 3))
			cells := strings.NewReplacer("0", ".", "1", "X", "2", "O").Replace(digits)
			got, err := notation.FromGrid(shape, func(row, col int) board.Piece {
				return board.Piece(digits[(shape.Rows-1-row)*shape.Cols+col] - '0')
			})
			if (err == nil) != reached[cells] || err == nil && strings.ReplaceAll(notation.Picture(got.Board), "\n", "") != cells {
				t.Fatalf("%v %s: %v, but a game reaches it: %t", shape, cells, err, reached[cells])
			}
		}
	}
}

func TestFromGridOrdersALargeBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, side := range []int{9, 15, 30, 100} {
		for range 10 {
			b := randomGame(random, board.Shape{Rows: side, Cols: side, N: side + 1}, random.IntN(2*side*side))
			if got, err := notation.FromGrid(b.Shape(), b.At); err != nil || notation.FEN(got.Board) != notation.FEN(b) {
				t.Errorf("%d pieces on %v: %v", b.Played(), b.Shape(), err)
			}
		}
	}
}

// Any piece of the long group may be the last, and each is a search of its own.
func TestFromGridGivesUpOnceOnAVeryLongGroup(t *testing.T) {
	const n = 200_000
	_, err := notation.FromGrid(board.Shape{Rows: 1, Cols: 2*n - 1, N: n}, func(_, col int) board.Piece {
		return board.X + board.Piece(col/n)
	})
	if err == nil || !strings.Contains(err.Error(), "give the moves instead") {
		t.Errorf("it gives %v", err)
	}
}

func TestARecordsVariationsArePassedOver(t *testing.T) {
	for text, want := range map[string]string{
		"1. d1 d2 (1... c1) 2. e1":                                       "445",
		"1. d1 (1. c1 c2 (1... d1 2. d2 (2. a1)) 2. b1) (1. a1) 1... d2": "44",
		"1. d1 (1. c1 1-0) d2 (1... d2 2. e1)":                           "44",
		"[FEN \"7/7/7/7/3y3/2yrr2 r\"]\n3. f1 (3. d3) 3... g1":           "7/7/7/7/3y3/2yrrry",
		"[Rows \"2\"]\n[Cols \"30\"]\n[N \"3\"]\n1. 30 12 (1... 30)":     "30,12",
	} {
		if got, err := notation.Parse(text, standard); err != nil || got.String() != want {
			t.Errorf("%q is read as %+v, %v", text, got, err)
		}
	}
}

// Whatever is read is a legal game, which survives every notation.
func FuzzRead(f *testing.F) {
	for _, e := range examples() {
		f.Add(e.text, e.options.ZeroBased, e.options.Given == wide.Given)
	}
	for _, e := range files() {
		f.Add(e.text, e.options.ZeroBased, e.options.Given == wide.Given)
	}
	for text := range refusals {
		f.Add(text[:min(len(text), 200)], false, false)
	}
	f.Fuzz(func(t *testing.T, text string, fromZero, isWide bool) {
		options := notation.Options{ZeroBased: fromZero}
		if isWide {
			options.Given = wide.Given
		}
		for position, err := range notation.Read(strings.NewReader(text), options) {
			if err != nil {
				if strings.ContainsAny(err.Error(), "\x1b\u009b\n") {
					t.Fatalf("the message %q steers a terminal", err)
				}
				continue
			}
			shape := position.Board.Shape()
			if shape.Cells() > 200 {
				continue
			}
			again, err := notation.Parse(position.String(), notation.Options{Given: shape})
			if err != nil || notation.FEN(again.Board) != notation.FEN(position.Board) {
				t.Fatalf("%q on %v is read back as %+v, %v", position, shape, again, err)
			}
			checkRoundTrip(t, position.Board)
		}
	})
}
