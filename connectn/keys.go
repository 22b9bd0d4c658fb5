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

// action is what a key does to the game.
type action func(m *Model, key string)

// actions gives each key of a map its action. A pipe may hold millions of keys, and
// one look-up is quicker than trying each binding.
func (k KeyMap) actions() map[string]action {
	step := func(by int) action {
		return func(m *Model, _ string) { m.aim((m.cursor + m.board.Shape().Cols + by) % m.board.Shape().Cols) }
	}
	actions := map[string]action{}
	for binding, does := range map[*key.Binding]action{
		&k.Left:   step(-1),
		&k.Right:  step(1),
		&k.Drop:   func(m *Model, _ string) { m.drop(m.cursor) },
		&k.Column: func(m *Model, digit string) { m.drop(int(digit[0] - '1')) },
		&k.Undo:   func(m *Model, _ string) { m.undo() },
		&k.Redo:   func(m *Model, _ string) { m.redo() },
	} {
		for _, name := range binding.Keys() {
			actions[name] = does
		}
	}
	return actions
}

var classicActions, fullActions = classicKeys.actions(), fullKeys.actions()

func nameOf(msg tea.KeyMsg) string {
	if len(msg.Runes) == 1 && msg.Runes[0] < utf8.RuneSelf && !msg.Alt {
		return string([]byte{byte(msg.Runes[0])}) // Unlike String, this allocates nothing.
	}
	return msg.String()
}

func (m *Model) press(msg tea.KeyMsg) {
	actions, name := fullActions, nameOf(msg)
	if m.config.Classic {
		actions = classicActions
	}
	if does := actions[name]; does != nil {
		does(m, name)
	}
}
