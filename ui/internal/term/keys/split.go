package keys

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

// Single reports whether msg is one key that Split would leave as it is.
func Single(msg tea.KeyMsg) bool {
	return !msg.Alt && !msg.Paste && len(msg.Runes) <= 1 && msg.Type != tea.KeyCtrlJ
}

// Split returns the single keys in one of Bubble Tea's key messages, which may
// hold a burst of typing, a whole paste, or esc and the key after it as alt+key.
// It also makes "\n" Enter, which Bubble Tea calls ctrl+j.
func Split(msg tea.KeyMsg) []tea.KeyMsg {
	var keys []tea.KeyMsg
	if msg.Alt && (msg.Type >= 0 || len(msg.Runes) > 0) { // alt+arrow has a sequence of its own.
		keys = append(keys, Of(escape))
	}
	switch msg.Type {
	case tea.KeyRunes:
		for _, r := range strings.ReplaceAll(string(msg.Runes), "\r\n", "\n") {
			keys = append(keys, Of(r))
		}
		return keys
	case tea.KeyCtrlJ:
		return append(keys, Of('\n'))
	default:
		msg.Alt = false
		return append(keys, msg)
	}
}
