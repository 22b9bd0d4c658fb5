package ui_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"dropline/connectn/board"
	"dropline/connectn/puzzle"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// Enter, space and the digits are repeated, so that games get somewhere.
var anyKeys = []rune("\n\n\n\n    12341234567890←→↑↓⇤⇥⌫\tasjkurnvhhhofbzxcp?geildm/HЫ山é👩\u200d\x00\u009b")

var anyPastes = []string{"1212", "....\r....\r.O..\r.XX.", "\x1b[31mq\x03", "ｶﾞｷﾞ தமிழ்", ""}

var visits = flag.Int("visits", 3, "how often random events visit each screen")

func randomKey(random *rand.Rand) tea.Msg {
	if random.IntN(60) == 0 {
		return keyOf('⎋')
	}
	return keyOf(anyKeys[random.IntN(len(anyKeys))])
}

func randomEvent(random *rand.Rand, window *tea.WindowSizeMsg) tea.Msg {
	switch random.IntN(8) {
	case 0:
		*window = tea.WindowSizeMsg{Width: 1 + random.IntN(110), Height: 1 + random.IntN(45)}
		return *window
	case 1, 2:
		return tea.MouseMsg{
			X: random.IntN(window.Width + 2), Y: random.IntN(window.Height + 2),
			Action: tea.MouseAction(random.IntN(3)), Button: tea.MouseButton(random.IntN(6)),
		}
	case 3:
		if random.IntN(10) == 0 {
			return tea.KeyMsg{Type: tea.KeyRunes, Paste: true, Runes: []rune(anyPastes[random.IntN(len(anyPastes))])}
		}
		fallthrough
	default:
		return randomKey(random)
	}
}

func TestAfterAnyEventsTheScreenFitsTheWindow(t *testing.T) {
	stored, _ := saving(t)
	play(t, stored, atBoard(4, 4, 4, "", "easy")).press("1122xxn1⎋").quit()
	play(t, stored, atLine(8, 2)).press("1\nb⎋").quit()
	play(t, stored, atRun).press(strings.Repeat("bn", 5) + "n1\n").quit()
	log := atReplayOf(play(t, screen.Options{}, atMenu).press(twoPlayers + "4455667⎋2\n\n\n\n1\nb"))

	for name, visit := range map[string]struct {
		first start
		keys  string
		quick bool // its background work can be waited for
	}{
		"menu": {first: atMenu}, "set-up": {first: atLine(0, 0)}, "replay": {first: log},
		"small board": {atBoard(3, 4, 3, "", "easy"), "", true}, "standard board": {first: atBoard(6, 7, 4)},
		"huge board": {first: atBoard(200, 301, 5)}, "one cell": {first: atBoard(1, 1, 1)}, "tall board": {first: atBoard(90, 2, 100)},
		"short line": {atLine(8, 2), "", true}, "long line": {first: atLine(500, 60)}, "one mine": {first: atLine(1, 1)},
		"study": {atBoard(4, 4, 4), "1212131v", true}, "editor": {atBoard(4, 4, 4), "1212131ve", true},
		"huge study":      {first: atBoard(30, 40, 2), keys: "121v"},
		"puzzles":         {atPuzzles(puzzle.Request{Shape: board.Shape{Rows: 4, Cols: 5, N: 3}}), "", true},
		"menu of puzzles": {first: atMenu, keys: toPuzzles}, "lessons": {first: atMenu, keys: toLessons},
		"daily": {atMenu, toDailyPuzzle, true}, "daily, solved": {atMenu, toDailyPuzzle + strings.Repeat("hhh ", 8), true},
		"daily line": {atMenu, toDailyLine + "8\nb", true}, "review": {atLine(8, 2), "1\nbv", true},
		"lesson": {atMenu, toLessons + "\n", true}, "last exercise": {atMenu, toLessons + "\n\nhhh \nhhh \n", true},
		"lesson on a plan": {atMenu, toLessons + "9\n\nhhh", true}, "lesson on a line": {atMenu, toLessons + "↑↑↑\n", true},
		"lesson on banking": {atMenu, toLessons + "↑\n\n", true},
		"line puzzles":      {atMenu, toPuzzles + "3\n", true}, "bets": {atMenu, toPuzzles + "3\ni→\n", true},
		"run": {atRun, "", true}, "last line of a run": {atRun, "bnbnbnbn1\n", true}, "end of a run": {atRun, strings.Repeat("7\nbn", 5), true},
		"history": {first: atMenu, keys: "7\n"}, "progress": {first: atMenu, keys: "8\n"},
		"training": {atMenu, toTraining, true},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(*visits) {
				random := rand.New(rand.NewPCG(seed, uint64(len(name))))
				options := screen.Options{
					Seed: &seed, Name: "Ada", Classic: visit.keys == "" && name != "puzzles" && seed%6 == 2,
					Terminal: draw.Terminal{Colour: seed%3 != 1, ASCII: seed%2 == 1},
				}
				if visit.keys != "" && !visit.quick {
					options.DataDir = t.TempDir()
					if err := os.CopyFS(options.DataDir, os.DirFS(stored.DataDir)); err != nil {
						t.Fatal(err)
					}
				}
				p := play(t, options, visit.first)
				if name == "huge study" {
					p.rush(visit.keys)
				} else {
					p.press(visit.keys)
				}
				p.meetsRandomEvents(t, random, visit.quick, options.Terminal.ASCII)
			}
		})
	}
}

// meetsRandomEvents checks the screen after each. It waits for background work while that is quick.
func (p *player) meetsRandomEvents(t *testing.T, random *rand.Rand, quick, ascii bool) {
	t.Helper()
	window := tea.WindowSizeMsg{Width: 80, Height: 24}
	for events := 0; events < 200 && !p.model.Done(); events++ {
		p.send(randomEvent(random, &window))
		// A form or the menu can lead to a board of any size.
		quick = quick && !p.shows("Menu") && !p.shows("Rows") && window.Width >= 40 && window.Height >= 10
		if quick {
			p.wait()
		}
		p.hurry()
		wantFit(t, p.model.View(), window, ascii)
	}
}

func wantFit(t *testing.T, view string, window tea.WindowSizeMsg, ascii bool) {
	t.Helper()
	rows := strings.Split(ansi.Strip(view), "\n")
	for _, row := range rows {
		unfit := strings.ContainsFunc(row, func(r rune) bool { return unicode.IsControl(r) || ascii && r > unicode.MaxASCII })
		if unfit || ansi.StringWidth(row) > window.Width || len(rows) > window.Height {
			t.Fatalf("%q does not suit %+v in\n%s", row, window, view)
		}
	}
}

func TestRandomKeysFromTheMenu(t *testing.T) {
	count := 20_000 * *visits
	random := rand.New(rand.NewPCG(1, 1))
	window := tea.WindowSizeMsg{Width: 80, Height: 24}
	for pressed := 0; pressed < count; {
		p := play(t, screen.Options{Seed: new(random.Uint64()), Classic: random.IntN(4) == 0}, atMenu).resize(1, 1)
		for limit := pressed + 2000; pressed < limit && !p.model.Done(); pressed++ {
			p.send(randomKey(random)).hurry()
			if pressed%500 == 0 {
				wantFit(t, p.send(window).model.View(), window, false)
				p.resize(1, 1)
			}
		}
		if _, err := p.model.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
