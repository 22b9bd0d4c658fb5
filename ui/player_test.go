package ui_test

import (
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"dropline/connectn/board"
	"dropline/logs"
	"dropline/logs/records"
	"dropline/ui"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
	"dropline/ui/internal/term/keys"
)

// The characters that player.press takes for keys that type nothing.
var namedKeys = map[rune]tea.KeyType{
	'←': tea.KeyLeft, '→': tea.KeyRight, '↑': tea.KeyUp, '↓': tea.KeyDown, '⇤': tea.KeyHome, '⇥': tea.KeyEnd,
	'⎋': tea.KeyEsc, '⌫': tea.KeyBackspace,
}

// start says where a test's program opens.
type start func(*sitting.Sitting) screen.Route

func atMenu(*sitting.Sitting) screen.Route { return screen.Menu{} }

func atBoard(rows, cols, n int) start {
	return func(s *sitting.Sitting) screen.Route {
		return screen.Play{Game: s.NewConnectN(board.Shape{Rows: rows, Cols: cols, N: n})}
	}
}

func atLine(length, mines int) start {
	return func(s *sitting.Sitting) screen.Route { return screen.Play{Game: s.NewLinesweeper(length, mines)} }
}

// player uses the root model as a person would, and decides when its background
// work gets done.
type player struct {
	tb      testing.TB
	model   *ui.Model
	log     strings.Builder
	pending []tea.Cmd
}

func play(tb testing.TB, options sitting.Options, first start) *player {
	tb.Helper()
	if options.Terminal == (theme.Terminal{}) {
		options.Terminal.Colour = true
	}
	p, s := &player{tb: tb}, sitting.New(options)
	p.model = ui.New(s, first(s), logs.NewSink(&p.log))
	p.queue(p.model.Init())
	tb.Cleanup(func() { _, _ = p.model.Close() })
	return p
}

func (p *player) queue(cmd tea.Cmd) {
	if cmd != nil {
		p.pending = append(p.pending, cmd)
	}
}

func (p *player) send(msg tea.Msg) *player {
	_, cmd := p.model.Update(msg)
	p.queue(cmd)
	return p
}

func keyOf(r rune) tea.KeyMsg {
	if kind, named := namedKeys[r]; named {
		return tea.KeyMsg{Type: kind}
	}
	return keys.Of(r)
}

// rush presses keys without letting any background work finish.
func (p *player) rush(typed string) *player {
	for _, r := range typed {
		p.send(keyOf(r))
	}
	return p
}

// press lets the background work finish after each key.
func (p *player) press(typed string) *player {
	for _, r := range typed {
		p.wait().send(keyOf(r))
	}
	return p.wait()
}

func (p *player) wait() *player {
	for len(p.pending) > 0 {
		cmd := p.pending[0]
		p.pending = p.pending[1:]
		switch msg := cmd().(type) {
		case tea.BatchMsg:
			p.pending = append(p.pending, msg...)
		case nil, tea.QuitMsg:
		default:
			p.send(msg)
		}
	}
	return p
}

func (p *player) resize(width, height int) *player {
	return p.send(tea.WindowSizeMsg{Width: width, Height: height})
}

// mouse uses a button, or with none just moves, over the last place that shows text.
func (p *player) mouse(button tea.MouseButton, text string) *player {
	p.tb.Helper()
	shown := p.sees(text).screen()
	before := shown[:strings.LastIndex(shown, text)]
	left := before[strings.LastIndex(before, "\n")+1:]
	msg := tea.MouseMsg{X: canvas.Width(left) + canvas.Width(text)/2, Y: strings.Count(before, "\n"), Button: button}
	if button == tea.MouseButtonNone {
		msg.Action = tea.MouseActionMotion
		return p.send(msg)
	}
	p.send(msg)
	msg.Action = tea.MouseActionRelease
	return p.send(msg).wait()
}

func (p *player) click(text string) *player {
	p.tb.Helper()
	return p.mouse(tea.MouseButtonLeft, text)
}

func (p *player) screen() string { return ansi.Strip(p.model.View()) }

// shows reports whether the screen has text, however it is spaced or wrapped.
func (p *player) shows(text string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return strings.Contains(squeeze(p.screen()), squeeze(text))
}

func (p *player) sees(texts ...string) *player {
	p.tb.Helper()
	for _, text := range texts {
		if !p.shows(text) {
			p.tb.Fatalf("%q is not on the screen:\n%s", text, p.screen())
		}
	}
	return p
}

func (p *player) seesNo(text string) *player {
	p.tb.Helper()
	if p.shows(text) {
		p.tb.Fatalf("%q is on the screen:\n%s", text, p.screen())
	}
	return p
}

// quit presses q, and checks that the program ends and leaves texts behind.
func (p *player) quit(texts ...string) {
	p.tb.Helper()
	done := p.rush("q").model.Done()
	parting, err := p.model.Close()
	for _, text := range texts {
		done = done && strings.Contains(parting, text)
	}
	if !done || err != nil {
		p.tb.Fatalf("quitting leaves %q, %v; want %q", parting, err, texts)
	}
}

func (p *player) frames() []string {
	return strings.Split(strings.TrimSuffix(p.log.String(), "\n\n"), "\n\n")
}

// saving returns options that store games in a fresh folder, at a time that the
// test may move.
func saving(tb testing.TB) (sitting.Options, *time.Time) {
	tb.Helper()
	now := time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
	return sitting.Options{Name: "Ada", DataDir: tb.TempDir(), Now: func() time.Time { return now }}, &now
}

func recordsOf(tb testing.TB, options sitting.Options) records.Player {
	tb.Helper()
	totals, err := records.Open(options.DataDir, func(message string) { tb.Error(message) }).Totals()
	if err != nil {
		tb.Fatal(err)
	}
	return totals.Player(options.Name)
}
