package notation_test

import (
	"fmt"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/notation"
)

var (
	everyFlag = func(string) bool { return true }
	standard  = notation.Options{HasFlag: everyFlag}
	zeroBased = notation.Options{ZeroBased: true}
	wide      = notation.Options{Given: board.Shape{Rows: 4, Cols: 12, N: 3}}
)

const (
	fen4453   = "7/7/7/7/3y3/2yrr2"
	cells4453 = "0,0,0,0,0,0,0, 0,0,0,0,0,0,0, 0,0,0,0,0,0,0, 0,0,0,0,0,0,0, 0,0,0,2,0,0,0, 0,0,2,1,1,0,0"
	uci4453   = "b,b,b,b,b,b,b,b,b,b,b,b,o,b,b,b,b,b,x,o,b,b,b,b,x,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b"
)

// draw returns the position 4453, with each row made by row from its cells.
func draw(empty, x, o string, row func(cells []string) string) string {
	var rows []string
	for text := range strings.FieldsSeq("....... ....... ....... ....... ...o... ..oxx..") {
		var cells []string
		for _, cell := range text {
			cells = append(cells, map[rune]string{'.': empty, 'x': x, 'o': o}[cell])
		}
		rows = append(rows, row(cells))
	}
	return strings.Join(rows, "\n")
}

func joined(before, between, after string) func([]string) string {
	return func(cells []string) string { return before + strings.Join(cells, between) + after }
}

var (
	bare   = joined("", "", "")
	spaced = joined("", " ", "")
	dots   = draw(".", "x", "o", bare)
)

func heading(last string) string {
	var names []string
	for _, col := range "abcdefg" {
		for _, row := range "123456" {
			names = append(names, string(col)+string(row))
		}
	}
	return strings.Join(append(names, last), "\t") + "\n"
}

func pmlbRow() string {
	return strings.NewReplacer("b", "0", "o", "1", "x", "2", ",", "\t").Replace(uci4453) + "\t0"
}

type example struct {
	text          string
	options       notation.Options
	want          string
	rest, assumed string
}

func examples() []example {
	all := []example{
		{text: "", want: "startpos"},
		{text: "[]", want: "startpos"},
		{text: "https://connect4.gamesolver.org/", want: "startpos"},
		{text: "7/7/7/7/7/7 r", want: "startpos"},
		{text: "4453 -2", want: "4453", rest: "-2"},
		{text: "4453 2 a note", want: "4453", rest: "2 a note"},
		{text: "4453,-2", want: "4453", rest: "-2"},
		{text: "4453;2", want: "4453", rest: "2"},
		{text: "4453 # 12", want: "4453", rest: "# 12"},
		{text: "startpos-2", want: "startpos", rest: "-2"},
		{text: `"4,4",3`, want: "4,4", rest: "3"},
		{text: `"4 4" 3 a note`, want: "44", rest: "3 a note"},
		{text: `"4,4"|3`, want: "4,4", rest: "3"},
		{text: "44,-1", want: "44", rest: "-1"},
		{text: "44 1", want: "44", rest: "1"},
		{text: "4 -1", want: "4", rest: "-1"},
		{text: "4 11", want: "4", rest: "11"},
		{text: "4 4", want: "44"},
		{text: "startpos 1", want: "startpos", rest: "1"},
		{text: "4 4 5 3 -2", want: "4453", rest: "-2"},
		{text: "4 4 5 3\t2", want: "4453", rest: "2"},
		{text: "4, 4, 5, 3", want: "4,4,5,3"},
		{text: "4,4,5,3 2 a note", want: "4,4,5,3", rest: "2 a note"},
		{text: `"4,4,5,3",-2`, want: "4,4,5,3", rest: "-2"},
		{text: "[4, 4, 5, 3] -2", want: "4453", rest: "-2"},
		{text: "[Event \"Club\"]\n[Red \"Ada\"]\n\n1. d1 d2 2. e1\nc1 0-1", want: "4453", rest: "0-1,Club,Ada"},
		{text: `"4","4","5","3"`, want: "4,4,5,3"},
		{text: `"` + strings.ReplaceAll(uci4453, ",", `","`) + `","win"`, want: fen4453, rest: "win"},
		{text: "id,Moves,score\n7,44,1\n,,", want: "44", rest: "7,1"},
		{text: "moves;score\n[4, 4];1", want: "44", rest: "1"},
		{text: "ddec -2", want: "4453", rest: "-2"},
		{text: "d d e c 2", want: "4453", rest: "2"},
		{text: "4 4 12", options: wide, want: "4,4,12"},
		{text: "12 4 4 -3", options: wide, want: "12,4,4", rest: "-3"},
		{text: "12,", options: wide, want: "12,"},
		{text: "[12]", options: wide, want: "12,"},
		{text: "12 -3", options: wide, want: "12", rest: "-3"},
		{text: "ddl", options: wide, want: "4,4,12"},
		{text: "0", options: zeroBased, want: "1"},
		{text: "0, 1, 2", options: zeroBased, want: "123"},
		{text: "0120120", options: zeroBased, want: "1231231"},
		{text: "1234567", want: "1234567"},
		{text: "1 2 1 2", want: "1212"},
		{text: fen4453 + " r 3;-2", want: fen4453, rest: "-2"},
		{text: uci4453 + ",loss", want: fen4453, rest: "loss"},
		{text: heading("target") + pmlbRow(), want: fen4453, rest: "0"},
		{text: cells4453, options: notation.Options{Cells: "rows"}, want: fen4453},
		{text: draw("⚪", "🔴", "🟡", bare), want: fen4453, assumed: "🔴 is taken to have started"},
		{text: draw("⚫️", "🔴", "🟡", spaced) + "\n1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣", want: fen4453, assumed: "🔴"},
		{text: draw("🔵", "🔴", "🟡", bare), want: fen4453, assumed: "🔴"},
		{text: draw("⚪", "🔴", "🔵", bare), want: fen4453, assumed: "🔴"},
		{text: draw(".", "R", "Y", spaced), want: fen4453, assumed: "r is taken"},
		{text: draw("0", "1", "-1", joined("[", ", ", "]")), want: fen4453, assumed: "1 is taken"},
		{text: strings.Repeat("⚪⚪⚪⚪⚪⚪⚪\n", 5) + "⚪⚪⚪🟡⚪⚪⚪", want: "7/7/7/7/7/3r3"},
		{text: "....\n....\n.xo.", want: "4/4/1ry1", assumed: "3 rows and 4 columns"},
		{text: "....\n....\n.xo.", options: notation.Options{Given: board.Shape{N: 3}}, want: "4/4/1ry1"},
	}
	for _, text := range []string{
		"4453", " 4453 \r\n", "\ufeff4453", "4 4 5 3", "4\u00a04\u00a05\u00a03", "4\t4\t5\t3", "4;4;5;3",
		"4|4|5|3", "[4, 4, 5, 3]", "[4, 4,\n 5, 3]", `["4", "4", "5", "3"]`, `"4453"`, "# note\n4453",
		"ddec", "DDEC", "d d e c", "d,d,e,c", "['d', 'd', 'e', 'c']", "d1 d2 e1 c1", "d1d2e1c1", "d6 d5 e6 c6",
		"1. d1 d2 2. e1 c1", "1.d1 d2?! {why} 2.e1 c1", "1. 4 4 2. 5 3", "1. d1 d2\n2. e1 c1", "1. d 2. d 3. e 4. c",
		"https://connect4.gamesolver.org/?pos=4453", "connect4.gamesolver.org/en/?pos=4453",
	} {
		all = append(all, example{text: text, want: "4453"})
	}
	for _, text := range []string{"3342", "3 3 4 2", "[3, 3, 4, 2]", "ddec", "https://connect4.gamesolver.org/?pos=4453"} {
		all = append(all, example{text: text, options: zeroBased, want: "4453"})
	}
	const rule = "+---+---+---+---+---+---+---+"
	for _, text := range []string{
		fen4453, fen4453 + " r", dots, "\n\n" + dots + "\n\n", "```\n" + dots + "\n```", "1234567\n" + dots, dots + "\n-------\nabcdefg",
		"X      \n" + draw("*", "X", "O", bare) + "\n               \n",
		"0 1 2 3 4 5 6\n" + draw("0", "1", "2", spaced), draw("0", "1", "2", bare), draw("0", "1", "2", joined("", ",", "")),
		draw("-", "X", "O", spaced), draw("_", "X", "O", joined("|", "|", "|")),
		draw(" ", "X", "O", joined("| ", " | ", " |")) + "\n" + rule + "\n  1   2   3   4   5   6   7",
		rule + "\n" + draw("0", "1", "2", joined("| ", " | ", " |\n"+rule)),
		draw(".", "X", "O", joined("│ ", " ", " │")) + "\n└───────────────┘",
		draw(".", "X", "O", joined("6 ", " ", "")),
		"[" + draw("0", "1", "2", joined("[", ", ", "],")) + "]",
		"[\n" + draw("' '", "'X'", "'O'", joined("  [", ", ", "],")) + "\n]",
		"[" + draw(".", "x", "o", joined(`"`, "", `",`)) + "]",
		"[" + cells4453 + "]",
	} {
		all = append(all, example{text: text, want: fen4453}, example{text: text, options: zeroBased, want: fen4453})
	}
	others := map[string]string{`{"board":[0,0,0,1],"configuration":{"rows":2,"columns":2}}`: `{"rows":2,"columns":2}`, `{"moves":"4453","score":-2}`: "-2", `{"board": [` + cells4453 + `], "mark": 1}`: "1"}
	for text, want := range map[string]string{
		`{"moves":"4453","score":-2}`:                                 "4453",
		`{"moves":[4,4,5,3]}`:                                         "4453",
		`{"moves":""}`:                                                "startpos",
		`{"rows":4,"cols":12,"n":3,"moves":"4,4,12"}`:                 "4,4,12",
		`{"moves":"4453","invented":4}`:                               fen4453,
		`{"fen":"` + fen4453 + ` r"}`:                                 fen4453,
		`{"board": [` + cells4453 + `], "mark": 1}`:                   fen4453,
		"{\n\"observation\": {\n\"board\": [" + cells4453 + "]\n}\n}": fen4453,
		`{"board":[0,0,0,1],"configuration":{"rows":2,"columns":2}}`:  "2/1r",
		`{"steps":[[{"action":0},{"action":0}],[{"action":3},{"action":0}],[{"action":0},{"action":0}],[{"action":9,"status":"INVALID"},{}]]}`: "41",
	} {
		all = append(all, example{text: text, want: want, rest: others[text]})
	}
	return all
}

// rest joins the values of a position's other fields.
func rest(position notation.Position) string {
	var values []string
	for _, field := range position.Fields {
		values = append(values, fmt.Sprintf("%s", field.Value))
	}
	return strings.Join(values, ",")
}

func TestEveryNotation(t *testing.T) {
	for _, e := range examples() {
		got, err := notation.Parse(e.text, e.options)
		if err != nil {
			t.Errorf("%q: %v", e.text, err)
			continue
		}
		if again, err := notation.Parse(e.want, notation.Options{Given: got.Board.Shape()}); err != nil || notation.FEN(again.Board) != notation.FEN(got.Board) {
			t.Errorf("%q has the board %s, and not that of %q", e.text, notation.FEN(got.Board), e.want)
		}
		if got.String() != e.want || rest(got) != e.rest || !strings.Contains(got.Assumed, e.assumed) || e.assumed == "" && got.Assumed != "" {
			t.Errorf("%q is %q, then %q, assuming %q\nwant %q, then %q, assuming %q", e.text, got, rest(got), got.Assumed, e.want, e.rest, e.assumed)
		}
	}
}

var refusals = map[string]string{
	"3 0":                                   "say --zero-based",
	"44 53":                                 "say --field 2",
	"4453 123456":                           "say --field 2",
	"4 4 5 x 3":                             "separator changes",
	"4 -> 4 -> 5":                           "separator changes",
	"4 4 12":                                "no column 12",
	"4 12 3":                                "no column 12",
	"d d 2 e c":                             "separator changes",
	"moves\tscore\n\t1":                     "is empty",
	"1. d1 (1. c1":                          "not closed",
	"1. d1 d2)":                             "two moves after a number",
	"1. d1 d2\nd d e c":                     "two moves after a number",
	`{"steps":[[{},{}],[{"action":9},{}]]}`: "no column 9",
	"3042":                                  "say --zero-based",
	"0, 1, 2":                               "say --zero-based",
	"448":                                   "move 3: there is no column 8, only 1 to 7",
	"12,4":                                  "no column 12",
	"4444444":                               "move 7: column 4 is full",
	"12121212":                              "move 8: the game is already over",
	"4453x":                                 `"x" after the moves`,
	"44.53":                                 "is not a column",
	"4453.5":                                "is not a column",
	"-1":                                    "is not a column",
	"4,4,x,3":                               "a move is missing",
	"4 4 5 3x":                              `"x" after the moves`,
	"4,4,,5":                                "a move is missing",
	"4\x004\x00":                            "UTF-8",
	`["4453", "445"]`:                       "a line of its own",
	"[4, 4, -2]":                            "a line of its own",
	"[[3, 3], [4]]":                         "a line of its own",
	"[4, 4":                                 "not closed",
	"game,score":                            "is not a column",
	"moves,score\n4,4,1":                    "in quotes",
	"#DIV/0!,4,5":                           "is not a column",
	"d1 d1":                                 "which is d2",
	"9. d1 d2":                              `numbered "9"`,
	"https://example.org/?moves=44":         "?pos=",
	"4453\n44":                              "line 2 starts a second position",
	"# nothing":                             "no position",
	fen4453 + " y":                          "says that y moves",
	"7/7/7/7/3y3/2yrr3 r":                   "row 6 has 8 cells",
	"99999999999999999999/7 r":              "1,000,000 cells",
	"..x.\n....\n..o.":                      "column 3, row 3 from the bottom floats",
	"....\nxx..":                            "2 of X and 0 of O",
	"....\no...":                            "0 of X and 1 of O",
	"x...\no...":                            "no order of moves",
	"....\n..x\nxo..":                       "row 2 has 3 cells",
	"ooo....\nxxxx..o":                      "X has 4 in a row, but O has moved since",
	"oooo.....\nxxxx.x...":                  "O has 4 in a row",
	"ooo..ooo.o\nxxxx.xxxx.\n":              "floats",
	"ooo..ooo..\nxxxx.xxxxo":                "before the last move",
	"X\n****\nOO**\nXXX*\nPlayer 1 won!":    "--n",
	pmlbRow():                               "--cells",
	`{"board":[0,0,1]}`:                     "--rows and --cols",
	`{"score":1}`:                           "no field is named moves",
	`{"moves":"44","rows":"six"}`:           `"six"`,
	`{"moves":"4"} {"moves":"5"}`:           "one JSON object",
	strings.Repeat("4", notation.MaxText+1): "at most 8 MiB",
}

func TestTwoDigitsAreOneMoveOnlyInAList(t *testing.T) {
	for text, want := range map[string]string{"12": "1,2", "12 -3": "1,2", "12,": "12,", "12, -3": "12,", "12,-3": "1,2", "12 4 4": "12,4,4"} {
		if got, err := notation.Parse(text, wide); err != nil || got.Board.Notation() != want {
			t.Errorf("%q is read as %+v, %v; want %s", text, got, err, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range refusals {
		if got, err := notation.Parse(text, standard); err == nil {
			t.Errorf("%.80q is read as %q, want an error with %q", text, got, want)
		} else if !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: %q, want %q", text, err, want)
		}
	}
}

func TestAGivenSizeMustAgree(t *testing.T) {
	for _, text := range []string{dots, fen4453, "https://connect4.gamesolver.org/?pos=4", `{"moves":"4","cols":7}`} {
		if _, err := notation.Parse(text, wide); err == nil || !strings.Contains(err.Error(), "4x12x3 was asked for") {
			t.Errorf("%q: %v", text, err)
		}
		if got, err := notation.Parse(text, notation.Options{Default: board.Shape{Rows: 6, Cols: 9, N: 4}}); err != nil || got.Board.Shape() != board.Standard() {
			t.Errorf("%q does not give its own size: %v", text, err)
		}
	}
}

func TestAnEpisodeEndsBeforeAForfeit(t *testing.T) {
	for status, want := range map[string]string{"TIMEOUT": "4", "INVALID": "4", "ERROR": "4", "DONE": "43"} {
		episode := `{"info":{"TeamNames":["Ada","Bo"]},"steps":[[{},{}],[{"action":3},{"action":0}],[{"action":0},{"action":2,"status":"` + status + `"}]]}`
		if got, err := notation.Parse(episode, standard); err != nil || got.String() != want || got.Players != [2]string{"Ada", "Bo"} {
			t.Errorf("%s: got %q by %q, %v; want %q", status, got, got.Players, err, want)
		}
	}
}
