package connectn

import (
	"context"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/logs/records"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/screen"
)

// review is the page that steps through a game, while the coach judges its moves
// in the background.
type review struct {
	mode   *Mode
	record records.Game
	played *board.Board // the whole game
	// position is the game before the move on show. After the last move it is the
	// whole game.
	position *board.Board

	judgements []*engine.Judgement // nil until judged
	judging    screen.Job[judged]
	table      table
}

type judged struct {
	move int
	engine.Judgement
}

// newReview returns the review of a game, at its first move.
func newReview(m *Mode, played records.Game) (*review, error) {
	whole, err := positionOf(played.ConnectN)
	if err != nil {
		return nil, err
	}
	r := &review{mode: m, record: played, played: whole, position: whole.Clone()}
	r.judgements = make([]*engine.Judgement, r.position.Played())
	r.show(0)
	return r, nil
}

// Init starts the judging.
func (r *review) Init() tea.Cmd { return r.judgeNext() }

// move returns the move on show, counting from 0.
func (r *review) move() int { return r.position.Played() }

func (r *review) show(move int) { r.seek(r.position, max(0, min(move, len(r.judgements)))) }

// seek turns a position of this game into the one before move.
func (r *review) seek(position *board.Board, move int) {
	for position.Played() > move {
		position.Undo()
	}
	for position.Played() < move {
		_ = position.Drop(r.played.Move(position.Played())) // It was legal in the game.
	}
}

// judgeNext starts on the move on show, or else on the latest one not judged:
// late moves are quick, and what is learnt from them speeds up the earlier ones.
func (r *review) judgeNext() tea.Cmd {
	move := r.move()
	if move == len(r.judgements) || r.judgements[move] != nil {
		for move = len(r.judgements) - 1; move >= 0 && r.judgements[move] != nil; {
			move--
		}
	}
	if move < 0 {
		return nil
	}
	coach, before, col := r.mode.engine, r.position.Clone(), r.played.Move(move)
	r.seek(before, move)
	return r.judging.Start(func(ctx context.Context) (judged, error) {
		judgement, err := coach.Judge(ctx, before, col)
		return judged{move, judgement}, err
	})
}

// Update handles a key, the mouse, or a judgement.
func (r *review) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return r.press(msg), nil
	case screen.PointerMsg:
		r.show(r.move() + msg.Scroll())
	}
	if answer := r.judging.Accept(msg); answer != nil {
		r.judgements[answer.move] = &answer.Judgement
		return nil, r.judgeNext()
	}
	return nil, nil
}

func (r *review) press(msg tea.KeyMsg) screen.Route {
	switch {
	case key.Matches(msg, nextMistakeKey):
		r.showMistake(+1)
	case key.Matches(msg, previousMistakeKey):
		r.showMistake(-1)
	case key.Matches(msg, retryKey) && !r.position.Over():
		retry := *r.record.ConnectN
		retry.Moves, retry.Winner = r.position.Notation(), 0
		return r.mode.play(r.mode.env.Keeper.NewSlot(), records.Game{Player: r.record.Player, Assisted: true, ConnectN: &retry}, [2]*arena.Spec{})
	default:
		move, _ := screen.Jump(msg, r.move(), len(r.judgements)+1)
		r.show(move + screen.Step(msg))
	}
	return nil
}

// showMistake goes to the nearest mistake in a direction, around the ends.
func (r *review) showMistake(direction int) {
	places := len(r.judgements) + 1
	for step := 1; step < places; step++ {
		if move := (r.move() + places + step*direction) % places; r.mistake(move) {
			r.show(move)
			return
		}
	}
}

func (r *review) judgement(move int) *engine.Judgement {
	if move == len(r.judgements) {
		return nil
	}
	return r.judgements[move]
}

func (r *review) mistake(move int) bool {
	judgement := r.judgement(move)
	return judgement != nil && judgement.Mistake()
}

// Close calls off the judging.
func (r *review) Close() string {
	r.judging.Drop()
	return ""
}
