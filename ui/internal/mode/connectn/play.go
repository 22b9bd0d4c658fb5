package connectn

import (
	"slices"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// spectatorPause lets a game between two computers be followed.
const spectatorPause = 400 * time.Millisecond

// play is the page of one game. It turns keys into moves for the owner, and draws.
type play struct {
	mode  *Mode
	owner *game.Owner
	rules *rules // for reading

	// sparring marks a game from the study board, whose rematch is from the same position.
	sparring bool
	standing standing // before the game; only the adaptive level needs it

	table   table
	falls   falls
	adviser adviser
	aim     aim
	replied bool // the computer has moved since the player did anything
}

func newPlay(m *Mode, rules *rules, slot *game.Slot, player standing) *play {
	p := &play{mode: m, rules: rules, sparring: slot == nil, standing: player, adviser: adviser{mode: m}}
	if p.sparring {
		slot = m.env.Keeper.NewSlot()
	}
	p.owner = game.Own(rules, slot, rules.start.Assisted)
	return p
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
		p.replied = false
		return p.press(msg)
	case screen.PointerMsg:
		p.replied = false
		return nil, p.pick(msg)
	case connectn.ComputerMoveMsg:
		p.replied = true
		return nil, p.send(msg)
	}
	if col, ok := p.adviser.acceptHint(msg, p.rules.model.Cursor()); ok {
		p.aim = aim{}
		p.replied = false
		return nil, p.send(connectn.AimMsg{Col: col})
	}
	position := p.rules.board()
	opponent := p.rules.players[seatOf(position.Turn().Opponent())]
	return nil, tea.Batch(p.falls.update(msg), p.adviser.acceptVerdicts(msg, position, opponent))
}

func (p *play) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	position, keys := p.rules.board(), connectn.Keys()
	switch over := p.rules.over(); {
	case over && key.Matches(msg, rematchKey):
		return screen.Instead{Route: p.again()}, nil
	case over && key.Matches(msg, reviewKey):
		played, _ := p.rules.Record()
		return p.mode.Review(played), nil
	case p.canResign() && key.Matches(msg, resignKey):
		return nil, p.send(resignMsg{})
	case key.Matches(msg, keys.Undo, keys.Redo):
		return nil, p.send(msg)
	case p.canMove() && key.Matches(msg, hintKey):
		p.owner.Assist()
		return nil, p.adviser.askHint(position, p.rules.model.Cursor())
	case key.Matches(msg, lineKey):
		p.adviser.line.toggled = !p.adviser.line.toggled
		return nil, nil
	case key.Matches(msg, verdictsKey):
		p.owner.Assist()
		p.adviser.showVerdicts = !p.adviser.showVerdicts
		return nil, p.adviser.askVerdicts(position, p.canMove())
	default:
		return nil, p.pick(msg)
	}
}

// pick moves the model's piece as a key or the mouse says, and may drop it.
func (p *play) pick(msg tea.Msg) tea.Cmd {
	if p.rules.over() {
		return nil
	}
	col, chosen := p.aim.move(msg, p.rules.board().Shape(), p.rules.model.Cursor())
	if chosen {
		return p.send(connectn.DropMsg{Col: col})
	}
	return p.send(connectn.AimMsg{Col: col})
}

// again opens the next game of the match or, when sparring, the same position.
func (p *play) again() screen.Route {
	if p.sparring {
		setUp := *p.rules.start.ConnectN
		setUp.Seed++
		setUp.Match = p.score()
		same := p.rules.start
		same.ConnectN = &setUp
		return p.mode.play(nil, same, noPrograms)
	}
	programs := p.rules.programs
	slices.Reverse(programs[:])
	return p.mode.play(p.mode.env.Keeper.NewSlot(), rematch(p.rules.start, p.score()), programs)
}

// send hands a move to the owner, and follows up if anything came of it.
func (p *play) send(move tea.Msg) tea.Cmd {
	position := p.rules.board()
	played := position.Played()
	event, search := p.owner.Play(move)
	if event == game.Nothing {
		return search
	}
	p.adviser.hint.Drop()
	if _, reply := move.(connectn.ComputerMoveMsg); !reply {
		p.falls.land() // The screen never lags behind the keys.
	}
	var fall tea.Cmd
	if p.mode.env.Animate && position.Played() == played+1 {
		fall = p.falls.add(draw.LastMove(position), position.Shape().Rows)
	}
	return tea.Batch(p.paced(search), fall, p.adviser.askVerdicts(position, p.canMove()))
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
	p.adviser.stop()
	return p.parting(p.owner.Leave())
}
