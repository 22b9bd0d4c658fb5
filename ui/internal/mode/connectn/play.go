package connectn

import (
	"slices"
	"strconv"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/logs/records"
	"dropline/ui/internal/draw/boardview"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// spectatorPause lets a game between two computers be followed.
const spectatorPause = 400 * time.Millisecond

// attention is what last moved, and so what the view follows.
type attention int

const (
	onKeys attention = iota
	onMouse
	onReply
)

// play is the page of one game. It turns keys into moves for the owner, and draws.
type play struct {
	mode  *Mode
	owner *game.Owner
	rules *rules // for reading

	table     table
	falls     falls
	coach     coach
	attention attention
	typed     string // the digits of a column, on a board of more than nine
}

func newPlay(m *Mode, rules *rules, owner *game.Owner) *play {
	return &play{mode: m, rules: rules, owner: owner, coach: coach{engine: m.engine}}
}

// canMove reports whether it is a person's turn.
func (p *play) canMove() bool { return !p.rules.over() && !p.rules.model.Thinking() }

func (p *play) canResign() bool {
	return !p.rules.over() && p.rules.hasPerson() && p.rules.board().Played() > 0 && p.owner.Result() == nil
}

// score returns the score of the match, with this game once it has a result.
func (p *play) score() records.Match {
	if result := p.owner.Result(); result != nil {
		return scoreAfter(result.ConnectN)
	}
	return p.rules.start.ConnectN.Match
}

// Init lets the computer start.
func (p *play) Init() tea.Cmd { return p.rules.model.Init() }

// Update handles a key, the mouse, or the answer to background work.
func (p *play) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		p.attention = onKeys
		return p.press(msg)
	case screen.PointerMsg:
		return nil, p.point(msg)
	case connectn.ComputerMoveMsg:
		if p.attention == onKeys {
			p.attention = onReply
		}
		return nil, p.send(msg)
	}
	if col, ok := p.coach.accept(msg, p.rules.model.Cursor()); ok {
		p.attention = onKeys
		return nil, p.send(connectn.AimMsg{Col: col})
	}
	return nil, p.falls.update(msg)
}

func (p *play) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	position, cursor, typed := p.rules.board(), p.rules.model.Cursor(), p.typed
	p.typed = ""
	switch over := p.rules.over(); {
	case over && key.Matches(msg, rematchKey):
		programs := p.rules.programs
		slices.Reverse(programs[:])
		return screen.Instead{Route: p.mode.play(p.mode.env.Keeper.NewSlot(), rematch(p.rules.start, p.score()), programs)}, nil
	case over && key.Matches(msg, reviewKey):
		played, _ := p.rules.Record()
		return p.mode.Review(played), nil
	case p.canResign() && key.Matches(msg, resignKey):
		return nil, p.send(resignMsg{})
	case p.canMove() && key.Matches(msg, hintKey):
		p.owner.Assist()
		return nil, p.coach.askHint(position, cursor)
	case key.Matches(msg, verdictsKey):
		p.owner.Assist()
		p.coach.showVerdicts = !p.coach.showVerdicts
		return nil, p.coach.askVerdicts(position, p.canMove())
	case isWide(position.Shape()) && key.Matches(msg, screen.DigitKey):
		var col int
		p.typed, col = typeColumn(typed, msg.String(), position.Shape().Cols)
		return nil, p.send(connectn.AimMsg{Col: col})
	}
	if col, ok := screen.Jump(msg, cursor, position.Shape().Cols); ok {
		return nil, p.send(connectn.AimMsg{Col: col})
	}
	return nil, p.send(msg)
}

// typeColumn adds a digit to a column's number, or starts anew with it if that would
// be off the board. The column counts from 0, and is -1 for none.
func typeColumn(typed, digit string, cols int) (digits string, col int) {
	for _, digits := range []string{typed + digit, digit} {
		if n, _ := strconv.Atoi(digits); n >= 1 && n <= cols {
			return digits, n - 1
		}
	}
	return "", -1
}

func (p *play) point(msg screen.PointerMsg) tea.Cmd {
	col, onBoard := msg.Target.(boardview.Column)
	switch {
	case msg.Scroll() != 0:
		p.attention, p.typed = onKeys, ""
		return p.send(connectn.AimMsg{Col: p.rules.model.Cursor() + msg.Scroll()})
	case !onBoard:
		return nil
	}
	if p.attention, p.typed = onMouse, ""; msg.Action == screen.Click {
		p.attention = onKeys // Let the reply be seen.
		return p.send(connectn.DropMsg{Col: int(col)})
	}
	return p.send(connectn.AimMsg{Col: int(col)})
}

// send hands a move to the owner, and follows up if anything came of it.
func (p *play) send(move tea.Msg) tea.Cmd {
	position := p.rules.board()
	played := position.Played()
	event, search := p.owner.Play(move)
	if event == game.Nothing {
		return search
	}
	p.coach.hint.Drop()
	if _, reply := move.(connectn.ComputerMoveMsg); !reply {
		p.falls.land() // The screen never lags behind the keys.
	}
	var fall tea.Cmd
	if p.mode.env.Animate && position.Played() == played+1 {
		fall = p.falls.add(boardview.LastMove(position), position.Shape().Rows)
	}
	return tea.Batch(p.paced(search), fall, p.coach.askVerdicts(position, p.canMove()))
}

func (p *play) paced(search tea.Cmd) tea.Cmd {
	if search == nil || !p.mode.env.Animate || p.rules.hasPerson() {
		return search
	}
	return tea.Tick(spectatorPause, func(time.Time) tea.Msg { return search() })
}

// AppendFrame appends the classic frame.
func (p *play) AppendFrame(dst []byte) []byte { return p.rules.model.AppendFrame(dst) }

// Close calls off every search and returns the result.
func (p *play) Close() string {
	p.rules.stop(p.mode.env.Keeper)
	p.coach.stop()
	return p.parting(p.owner.Leave())
}
