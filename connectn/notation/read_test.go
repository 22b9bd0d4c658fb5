package notation_test

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/notation"
)

// summary lists each position, and for each refusal its line and the first flag that it names.
func summary(r io.Reader, options notation.Options) string {
	var all []string
	options.HasFlag = everyFlag
	for position, err := range notation.Read(r, options) {
		if refusal := regexp.MustCompile(`^line (\d+): "(?:.*? (--[a-z-]+))?`).FindStringSubmatch(fmt.Sprint(err)); refusal != nil {
			all = append(all, refusal[1]+"!"+refusal[2])
		} else if err != nil {
			all = append(all, err.Error())
		} else {
			all = append(all, position.String())
		}
	}
	return strings.Join(all, " ")
}

// flat returns the cells of a game in an order, with a symbol for an empty cell, X and O.
func flat(moves string, order notation.CellOrder, symbols, between string) string {
	b, _ := board.Parse(board.Standard(), moves)
	return strings.Join(cellsOf(b, order, symbols), between)
}

func rowNames() string {
	var names []string
	for i := range 42 {
		names = append(names, fmt.Sprintf("%c%d", 'a'+i/7, i%7+1))
	}
	return strings.Join(names, ",")
}

type file struct {
	text, want string
	options    notation.Options
}

func files() map[string]file {
	const fen445, fen23 = "7/7/7/7/3y3/3rr2", "7/7/7/7/7/1ry4"
	type options = notation.Options
	rows := func(moves, symbols string) string { return flat(moves, "rows", symbols, ",") }
	byRows := options{Cells: "rows"}
	both := fen4453 + " " + fen445
	return map[string]file{
		"blank lines are gaps":        {text: "\n4\n\n8\n# note\n44\nstartpos\n\n", want: "4 4! 44 startpos"},
		"lone moves among scores":     {text: "1 2\n2 1\n3 0\n4 -1\n6 1\n4 4 5 3\n4, 4\n5\n", want: "1 2 3 4 6 6! 7! 5"},
		"an id among scores":          {text: "4453 -2\n4 -1\n12 4453\n", want: "3!--field"},
		"a list among notes":          {text: "4 4 5 3\n4453 2 a note\n4 2 another\n", want: "1! 4453 4"},
		"a solver's figures":          {text: "4453 -2 1234 56\n1 2 1234 56\n", want: "4453 1"},
		"scores after commas":         {text: "4,1\n4453,-2\n\"4,4\",1\n", want: "4 4453 4,4"},
		"the score of no moves":       {text: " 1\n44 1\n", want: "1! 44"},
		"a wide board":                {text: "4,4,12 -18\n12, 5\n11 3\n", options: wide, want: "4,4,12 12, 11"},
		"only pairs":                  {text: "1 2\n2 1\n", want: "1!--format"},
		"pairs as columns":            {text: "1 2\n2 1\n", options: options{Format: "columns"}, want: "12 21"},
		"pairs as scored":             {text: "1 2\n2 1\n", options: options{Format: "scored"}, want: "1 2"},
		"another form in the middle":  {text: "4453\nbad\n" + fen4453 + "\n{\"moves\":\"4\"}\n44\n45\n", want: "4453 2! 3! 4! 44 45"},
		"a title that could be moves": {text: "Feb games\n4453\n", want: "1! 4453"},
		"lists that are no picture":   {text: "1234567\n1212\n1122\n2211\n2121\n", want: "1234567 1212 1122 2211 2121"},

		"an id and a tab":              {text: "1\t4453\n", want: "1!--field"},
		"ids and short games":          {text: "1 4\n2 44\n3 445\n", want: "2!--field"},
		"an id and a name":             {text: "11,Ada,4453\n12,Bo,445\n", want: "1!--field"},
		"an id and letters":            {text: "1;ddec\n2;dde\n", want: "1!--field"},
		"an id like a cell":            {text: "g1,4453\ng2,44\n", want: "1!--field"},
		"ids before lists":             {text: "1,4,4,5,3\n2,4\n3,4,4\n", want: "1!--field"},
		"the lists settled":            {text: "1,4,4,5,3\n2,4\n3,4,4,,\n", options: options{Field: "2"}, want: "4,4,5,3 4 4,4"},
		"one move among runs":          {text: "1,4453,2\n2,4,1\n", options: options{Field: "2"}, want: "4453 4"},
		"keys that are no moves":       {text: strings.Repeat("50598197, -86\n", 30) + "34345141, 83\n", options: options{OneBased: true}, want: "1!"},
		"a Markdown table":             {text: "| id | moves |\n|---|---|\n| 1 | 4453 |\n", want: "4453"},
		"NumPy's floats":               {text: "[[0. 0.]\n [1. 0.]]\n", want: "2/r1"},
		"another's JSON from 0":        {text: `{"moves":"3342"}`, options: zeroBased, want: "4453"},
		"an unknown heading":           {text: "id,m1,m2\n1,4,4\n2,4,5\n", want: "1!--field"},
		"short games and scores":       {text: "1,2\n44,1\n", want: "2!--field"},
		"pairs with commas":            {text: "1,2\n4,1\n", want: "1,2 4,1"},
		"moves after startpos":         {text: "startpos moves d d\nstartpos 44\n4\n", want: "1! 2! 4"},
		"the id settled":               {text: "1\t4453\n2\t44\n", options: options{Field: "2"}, want: "4453 44"},
		"a field by number":            {text: "id game\n1 4453\n", options: options{Field: "2"}, want: "4453"},
		"a field of a list":            {text: "[4, 4]\n", options: options{Field: "moves"}, want: "1!"},
		"negated floats":               {text: "[[-0.0, -0.0], [1.0, -0.0]]\n", want: "2/r1"},
		"a field that is there twice":  {text: `{"moves":"4","moves":"5"}`, want: "4"},
		"cells after an id of 0":       {text: "0," + rows("4453", "0 1 2") + "\n", options: byRows, want: "1!--field"},
		"too many cells":               {text: rows("4453", "0 1 2") + ",0,0,0\n", options: byRows, want: "1!--rows"},
		"only the names of cells":      {text: heading("target"), want: ""},
		"a name for one cell too many": {text: rowNames() + ",g1\n" + rows("4453", "0 1 2") + ",0\n", options: byRows, want: "1!--rows"},
		"a field by name":              {text: "id,Move List\n1,4453\n", options: options{Field: "move_list"}, want: "4453"},
		"two fields that differ":       {text: "position,moves\n1,4453\n", want: "2!--field"},
		"two fields that agree":        {text: "fen,moves\n" + fen4453 + " r,4453\n", want: "4453"},
		"moves that are a count":       {text: `{"board":[` + cells4453 + `],"moves":4}`, want: "1!--field"},
		"a title and a loose heading":  {text: "Position;;\n\n\"ID\"; \"MOVES \";note\n#1;4453;\"a\nb\"\n2;;c\n;;\n3;44;\n", want: "4453 6! 44"},
		"joined tables":                {text: "moves,id\n44,1\nmoves,id\n45,2\nid,moves\n3,46\n", want: "44 45 5! that is another heading, so the rest is not read"},
		"an id that is a word":         {text: "id,moves\n1,44\n2,11\nTotal,55\n", want: "44 11 55"},
		"a data frame's floats":        {text: "moves\n4453.0\n44.5\n", want: "4453 3!"},
		"cells as floats":              {text: rows("4453", "0.0 1.0 -1.0") + "\n" + rows("", "- x o") + "\n0,0", options: byRows, want: fen4453 + " 2! 3!"},
		"a short row":                  {text: "id,moves,score\n4453,2\n1,44,1\n2,bad,1\n", want: "2! 44 4!"},
		"a bitboard":                   {text: "position,mask\n2113536,34361851905\n0,2097152\n1,2\n", want: "7/7/7/7/7/y1rr1y1 7/7/7/7/7/3r3 4!"},

		"a 0 elsewhere":                   {text: "[3,3,4,2]\n[0,1]\n", want: "2!--zero-based"},
		"a 0 in a table":                  {text: "moves\n3342\n01\n", want: "3!--zero-based"},
		"a 0 and a 7":                     {text: "4457\n40\n", want: "4457 2!"},
		"a 0 that is a slip":              {text: "4453\n40\n", options: options{OneBased: true}, want: "4453 2!"},
		"from 0":                          {text: "0\n0, 1\n0, 1, 2\n000\n001\n012\n", options: zeroBased, want: "1 12 123 111 112 123"},
		"lists from 0":                    {text: "[0, 1, 2]\n[0, 1]\n[1, 1]\n", options: zeroBased, want: "123 12 22"},
		"its own JSON from 0":             {text: `{"moves":"4453","score":-2,"index":1}` + "\n" + `{"id":1,"moves":"3342"}`, options: zeroBased, want: "4453 4453"},
		"an object cut short":             {text: "{\"moves\":\"4\",\n{\"moves\":\"44\"}\n\n4453\n", want: "1! 44 4!"},
		"a list of objects":               {text: "[\n {\"moves\":\"4\"},\n {\"moves\":\"8\"},\n {\"Moves\":\"5\"}\n]\n", want: "4 1! 5"},
		"a start with no order":           {text: `{"moves":"4354","given":4,"unordered":true}` + "\n" + `{"moves":"4354","given":4}`, want: fen4453 + " 4354"},
		"records":                         {text: "[A \"b\"]\n\n1. d1 d2\n2. e1\n\n[A \"c\"]\n1. a1 1-0\n1. b1 b2\n1. c1 c2\n", want: "445 1 22 33"},
		"a result in a comment":           {text: "[A \"b\"]\n# it ended 1-0\n1. d1 d2\n", want: "44"},
		"a pair to a line":                {text: "1. d1, e1\n2. d2, e2\n", want: "4545"},
		"pairs with gaps":                 {text: "1. d1, e1\n\n2. d2, e2\n\n1. a1\n", want: "4545 1"},
		"cutegames":                       {text: "[Event \"*\"]\n[FEN \"startpos\"]\n\n1. d d 2. e c 1/2-1/2\n", want: "4453"},
		"pictures":                        {text: dots + "\n\n\n" + dots + "\n\n4453\n", want: fen4453 + " " + fen4453 + " 16!"},
		"a title and labels":              {text: "Position 1\n\n1 2 3 4 5 6 7\n" + dots, want: "1! " + fen4453},
		"a dot after a digit":             {text: strings.Repeat(".......\n", 4) + "...2...\n..211..\n", want: fen4453},
		"dashes with no spaces":           {text: draw("-", "x", "o", bare), want: "1! 2! 3! 4! 5! 6!"},
		"cells, turn and move":            {text: rows("4453", "0 1 -1") + ",1,2\n" + rows("445", "0 1 -1") + ",-1,0\n", options: byRows, want: both},
		"letters, turn and move":          {text: rows("4453", "b x o") + ",x,win\n" + rows("445", "b x o") + ",o,3\n", options: byRows, want: both},
		"cells named by rows":             {text: rowNames() + "\n" + flat("4453", "rows-up", "b x o", ",") + "\n", options: options{Cells: "rows-up"}, want: fen4453},
		"cells after an id":               {text: "0," + rows("4453", "0 1 2") + "\n7," + rows("445", "0 1 2") + "\n", options: byRows, want: both},
		"cells in one word":               {text: flat("4453", "rows", ". x o", "") + " 3\n" + flat("445", "rows", ". x o", "") + " 2\n", options: byRows, want: both},
		"cells down the columns":          {text: "board;label\n" + flat("4453", "columns-down", ". x o", "") + ";win\n", options: options{Cells: "columns-down"}, want: fen4453},
		"PMLB":                            {text: heading("target") + pmlbRow() + "\n", want: fen4453},
		"PMLB with no heading":            {text: pmlbRow() + "\n", options: options{Cells: "columns", First: "2"}, want: fen4453},
		"cells in either order":           {text: rows("23", "b x o") + "\n", want: "1!--cells"},
		"the order settled":               {text: rows("23", "b x o") + "\n", options: options{Cells: "rows"}, want: fen23},
		"rows with an outcome like UCI's": {text: rows("23", "b x o") + ",win\n" + rows("4453", "b x o") + ",win", want: "2!--cells"},
		"a heading that is not UCI's":     {text: rowNames() + "\n" + rows("23", "b x o"), want: "2!--cells"},
		"a quote with no end":             {text: "moves,note\n44,a\n45,\"b\n46,c\n", want: "44 3! the rest is not read"},

		"2 starts":             {text: rows("4453", "0 2 1") + "\n" + rows("445", "0 2 1"), options: byRows, want: "2!--first"},
		"2 starts, as is said": {text: rows("4453", "0 2 1") + "\n" + rows("445", "0 2 1"), options: options{Cells: "rows", First: "2"}, want: both},
		"-1 starts":            {text: rows("4453", "0 -1 1") + "\n" + rows("445", "0 -1 1"), options: byRows, want: "2!--first"},
		"a turn that differs":  {text: `{"board":[` + rows("4453", "0 2 1") + `],"To Move":2}`, want: "1!--first"},
		"either may start":     {text: rows("4453", "0 2 1") + ",2\n" + rows("445", "0 1 2") + ",2\n", options: options{Cells: "rows", Turn: "43"}, want: both},
	}
}

func TestAFileIsReadRightlyOrRefused(t *testing.T) {
	for name, test := range files() {
		padded := strings.ReplaceAll(test.text, "\n", " \n")
		for i, text := range []string{test.text, padded} {
			test.options.Live = i > 0
			var got string
			synctest.Test(t, func(*testing.T) { // Its clock waits for a slow reader.
				got = summary(iotest.OneByteReader(strings.NewReader(text)), test.options)
			})
			if got != test.want {
				t.Errorf("%s: %.200q gives %q, want %q", name, text, got, test.want)
			}
		}
	}
}

func TestAFileIsLookedThroughForAZero(t *testing.T) {
	for end, want := range map[string]string{"30\n": "1501!--zero-based", "37\n30\n": "33 33", "": "33 33"} {
		text := strings.Repeat("33\n", 1500) + end
		if got := summary(strings.NewReader(text), notation.Options{Again: strings.NewReader(text)}); !strings.HasPrefix(got, want) {
			t.Errorf("with %q at the end it gives %.40q, want %q", end, got, want)
		}
	}
}

func TestARecordKeepsItsOtherFields(t *testing.T) {
	for _, text := range []string{
		"ID,Red,Yellow,moves,rows,cols,n,opening\n007,Ada,Bo,112233,6,7,5,2",
		`{"ID":"007","players":["Ada","Bo"],"moves":"112233","n":5,"given":2}`,
		"[ID \"007\"]\n[Player1 \"Ada\"]\n[Player2 \"Bo\"]\n[N \"5\"]\n[Opening \"2\"]\n1. a a 2. b b 3. c c",
	} {
		got, err := notation.Parse(text, standard)
		if err != nil || !slices.Contains(got.Fields, notation.Field{Name: "ID", Value: "007"}) || got.Players != [2]string{"Ada", "Bo"} ||
			got.Board.Shape().N != 5 || got.Unjudged() != 2 || got.String() != "112233" {
			t.Errorf("%q gives %#v, %v", text, got, err)
		}
	}
}

func TestALivePositionIsGivenWithoutWaitingForTheNext(t *testing.T) {
	for _, text := range []string{"4", "4,4", "4 4 5", "1234567", "1. d1 d2", dots, `{"moves":"4"}`, "[4, 4]", "moves,id\n4,1", uci4453 + ",win"} {
		synctest.Test(t, func(t *testing.T) { // It fails a test that would wait for ever.
			r, w := io.Pipe()
			defer w.Close()
			go fmt.Fprintln(w, text)
			next, stop := iter.Pull2(notation.Read(r, notation.Options{Live: true}))
			defer stop()
			started := time.Now()
			if _, err, ok := next(); err != nil || !ok || time.Since(started) > 300*time.Millisecond {
				t.Errorf("%q: %v after %v", text, err, time.Since(started))
			}
		})
	}
}

func TestATextWithNoEndIsGivenUpOn(t *testing.T) {
	for text, want := range map[string]string{
		"44\n" + strings.Repeat("4", notation.MaxText+5000):       "44 line 2: a position may take at most 8 MiB of text, so the reading stops here",
		strings.Repeat("\n", 2_000_000):                           "1048577!",
		strings.Repeat("["+strings.Repeat(" 4,", 5000)+"\n", 600): "1!",
		strings.Repeat("y\n", 2000):                               "1!",
		"\x1f\x8b\x08\x00\n4\n" + strings.Repeat("?\n", 2000):     "the input is not text",
	} {
		broken := io.MultiReader(strings.NewReader(text), iotest.ErrReader(errors.New("read too far")))
		if got := summary(broken, standard); !strings.HasPrefix(got, want) || strings.Contains(got, "too far") {
			t.Errorf("%.20q gives %.200q, want %q", text, got, want)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for name, record := range map[string]string{
		"scored": "445362 -2", "list": "4, 4, 5, 3, 6, 2", "uci": uci4453 + ",win", "kaggle": `{"board":[` + cells4453 + `],"mark":1}`,
	} {
		text := strings.Repeat(record+"\n", 10_000)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, err := range notation.Read(strings.NewReader(text), notation.Options{}) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
