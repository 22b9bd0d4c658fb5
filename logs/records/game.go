package records

import (
	"errors"
	"slices"
	"time"
)

// Human is the ConnectN player who is not one of the computer's levels.
const Human = "human"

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
	// Players holds Human or a level, for player 1 and for player 2.
	Players [2]string `json:"players"`
	Seed    uint64    `json:"seed,string"`
	Moves   string    `json:"moves"`
	// Winner is 1 or 2 in a game that was won.
	Winner int `json:"winner,omitempty"`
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

func (g *storedGame) validate() error {
	switch {
	case g.ID == "" || g.Player == "":
		return errors.New("no id or no player")
	case (g.ConnectN == nil) == (g.Linesweeper == nil):
		return errors.New("not exactly one game")
	case g.ConnectN != nil:
		if min(g.ConnectN.Rows, g.ConnectN.Cols, g.ConnectN.N) < 1 || slices.Contains(g.ConnectN.Players[:], "") {
			return errors.New("no board or no opponent")
		}
	case g.Linesweeper.Length < 1:
		return errors.New("no line")
	case g.Linesweeper.Daily != "":
		_, err := time.Parse(time.DateOnly, g.Linesweeper.Daily)
		return err
	}
	return nil
}
