package connectn

import (
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// KeyMap holds the keys of a game outside classic mode, with their help texts.
type KeyMap struct {
	Left, Right, Drop, Column, Undo, Redo key.Binding
}

// Keys returns the keys that a Model obeys outside classic mode.
func Keys() KeyMap { return fullKeys }

var classicKeys = KeyMap{
	Left:  key.NewBinding(key.WithKeys("a", "j")),
	Right: key.NewBinding(key.WithKeys("s", "k")),
	Drop:  key.NewBinding(key.WithKeys(" ", "enter")),
}

var fullKeys = KeyMap{
	Left:   key.NewBinding(key.WithKeys("a", "j", "left"), key.WithHelp("←", "left")),
	Right:  key.NewBinding(key.WithKeys("s", "k", "right"), key.WithHelp("→", "right")),
	Drop:   key.NewBinding(key.WithKeys(" ", "enter"), key.WithHelp("space", "drop")),
	Column: key.NewBinding(key.WithKeys("1", "2", "3", "4", "5", "6", "7", "8", "9"), key.WithHelp("1-9", "drop there")),
	Undo:   key.NewBinding(key.WithKeys("u"), key.WithHelp("u", "undo")),
	Redo:   key.NewBinding(key.WithKeys("r"), key.WithHelp("r", "redo")),
}

// keyName spells a key once, where each key.Matches would spell it again.
type keyName string

func (k keyName) String() string { return string(k) }

func nameOf(msg tea.KeyMsg) keyName {
	if len(msg.Runes) == 1 && msg.Runes[0] < utf8.RuneSelf && !msg.Alt {
		return keyName([]byte{byte(msg.Runes[0])}) // Unlike String, this allocates nothing.
	}
	return keyName(msg.String())
}

func (m *Model) press(msg tea.KeyMsg) {
	keys := &fullKeys
	if m.config.Classic {
		keys = &classicKeys
	}
	cols := m.board.Shape().Cols
	switch name := nameOf(msg); {
	case key.Matches(name, keys.Left):
		m.aim((m.cursor + cols - 1) % cols)
	case key.Matches(name, keys.Right):
		m.aim((m.cursor + 1) % cols)
	case key.Matches(name, keys.Drop):
		m.drop(m.cursor)
	case key.Matches(name, keys.Column):
		m.drop(int(name[0] - '1'))
	case key.Matches(name, keys.Undo):
		m.undo()
	case key.Matches(name, keys.Redo):
		m.redo()
	}
}
