package keys

import (
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
)

// Single reports whether Split would leave msg as it is: one key, or a paste.
func Single(msg tea.KeyMsg) bool {
	switch {
	case msg.Paste:
		return true
	case msg.Type == tea.KeyRunes:
		return !msg.Alt && len(msg.Runes) == 1 && msg.Runes[0] > ' '
	default:
		return !msg.Alt && msg.Type != tea.KeyCtrlJ
	}
}

// Split returns the single keys in one of Bubble Tea's key messages, none of them
// with alt. A burst of typing comes apart, a paste stays whole, and "\n", which
// Bubble Tea calls ctrl+j, is Enter.
func Split(msg tea.KeyMsg) []tea.KeyMsg {
	switch {
	case Single(msg):
		return []tea.KeyMsg{msg}
	case msg.Alt && isShortcut(msg):
		return []tea.KeyMsg{Of(ignored)}
	case msg.Type == tea.KeyCtrlJ:
		return []tea.KeyMsg{Of('\n')}
	case msg.Type != tea.KeyRunes:
		return []tea.KeyMsg{{Type: msg.Type}}
	}
	var keys []tea.KeyMsg
	for _, r := range msg.Runes {
		if r != 0 { // Windows reports alt, ctrl and Caps Lock themselves like this.
			keys = append(keys, Of(r))
		}
	}
	return keys
}

// isShortcut reports whether a key with alt was meant for some other program.
// Windows sets alt for AltGr too, which types no plain letter, digit or space.
func isShortcut(msg tea.KeyMsg) bool {
	if msg.Type == tea.KeyRunes && len(msg.Runes) == 1 {
		r := msg.Runes[0]
		return r <= unicode.MaxASCII && (r == ' ' || unicode.IsLetter(r) || unicode.IsDigit(r))
	}
	character := msg.Type >= 0 || msg.Type == tea.KeySpace
	return character && msg.Type != tea.KeyEsc && msg.Type != tea.KeyCtrlC
}
