package records

import (
	"errors"
	"time"
)

// Attempt is a player's try at a puzzle of either game.
type Attempt struct {
	Player string `json:"player"`
	Kind   Kind   `json:"kind"`
	// Puzzle names the puzzle, in whatever way its game finds useful.
	Puzzle string `json:"puzzle,omitempty"`
	Idea   string `json:"idea,omitempty"`
	// Difficulty is the puzzle's estimated rating.
	Difficulty int  `json:"difficulty,omitempty"`
	Solved     bool `json:"solved"` // without a wrong move or help
	// Misses counts the wrong moves.
	Misses   int  `json:"misses,omitempty"`
	Assisted bool `json:"assisted,omitempty"`
	// Rating is the player's puzzle rating after a rated attempt, and else 0.
	Rating int `json:"rating,omitempty"`
	// Daily is the date of a daily puzzle, as 2006-01-02.
	Daily string `json:"daily,omitempty"`
	// Card is the Key of the card that the puzzle was made from.
	Card string `json:"card,omitempty"`
	// At is when it ended. Store.Attempted sets it if it is zero.
	At time.Time `json:"at"`
}

type storedAttempt struct {
	versioned
	ID string `json:"id"`
	Attempt
}

func (a *storedAttempt) id() string { return a.ID }

func (a *storedAttempt) validate() error {
	switch {
	case a.Kind != KindConnectN && a.Kind != KindLinesweeper:
		return ErrNewer
	case a.ID == "" || a.Player == "":
		return errors.New("no id or no player")
	}
	return validDaily(a.Daily)
}

// by takes a name in its usual spelling.
func (a *storedAttempt) by(name string) bool { return usualSpelling(a.Player) == name }

// Attempted records an attempt at a puzzle.
func (s *Store) Attempted(attempt Attempt) error {
	if attempt.At.IsZero() {
		attempt.At = time.Now()
	}
	attempt.At = attempt.At.UTC().Truncate(time.Second)
	return attempts.add(s, &storedAttempt{current, newID(), attempt})
}

// Rated returns a player's latest rated attempts at one game's puzzles, oldest
// first. The last one holds the player's puzzle rating.
func (s *Store) Rated(name string, kind Kind) ([]Attempt, error) {
	name = usualSpelling(name)
	stored, err := attempts.latest(s, Recent, mentioning(name, string(kind), "rating"), func(a *storedAttempt) bool {
		return a.Kind == kind && a.Rating != 0 && a.by(name)
	})
	rated := make([]Attempt, len(stored))
	for i, attempt := range stored {
		rated[i] = attempt.Attempt
	}
	return rated, err
}
