// Package ui is the root Bubble Tea model. It switches between the menu and the
// games, and hands the classic frame to the log on each Update that is an event
// of play. Package cli builds and runs it.
package ui

import (
	"bytes"
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/logs"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
	_ "dropline/ui/internal/term/noquery" // Start at once on a silent terminal.
)

// The window's size until the terminal tells it, which some never do, and the
// most that is believed when it does.
const (
	defaultWidth, maxWidth   = 80, 2000
	defaultHeight, maxHeight = 24, 500
)

// Model is the root model.
type Model struct {
	sitting *sitting.Sitting
	theme   *theme.Theme
	first   screen.Route
	screen  screen.Screen
	behind  screen.Screen // the screen under a review

	sink  *logs.Sink
	frame []byte // reused for every frame

	width, height int
	drawn         canvas.Canvas // what the mouse points at
	typedAhead    []tea.Msg

	// done latches the end, as keys still arrive after tea.Quit.
	done    bool
	err     error
	parting string
}

// New returns a model that opens at first. The sink may be nil.
func New(s *sitting.Sitting, first screen.Route, sink *logs.Sink) *Model {
	return &Model{
		sitting: s, theme: theme.New(s.Terminal), first: first, sink: sink,
		width: defaultWidth, height: defaultHeight,
	}
}

// Init opens the first screen and emits the opening frame.
func (m *Model) Init() tea.Cmd {
	cmd := m.follow(m.first)
	m.emit()
	return m.orQuit(cmd)
}

// Update hands msg to the current screen.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if m.done {
		return m, nil
	}
	var cmd tea.Cmd
	switch event := msg.(type) {
	case tea.KeyMsg:
		cmd = m.pressAll(event, msg)
	case tea.MouseMsg:
		cmd = m.point(event)
	case connectn.ComputerMoveMsg:
		if !event.Stale() {
			cmd = tea.Batch(m.play(msg), m.catchUp())
		}
	case screen.EndOfInputMsg:
		m.endInput()
	case tea.WindowSizeMsg:
		m.width = min(cmp.Or(event.Width, defaultWidth), maxWidth)
		m.height = min(cmp.Or(event.Height, defaultHeight), maxHeight)
	default:
		cmd = m.deliver(msg)
	}
	return m, m.orQuit(cmd)
}

// deliver hands msg to the screen and goes where that leads.
func (m *Model) deliver(msg tea.Msg) tea.Cmd {
	route, cmd := m.screen.Update(msg)
	if route != nil {
		return m.follow(route)
	}
	return cmd
}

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
		before := m.screen.AppendFrame(nil)
		m.deliver(screen.EndOfInputMsg{})
		if !bytes.Equal(m.screen.AppendFrame(nil), before) {
			m.emit()
		}
	}
}

func (m *Model) emit() {
	if m.sink == nil || m.screen == nil {
		return
	}
	m.frame = m.screen.AppendFrame(m.frame[:0])
	err := m.sink.WriteFrame(m.frame)
	if err == nil && !m.sitting.Headless { // The headless driver knows better when to flush.
		err = m.sink.Flush()
	}
	if err != nil {
		m.end(err)
	}
}

func (m *Model) end(err error) { m.done, m.err = true, cmp.Or(m.err, err) }

func (m *Model) orQuit(cmd tea.Cmd) tea.Cmd {
	if m.done {
		return tea.Quit
	}
	return cmd
}

// Done reports whether the program is over.
func (m *Model) Done() bool { return m.done }

// View draws the current screen.
func (m *Model) View() string {
	m.drawn = canvas.New(m.width, m.height, m.theme)
	if m.screen != nil {
		m.screen.Draw(m.drawn)
	}
	return m.drawn.String()
}

// Close stops all background work. It returns what to leave on the terminal, and
// the failure that ended the program, if one did.
func (m *Model) Close() (parting string, err error) {
	m.done = true
	m.closeScreens()
	if m.sitting.Full() {
		lines := append(m.sitting.Notices.Unread(), m.parting)
		parting = canvas.Printable(strings.TrimSuffix(strings.Join(lines, "\n"), "\n"), m.sitting.Terminal)
	} else if !m.sitting.Headless {
		parting = m.View()
	}
	return parting, m.err
}
