// Package boardpage has the styled pages of ConnectN: the game and its review.
package boardpage

import (
	"cmp"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/boardview"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

// spectatorPause lets a game between two computers be followed.
const spectatorPause = 400 * time.Millisecond

// Game is the page of one game. It only reads the model and sends it messages.
type Game struct {
	sitting *sitting.Sitting
	model   *connectn.Model
	record  records.Game
	// recorded is the moves of the last ending that went into the records, which
	// an undo and a redo must not put there again.
	recorded string

	table    table
	falls    falls
	coach    coach
	pointing bool // the mouse, not a key, last moved the cursor
}

// NewGame returns the page for a game, from wherever its moves have got to.
func NewGame(s *sitting.Sitting, start records.Game) (*Game, error) {
	model, err := game.ConnectN(start.ConnectN, connectn.Config{Engine: s.Engine})
	if err != nil {
		return nil, err
	}
	setUp := *start.ConnectN
	start.ConnectN = &setUp
	start.Player = linesweeper.NewPlayer(cmp.Or(start.Player, s.KnownName())).Name()
	if s.Name != "" {
		s.Keeper.Remember(func(settings *records.Settings) { settings.Name = s.Name })
	}
	g := &Game{sitting: s, model: model, record: start, coach: coach{engine: s.Engine}}
	if position := model.Board(); position.Over() {
		g.recorded = position.Notation()
		g.tally()[position.Winner()]++
	}
	return g, nil
}

func (g *Game) tally() *sitting.Tally { return g.sitting.Tally(g.record.ConnectN) }

func (g *Game) isComputer(piece board.Piece) bool {
	return g.record.ConnectN.Players[piece-board.X] != records.Human
}

// canMove reports whether it is a person's turn.
func (g *Game) canMove() bool { return !g.model.Board().Over() && !g.model.Thinking() }

// Init lets the computer start.
func (g *Game) Init() tea.Cmd { return g.model.Init() }

// Update handles a key, the mouse, or the answer to background work.
func (g *Game) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		g.pointing = false
		return g.press(msg)
	case screen.PointerMsg:
		return nil, g.point(msg)
	case connectn.ComputerMoveMsg:
		cmd := g.send(msg)
		g.followReply()
		return nil, cmd
	}
	if col, ok := g.coach.accept(msg, g.model.Cursor()); ok {
		g.pointing = false
		return nil, g.send(connectn.AimMsg{Col: col})
	}
	return nil, g.falls.update(msg)
}

func (g *Game) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	position := g.model.Board()
	switch over := position.Over(); {
	case over && key.Matches(msg, rematchKey):
		return screen.Play{Game: g.rematch()}, nil
	case over && key.Matches(msg, reviewKey):
		g.falls.land()
		return screen.Review{Game: g.record}, nil
	case g.canMove() && key.Matches(msg, hintKey):
		g.markAssisted()
		return nil, g.coach.askHint(position, g.model.Cursor())
	case key.Matches(msg, verdictsKey):
		g.markAssisted()
		g.coach.showVerdicts = !g.coach.showVerdicts
		return nil, g.coach.askVerdicts(position, g.canMove())
	}
	if col, ok := chrome.Jump(msg, g.model.Cursor(), position.Shape().Cols); ok {
		return nil, g.send(connectn.AimMsg{Col: col})
	}
	return nil, g.send(msg)
}

func (g *Game) point(msg screen.PointerMsg) tea.Cmd {
	col, onBoard := msg.Target.(boardview.Column)
	switch {
	case msg.Scroll() != 0:
		g.pointing = false
		return g.send(connectn.AimMsg{Col: g.model.Cursor() + msg.Scroll()})
	case !onBoard:
		return nil
	}
	g.pointing = true
	if msg.Action == screen.Click {
		return g.send(connectn.DropMsg{Col: int(col)})
	}
	return g.send(connectn.AimMsg{Col: int(col)})
}

// followReply takes the play piece to the computer's move if that is out of sight.
func (g *Game) followReply() {
	if col := boardview.LastMove(g.model.Board()).Col; g.table.view.Hides(col) {
		g.pointing = false
		g.model.Update(connectn.AimMsg{Col: col})
	}
}

// send hands msg to the model, and follows up if the position changed.
func (g *Game) send(msg tea.Msg) tea.Cmd {
	position := g.model.Board()
	played, wasOver, winner := position.Played(), position.Over(), position.Winner()
	_, search := g.model.Update(msg)
	if position.Played() == played {
		return search
	}
	if wasOver {
		g.tally()[winner]--
	}
	if position.Over() {
		g.tally()[position.Winner()]++
	}
	g.record.Assisted = g.record.Assisted || position.Played() < played
	g.store()
	g.coach.hint.Drop()
	return tea.Batch(g.paced(search), g.animate(msg, played), g.coach.askVerdicts(position, g.canMove()))
}

// animate lets the piece of a move fall. A person's move first lands whatever is
// still falling, so the screen never lags behind the keys.
func (g *Game) animate(cause tea.Msg, playedBefore int) tea.Cmd {
	if _, reply := cause.(connectn.ComputerMoveMsg); !reply {
		g.falls.land()
	}
	position := g.model.Board()
	if !g.sitting.Animate || position.Played() != playedBefore+1 {
		return nil
	}
	return g.falls.add(boardview.LastMove(position), position.Shape().Rows)
}

func (g *Game) paced(search tea.Cmd) tea.Cmd {
	if search == nil || !g.sitting.Animate || !g.isComputer(board.X) || !g.isComputer(board.O) {
		return search
	}
	return tea.Tick(spectatorPause, func(time.Time) tea.Msg { return search() })
}

func (g *Game) markAssisted() {
	if !g.record.Assisted {
		g.record.Assisted = true
		g.store()
	}
}

// store saves the game, or records it if it is over.
func (g *Game) store() {
	position, stored := g.model.Board(), g.record.ConnectN
	stored.Moves, stored.Winner = position.Notation(), int(position.Winner())
	switch {
	case position.Played() == 0, position.Over() && stored.Moves == g.recorded:
		g.sitting.Keeper.Discard()
	case position.Over():
		g.recorded = stored.Moves
		g.sitting.Keeper.Finish(g.record)
	default:
		g.sitting.Keeper.Save(g.record)
	}
}

func (g *Game) rematch() records.Game {
	last := g.record.ConnectN
	return records.Game{
		Player:   g.record.Player,
		ConnectN: &records.ConnectN{Board: last.Board, Players: last.Players, Seed: last.Seed + 1},
	}
}

// AppendFrame appends the classic frame.
func (g *Game) AppendFrame(dst []byte) []byte { return g.model.AppendFrame(dst) }

// Close calls off every search and returns the result.
func (g *Game) Close() string {
	g.model.Stop()
	g.coach.stop()
	return g.parting(g.sitting.Keeper.Leave())
}
