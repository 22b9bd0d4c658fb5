package records

import (
	"errors"
	"slices"
	"time"
)

// Kind is one of the games.
type Kind string

// The games.
const (
	KindConnectN    Kind = "connectn"
	KindLinesweeper Kind = "linesweeper"
)

// Kinds returns every game.
func Kinds() []Kind { return []Kind{KindConnectN, KindLinesweeper} }

// Game is a game as its set-up and moves. Exactly one of ConnectN, Linesweeper and
// Run is set.
type Game struct {
	// ID is given by the Slot that stores the game.
	ID     string `json:"id"`
	Player string `json:"player"`
	// Assisted marks a game in which undo or the coach was used.
	Assisted    bool         `json:"assisted"`
	ConnectN    *ConnectN    `json:"connectn,omitempty"`
	Linesweeper *Linesweeper `json:"linesweeper,omitempty"`
	Run         Run          `json:"run,omitempty"`
}

// details is the part of a Game that differs from kind to kind.
type details interface {
	kind() Kind
	validate() error
	follow(Renames)
	people(player string) [2]string
	// words returns what a search can find, besides the people.
	words() []string
	resumable() bool
	outcome(seat int) Outcome
	grade(analysis *Analysis, seat int) Grade
	// count adds the finished game to the records of the person in a seat.
	count(player *Player, seat int, game *Game)
}

// details returns nil for a kind of game that this release does not know.
func (g Game) details() details {
	switch {
	case g.ConnectN != nil:
		return g.ConnectN
	case g.Linesweeper != nil:
		return g.Linesweeper
	case g.Run != nil:
		return g.Run
	}
	return nil
}

// Kind returns which game this is.
func (g Game) Kind() Kind { return g.details().kind() }

// Resumable reports whether the game could be continued from a save.
func (g Game) Resumable() bool { return g.details().resumable() }

// People returns the name to which each seat's result goes, or "".
func (g Game) People() [2]string { return g.details().people(g.Player) }

// Seat returns the first seat whose result goes to name, or to anyone if name
// is "". Seat 0 is player 1.
func (g Game) Seat(name string) (seat int, found bool) {
	name = usualSpelling(name)
	for seat, person := range g.People() {
		if person != "" && (name == "" || person == name) {
			return seat, true
		}
	}
	return 0, false
}

// storedGame is a line of the history, or a save.
type storedGame struct {
	header
	Game
	Finished time.Time `json:"finished,omitzero"`
}

func (g *storedGame) id() string { return g.ID }

func (g *storedGame) validate() error {
	switch {
	case g.details() == nil:
		return ErrNewer
	case g.ID == "" || g.Player == "":
		return errors.New("no id or no player")
	case g.ConnectN != nil && g.Rounds() != nil, g.Linesweeper != nil && g.Run != nil:
		return errors.New("two games in one")
	}
	return g.details().validate()
}

// current returns the game under the names that its players have now.
func (g *storedGame) current(renames Renames) Game {
	renames = renames.after(g.Renames)
	g.Player = renames.Of(g.Player)
	g.details().follow(renames)
	return g.Game
}

// ConnectN is the set-up and moves of a game of ConnectN.
type ConnectN struct {
	Board
	// Players holds a Seat for player 1 and for player 2.
	Players [2]string `json:"players"`
	// Names holds the name in each seat, or "" for a level or an unnamed person.
	Names [2]string `json:"names,omitzero"`
	// Rating is the rating at which an adaptive level plays.
	Rating int    `json:"rating,omitempty"`
	Seed   uint64 `json:"seed,string"`
	Moves  string `json:"moves"`
	// Given is how many of the first moves were set up, not played.
	Given int `json:"given,omitempty"`
	// Unordered marks given moves that came from a picture: their order is invented.
	Unordered bool `json:"unordered,omitempty"`
	// Winner is 1 or 2 in a game that was won.
	Winner int `json:"winner,omitempty"`
	// Resigned marks a game that a person gave up, and Forfeit one in which a program failed.
	Resigned bool `json:"resigned,omitempty"`
	Forfeit  bool `json:"forfeit,omitempty"`
	// TimedOut marks a game that was lost on the Clock.
	TimedOut bool  `json:"timed_out,omitempty"`
	Clock    Clock `json:"clock,omitzero"`
	// Match is the score before this game.
	Match Match `json:"match,omitzero"`
}

// Board is the shape of a ConnectN board.
type Board struct {
	Rows int `json:"rows"`
	Cols int `json:"cols"`
	N    int `json:"n"`
}

// Match is the score of a run of rematches, by the seats of the game that holds it.
type Match struct {
	Wins [2]int `json:"wins"`
	Ties int    `json:"ties"`
}

func (*ConnectN) kind() Kind { return KindConnectN }

func (c *ConnectN) validate() error {
	if min(c.Rows, c.Cols, c.N) < 1 || slices.Contains(c.Players[:], "") {
		return errors.New("no board or no opponent")
	}
	return nil
}

func (c *ConnectN) follow(renames Renames) {
	for i, seat := range c.Seats() {
		if seat.AtKeyboard() {
			c.Names[i] = renames.Of(c.Names[i])
		}
		if c.Resigned && c.outcome(i) == Lost && !seat.Resigns() { // An earlier release stored a forfeit so.
			c.Resigned, c.Forfeit = false, true
		}
	}
}

// people takes the first person for the game's player where no seat has a name.
func (c *ConnectN) people(player string) (names [2]string) {
	for i, seat := range c.Seats() {
		if seat.AtKeyboard() {
			names[i] = c.Names[i]
		}
	}
	if first := c.Find(Seat.AtKeyboard); first >= 0 && names == [2]string{} {
		names[first] = player
	}
	return names
}

func (c *ConnectN) words() []string { return slices.Concat(c.Players[:], c.Names[:]) }

func (c *ConnectN) resumable() bool { return c.Seats()[0].Continues() && c.Seats()[1].Continues() }

func (c *ConnectN) outcome(seat int) Outcome {
	switch c.Winner {
	case 0:
		return Tied
	case seat + 1:
		return Won
	}
	return Lost
}

func (*ConnectN) grade(analysis *Analysis, seat int) Grade { return analysis.Accuracy[seat] }

// Linesweeper is the set-up and moves of a round of Linesweeper.
type Linesweeper struct {
	Line
	Seed  uint64 `json:"seed,string"`
	Round int    `json:"round"`
	// Seeded marks a round whose seed the player chose.
	Seeded bool `json:"seeded,omitempty"`
	// MinesAt is where the mines are, if they were given and not laid by the seed.
	MinesAt []int `json:"mines_at,omitempty"`
	// Daily is the date of a daily line, as 2006-01-02.
	Daily   string `json:"daily,omitempty"`
	Reveals []int  `json:"reveals,omitempty"`
	Flags   []int  `json:"flags,omitempty"`
	// Score is what a finished round scored.
	Score int `json:"score,omitempty"`
}

// Line is the kind of line that a Linesweeper round is played on.
type Line struct {
	Length    int  `json:"length"`
	Mines     int  `json:"mines"`
	SafeStart bool `json:"safe_start"`
}

// Foreseen reports whether the player chose where the mines lie.
func (l *Linesweeper) Foreseen() bool { return l.Seeded || len(l.MinesAt) > 0 }

func (*Linesweeper) kind() Kind                            { return KindLinesweeper }
func (*Linesweeper) follow(Renames)                        {}
func (*Linesweeper) people(player string) [2]string        { return [2]string{player} }
func (*Linesweeper) words() []string                       { return nil }
func (*Linesweeper) resumable() bool                       { return true }
func (*Linesweeper) grade(analysis *Analysis, _ int) Grade { return analysis.Judgement }

func (l *Linesweeper) validate() error {
	if l.Length < 1 {
		return errors.New("no line")
	}
	return validDaily(l.Daily)
}

func (l *Linesweeper) outcome(int) Outcome {
	if l.Score > 0 {
		return Won
	}
	return Lost
}

func validDaily(date string) (err error) {
	if date != "" {
		_, err = time.Parse(time.DateOnly, date)
	}
	return err
}
