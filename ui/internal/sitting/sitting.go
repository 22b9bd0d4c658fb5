// Package sitting holds what the screens of one run share: the command line's
// choices, the engine, the tally, and the player's stored data.
package sitting

import (
	"cmp"
	"io"
	"math/rand/v2"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/logs/records"
	"dropline/ui/internal/draw/theme"
)

// Options is what the command line and the terminal decided.
type Options struct {
	// With neither Classic nor Headless, the mode is full.
	Classic, Headless bool
	Terminal          theme.Terminal
	Animate           bool
	// Name is empty unless it was given.
	Name string
	// Seed is nil unless it was given.
	Seed      *uint64
	SafeStart bool
	// Moves and Players start a game of ConnectN. An empty player is a person.
	Moves   string
	Players [2]string
	// DataDir is empty if nothing is to be read or stored.
	DataDir string
	// Transcript gets what headless play prints. It may be nil.
	Transcript io.Writer
	// Now is the clock. If nil, it is the real one.
	Now func() time.Time
}

// Full reports whether the screens are the styled ones.
func (o Options) Full() bool { return !o.Classic && !o.Headless }

// Sitting is one run of the program.
type Sitting struct {
	Options
	Engine  *engine.Engine
	Keeper  *Keeper
	Notices *Notices
	tallies map[match]*Tally
}

// Tally counts finished games by their winner. Ties are under board.Empty.
type Tally [3]int

type match struct {
	board   records.Board
	players [2]string
}

// New starts a sitting. It touches no file and allocates no search table.
func New(options Options) *Sitting {
	if options.Now == nil {
		options.Now = time.Now
	}
	notices := &Notices{now: options.Now}
	return &Sitting{
		Options: options,
		Engine:  engine.New(),
		Keeper:  newKeeper(options.DataDir, notices),
		Notices: notices,
		tallies: map[match]*Tally{},
	}
}

// Today returns the local date, as 2006-01-02.
func (s *Sitting) Today() string { return s.Now().Format(time.DateOnly) }

// KnownName returns the name from the command line or else the last one used.
// It is empty for a newcomer.
func (s *Sitting) KnownName() string { return cmp.Or(s.Name, s.Keeper.Settings().Name) }

// Tally returns the sitting's results between a game's players on its board.
func (s *Sitting) Tally(game *records.ConnectN) *Tally {
	key := match{game.Board, game.Players}
	if s.tallies[key] == nil {
		s.tallies[key] = new(Tally)
	}
	return s.tallies[key]
}

// NewConnectN returns the game that the command line asks for, on a given board.
func (s *Sitting) NewConnectN(shape board.Shape) records.Game {
	return records.Game{
		Player:   s.Name,
		Assisted: s.Moves != "", // A chosen start could be a won one.
		ConnectN: &records.ConnectN{
			Board:   records.Board(shape),
			Players: [2]string{cmp.Or(s.Players[0], records.Human), cmp.Or(s.Players[1], records.Human)},
			Seed:    s.NewSeed(),
			Moves:   s.Moves,
		},
	}
}

// NewLinesweeper returns the round that the command line asks for. A length of 0
// leaves the line to be asked.
func (s *Sitting) NewLinesweeper(length, mines int) records.Game {
	return records.Game{
		Player: s.Name,
		Linesweeper: &records.Linesweeper{
			Line:   records.Line{Length: length, Mines: mines, SafeStart: s.SafeStart},
			Seed:   s.NewSeed(),
			Seeded: s.Seed != nil,
		},
	}
}

// NewSeed returns the seed from the command line, or else a random one.
func (s *Sitting) NewSeed() uint64 {
	if s.Seed != nil {
		return *s.Seed
	}
	return rand.Uint64()
}
