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

// Slot is where one game in progress is kept: in the store if it can be, and
// otherwise in memory, so that leaving for the menu never costs a game.
type Slot struct {
	keeper *Keeper
	id     string
	used   bool // it holds a game
	// edits counts the changes that were queued. A save that a later change has
	// overtaken is skipped, so a slow disk never falls far behind.
	edits atomic.Int64

	// Only the keeper's jobs touch these.
	stored  *records.Slot // nil without a store
	unsaved *records.Game
}

// parkedGame is a game that was left, and is not stored.
type parkedGame struct {
	slot *Slot
	game records.Game
}

// NewSlot returns a place for a new game.
func (k *Keeper) NewSlot() *Slot {
	if k.store == nil {
		return &Slot{keeper: k, id: rand.Text()}
	}
	stored := k.store.NewSlot()
	return &Slot{keeper: k, id: stored.ID(), stored: stored}
}

// Saved returns the games that can be continued, latest first. One that check
// refuses is damaged. It belongs in a command.
func (k *Keeper) Saved(check func(records.Game) error) (games []records.Game) {
	stored := Read(k, func(store *records.Store) ([]records.Game, error) { return store.Saved(check) })
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, parked := range k.parked {
		if parked.game.Resumable() {
			games = append(games, parked.game)
		}
	}
	return append(games, stored...)
}

// History returns all that was played, with the games that were left and are only in
// memory first. It belongs in a command.
func (k *Keeper) History() records.History {
	history := Read(k, (*records.Store).History)
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, parked := range slices.Backward(k.parked) {
		history.Games = slices.DeleteFunc(history.Games, func(older *records.Entry) bool { return older.ID == parked.game.ID })
		history.Games = slices.Insert(history.Games, 0, &records.Entry{Game: parked.game, InProgress: true})
	}
	return history
}

// Claim takes up a game from Saved, and returns it as it is now. The slot is nil if
// another window took it first. It belongs in a command.
func (k *Keeper) Claim(id string, check func(records.Game) error) (slot *Slot, game records.Game) {
	if parked, found := k.unpark(id); found {
		return parked.slot, parked.game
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

func (k *Keeper) park(slot *Slot) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.parked = slices.Insert(k.parked, 0, parkedGame{slot, *slot.unsaved})
}

func (k *Keeper) unpark(id string) (parked parkedGame, found bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	i := slices.IndexFunc(k.parked, func(each parkedGame) bool { return each.slot.id == id })
	if i >= 0 {
		parked = k.parked[i]
		k.parked = slices.Delete(k.parked, i, i+1)
	}
	return parked, i >= 0
}

func (s *Slot) save(game records.Game) {
	s.used = true
	edit := s.edits.Add(1)
	change := func(*records.Store) error {
		if err := s.stored.Save(game); err != nil {
			return err
		}
		s.unsaved = nil
		if _, wasLeft := s.keeper.unpark(s.id); wasLeft {
			s.stored.Release()
		}
		return nil
	}
	s.keeper.Queue(func() {
		if edit == s.edits.Load() {
			s.unsaved = &game
			s.keeper.write(write{change, s, &records.Entry{Game: game, InProgress: true}})
		}
	})
}

func (s *Slot) finish(game records.Game) {
	s.empty(func(*records.Store) error { return s.stored.Finish(game) }, &records.Entry{Game: game})
}

// Discard deletes the slot's game.
func (s *Slot) Discard() { s.empty(func(*records.Store) error { return s.stored.Discard() }, nil) }

func (s *Slot) empty(change func(*records.Store) error, result *records.Entry) {
	s.used = false
	s.edits.Add(1)
	s.keeper.Queue(func() {
		s.unsaved = nil
		s.keeper.write(write{change, s, result})
	})
}

// leave holds on to the lock of a game whose last change is not stored, or an older
// save would be offered in its place.
func (s *Slot) leave() (saved bool) {
	used := s.used
	s.keeper.Queue(func() {
		if s.unsaved != nil {
			s.keeper.park(s)
		} else if used {
			s.stored.Release()
		}
	})
	return used && s.keeper.store != nil
}
