// Package ui is the root Bubble Tea model. It keeps a stack of screens over the
// games, and hands the classic frame to the log on each Update that is an event
// of play. Package cli builds and runs it.
package ui

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/friend"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/mode/linesweeper"
	_ "dropline/ui/internal/noquery" // Start at once on a silent terminal.
	"dropline/ui/internal/page"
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
	modes mode.Games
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
	env.NewGuest = newGuest
	m := &Model{env: env, modes: Modes(env), sink: sink, window: draw.NewCanvas(defaultWidth, defaultHeight, env.Terminal)}
	m.first = first(env, m.modes)
	return m
}

// newGuest returns the model of a friend who plays over ssh. It has no menu, store or log,
// so that nothing of the host's is within its reach.
func newGuest(options screen.Options, first func(*screen.Env) screen.Route) friend.Screens {
	options.Guest = true
	env := screen.NewEnv(options)
	return &Model{env: env, first: first(env), window: draw.NewCanvas(defaultWidth, defaultHeight, env.Terminal)}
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
	case screen.GuestMsg:
		cmd = m.emitIfChanged(func() tea.Cmd { return m.broadcast(msg) })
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
		cmd = tea.Batch(m.broadcast(msg), m.catchUp())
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
		m.emitIfChanged(func() tea.Cmd { return m.deliver(term.EndOfInputMsg{}) })
	}
}

func (m *Model) emitIfChanged(update func() tea.Cmd) tea.Cmd {
	if m.sink == nil {
		return update()
	}
	before := m.appendFrame(nil)
	cmd := update()
	if !bytes.Equal(m.appendFrame(nil), before) {
		m.emit()
	}
	return cmd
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
// what to leave on the terminal, and the failure that ended the program or lost a write.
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
	lost, err := m.env.Keeper.Close()
	if len(lost) > 0 { // The parting may call one of them saved.
		parting = m.describeLost(lost)
	}
	if m.env.Full() {
		lines := append(m.env.Keeper.Notices.Unread(), parting)
		parting = draw.Printable(strings.TrimSuffix(strings.Join(lines, "\n"), "\n"), m.env.Terminal)
	} else if parting == "" && !m.env.Headless {
		parting = m.View()
	}
	return parting, cmp.Or(m.err, err)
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

// Modes returns every game, in the order of the menu.
func Modes(env *screen.Env) mode.Games {
	return mode.Games{
		connectn.New(env),
		linesweeper.New(env),
	}
}

// layer is a screen of the stack.
type layer struct {
	screen.Screen               // in its chrome, if it has one
	framed        screen.Framed // nil if it has no classic frame
	waiter        screen.Waiter // nil if it never holds keys
	isMenu        bool
}

// loadedMsg ends a screen.Loading.
type loadedMsg struct{ then func() screen.Route }

func (m *Model) top() *layer { return &m.stack[len(m.stack)-1] }

// follow changes the stack as a route says. Going nowhere uncovers the top screen,
// or opens the menu if there is none.
func (m *Model) follow(route screen.Route) tea.Cmd {
	switch route := route.(type) {
	case screen.Quit:
		m.end(route.Err)
		return nil
	case screen.Open:
		return m.push(route.Screen)
	case screen.Instead:
		m.pop()
		return m.follow(route.Route)
	case screen.Back:
		return m.follow(screen.Instead{})
	case screen.Loading:
		m.loading = true
		return func() tea.Msg { return loadedMsg{route.Read()} }
	}
	switch {
	case len(m.stack) > 0:
		return m.deliver(screen.UncoveredMsg{})
	case m.env.Guest:
		return m.follow(screen.Quit{})
	default:
		return m.follow(page.Menu(m.env, m.modes))
	}
}

func (m *Model) push(next screen.Screen) tea.Cmd {
	added := layer{Screen: next, isMenu: page.IsMainMenu(next)}
	added.framed, _ = next.(screen.Framed)
	added.waiter, _ = next.(screen.Waiter)
	if page, styled := next.(screen.Page); styled {
		overMenu := len(m.stack) == 0 || m.top().isMenu
		added.Screen = screen.Surround(page, m.env, overMenu && !m.env.Guest)
	}
	m.stack = append(m.stack, added)
	return next.Init()
}

func (m *Model) pop() (parting string) {
	parting = m.top().Close()
	m.stack = m.stack[:len(m.stack)-1]
	m.parting = cmp.Or(parting, m.parting)
	return parting
}

// deliver hands msg to the top screen and goes where that leads.
func (m *Model) deliver(msg tea.Msg) tea.Cmd {
	route, cmd := m.top().Update(msg)
	if route == nil {
		return cmd
	}
	return tea.Batch(cmd, m.follow(route))
}

// broadcast hands the answer to background work to every screen, as the one that
// asked may be covered by now. Only the top one can lead anywhere.
func (m *Model) broadcast(msg tea.Msg) tea.Cmd {
	var cmds []tea.Cmd
	for i, open := range m.stack {
		route, cmd := open.Update(msg)
		cmds = append(cmds, cmd)
		if route != nil && i == len(m.stack)-1 && !m.loading {
			return tea.Batch(append(cmds, m.follow(route))...)
		}
	}
	return tea.Batch(cmds...)
}

// appendFrame appends the classic frame of the topmost screen that has one.
func (m *Model) appendFrame(dst []byte) []byte {
	for _, open := range slices.Backward(m.stack) {
		if open.framed != nil {
			return open.framed.AppendFrame(dst)
		}
	}
	return append(dst, page.MenuFrame...)
}

// pressAll presses each key that one message holds. boxed is that message as it
// came, since boxing it again would allocate for every key of a pipe.
func (m *Model) pressAll(msg tea.KeyMsg, boxed tea.Msg) tea.Cmd {
	if term.SingleKey(msg) {
		return m.press(msg.Type, boxed)
	}
	var cmds []tea.Cmd
	for _, key := range term.SplitKeys(msg) {
		cmds = append(cmds, m.press(key.Type, key))
	}
	return tea.Batch(cmds...)
}

func (m *Model) press(kind tea.KeyType, key tea.Msg) tea.Cmd {
	switch {
	case m.done:
	case kind == tea.KeyCtrlC && !m.env.Headless: // In a pipe it is a character like any other.
		m.end(nil)
	case kind == tea.KeyCtrlZ && m.env.Full():
		m.emit()
		return tea.Suspend
	case m.loading && m.env.Guest: // It waits for the host, so nothing would bound the keys that were held.
	case m.waiting() && !m.leavesAtOnce(key):
		m.typedAhead = append(m.typedAhead, key)
	default:
		return m.play(key)
	}
	return nil
}

func (m *Model) waiting() bool {
	if m.loading {
		return true
	}
	return m.top().waiter != nil && m.top().waiter.Waiting()
}

// leavesAtOnce reports whether a key is esc or q, which need not wait for a styled page's work.
func (m *Model) leavesAtOnce(key tea.Msg) bool {
	return m.env.Full() && !m.loading && len(m.typedAhead) == 0 && screen.Leaves(key.(tea.KeyMsg))
}

// catchUp plays the keys that came while the screen was waiting.
func (m *Model) catchUp() tea.Cmd {
	var cmds []tea.Cmd
	for len(m.typedAhead) > 0 && !m.done && !m.waiting() {
		cmds = append(cmds, m.play(m.typedAhead[0]))
		m.typedAhead = m.typedAhead[1:]
	}
	return tea.Batch(cmds...)
}

var buttonActions = map[tea.MouseButton]screen.Action{
	tea.MouseButtonLeft:       screen.Click,
	tea.MouseButtonRight:      screen.RightClick,
	tea.MouseButtonWheelUp:    screen.WheelUp,
	tea.MouseButtonWheelLeft:  screen.WheelUp,
	tea.MouseButtonWheelDown:  screen.WheelDown,
	tea.MouseButtonWheelRight: screen.WheelDown,
}

func (m *Model) point(mouse tea.MouseMsg, repeated bool) tea.Cmd {
	pointer := screen.PointerMsg{Target: m.window.TargetAt(mouse.X, mouse.Y)}
	action, known := buttonActions[mouse.Button]
	switch {
	case m.loading:
		return nil
	case mouse.Action == tea.MouseActionMotion:
		return m.deliver(pointer)
	case mouse.Action != tea.MouseActionPress || !known:
		return nil
	}
	pointer.Action = action
	if repeated {
		pointer.Action = screen.ClickAgain
	}
	if pointer.Scroll() != 0 || repeated {
		return m.deliver(pointer)
	}
	return m.play(pointer)
}
