package linesweeper

import (
	"fmt"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
)

// MaxAnswer is the most characters an answer may have.
const MaxAnswer = 1000

// typing is the answer being typed. Past MaxAnswer it only counts, so that an
// endless line takes no memory.
type typing struct {
	kept   []rune
	excess int
}

func (t *typing) empty() bool { return len(t.kept) == 0 }

func (t *typing) add(r rune) {
	if len(t.kept) < MaxAnswer {
		t.kept = append(t.kept, r)
	} else {
		t.excess++
	}
}

func (t *typing) erase() {
	if t.excess > 0 {
		t.excess--
	} else if !t.empty() {
		t.kept = t.kept[:len(t.kept)-1]
	}
}

// Typed returns the answer so far.
func (m *Model) Typed() string { return string(m.typed.kept) }

func (m *Model) press(msg tea.KeyMsg) {
	switch {
	case msg.Type == tea.KeyRunes:
		for _, r := range msg.Runes {
			m.typeRune(r)
		}
	case msg.Type == tea.KeySpace:
		m.typeRune(' ')
	case msg.Type == tea.KeyBackspace:
		m.typed.erase()
	case msg.Type >= 0: // A control key's type is its character.
		m.typeRune(rune(msg.Type))
	}
}

// typeRune takes one character. The name is a whole line; every other answer
// ends at any white space.
func (m *Model) typeRune(r rune) {
	switch {
	case m.question == Done:
	case m.question == AskName && (r == '\r' || r == '\n'):
		m.submit()
	case m.question != AskName && unicode.IsSpace(r):
		if !m.typed.empty() {
			m.submit()
		}
	case !isControl(r):
		m.typed.add(r)
	}
}

func (m *Model) submit() {
	text := strings.TrimSpace(m.Typed())
	if m.typed.excess == 0 {
		m.answer(text)
		return
	}
	m.answered(text)
	m.reject(fmt.Errorf("that is too long: an answer has at most %d characters", MaxAnswer))
}
