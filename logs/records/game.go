package records

import (
	"errors"
	"slices"
	"time"
)

// The ConnectN players who are not one of the computer's levels.
const (
	Human   = "human"
	Program = "program" // an outside program
)

// Game is a game as its set-up and moves. Exactly one of ConnectN and
// Linesweeper is set.
type Game struct {
	// ID is given by the Slot that stores the game.
	ID     string `json:"id"`
	Player string `json:"player"`
	// Assisted marks a game in which undo or the coach was used.
	Assisted    bool         `json:"assisted"`
	ConnectN    *ConnectN    `json:"connectn,omitempty"`
	Linesweeper *Linesweeper `json:"linesweeper,omitempty"`
}

// ConnectN is the set-up and moves of a game of ConnectN.
type ConnectN struct {
	Board
	// Players holds Human, Program or a level, for player 1 and for player 2.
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
	// Resigned marks a game that the loser gave up.
	Resigned bool `json:"resigned,omitempty"`
	// Match is the score before this game.
	Match Match `json:"match,omitzero"`
}

// Match is the score of a run of rematches, by the seats of the game that holds it.
type Match struct {
	Wins [2]int `json:"wins"`
	Ties int    `json:"ties"`
}

// Kind is one of the games.
type Kind string

// The games.
const (
	KindConnectN    Kind = "connectn"
	KindLinesweeper Kind = "linesweeper"
)

// Kind returns which game this is.
func (g Game) Kind() Kind {
	if g.ConnectN != nil {
		return KindConnectN
	}
	return KindLinesweeper
}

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

// People returns the name to which each seat's result goes, or "". Where no seat
// has a name, the first person is Player.
func (g Game) People() (names [2]string) {
	if g.ConnectN == nil {
		return [2]string{usualSpelling(g.Player)}
	}
	for seat, player := range g.ConnectN.Players {
		if player == Human {
			names[seat] = usualSpelling(g.ConnectN.Names[seat])
		}
	}
	if seat := slices.Index(g.ConnectN.Players[:], Human); seat >= 0 && names == [2]string{} {
		names[seat] = usualSpelling(g.Player)
	}
	return names
}

// Board is the shape of a ConnectN board.
type Board struct {
	Rows int `json:"rows"`
	Cols int `json:"cols"`
	N    int `json:"n"`
}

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

// storedGame is a line of the history, or a save.
type storedGame struct {
	versioned
	Game
	Finished time.Time `json:"finished,omitzero"`
}

func (g *storedGame) id() string { return g.ID }

func (g *storedGame) validate() error {
	switch {
	case g.ConnectN == nil && g.Linesweeper == nil:
		return ErrNewer
	case g.ID == "" || g.Player == "":
		return errors.New("no id or no player")
	case g.ConnectN != nil && g.Linesweeper != nil:
		return errors.New("two games in one")
	case g.ConnectN != nil:
		if min(g.ConnectN.Rows, g.ConnectN.Cols, g.ConnectN.N) < 1 || slices.Contains(g.ConnectN.Players[:], "") {
			return errors.New("no board or no opponent")
		}
		return nil
	case g.Linesweeper.Length < 1:
		return errors.New("no line")
	}
	return validDaily(g.Linesweeper.Daily)
}

func validDaily(date string) (err error) {
	if date != "" {
		_, err = time.Parse(time.DateOnly, date)
	}
	return err
}
