package records

import (
	"cmp"
	"errors"
	"slices"
	"strings"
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
	Misses   int   `json:"misses,omitempty"`
	Assisted bool  `json:"assisted,omitempty"`
	Story    Story `json:"story,omitempty"`
	// Unfinished marks an attempt that was stored at a slip, while the puzzle went on.
	Unfinished bool `json:"unfinished,omitempty"`
	// Lesson is the key of the lesson that the attempt completed.
	Lesson string `json:"lesson,omitempty"`
	// Exercise names the exercise of a lesson, as "pairing:2".
	Exercise string `json:"exercise,omitempty"`
	// Rating is the player's puzzle rating after a rated attempt, and else 0.
	Rating int `json:"rating,omitempty"`
	// Daily is the date of a daily puzzle, as 2006-01-02.
	Daily string `json:"daily,omitempty"`
	// Card names the player's own mistake that the puzzle was made from.
	Card string `json:"card,omitempty"`
	// Training is nil unless the attempt was a game of training.
	Training *Training `json:"training,omitempty"`
	// At is when it ended. Store.Attempted sets it if it is zero.
	At time.Time `json:"at"`
}

// Training is a game of ConnectN that was played to learn how to win it.
type Training struct {
	Board Board  `json:"board"`
	Moves string `json:"moves"`
	// Given counts the moves that were there at the start.
	Given int `json:"given,omitempty"`
	// Slips counts the moves before each position at which the player went wrong or took a hint.
	Slips []int `json:"slips,omitempty"`
}

// Story is the steps of an attempt, a character each.
type Story string

// The steps.
const (
	Right Story = "+"
	Wrong Story = "x"
	Hint  Story = "?"
)

// Count returns how often the story has a step.
func (s Story) Count(step Story) int { return strings.Count(string(s), string(step)) }

// Without returns the story with no such step.
func (s Story) Without(step Story) Story {
	return Story(strings.ReplaceAll(string(s), string(step), ""))
}

type storedAttempt struct {
	header
	ID string `json:"id"`
	Attempt
}

func (a *storedAttempt) id() string { return a.ID }

func (a *storedAttempt) validate() error {
	switch {
	case !slices.Contains(Kinds(), a.Kind):
		return ErrNewer
	case a.ID == "" || a.Player == "":
		return errors.New("no id or no player")
	}
	return validDaily(a.Daily)
}

// Attempted records an attempt at a puzzle.
func (s *Store) Attempted(attempt Attempt) error {
	attempt.At = cmp.Or(attempt.At, time.Now()).UTC().Truncate(time.Second)
	return attemptJournal.add(s, &storedAttempt{s.header(), newID(), attempt})
}

// RatedAttempts returns a player's rated attempts at one game's puzzles, oldest
// first. The last one holds the player's puzzle rating.
func (h History) RatedAttempts(name string, kind Kind) (rated []Attempt) {
	for _, attempt := range h.Attempts {
		if attempt.Player == name && attempt.Kind == kind && attempt.Rating != 0 {
			rated = append(rated, attempt)
		}
	}
	return rated
}

// Completed reports whether a player has been through a lesson.
func (h History) Completed(name string, kind Kind, lesson string) bool {
	return slices.ContainsFunc(h.Attempts, func(a Attempt) bool { return a.Lesson == lesson && a.Kind == kind && a.Player == name })
}
