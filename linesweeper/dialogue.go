package linesweeper

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
)

// Question is a stage of the dialogue.
type Question int

// The questions, in the order in which they first come.
const (
	AskName Question = iota
	AskLength
	AskMines
	AskPosition
	AskAnother
	AskAgain
	Done
)

var prompts = [...]string{
	AskName:     "What is your name? ",
	AskLength:   "How long do you want the line? ",
	AskMines:    "How many mines do you want on the line? ",
	AskPosition: "What position would you like to reveal? ",
	AskAnother:  "Would you like to reveal another location[y/n]? ",
	AskAgain:    "Would you like to play another game? [y/n] ",
	Done:        "",
}

// String returns the prompt, with its closing space. Done has none.
func (q Question) String() string { return prompts[q] }

// answer acts on a whole answer to the current question.
func (m *Model) answer(text string) {
	m.answered(text)
	var err error
	switch m.question {
	case AskName:
		m.greet(text)
	case AskLength:
		m.config.Length, err = parseNumber(text, m.config.Layout.shortest(), MaxLength)
		if err == nil {
			m.ask(AskMines)
		}
	case AskMines:
		err = m.answerMines(text)
	case AskPosition:
		var position int
		position, err = parseNumber(text, 1, m.line.Length())
		if err == nil {
			err = m.reveal(position)
		}
	case AskAnother, AskAgain:
		err = m.answerYesNo(strings.ToLower(text))
	case Done:
	}
	if err != nil {
		m.reject(err)
	}
}

func (m *Model) answerMines(text string) (err error) {
	m.config.Mines, err = parseNumber(text, 0, m.config.Length)
	if layout := m.config.Layout; layout != nil && (err != nil || m.config.Mines != len(layout.mines)) {
		return fmt.Errorf("that is not the number of mines that were given: enter %d", len(layout.mines))
	}
	if err == nil {
		m.startRound()
	}
	return err
}

func (m *Model) answerYesNo(text string) error {
	yes, no := text == "y" || text == "yes", text == "n" || text == "no"
	switch {
	case !yes && !no:
		return errors.New("that is not yes or no: enter y or n")
	case m.question == AskAgain && yes:
		m.config.Round++
		m.startRound()
	case m.question == AskAgain:
		m.finish()
	case yes && m.line.Score() < m.line.Length():
		m.ask(AskPosition)
	default:
		if yes { // No answer to the next question could be right.
			m.say("There is no position left to reveal.")
		}
		m.endRound()
		m.ask(AskAgain)
	}
	return nil
}

// reject says why an answer is wrong and asks again.
func (m *Model) reject(err error) {
	reason := err.Error()
	m.say(strings.ToUpper(reason[:1]) + reason[1:] + ".")
	m.ask(m.question)
}

func parseNumber(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, fmt.Errorf("that is not a whole number: enter one from %d to %d", least, most)
	case err != nil || n < least || n > most:
		return 0, fmt.Errorf("that is out of range: enter a number from %d to %d", least, most)
	}
	return n, nil
}

// MaxAnswer is the most characters an answer may have.
const MaxAnswer = 1000

// Typed returns the answer so far.
func (m *Model) Typed() string { return string(m.typed) }

func (m *Model) press(msg tea.KeyMsg) {
	switch {
	case msg.Type == tea.KeyRunes:
		for _, r := range msg.Runes {
			m.typeRune(r)
		}
	case msg.Type == tea.KeySpace:
		m.typeRune(' ')
	case msg.Type == tea.KeyBackspace && m.excess > 0:
		m.excess--
	case msg.Type == tea.KeyBackspace:
		m.typed = m.typed[:max(len(m.typed)-1, 0)]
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
		if len(m.typed) > 0 {
			m.submit()
		}
	case isControl(r):
	case len(m.typed) < MaxAnswer:
		m.typed = append(m.typed, r)
	default:
		m.excess++
	}
}

func (m *Model) submit() {
	text := strings.TrimSpace(m.Typed())
	if m.excess == 0 {
		m.answer(text)
		return
	}
	m.answered(text)
	m.reject(fmt.Errorf("that is too long: an answer has at most %d characters", MaxAnswer))
}

var rules = [...]string{
	"Welcome to Linesweeper. Mines are hidden on a line.",
	"A safe position earns a point and shows how many of its neighbours are mines.",
	"Stop whenever you like to keep your points. A mine ends the round with 0.",
}

// announcement introduces the closing display of a round.
const announcement = "The mine positions are now revealed:"

// View returns the classic frame: the display, the messages since the last
// answer, and the prompt with what has been typed. No newline ends it.
func (m *Model) View() string { return string(m.AppendFrame(nil)) }

// AppendFrame appends the classic frame to dst, which spares a log an
// allocation for every key.
func (m *Model) AppendFrame(dst []byte) []byte {
	if m.line != nil {
		dst = append(m.line.appendDisplay(dst), '\n')
	}
	for _, message := range m.messages {
		dst = append(append(dst, message...), '\n')
	}
	dst = append(append(dst, m.question.String()...), m.Typed()...)
	return bytes.TrimSuffix(dst, []byte("\n")) // The last frame has no prompt.
}

// Preamble returns the messages that lead up to the display. A frame has them under it,
// but a screen reads better with them above, as in the transcript.
func (m *Model) Preamble() []string {
	return slices.Clone(m.messages[:slices.Index(m.messages, announcement)+1])
}

func (m *Model) say(message string) {
	m.messages = append(m.messages, message)
	m.transcribe(message + "\n")
}

func (m *Model) ask(question Question) {
	m.question = question
	m.transcribe(question.String())
}

// answered echoes an answer after its prompt and clears the way for the reply.
func (m *Model) answered(text string) {
	m.transcribe(text + "\n")
	m.typed = nil
	m.excess = 0
	m.messages = nil
}

func (m *Model) showLine() {
	if m.config.Transcript != nil { // A long display is not worth building for nobody.
		m.transcribe(m.line.Display() + "\n")
	}
}

func (m *Model) transcribe(text string) {
	if m.config.Transcript != nil {
		_, _ = io.WriteString(m.config.Transcript, text)
	}
}
