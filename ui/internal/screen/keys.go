package screen

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// pageStep is how far Page Up and Page Down go.
const pageStep = 10

// Bind returns a key binding with the name and text that the footer shows.
func Bind(name, does string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(name, does))
}

// When returns a binding if it is enabled, and otherwise one that matches no key and
// that the footer leaves out.
func When(enabled bool, binding key.Binding) key.Binding {
	if !enabled {
		binding.Unbind()
	}
	return binding
}

// DigitKey is any key of a number.
var DigitKey = key.NewBinding(key.WithKeys("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"))

var (
	mouseKey = key.NewBinding(key.WithKeys("m"))
	helpKey  = Bind("?", "help", "?")
	quitKey  = Bind("q", "quit", "q")
	menuKey  = Bind("esc", "menu", "esc")
	backKey  = Bind("esc", "back", "esc")
)

// ScrollBy returns how many lines a key scrolls text by, or 0.
func ScrollBy(msg tea.KeyMsg) int {
	return map[tea.KeyType]int{tea.KeyUp: -1, tea.KeyDown: 1, tea.KeyPgUp: -pageStep, tea.KeyPgDown: pageStep}[msg.Type]
}

// Step returns -1 for a left key, 1 for a right key and otherwise 0. It spells no key
// out, as it sees every key of a pipe.
func Step(msg tea.KeyMsg) int {
	var letter rune
	if len(msg.Runes) == 1 && !msg.Paste {
		letter = msg.Runes[0]
	}
	switch {
	case msg.Type == tea.KeyLeft, letter == 'a', letter == 'j':
		return -1
	case msg.Type == tea.KeyRight, letter == 's', letter == 'k':
		return 1
	default:
		return 0
	}
}

// Jump returns where Home, End, Page Up or Page Down takes a 0-based cursor among
// count places. It reports false for any other key.
func Jump(msg tea.KeyMsg, cursor, count int) (int, bool) {
	switch msg.Type {
	case tea.KeyHome:
		return 0, true
	case tea.KeyEnd:
		return count - 1, true
	case tea.KeyPgUp:
		return max(0, cursor-pageStep), true
	case tea.KeyPgDown:
		return min(count-1, cursor+pageStep), true
	default:
		return cursor, false
	}
}
