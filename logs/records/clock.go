package records

// Clock is the time control of a game of ConnectN. The zero Clock is none.
type Clock struct {
	// Seconds is each side's time at the start, and Increment the seconds that a move adds.
	Seconds   int `json:"seconds"`
	Increment int `json:"increment"`
	// Left is the milliseconds that player 1 and player 2 have.
	Left [2]int64 `json:"left_ms"`
}

// Wound returns the clock as it is at the start of a game.
func (c Clock) Wound() Clock {
	full := int64(c.Seconds) * 1000
	c.Left = [2]int64{full, full}
	return c
}
