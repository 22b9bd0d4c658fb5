package screen

import (
	"cmp"
	"io"
	"math/rand/v2"
	"time"

	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
)

// Options is what the command line and the terminal decided for every screen.
type Options struct {
	// With neither Classic nor Headless, the mode is full.
	Classic, Headless bool
	// Watched marks headless play by a person, at a terminal that cannot be drawn on.
	Watched  bool
	Terminal theme.Terminal
	Animate  bool
	// NoMouse leaves the mouse to the terminal. A key changes it.
	NoMouse bool
	// Name is empty unless it was given.
	Name string
	// Seed is nil unless it was given.
	Seed *uint64
	// DataDir is empty if nothing is to be read or stored.
	DataDir string
	// Transcript gets what headless play prints, and Warn what it passes over.
	// Either may be nil.
	Transcript io.Writer
	Warn       func(message string)
	// Now is the clock. If nil, it is the real one.
	Now func() time.Time
}

// Full reports whether the screens are the styled ones.
func (o Options) Full() bool { return !o.Classic && !o.Headless }

// Env is what the screens of one run share.
type Env struct {
	Options
	Keeper *game.Keeper
}

// NewEnv reads the player's settings, if any are kept.
func NewEnv(options Options) *Env {
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Env{options, game.NewKeeper(options.DataDir, options.Now)}
}

// Today returns the local date, as 2006-01-02.
func (e *Env) Today() string { return e.Now().Format(time.DateOnly) }

// KnownName returns the name from the command line or else the last one used.
// It is empty for a newcomer.
func (e *Env) KnownName() string { return cmp.Or(e.Name, e.Keeper.Settings().Name) }

// NewSeed returns the seed from the command line, or else a random one.
func (e *Env) NewSeed() uint64 {
	if e.Seed != nil {
		return *e.Seed
	}
	return rand.Uint64()
}

// Transcribe adds to what headless play prints.
func (e *Env) Transcribe(text string) {
	if e.Transcript != nil {
		_, _ = io.WriteString(e.Transcript, text) // The error comes back from the next flush.
	}
}
