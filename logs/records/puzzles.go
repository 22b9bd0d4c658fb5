package records

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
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
	// Rating is the player's puzzle rating after a rated attempt, and else 0.
	Rating int `json:"rating,omitempty"`
	// Daily is the date of a daily puzzle, as 2006-01-02.
	Daily string `json:"daily,omitempty"`
	// Card is the Key of the card that the puzzle was made from.
	Card string `json:"card,omitempty"`
	// At is when it ended. Store.Attempted sets it if it is zero.
	At time.Time `json:"at"`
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

// cardIntervals holds the days until a card comes back, by how many times in a
// row it was answered rightly. One more right answer solves it.
var cardIntervals = [...]int{1, 3, 7}

// Card is a position in which a player went wrong. It is due at once, and comes
// back at growing intervals until it is solved.
type Card struct {
	Board
	// Position holds the moves before the mistake, and Column the mistake, from 1.
	Position string
	Column   int
	Idea     string
	// Game is the ID of the latest game with this mistake, and Made its end.
	Game string
	Made time.Time
	// Right counts the right answers in a row so far.
	Right int
	Due   time.Time
}

// Key names the card in an Attempt.
func (c Card) Key() string { return fmt.Sprintf("%dx%dx%d:%s", c.Rows, c.Cols, c.N, c.Position) }

// Cards returns the mistakes of a player's latest games of ConnectN that are
// still to be solved, the first due first.
func (h History) Cards(name string) []*Card {
	deck := map[string]*Card{}
	for _, game := range slices.Backward(h.Latest(name, KindConnectN)) {
		for _, mistake := range game.mistakesOf(name) {
			if mistake.Position != "" { // The same mistake again starts its card afresh.
				card := Card{
					Board: game.ConnectN.Board, Position: mistake.Position, Column: mistake.Column, Idea: mistake.Idea,
					Game: game.ID, Made: game.At, Due: game.At,
				}
				deck[card.Key()] = &card
			}
		}
	}
	for _, attempt := range h.Attempts {
		if card := deck[attempt.Card]; card != nil && attempt.Player == name && card.answer(attempt) {
			delete(deck, attempt.Card)
		}
	}
	return slices.SortedFunc(maps.Values(deck), func(a, b *Card) int {
		return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.Key(), b.Key()))
	})
}

// answer moves the card on. A right answer before it is due shows only that the
// last one is remembered, and changes nothing.
func (c *Card) answer(attempt Attempt) (solved bool) {
	switch {
	case attempt.At.Before(c.Made), attempt.Solved && attempt.At.Before(c.Due):
		return false
	case attempt.Solved:
		c.Right++
	default:
		c.Right = 0
	}
	if c.Right == len(cardIntervals) {
		return true
	}
	year, month, day := attempt.At.Local().Date()
	c.Due = time.Date(year, month, day+cardIntervals[c.Right], 0, 0, 0, 0, time.Local)
	return false
}
