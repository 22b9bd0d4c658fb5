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
	used   bool // it holds a game
	// edits counts the changes that were queued. A save that a later change has
	// overtaken is skipped, so a slow disk never falls far behind.
	edits atomic.Int64

	// Only the keeper's jobs touch these.
	stored  *records.Slot
	unsaved *records.Game
}

// NewSlot returns a place for a new game.
func (k *Keeper) NewSlot() *Slot { return &Slot{keeper: k} }

// Saved returns the games that can be continued, latest first. One that check
// refuses is damaged. It belongs in a command.
func (k *Keeper) Saved(check func(records.Game) error) []records.Game {
	stored := Read(k, func(store *records.Store) ([]records.Game, error) { return store.Saved(check) })
	k.mu.Lock()
	defer k.mu.Unlock()
	var games []records.Game
	for _, slot := range k.parked {
		games = append(games, *slot.unsaved)
	}
	return append(games, stored...)
}

// Claim takes up a game from Saved, and returns it as it is now. The slot is nil if
// another window took it first. It belongs in a command.
func (k *Keeper) Claim(id string, check func(records.Game) error) (*Slot, records.Game) {
	if slot := k.unpark(id); slot != nil {
		return slot, *slot.unsaved
	}
	slot := &Slot{keeper: k, used: true}
	game := Read(k, func(store *records.Store) (game records.Game, err error) {
		slot.stored, game, err = store.Claim(id, check)
		if errors.Is(err, records.ErrGone) {
			k.Notices.Add("That game is finished, or open in another window.")
			return game, nil
		}
		return game, err
	})
	if slot.stored == nil {
		return nil, game
	}
	return slot, game
}

func (k *Keeper) unpark(id string) *Slot {
	k.mu.Lock()
	defer k.mu.Unlock()
	i := slices.IndexFunc(k.parked, func(slot *Slot) bool { return slot.unsaved.ID == id })
	if i < 0 {
		return nil
	}
	slot := k.parked[i]
	k.parked = slices.Delete(k.parked, i, i+1)
	return slot
}

func (s *Slot) open() *records.Slot {
	if s.stored == nil {
		s.stored = s.keeper.store.NewSlot()
	}
	return s.stored
}

func (s *Slot) save(game records.Game) {
	s.used = true
	edit := s.edits.Add(1)
	s.keeper.Queue(func() {
		if edit != s.edits.Load() {
			return
		}
		s.unsaved = &game
		if s.keeper.store != nil && s.keeper.ok(s.open().Save(game)) {
			s.unsaved = nil
		}
	})
}

func (s *Slot) finish(game records.Game) {
	s.empty(func(stored *records.Slot) error { return stored.Finish(game) })
}

// Discard deletes the slot's game.
func (s *Slot) Discard() { s.empty((*records.Slot).Discard) }

// empty ends the slot's game in some way. A later save begins another.
func (s *Slot) empty(end func(*records.Slot) error) {
	s.used = false
	s.edits.Add(1)
	s.keeper.Queue(func() {
		if s.keeper.store != nil {
			s.keeper.ok(end(s.open()))
		}
		s.stored, s.unsaved = nil, nil
	})
}

func (s *Slot) leave() (saved bool) {
	saved = s.used && s.keeper.stores()
	s.keeper.Queue(func() {
		if s.unsaved != nil { // It keeps its lock, or an older save would be offered beside it.
			s.keeper.park(s)
		} else if s.stored != nil {
			s.stored.Release()
		}
	})
	return saved
}

func (k *Keeper) park(slot *Slot) {
	k.mu.Lock()
	defer k.mu.Unlock()
	slot.unsaved.ID = rand.Text()
	k.parked = slices.Insert(k.parked, 0, slot)
}
