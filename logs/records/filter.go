package records

import (
	"slices"
	"strings"
	"time"
)

// Filter chooses games of the history. A zero field lets every game pass.
type Filter struct {
	Kind Kind
	// Player is a name to which the game's result goes.
	Player string
	// Search holds words. Each must be part of a name or a level in the game, in
	// any case, or of its local date as 2006-01-02.
	Search string
	// Outcome is that of Player, or else of the game's first named person.
	Outcome Outcome
}

// Outcome is how a game stands for one player.
type Outcome string

// The outcomes. A round of Linesweeper is won if it scored.
const (
	Won        Outcome = "won"
	Lost       Outcome = "lost"
	Tied       Outcome = "tied"
	Unfinished Outcome = "unfinished"
)

// Outcome returns how the game stands for a seat.
func (e Entry) Outcome(seat int) Outcome {
	switch {
	case e.InProgress:
		return Unfinished
	case e.ConnectN != nil:
		return e.ConnectN.outcome(seat)
	case e.Linesweeper.Score > 0:
		return Won
	}
	return Lost
}

func (c *ConnectN) outcome(seat int) Outcome {
	switch c.Winner {
	case 0:
		return Tied
	case seat + 1:
		return Won
	}
	return Lost
}

func (f Filter) compile() (passes func(Entry) bool, worth sieve) {
	player, words := usualSpelling(f.Player), strings.Fields(strings.ToLower(usualSpelling(f.Search)))
	passes = func(e Entry) bool {
		seat, seated := e.Seat(player)
		return (f.Kind == "" || e.Kind() == f.Kind) && (seated || player == "") &&
			(f.Outcome == "" || e.Outcome(seat) == f.Outcome) && e.mentions(words)
	}
	if f.Outcome == Unfinished {
		return passes, func([]byte) bool { return false }
	}
	// A date is stored in UTC, so its line need not hold it.
	stored := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Trim(word, "0123456789-") == "" })
	return passes, mentioning(append(stored, player, string(f.Kind))...)
}

func (e Entry) mentions(words []string) bool {
	if len(words) == 0 {
		return true
	}
	people := e.People()
	parts := []string{people[0], people[1], e.At.Local().Format(time.DateOnly)}
	if game := e.ConnectN; game != nil {
		parts = append(parts, game.Players[0], game.Players[1], usualSpelling(game.Names[0]), usualSpelling(game.Names[1]))
	}
	text := strings.ToLower(strings.Join(parts, " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}
