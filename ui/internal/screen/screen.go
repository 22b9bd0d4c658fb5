// Package screen is the contract between the root model and its screens, and what
// they all use: routes, background jobs, common keys, and the header and footer
// around a page.
package screen

import (
	"cmp"
	"io"
	"math/rand/v2"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/friend"
	"dropline/ui/internal/game"
)

// Screen is a menu, a game or any other page. None of its methods may wait, read
// or write: that is for commands, and for the keeper. Only what headless play prints
// goes out at once, through Transcribe and Warn, as it must keep the order of the keys.
type Screen interface {
	// Init returns the work that starts when the screen opens.
	Init() tea.Cmd
	// Update handles one message, in which a key is a single key or a paste. It
	// returns where to go, or nil to stay. The route is not a command, because
	// commands finish late and keys typed ahead would reach the wrong screen.
	Update(tea.Msg) (Route, tea.Cmd)
	// Draw lays the screen out, at the end of each Update. It changes nothing but
	// what is scrolled into view.
	Draw(draw.Canvas)
	// Close stops the screen's work, and returns what should stay on the
	// terminal if the program ends before another game does.
	Close() (parting string)
}

// Framed is a screen that has a classic frame for the log. Any other is logged as
// the screen beneath it.
type Framed interface {
	AppendFrame(dst []byte) []byte
}

// Waiter is a screen that cannot always take a key at once. Keys are held for it.
type Waiter interface {
	Waiting() bool
}

// MoveMsg is a move that was worked out in the background. Like a key, it gets a
// frame in the log, unless it is stale.
type MoveMsg interface {
	Stale() bool
}

// GuestMsg is word from a friend who plays over ssh. It reaches its screen even if that is
// covered, and gets a frame in the log only where it changes one.
type GuestMsg interface{ FromGuest() }

// Still is embedded by a screen that does no background work.
type Still struct{}

// Init has nothing to start.
func (Still) Init() tea.Cmd { return nil }

// Close leaves nothing behind.
func (Still) Close() string { return "" }

// UncoveredMsg tells a screen that it is on top again.
type UncoveredMsg struct{}

// PointerMsg is the mouse at work. Target is the value that the last Draw gave
// to the place under it, or nil.
type PointerMsg struct {
	Action Action
	Target any
}

// Action is what the mouse did.
type Action int

// What the mouse can do. A click is the press: the release is ignored.
const (
	Hover Action = iota
	Click
	ClickAgain // the second half of a double click, which makes no move
	RightClick
	WheelUp
	WheelDown
)

// Scroll returns -1 for a message that scrolls back, 1 for one that scrolls on,
// and otherwise 0.
func (msg PointerMsg) Scroll() int { return wheelSteps[msg.Action] }

var wheelSteps = map[Action]int{WheelUp: -1, WheelDown: 1}

// Route says what becomes of the stack of screens.
type Route interface{ route() }

type (
	// Open puts a screen on top. A Page gets a header and a footer.
	Open struct{ Screen Screen }
	// Instead closes the top screen, and then follows a route.
	Instead struct{ Route Route }
	// Back closes the top screen. Under the last one is the menu.
	Back struct{}
	// Loading is the route that Load returns.
	Loading struct{ Read func() (then func() Route) }
	// Quit ends the program, as a failure if there is an error.
	Quit struct{ Err error }
)

// Load returns the route that runs read as a command, and then goes where that
// leads, if anywhere. Keys are held meanwhile, so read must be quick.
func Load[T any](read func() T, then func(T) Route) Route {
	return Loading{func() func() Route {
		found := read()
		return func() Route { return then(found) }
	}}
}

func (Open) route()    {}
func (Instead) route() {}
func (Back) route()    {}
func (Loading) route() {}
func (Quit) route()    {}

// Options is what the command line and the terminal decided for every screen.
type Options struct {
	// With neither Classic nor Headless, the mode is full.
	Classic, Headless bool
	// Watched marks headless play by a person, at a terminal that cannot be drawn on.
	Watched bool
	// Guest marks the screens of a friend who plays over ssh. They have the game and its
	// review, and no way to any other page or to more work for this machine.
	Guest    bool
	Terminal draw.Terminal
	Animate  bool
	// NoMouse leaves the mouse to the terminal. A key changes it.
	NoMouse bool
	// Name is empty unless it was given.
	Name string
	// Seed is nil unless it was given.
	Seed *uint64
	// DataDir is empty if nothing is to be read or stored.
	DataDir string
	// Listen is where an invitation to a friend listens.
	Listen friend.Place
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
	// NewGuest returns a root model for a guest, which opens where first leads.
	NewGuest func(options Options, first func(*Env) Route) friend.Screens
}

// NewEnv reads the player's settings, if any are kept.
func NewEnv(options Options) *Env {
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Env{Options: options, Keeper: game.NewKeeper(options.DataDir, options.Now)}
}

// Today returns the local date, as 2006-01-02.
func (e *Env) Today() string { return e.Now().Format(time.DateOnly) }

// KnownName returns the name from the command line or else the last one used.
// It is empty for a newcomer.
func (e *Env) KnownName() string { return cmp.Or(e.Name, e.Keeper.Settings().Name) }

// Follow brings the names that this window holds up to date.
func (e *Env) Follow(renames records.Renames) {
	e.Name = renames.Of(e.Name)
	e.Keeper.Follow(renames)
}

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

// pageStep is how far Page Up and Page Down go.
const pageStep = 10

// Bind returns a key binding with the name and text that the footer shows.
func Bind(name, does string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(name, does))
}

// When returns a binding if it is enabled, and otherwise one that matches no key and
// that the footer leaves out.
func When(enabled bool, binding key.Binding) key.Binding {
	if !enabled {
		binding.Unbind()
	}
	return binding
}

// DigitKey is any key of a number.
var DigitKey = key.NewBinding(key.WithKeys("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"))

var (
	mouseKey = key.NewBinding(key.WithKeys("m"))
	helpKey  = Bind("?", "help", "?")
	quitKey  = Bind("q", "quit", "q")
	menuKey  = Bind("esc", "menu", "esc")
	backKey  = Bind("esc", "back", "esc")
)

// Leaves reports whether a key is one of those that close a page.
func Leaves(msg tea.KeyMsg) bool { return key.Matches(msg, backKey, quitKey) }

// ScrollBy returns how many lines a key scrolls by, or 0. Home and End go past any end.
func ScrollBy(msg tea.KeyMsg) int { return scrollKeys[msg.Type] }

var scrollKeys = map[tea.KeyType]int{
	tea.KeyUp: -1, tea.KeyDown: 1, tea.KeyPgUp: -pageStep, tea.KeyPgDown: pageStep, tea.KeyHome: -1 << 24, tea.KeyEnd: 1 << 24,
}

// Step returns -1 for a left key, 1 for a right key and otherwise 0. It spells no key
// out, as it sees every key of a pipe.
func Step(msg tea.KeyMsg) int {
	var letter rune
	if len(msg.Runes) == 1 && !msg.Paste {
		letter = msg.Runes[0]
	}
	switch {
	case msg.Type == tea.KeyLeft, letter == 'a', letter == 'j':
		return -1
	case msg.Type == tea.KeyRight, letter == 's', letter == 'k':
		return 1
	default:
		return 0
	}
}

// Jump returns where Home, End, Page Up or Page Down takes a 0-based cursor among
// count places. It reports false for any other key.
func Jump(msg tea.KeyMsg, cursor, count int) (int, bool) {
	if by := ScrollBy(msg); by < -1 || by > 1 {
		return max(0, min(cursor+by, count-1)), true
	}
	return cursor, false
}
