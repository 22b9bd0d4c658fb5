// Package mode is what a game offers the rest of the program. Each game's screens
// are in a folder of their own below this one, and nothing outside that folder asks
// which game it has.
package mode

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/lipgloss"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
)

// Mode is a game with all its screens. The methods that take a stored game are given
// only those of its Kind.
type Mode interface {
	// Name returns what the game is called, and Kind its name in the store.
	Name() string
	Kind() records.Kind
	// Start opens the game that the command line asks for, in any way of playing.
	Start() screen.Route
	// Entries returns the game's lines of the menus.
	Entries(Known) []Entry
	// Standing returns how a player is doing at the game.
	Standing(Known) Standing

	// Describe puts a game, finished or not, into words and a picture.
	Describe(*records.Entry) Summary
	// Check reports why a saved game cannot be continued. Commands call it.
	Check(records.Game) error
	// Continue opens a saved game that was claimed.
	Continue(*game.Slot, records.Game) screen.Route
	// Review opens a game that cannot be continued.
	Review(records.Game) screen.Route
	// Analyse judges a finished game. It belongs in a command.
	Analyse(context.Context, records.Game) (records.Analysis, error)

	// NewViewer returns what shows the game's frames in a replay.
	NewViewer() Viewer
}

// Known is what is stored, as it concerns one player.
type Known struct {
	History records.History
	Totals  records.Totals
	Player  records.Player
}

// Read returns what is known of a name, but for the analyses. It belongs in a command.
func Read(env *screen.Env, name string) Known {
	history := env.Keeper.History()
	totals := history.Totals(env.Today())
	return Known{History: history, Totals: totals, Player: totals.Player(history.Current(name))}
}

// Load returns the route that reads what is known of a name, and then goes on.
func Load(env *screen.Env, name string, then func(Known) screen.Route) screen.Route {
	return screen.Load(func() Known { return Read(env, name) }, then)
}

// Latest returns the games whose analyses make up the player's progress, newest first.
func (k Known) Latest() (games []*records.Entry) {
	for _, kind := range records.Kinds() {
		games = append(games, k.History.Latest(k.Player.Name, kind)...)
	}
	slices.SortStableFunc(games, func(a, b *records.Entry) int { return b.At.Compare(a.At) })
	return games
}

// Section is a place in the menus.
type Section int

// The sections. Daily, Practice and Mistakes share the page of puzzles.
const (
	Play Section = iota
	Lessons
	Daily
	Practice
	Mistakes
	Study
)

// Entry is a line of a menu.
type Entry struct {
	Section      Section
	Title, Blurb string
	Preview      Preview
	// Done marks a lesson or a daily that is behind the player.
	Done bool
	Open func() screen.Route
}

// Viewer shows one game's frames in a replay.
type Viewer interface {
	// Shows reports whether a frame is this game's.
	Shows(replay.Frame) bool
	// Draw paints a frame, given the one before the last move, and returns what the
	// frame announces.
	Draw(c draw.Canvas, frame, before replay.Frame) (announcement string)
}

// Games is every game, in the order of the menu.
type Games []Mode

// An Opening returns the route to the first screen, or nil for the menu.
type Opening func(*screen.Env, Games) screen.Route

// Of returns the mode of type M, which must be among the games.
func Of[M Mode](g Games) M {
	return g[slices.IndexFunc(g, func(m Mode) bool { _, is := m.(M); return is })].(M)
}

// For returns the mode of a kind of game, which must be among the games.
func (g Games) For(kind records.Kind) Mode {
	return g[slices.IndexFunc(g, func(m Mode) bool { return m.Kind() == kind })]
}

// Check reports why a saved game cannot be continued, or nil if it can.
func (g Games) Check(saved records.Game) error { return g.For(saved.Kind()).Check(saved) }

// Describe puts a game into words and a picture.
func (g Games) Describe(stored *records.Entry) Summary {
	summary := g.For(stored.Kind()).Describe(stored)
	if stored.InProgress {
		summary.Result = "Unfinished"
	}
	return summary
}

// Resume opens a saved game of a mode, unless another window has it.
func Resume(env *screen.Env, m Mode, saved records.Game) screen.Route {
	return screen.Load(func() (slot *game.Slot) {
		slot, saved = env.Keeper.Claim(saved.ID, m.Check)
		return slot
	}, func(slot *game.Slot) screen.Route {
		if slot == nil {
			return nil
		}
		return m.Continue(slot, saved)
	})
}

// Standing returns what all the games have to show of a player.
func (g Games) Standing(known Known) (all Standing) {
	for _, each := range g {
		its := each.Standing(known)
		all.Charts = append(all.Charts, its.Charts...)
		all.Missed = append(all.Missed, its.Missed...)
		all.Sheets = append(all.Sheets, its.Sheets...)
	}
	slices.SortStableFunc(all.Missed, func(a, b Missed) int { return b.Times - a.Times })
	all.Sheets = slices.DeleteFunc(all.Sheets, func(sheet Sheet) bool { return len(sheet.Rows) == 0 })
	return all
}

// Analyse gives a finished game its analysis. It fails only if ctx ends:
// a game that cannot have been played has nothing to judge, and is not tried again.
func (g Games) Analyse(ctx context.Context, played *records.Entry) error {
	analysis, err := g.For(played.Kind()).Analyse(ctx, played.Game)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		analysis = records.Analysis{}
	}
	played.Analysis = &analysis
	return nil
}

// Summary is a stored game, for a list.
type Summary struct {
	// Title names the game and its set-up, Players who played it, and Result how it ended.
	Title, Players, Result string
	// Versus marks a game of two sides, which each of them won, lost or tied.
	Versus  bool
	Preview Preview
	// Findings is zero until the game is analysed.
	Findings Findings
	// Binding marks a game that may not be deleted, as another try would count in its place.
	Binding bool
	// Moves returns a line from which the game could be played again.
	Moves func() string
	// JSON returns the game as scripts get it: a struct that begins with Listed.
	JSON func() any
}

// Listed is what scripts get of a game of any kind.
type Listed struct {
	ID        string          `json:"id"`
	Game      records.Kind    `json:"game"`
	Date      time.Time       `json:"date,omitzero"`
	Players   []string        `json:"players"`
	Result    records.Outcome `json:"result"`
	Assisted  bool            `json:"assisted"`
	Estimated bool            `json:"estimated,omitempty"`
}

// List returns a game for scripts. Its result is that of its first named person.
func List(e *records.Entry, players ...string) Listed {
	seat, _ := e.Seat("")
	return Listed{
		ID: e.ID, Game: e.Kind(), Date: e.At.UTC().Truncate(time.Second), Players: players,
		Result: e.Outcome(seat), Assisted: e.Assisted, Estimated: e.Analysis != nil && e.Analysis.Estimated,
	}
}

// Figure returns a grade for scripts, or nil where nothing was judged.
func Figure(grade records.Grade) *float64 {
	if grade.Moves == 0 {
		return nil
	}
	return new(math.Round(grade.Percent*10) / 10)
}

// Findings is a game's analysis, for a glance.
type Findings struct {
	// Measure is what Grades measure for each side, such as "Accuracy".
	Measure string
	Grades  []records.Grade
	// Turn is the turning point in a word or two, or "".
	Turn  string
	Notes []string
}

// Standing is a game's part of the page of progress.
type Standing struct {
	Charts []Chart
	Missed []Missed
	Sheets []Sheet
}

// Chart is a figure over time.
type Chart struct {
	Title  string
	Points []records.Point
	// Start is the figure before the first point, or 0 if it had none.
	Start float64
	// Each is what a point stands for, such as "game".
	Each string
	// Percent marks grades from 0 to 100, which are shown as a running mean.
	Percent bool
	// Empty says how to get a first point.
	Empty string
}

// Missed is an idea that a player often misses, and the way to its lesson.
type Missed struct {
	Title string
	Times int
	Open  func() screen.Route
}

// Sheet is a table of records. The first cell of a row names it.
type Sheet struct {
	Title string
	Heads []string
	Rows  [][]string
}

// Preview is a picture of what an entry leads to, and a few words under it.
type Preview struct {
	// Picture, unless nil, returns its height in the room that it has, and how to
	// draw it.
	Picture func(room draw.Canvas) (height int, draw func(draw.Canvas))
	Caption []string
}

// Draw paints the preview in the middle of c.
func (p Preview) Draw(c draw.Canvas) {
	caption := draw.Paragraph(draw.Plain, strings.Join(p.Caption, "\n"), c.Width())
	captionHeight := lipgloss.Height(caption)
	height, drawPicture := 0, func(draw.Canvas) {}
	if p.Picture != nil {
		height, drawPicture = p.Picture(c.Below(captionHeight))
	}
	gap := min(1, height, max(0, c.Height()-height-captionHeight))
	c = c.Centre(c.Width(), height+gap+captionHeight)
	drawPicture(c.Sub(0, 0, c.Width(), height))
	c.WriteCentred(height+gap, caption)
}
