package ui_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
)

// Enter, space and the digits are repeated, so that games get somewhere.
var anyKeys = []rune("\n\n\n\n    12341234567890←→↑↓⇤⇥⌫\tasjkurnvhofbyxcp?g山é👩\u200d\x00\u009b")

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
	default:
		return randomKey(random)
	}
}

func TestAfterAnyEventsTheScreenFitsTheWindow(t *testing.T) {
	smallBoard := atBoard(3, 4, 3)
	starts := []start{
		atMenu, smallBoard, atBoard(6, 7, 4), atBoard(200, 301, 5), atBoard(1, 1, 1), atBoard(90, 2, 100),
		atLine(0, 0), atLine(8, 2), atLine(500, 60), atLine(1, 1),
		atReplayOf(play(t, screen.Options{}, atMenu).press(twoPlayers + "4455667⎋2\n\n\n\n1\nb")),
	}
	for seed := range uint64(6 * len(starts)) {
		random := rand.New(rand.NewPCG(seed, 0))
		first := int(seed) % len(starts)
		options := screen.Options{
			Seed: &seed, Classic: random.IntN(6) == 0, Terminal: theme.Terminal{Colour: random.IntN(3) > 0, ASCII: random.IntN(3) == 0},
		}
		p, window := play(t, options, starts[first]), tea.WindowSizeMsg{Width: 80, Height: 24}
		for events := 0; events < 250 && !p.model.Done(); events++ {
			p.send(randomEvent(random, &window))
			if p.shows("3x4, 3 in a row") || p.shows("8 positions") { // Only here is background work quick.
				p.wait()
			}
			p.hurry()
			wantFit(t, p.model.View(), window, options.Terminal.ASCII)
		}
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

func TestAMillionRandomKeys(t *testing.T) {
	count := 1_000_000
	if testing.Short() {
		count = 20_000
	}
	random := rand.New(rand.NewPCG(1, 1))
	window := tea.WindowSizeMsg{Width: 80, Height: 24}
	for pressed := 0; pressed < count; {
		p := play(t, screen.Options{Seed: new(random.Uint64()), Classic: random.IntN(4) == 0}, atMenu).resize(1, 1)
		for limit := pressed + 2000; pressed < limit && !p.model.Done(); pressed++ {
			if p.send(randomKey(random)).hurry(); pressed%500 == 0 {
				wantFit(t, p.send(window).model.View(), window, false)
				p.resize(1, 1)
			}
		}
		if _, err := p.model.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
