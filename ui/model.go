// Package ui is the root Bubble Tea model. It keeps a stack of screens over a table
// of games, and hands the classic frame to the log on each Update that is an event
// of play. Package cli builds and runs it.
package ui

import (
	"bytes"
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	_ "dropline/ui/internal/noquery" // Start at once on a silent terminal.
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// The window's size until the terminal tells it, which some never do, and the
// most that is believed when it does.
const (
	defaultWidth, maxWidth   = 80, 2000
	defaultHeight, maxHeight = 24, 500
)

// Model is the root model.
type Model struct {
	env   *screen.Env
	modes mode.Table
	first screen.Route

	stack      []layer
	loading    bool // the next screen is being read
	typedAhead []tea.Msg

	sink      *logs.Sink
	frame     []byte // reused for every frame
	frameOwed bool   // to the screen that is being read

	window draw.Canvas // as last laid out, which is what the mouse points at

	// done latches the end, as keys still arrive after tea.Quit.
	done    bool
	err     error
	parting string
}

// New returns a model that opens where first leads. The sink may be nil.
func New(options screen.Options, first mode.Opening, sink *logs.Sink) *Model {
	env := screen.NewEnv(options)
	m := &Model{env: env, modes: Modes(env), sink: sink, window: draw.NewCanvas(defaultWidth, defaultHeight, env.Terminal)}
	m.first = first(env, m.modes)
	return m
}

// Init opens the first screen and emits the opening frame.
func (m *Model) Init() tea.Cmd {
	cmd := m.follow(m.first)
	m.emit()
	return m.settle(cmd)
}

// Update hands msg to the screens.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if m.done {
		return m, nil
	}
	var cmd tea.Cmd
	switch event := msg.(type) {
	case tea.KeyMsg:
		cmd = m.pressAll(event, msg)
	case tea.MouseMsg:
		cmd = m.point(event, false)
	case term.DoubleClickMsg:
		cmd = m.point(tea.MouseMsg(event), true)
	case screen.MoveMsg:
		if !event.Stale() {
			cmd = tea.Batch(m.play(msg), m.catchUp())
		}
	case loadedMsg:
		m.loading = false
		cmd = m.follow(event.then())
		if m.frameOwed {
			m.emit()
		}
		cmd = tea.Batch(cmd, m.catchUp())
	case term.EndOfInputMsg:
		m.endInput()
	case tea.WindowSizeMsg:
		width, height := cmp.Or(event.Width, defaultWidth), cmp.Or(event.Height, defaultHeight)
		m.window = draw.NewCanvas(min(width, maxWidth), min(height, maxHeight), m.env.Terminal)
	default:
		cmd = m.broadcast(msg)
	}
	return m, m.settle(cmd)
}

// settle ends an Update. It lays the top screen out, which leaves View nothing to
// decide, and adds the wait for whatever was handed to the keeper.
func (m *Model) settle(cmd tea.Cmd) tea.Cmd {
	if !m.env.Headless && !m.loading && len(m.stack) > 0 {
		m.window.Clear()
		m.top().Draw(m.window)
		cmd = tea.Batch(cmd, m.env.Keeper.Flush())
	}
	if m.done {
		return tea.Quit
	}
	return cmd
}

// View returns the screen as the last Update left it.
func (m *Model) View() string { return m.window.String() }

// play delivers an event that the log gets a frame for. That happens here and
// not in a command, as commands finish out of order.
func (m *Model) play(msg tea.Msg) tea.Cmd {
	cmd := m.deliver(msg)
	m.emit()
	return cmd
}

// endInput lets each screen in turn finish. The end of input is no key, so it
// has a frame only where it changes one, as when it ends a Linesweeper round.
func (m *Model) endInput() {
	for !m.done {
		before := m.appendFrame(nil)
		m.deliver(term.EndOfInputMsg{})
		if !bytes.Equal(m.appendFrame(nil), before) {
			m.emit()
		}
	}
}

func (m *Model) emit() {
	m.frameOwed = m.loading
	if m.frameOwed || m.sink == nil {
		return
	}
	m.frame = m.appendFrame(m.frame[:0])
	err := m.sink.WriteFrame(m.frame)
	if err == nil && !m.env.Headless { // The headless driver knows better when to flush.
		err = m.sink.Flush()
	}
	if err != nil {
		m.end(err)
	}
}

func (m *Model) end(err error) {
	m.done = true
	m.err = cmp.Or(m.err, err)
}

// WantsMouse reports whether the terminal should send the mouse's events.
func (m *Model) WantsMouse() bool { return !m.env.NoMouse }

// Done reports whether the program is over.
func (m *Model) Done() bool { return m.done }

// Close stops all background work, and waits until everything is stored. It returns
// what to leave on the terminal, and the failure that ended the program, if one did.
func (m *Model) Close() (parting string, err error) {
	m.done = true
	m.loading = false
	if m.frameOwed {
		m.emit()
	}
	for len(m.stack) > 0 {
		parting = cmp.Or(parting, m.pop()) // The topmost game is the latest.
	}
	parting = cmp.Or(parting, m.parting)
	if lost := m.env.Keeper.Close(); len(lost) > 0 { // The parting may call one of them saved.
		parting = m.describeLost(lost)
	}
	if m.env.Full() {
		lines := append(m.env.Keeper.Notices.Unread(), parting)
		parting = draw.Printable(strings.TrimSuffix(strings.Join(lines, "\n"), "\n"), m.env.Terminal)
	} else if parting == "" && !m.env.Headless {
		parting = m.View()
	}
	return parting, m.err
}

// describeLost writes out the games that could not be stored, which is then all that
// there is of them.
func (m *Model) describeLost(games []*records.Entry) string {
	var lines []string
	for _, game := range games {
		summary := m.modes.Describe(game)
		lines = append(lines, "Not stored: "+summary.Title+" • "+summary.Players+" • "+summary.Result, summary.Moves())
	}
	return strings.Join(lines, "\n")
}
