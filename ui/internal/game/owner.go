// Package game owns a game in progress: its set-up, its moves, its assisted mark
// and its result. Both games share that life cycle, and no rules. The Keeper stores
// what an Owner decides, in the background.
package game

import (
	"crypto/rand"
	"errors"
	"slices"
	"sync/atomic"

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
	game.ID = o.slot.id
	game.Assisted = o.assisted
	switch {
	case ended:
		o.result = &game
		o.slot.put(&records.Entry{Game: game}, func(*records.Store) error { return o.slot.stored.Finish(game) })
	case worthSaving:
		o.slot.save(game)
	default:
		o.slot.put(nil, func(*records.Store) error { return o.slot.stored.Discard() })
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

// Leave lets go of the game, and reports whether a later run can continue it. A game whose
// last change is not stored keeps its lock, or an older save would be offered in its place.
func (o *Owner) Leave() (saved bool) {
	slot, keeper := o.slot, o.slot.keeper
	slot.left.Store(true)
	keeper.Queue(func() {
		isBehind := slices.ContainsFunc(keeper.owed(), func(w *write) bool { return w.slot == slot })
		if slot.stored != nil && !isBehind {
			slot.stored.Release()
		}
	})
	return slot.used && keeper.store != nil
}

// Slot is where one game in progress is kept: in the store if it can be, and otherwise
// in the keeper's backlog, so that leaving for the menu never costs a game.
type Slot struct {
	keeper *Keeper
	id     string
	used   bool          // it holds a game
	left   atomic.Bool   // no page has that game open
	stored *records.Slot // nil without a store; only the keeper's jobs call it
}

// NewSlot returns a place for a new game.
func (k *Keeper) NewSlot() *Slot {
	if k.store == nil {
		return &Slot{keeper: k, id: rand.Text()}
	}
	stored := k.store.NewSlot()
	return &Slot{keeper: k, id: stored.ID(), stored: stored}
}

// parked returns the saves of the games that were left and are only in memory, oldest first.
func (k *Keeper) parked() []*write {
	return slices.DeleteFunc(k.owed(), func(w *write) bool { return !w.isSave() || !w.slot.left.Load() })
}

// Saved returns the games that can be continued, latest first. One that check
// refuses is damaged. It belongs in a command.
func (k *Keeper) Saved(check func(records.Game) error) []records.Game {
	games := Read(k, func(store *records.Store) ([]records.Game, error) { return store.Saved(check) })
	for _, save := range k.parked() {
		if save.game.Resumable() {
			games = slices.Insert(games, 0, save.game.Game)
		}
	}
	return games
}

// History returns all that was played, with the games that were left and are only in
// memory first. It belongs in a command.
func (k *Keeper) History() records.History {
	history := Read(k, (*records.Store).History)
	for _, save := range k.parked() {
		history.Games = slices.DeleteFunc(history.Games, func(older *records.Entry) bool { return older.ID == save.game.ID })
		history.Games = slices.Insert(history.Games, 0, new(*save.game))
	}
	return history
}

// Claim takes up a game from Saved, and returns it as it is now. The slot is nil if
// another window took it first. It belongs in a command.
func (k *Keeper) Claim(id string, check func(records.Game) error) (slot *Slot, game records.Game) {
	for _, save := range k.parked() {
		if save.slot.id == id {
			save.slot.left.Store(false)
			return save.slot, save.game.Game
		}
	}
	stored := Read(k, func(store *records.Store) (stored *records.Slot, err error) {
		stored, game, err = store.Claim(id, check)
		if errors.Is(err, records.ErrGone) {
			k.Notices.Add("That game is finished, or open in another window.")
			return nil, nil
		}
		return stored, err
	})
	if stored == nil {
		return nil, game
	}
	return &Slot{keeper: k, id: id, used: true, stored: stored}, game
}

func (s *Slot) save(game records.Game) {
	s.put(&records.Entry{Game: game, InProgress: true}, func(*records.Store) error {
		err := s.stored.Save(game)
		if err == nil && s.left.Load() {
			s.stored.Release()
		}
		return err
	})
}

func (s *Slot) put(game *records.Entry, change func(*records.Store) error) {
	next := &write{change, s, game}
	s.used = next.isSave()
	s.keeper.owe(next)
}
