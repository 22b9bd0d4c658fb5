// Package mode is what a game offers the rest of the program. Each game's screens
// are in a folder of their own below this one, and nothing outside that folder asks
// which game it has.
package mode

import (
	"context"
	"errors"
	"slices"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
)

// Mode is a game with all its screens.
type Mode interface {
	// Name returns what the game is called.
	Name() string
	// Start opens the game that the command line asks for, in any way of playing.
	Start() screen.Route
	// Entries returns the game's lines of the menus.
	Entries(Known) []Entry

	// Owns reports whether a stored game is of this kind. The methods that take a
	// stored game are given no other.
	Owns(records.Game) bool
	// Check reports why a saved game cannot be continued. Commands call it.
	Check(records.Game) error
	// Describe puts a game, finished or not, into words and a picture.
	Describe(records.Game) Summary
	// Continue opens a saved game that was claimed.
	Continue(*game.Slot, records.Game) screen.Route
	// Review opens a finished game.
	Review(records.Game) screen.Route

	Tracker

	// NewViewer returns what shows the game's frames in a replay.
	NewViewer() Viewer
}

// Known is what a menu has read about the player.
type Known struct {
	Player   records.Player
	Calendar records.Calendar
	// Only a menu reads these.
	Saved []records.Game
	Cards []records.Card
	// Last is the newest game of the history, if there is one.
	Last []records.Entry
}

// ReadPlayer returns the records of a name. It belongs in a command.
func ReadPlayer(env *screen.Env, name string) Known {
	return Known{
		Player:   game.Read(env.Keeper, (*records.Store).Totals).Player(name),
		Calendar: ReadCalendar(env, name),
	}
}

// ReadCalendar returns the days on which a player did a daily. It belongs in a command.
func ReadCalendar(env *screen.Env, name string) records.Calendar {
	return game.Read(env.Keeper, func(store *records.Store) (records.Calendar, error) { return store.Calendar(name) })
}

// Section is a place in the menus.
type Section int

// The sections. Daily and Practice share the page of puzzles.
const (
	Play Section = iota
	Daily
	Practice
	Study
)

// Entry is a line of a menu.
type Entry struct {
	Section      Section
	Title, Blurb string
	Preview      Preview
	Open         func() screen.Route
}

// Summary is a stored game, for a list.
type Summary struct {
	// Title names the game and its set-up, and Players who played it.
	Title, Players string
	// Result is how it ended, for a game that did.
	Result string
	// Versus marks a game of two sides, which each of them won, lost or tied.
	Versus  bool
	Preview Preview
	// Binding marks a game that may not be discarded, as it could be started again.
	Binding bool
}

// Viewer shows one game's frames in a replay.
type Viewer interface {
	// Shows reports whether a frame is this game's.
	Shows(replay.Frame) bool
	// Draw paints a frame, given the one before the last move, and returns what the
	// frame announces.
	Draw(c draw.Canvas, frame, before replay.Frame) (announcement string)
}

// Reviewer is a Viewer whose games can go on to the review.
type Reviewer interface {
	// Review reads the game that a frame belongs to, in a command, and returns the
	// way to its review.
	Review(ctx context.Context, log *replay.Log, frame int) (open func() screen.Route, err error)
}

// Table is every game, in the order of the menu.
type Table []Mode

// An Opening returns the route to the first screen, or nil for the menu.
type Opening func(*screen.Env, Table) screen.Route

// Of returns the mode of type M, which the table must hold.
func Of[M Mode](t Table) M {
	return t[slices.IndexFunc(t, func(m Mode) bool { _, is := m.(M); return is })].(M)
}

// For returns the mode of a stored game, or nil if it has none.
func (t Table) For(stored records.Game) Mode {
	if i := slices.IndexFunc(t, func(m Mode) bool { return m.Owns(stored) }); i >= 0 {
		return t[i]
	}
	return nil
}

// Check reports why a saved game cannot be continued, or nil if it can.
func (t Table) Check(saved records.Game) error {
	if m := t.For(saved); m != nil {
		return m.Check(saved)
	}
	return errors.New("it is no game that dropline has")
}

// Resume opens a saved game of a mode, unless another window has it.
func Resume(env *screen.Env, m Mode, saved records.Game) screen.Route {
	return claim(env, m, saved, m.Continue)
}

// Discard deletes a saved game of a mode, unless another window has it.
func Discard(env *screen.Env, m Mode, saved records.Game) screen.Route {
	return claim(env, m, saved, func(slot *game.Slot, _ records.Game) screen.Route {
		slot.Discard()
		return nil
	})
}

func claim(env *screen.Env, m Mode, saved records.Game, use func(*game.Slot, records.Game) screen.Route) screen.Route {
	return screen.Load(func() (slot *game.Slot) {
		slot, saved = env.Keeper.Claim(saved.ID, m.Check)
		return slot
	}, func(slot *game.Slot) screen.Route {
		if slot == nil {
			return nil
		}
		return use(slot, saved)
	})
}
