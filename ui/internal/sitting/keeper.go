package sitting

import (
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"dropline/logs/records"
	"dropline/ui/internal/game"
)

// Keeper stores the sitting's games and settings, and never lets that get in the
// way of play: trouble becomes one notice. What cannot be stored, or must not
// be, is kept in memory, so that leaving for the menu never costs a game.
type Keeper struct {
	store    *records.Store // nil if nothing is to be stored
	notices  *Notices
	settings *records.Settings

	toldOfFailure, toldOfNewer bool

	slot    *records.Slot  // where the game on screen is saved
	unsaved *records.Game  // the game on screen, if it is not saved
	parked  []records.Game // unsaved games that were left, latest first
}

func newKeeper(dir string, notices *Notices) *Keeper {
	k := &Keeper{notices: notices}
	if dir != "" {
		k.store = records.Open(dir, notices.add)
	}
	return k
}

// ok reports whether err is nil. It tells the player of the first file from a
// newer release, and of the first failure of any other kind.
func (k *Keeper) ok(err error) bool {
	if err == nil {
		return true
	}
	told, lead := &k.toldOfFailure, "Games may not be saved: "
	if errors.Is(err, records.ErrNewer) {
		told, lead = &k.toldOfNewer, ""
	}
	if !*told {
		*told = true
		cause, _, _ := strings.Cut(err.Error(), "\n")
		k.notices.add(lead + cause)
	}
	return false
}

// Settings returns what the player last chose.
func (k *Keeper) Settings() records.Settings {
	if k.settings == nil {
		k.settings = new(records.Settings)
		if k.store != nil {
			settings, err := k.store.Settings()
			*k.settings = settings
			k.ok(err)
		}
	}
	return *k.settings
}

// Remember applies change to the settings.
func (k *Keeper) Remember(change func(*records.Settings)) {
	before := k.Settings()
	change(k.settings)
	if k.store != nil && *k.settings != before {
		k.ok(k.store.Remember(change))
	}
}

// Totals returns every player's records.
func (k *Keeper) Totals() records.Totals {
	if k.store == nil {
		return records.Totals{}
	}
	totals, err := k.store.Totals()
	k.ok(err)
	return totals
}

// Saved returns the games that can be continued, latest first.
func (k *Keeper) Saved() []records.Game {
	games := slices.Clone(k.parked)
	if k.store != nil {
		stored, err := k.store.Saved(game.Check)
		k.ok(err)
		games = append(games, stored...)
	}
	return games
}

// Claim makes a game from Saved the game on screen, and returns it as it is now.
// It reports false if another window took it first.
func (k *Keeper) Claim(saved records.Game) (records.Game, bool) {
	if i := slices.IndexFunc(k.parked, func(g records.Game) bool { return g.ID == saved.ID }); i >= 0 {
		k.parked, k.unsaved = slices.Delete(k.parked, i, i+1), &saved
		return saved, true
	}
	slot, saved, err := k.store.Claim(saved.ID, game.Check)
	if errors.Is(err, records.ErrGone) {
		k.notices.add("That game is finished, or open in another window.")
		return saved, false
	}
	k.slot = slot
	return saved, k.ok(err)
}

// Save stores the game on screen.
func (k *Keeper) Save(current records.Game) {
	k.unsaved = nil
	if k.store == nil || !k.ok(k.openSlot().Save(current)) {
		k.unsaved = &current
	}
}

// Finish records the game on screen, and deletes its save.
func (k *Keeper) Finish(finished records.Game) {
	if k.store != nil {
		k.ok(k.openSlot().Finish(finished))
	}
	k.slot, k.unsaved = nil, nil
}

// Discard deletes the save of the game on screen.
func (k *Keeper) Discard() {
	if k.slot != nil {
		k.ok(k.slot.Discard())
	}
	k.slot, k.unsaved = nil, nil
}

// Leave lets go of the game on screen, and reports whether a later run can
// continue it.
func (k *Keeper) Leave() (saved bool) {
	saved = k.slot != nil && k.unsaved == nil
	if k.slot != nil {
		k.slot.Release()
	}
	if k.unsaved != nil {
		k.unsaved.ID = rand.Text()
		k.parked = slices.Insert(k.parked, 0, *k.unsaved)
	}
	k.slot, k.unsaved = nil, nil
	return saved
}

func (k *Keeper) openSlot() *records.Slot {
	if k.slot == nil {
		k.slot = k.store.NewSlot()
	}
	return k.slot
}
