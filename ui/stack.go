package ui

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/page"
	"dropline/ui/internal/screen"
)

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
	if len(m.stack) == 0 {
		return m.follow(page.Menu(m.env, m.modes))
	}
	return m.deliver(screen.UncoveredMsg{})
}

func (m *Model) push(next screen.Screen) tea.Cmd {
	added := layer{Screen: next, isMenu: page.IsMainMenu(next)}
	added.framed, _ = next.(screen.Framed)
	added.waiter, _ = next.(screen.Waiter)
	if page, styled := next.(screen.Page); styled {
		added.Screen = screen.Surround(page, m.env, len(m.stack) == 0 || m.top().isMenu)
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
