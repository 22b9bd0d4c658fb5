package linesweeper

import (
	"bytes"
	"io"
	"slices"
)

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

// Messages returns what was said since the last answer, a line each.
func (m *Model) Messages() []string { return slices.Clone(m.messages) }

// MessagesAround splits Messages into those that lead up to the display and those
// that follow it. A frame has them all under the display; a screen reads better
// in this order, which is the transcript's.
func (m *Model) MessagesAround() (before, after []string) {
	messages := m.Messages()
	split := slices.Index(messages, announcement) + 1
	return messages[:split:split], messages[split:]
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
	m.typed, m.messages = typing{}, nil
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
