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
	"dropline/ui/internal/arena"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/mode/linesweeper"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// The characters that player.press takes for keys that type nothing.
var namedKeys = map[rune]tea.KeyType{
	'←': tea.KeyLeft, '→': tea.KeyRight, '↑': tea.KeyUp, '↓': tea.KeyDown, '⇤': tea.KeyHome, '⇥': tea.KeyEnd,
	'⎋': tea.KeyEsc, '⌫': tea.KeyBackspace,
}

// twoPlayers is the keys that lead from a newcomer's menu to a game for two.
const twoPlayers = "1\n→\n"

// The keys that lead from the menu to a page. Neither daily may be done yet.
const (
	toLessons     = "3\n"
	toPuzzles     = "4\n"
	toTraining    = "5\n"
	toDailyPuzzle = toPuzzles + "1\n"
	toDailyLine   = toPuzzles + "2\n"
)

// start says where a test's program opens.
type start = mode.Opening

func atMenu(*screen.Env, mode.Games) screen.Route { return nil }

// atBoard opens a game between the players given, and people in the other seats.
func atBoard(rows, cols, n int, players ...string) start {
	return atPosition(rows, cols, n, "", players...)
}

func atPosition(rows, cols, n int, moves string, players ...string) start {
	return func(_ *screen.Env, modes mode.Games) screen.Route {
		game := mode.Of[*connectn.Mode](modes)
		position, err := board.Parse(board.Shape{Rows: rows, Cols: cols, N: n}, moves)
		game.Given.Start = position
		if err != nil {
			return screen.Quit{Err: err}
		}
		for seat, player := range players {
			if spec, err := arena.Parse(player); err == nil {
				game.Given.Players[seat] = &spec
			}
		}
		return game.Start()
	}
}

func atLine(length, mines int) start { return atKindOfLine(records.Line{Length: length, Mines: mines}) }

func atKindOfLine(line records.Line) start {
	return func(_ *screen.Env, modes mode.Games) screen.Route {
		game := mode.Of[*linesweeper.Mode](modes)
		game.Given.Line = line
		return game.Start()
	}
}

// player uses the root model as a person would, and decides when its background
// work gets done.
type player struct {
	tb      testing.TB
	model   *ui.Model
	log     strings.Builder
	pending []tea.Cmd
}

// testTime is when a test plays unless it brings a clock, as the dailies follow the date.
var testTime = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)

// play starts the program, and lets it get ready.
func play(tb testing.TB, options screen.Options, first start) *player {
	tb.Helper()
	if options.Terminal == (draw.Terminal{}) {
		options.Terminal.Colour = true
	}
	if options.Now == nil {
		options.Now = func() time.Time { return testTime }
	}
	p := &player{tb: tb}
	p.model = ui.New(options, first, logs.NewSink(&p.log))
	p.queue(p.model.Init())
	tb.Cleanup(func() { _, _ = p.model.Close() })
	return p.wait()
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
	return term.KeyOf(r)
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
		p.step()
	}
	return p
}

// step runs the oldest command.
func (p *player) step() {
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

// hurry waits for the next screen to be read, and drops all other background work.
func (p *player) hurry() {
	for len(p.pending) > 0 && p.model.Loading() {
		p.step()
	}
	p.pending = nil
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
	msg := tea.MouseMsg{X: draw.Width(left) + draw.Width(text)/2, Y: strings.Count(before, "\n"), Button: button}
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
func saving(tb testing.TB) (screen.Options, *time.Time) {
	tb.Helper()
	now := testTime
	return screen.Options{Name: "Ada", DataDir: tb.TempDir(), Now: func() time.Time { return now }}, &now
}

func recordsOf(tb testing.TB, options screen.Options) records.Player {
	tb.Helper()
	history, err := records.Open(options.DataDir, func(message string) { tb.Error(message) }).History()
	if err != nil {
		tb.Fatal(err)
	}
	return history.Totals(options.Now().Format(time.DateOnly)).Player(options.Name)
}
