package linesweeper

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"dropline/linesweeper/internal/words"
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
	case AskAnother:
		err = m.answerAnother(text)
	case AskAgain:
		err = m.answerAgain(text)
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

func (m *Model) answerAnother(text string) error {
	yes, err := parseYesNo(text)
	if err != nil {
		return err
	}
	if yes && m.line.Score() < m.line.Length() {
		m.ask(AskPosition)
		return nil
	}
	if yes { // No answer to the next question could be right.
		m.say("There is no position left to reveal.")
	}
	m.endRound()
	m.ask(AskAgain)
	return nil
}

func (m *Model) answerAgain(text string) error {
	yes, err := parseYesNo(text)
	switch {
	case err != nil:
		return err
	case yes:
		m.round++
		m.startRound()
	default:
		m.finish()
	}
	return nil
}

// reject says why an answer is wrong and asks again.
func (m *Model) reject(err error) {
	m.say(words.Sentence(err.Error()))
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

func parseYesNo(text string) (yes bool, err error) {
	switch strings.ToLower(text) {
	case "y", "yes":
		return true, nil
	case "n", "no":
		return false, nil
	}
	return false, errors.New("that is not yes or no: enter y or n")
}
