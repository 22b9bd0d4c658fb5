package linesweeper

import (
	"errors"
	"maps"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper/internal/chains"
)

// The moves of a player who points at the line, and is not asked the dialogue's
// questions. A line that they clear is banked at once.
type (
	// RevealMsg reveals a position, unless it is flagged.
	RevealMsg struct{ Position int }
	// ZerosMsg reveals every position beside a 0.
	ZerosMsg struct{}
	// FlagMsg puts a flag on a hidden position, or takes it off.
	FlagMsg struct{ Position int }
	// BankMsg ends the round, and keeps its points.
	BankMsg struct{}
	// AgainMsg starts the next round, if one has just ended. It is on another
	// kind of line if Line has a length.
	AgainMsg struct{ Line Preset }
)

// Why a move may be refused.
var (
	ErrFlagged = errors.New("that position is flagged: press f to take the flag off")
	ErrNoZeros = errors.New("no hidden position is beside a 0")
	errNoRound = errors.New("no round is in progress")
)

// Refusal returns why the last move did nothing, or nil if it was made.
func (m *Model) Refusal() error { return m.refusal }

// Flags returns the flagged positions. It is for reading: only Update may change it.
func (m *Model) Flags() map[int]bool { return m.flags }

// play makes a move of the round in progress.
func (m *Model) play(move tea.Msg) (err error) {
	if !m.playing() {
		return errNoRound
	}
	switch move := move.(type) {
	case RevealMsg:
		if m.flags[move.Position] {
			return ErrFlagged
		}
		err = m.Reveal(move.Position)
	case ZerosMsg:
		if m.RevealBesideZeros() == 0 {
			return ErrNoZeros
		}
	case FlagMsg:
		if !m.line.has(move.Position) {
			return offTheLine(move.Position, m.line.Length())
		}
		m.flags[move.Position] = !m.flags[move.Position]
	case BankMsg:
		m.Bank()
	}
	maps.DeleteFunc(m.flags, func(position int, flagged bool) bool { return !flagged || m.line.At(position) != Hidden })
	if m.line.Cleared() {
		m.Bank()
	}
	return err
}

// Reveal reveals a position, whichever question of the round is open. One that
// cannot be revealed changes nothing and is an error.
func (m *Model) Reveal(position int) error {
	if !m.playing() {
		return errNoRound
	}
	m.answered(strconv.Itoa(position))
	err := m.reveal(position)
	if err != nil {
		m.reject(err)
	}
	return err
}

// RevealBesideZeros reveals every position beside a 0, the 0s that this uncovers
// included, and returns how many there were. Each is an ordinary reveal.
func (m *Model) RevealBesideZeros() int {
	if !m.playing() {
		return 0
	}
	before := m.line.Score()
	for position := range chains.BesideZeros(m.line.cells) {
		_ = m.Reveal(position) // It is hidden.
	}
	return m.line.Score() - before
}

// Bank ends the round in progress, if there is one, and keeps its points.
func (m *Model) Bank() {
	if m.playing() {
		m.answered("n")
		m.endRound()
		m.ask(AskAgain)
	}
}

func (m *Model) playAgain(line Preset) error {
	if m.question != AskAgain {
		return errors.New("no round has just ended")
	}
	if line.Length != 0 {
		m.config.Length, m.config.Mines = line.Length, line.Mines
	}
	m.answer("y")
	return nil
}
