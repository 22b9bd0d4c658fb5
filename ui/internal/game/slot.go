package game

import (
	"crypto/rand"
	"errors"
	"slices"
	"sync/atomic"

	"dropline/logs/records"
)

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
	game.ID = s.id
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
