// Package game owns a game in progress: its set-up, its moves, its assisted mark
// and its result. Both games share that life cycle, and no rules. The Keeper stores
// what an Owner decides, in the background.
package game

import (
	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
)

// Event is what came of a move.
type Event int

// The events. Of these, Nothing is the only one that leaves the record as it was.
const (
	Nothing Event = iota // as when the cursor moves
	Moved
	TookBack
	Ended
)

// Rules is one kind of game, as its Owner drives it.
type Rules interface {
	// Apply makes a move, and may start work that brings the next one.
	Apply(move tea.Msg) (Event, tea.Cmd)
	// Record returns the game's set-up, moves and result, in memory of their own,
	// and whether that is worth saving.
	Record() (game records.Game, worthSaving bool)
}

// Owner is the one way in which a game changes. Pages hand it moves, and draw.
type Owner struct {
	rules    Rules
	slot     *Slot
	assisted bool
	// result is the first ending. It stands, whatever is taken back after it.
	result *records.Game
}

// Own returns the owner of a game that is kept in slot.
func Own(rules Rules, slot *Slot, assisted bool) *Owner {
	return &Owner{rules: rules, slot: slot, assisted: assisted}
}

// Play makes a move and has it stored. Taking one back marks the game as assisted.
func (o *Owner) Play(move tea.Msg) (Event, tea.Cmd) {
	event, cmd := o.rules.Apply(move)
	o.assisted = o.assisted || event == TookBack
	if event != Nothing {
		o.store(event == Ended)
	}
	return event, cmd
}

// Assist marks the game as assisted. Call it before the coach answers, so that
// quitting cannot shed the mark.
func (o *Owner) Assist() {
	if !o.assisted {
		o.assisted = true
		o.store(false)
	}
}

func (o *Owner) store(ended bool) {
	if o.result != nil {
		return
	}
	game, worthSaving := o.rules.Record()
	game.Assisted = o.assisted
	switch {
	case ended:
		o.result = &game
		o.slot.finish(game)
	case worthSaving:
		o.slot.save(game)
	default:
		o.slot.Discard()
	}
}

// Assisted reports whether the game counts, or has counted, as assisted.
func (o *Owner) Assisted() bool {
	if o.result != nil {
		return o.result.Assisted
	}
	return o.assisted
}

// AtStake reports whether help would cost the game its place in the records.
func (o *Owner) AtStake() bool { return !o.assisted && o.result == nil && o.slot.keeper.store != nil }

// Result returns the game as it first ended, or nil.
func (o *Owner) Result() *records.Game { return o.result }

// Leave lets go of the game, and reports whether a later run can continue it.
func (o *Owner) Leave() (saved bool) { return o.slot.leave() }
