package records

import "slices"

// The ConnectN players who are not one of the computer's levels.
const (
	Human   = "human"   // a person at this machine
	Friend  = "friend"  // a person who came over ssh
	Program = "program" // an outside program
)

// Seat is who plays one side of ConnectN: Human, Friend, Program or a level. Ask it what
// it may do, and not which of them it is.
type Seat string

// Seats returns the seats of player 1 and of player 2.
func (c *ConnectN) Seats() [2]Seat { return [2]Seat{Seat(c.Players[0]), Seat(c.Players[1])} }

// Find returns the first seat that has a quality, such as Seat.Rates, or -1.
func (c *ConnectN) Find(quality func(Seat) bool) int {
	seats := c.Seats()
	return slices.IndexFunc(seats[:], quality)
}

// AtKeyboard reports whether the seat is played at this machine's keyboard. Only such a
// seat takes moves back unasked, and has its results go to a name.
func (s Seat) AtKeyboard() bool { return s == Human }

// Invited reports whether the seat is played from another machine. A take-back then
// needs its consent, and its opponent gets no hints.
func (s Seat) Invited() bool { return s == Friend }

// Resigns reports whether the seat can give a game up.
func (s Seat) Resigns() bool { return s == Human || s == Friend }

// Rates reports whether a game against the seat moves a rating, which takes a level's
// known strength.
func (s Seat) Rates() bool { return s != Human && s != Friend && s != Program }

// Continues reports whether the seat can be filled again from a save. Only the command
// line may start an outside program.
func (s Seat) Continues() bool { return s != Program }

// Coached reports whether a review on this machine is about the seat's mistakes.
func (s Seat) Coached() bool { return s == Human || s == Program }
