// Package linesweeper is Minesweeper on a line, where the player banks the points
// or risks them. Model is the whole dialogue as a Bubble Tea model, and its View
// is the classic frame.
package linesweeper

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
)

// Config is what is known before the dialogue starts. What it gives is not
// asked.
type Config struct {
	// Name is asked for when it is empty.
	Name string
	// Length and Mines are asked for when Length is 0, or they are not legal.
	Length, Mines int
	// SafeStart keeps the first reveal of each round off the mines, on a line
	// that has a safe position.
	SafeStart bool
	// Seed and the number of a round fix its mines.
	Seed uint64
	// Round is the number of the first round, counting from 0.
	Round int
	// Best is the score to beat.
	Best int
	// Transcript, unless nil, gets the dialogue as it goes. Its errors are left
	// for its owner to find, as with a bufio.Writer.
	Transcript io.Writer
	// Layout, unless nil, is the line of every round. Mines, SafeStart and Seed
	// then have no effect, nor has Length if the layout has one.
	Layout *Layout
}

// NoRecordMsg keeps the round in progress from becoming the best score, as
// befits one played with help. The next round counts again.
type NoRecordMsg struct{}

// EndMsg is the end of input: a half-typed answer counts, a round in progress is
// banked, and the dialogue ends. During the set-up it stays at its question.
type EndMsg struct{}

// Model is a sitting of Linesweeper: the set-up and any number of rounds.
type Model struct {
	config   Config
	question Question
	typed    []rune   // the answer so far
	excess   int      // characters past MaxAnswer, which are only counted so that they take no memory
	messages []string // said since the last answer
	player   *Player
	line     *LineOfMines
	flags    map[int]bool
	refusal  error // of the last move
	noRecord bool  // this round cannot set the best score
	record   bool  // the last round to end did set it
}

// New opens the dialogue with the rules and the first question.
func New(config Config) *Model {
	m := &Model{config: config}
	for _, rule := range rules {
		m.say(rule)
	}
	if config.Name == "" {
		m.ask(AskName)
	} else {
		m.greet(config.Name)
	}
	return m
}

// Question returns what the dialogue is waiting for.
func (m *Model) Question() Question { return m.question }

// Player returns the player, or nil until the name is known.
func (m *Model) Player() *Player { return m.player }

// Line returns the current round's line, or nil during the set-up. It is for
// reading: only Update may change it.
func (m *Model) Line() *LineOfMines { return m.line }

// Round returns the number of the current round, counting from 0.
func (m *Model) Round() int { return m.config.Round }

// Init has nothing to start.
func (m *Model) Init() tea.Cmd { return nil }

// Update handles a single key or one of this package's messages.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		m.press(msg)
	case RevealMsg, ZerosMsg, FlagMsg, BankMsg:
		m.refusal = m.play(msg)
	case AgainMsg:
		m.refusal = m.playAgain(msg.Line)
	case NoRecordMsg:
		m.noRecord = true
	case EndMsg:
		m.end()
	}
	return m, nil
}

// Result is how a round ended.
type Result struct {
	Score int
	// Record is set if the score became the player's best.
	Record bool
}

// Result returns how the current round ended, and reports whether it has.
func (m *Model) Result() (result Result, over bool) {
	if m.line == nil || m.playing() {
		return Result{}, false
	}
	return Result{Score: m.line.Score(), Record: m.record}, true
}

func (m *Model) playing() bool { return m.question == AskPosition || m.question == AskAnother }

func (m *Model) greet(name string) {
	m.player = NewPlayer(name)
	m.player.CheckRecord(m.config.Best)
	m.startRound()
}

// startRound lays the mines, or asks for the line if there is no legal one yet.
func (m *Model) startRound() {
	line, err := m.deal()
	if err != nil {
		m.ask(AskLength)
		return
	}
	m.line = line
	m.flags = map[int]bool{}
	m.noRecord = false
	m.showLine()
	m.ask(AskPosition)
}

func (m *Model) deal() (*LineOfMines, error) {
	layout := m.config.Layout
	if layout == nil {
		return NewLineOfMines(m.config.Length, m.config.Mines, rand.NewPCG(m.config.Seed, uint64(m.config.Round)))
	}
	length := cmp.Or(layout.length, m.config.Length)
	if length < layout.shortest() || length > MaxLength {
		return nil, offTheLine(layout.shortest(), length)
	}
	return layout.line(length), nil
}

func (m *Model) reveal(position int) error {
	if m.config.SafeStart && m.line.Score() == 0 {
		m.line.makeSafe(position)
	}
	if err := m.line.MakeSelection(position); err != nil {
		return err
	}
	m.showLine()
	if m.line.HasHitMine() {
		m.endRound()
		m.ask(AskAgain)
	} else {
		m.ask(AskAnother)
	}
	return nil
}

func (m *Model) endRound() {
	m.line.GrandReveal()
	m.say(announcement)
	m.showLine()
	score := m.line.Score()
	m.record = !m.noRecord && m.player.CheckRecord(score)
	if m.record {
		m.say(fmt.Sprintf("You have a new high score of %d!", score))
	} else {
		m.say(fmt.Sprintf("You scored %d, but your best score is %d.", score, m.player.MaxScore()))
	}
}

func (m *Model) end() {
	if len(m.typed) > 0 {
		m.submit()
	}
	switch {
	case m.playing():
		m.answered("")
		m.endRound()
		m.finish()
	case m.question == AskAgain:
		m.transcribe("\n")
		m.finish()
	case m.question != Done:
		m.transcribe("\n")
	}
}

func (m *Model) finish() {
	m.say(m.Farewell())
	m.question = Done
}

// Farewell returns the dialogue's last line, as it would be if the player left
// now. The name must be known.
func (m *Model) Farewell() string {
	return fmt.Sprintf("%s, your top score was %d.", m.player.Name(), m.player.MaxScore())
}

// Player is a name and the best score made under it.
type Player struct {
	name     string
	maxScore int
}

// NewPlayer returns a player whose best score is 0. The name is trimmed and
// loses its control characters; an empty one is "Player".
func NewPlayer(name string) *Player {
	name = strings.Map(func(r rune) rune {
		if isControl(r) {
			return -1
		}
		return r
	}, name)
	return &Player{name: cmp.Or(strings.TrimSpace(name), "Player")}
}

// Name returns the player's name.
func (p *Player) Name() string { return p.name }

// MaxScore returns the best score so far.
func (p *Player) MaxScore() int { return p.maxScore }

// CheckRecord reports whether score is strictly above the best so far, and if
// so keeps it as the new best.
func (p *Player) CheckRecord(score int) bool {
	if score <= p.maxScore {
		return false
	}
	p.maxScore = score
	return true
}

// isControl reports whether r would steer a terminal instead of showing on it.
// The joiners that some scripts and emoji need are text.
func isControl(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
