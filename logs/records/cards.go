package records

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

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
func (s *Store) Cards(name string) ([]Card, error) {
	analysed, err := s.analysedGames(name, KindConnectN)
	if err != nil {
		return nil, err
	}
	name = usualSpelling(name)
	deck := map[string]*Card{}
	for _, game := range analysed {
		seat, _ := game.Seat(name)
		for _, mistake := range game.Analysis.Mistakes {
			if mistake.Seat == seat && mistake.Position != "" { // The same mistake again starts its card afresh.
				card := Card{
					Board: game.ConnectN.Board, Position: mistake.Position, Column: mistake.Column, Idea: mistake.Idea,
					Game: game.ID, Made: game.At, Due: game.At,
				}
				deck[card.Key()] = &card
			}
		}
	}
	answers, err := attempts.latest(s, math.MaxInt, mentioning(name, "card"), func(a *storedAttempt) bool {
		return deck[a.Card] != nil && a.by(name)
	})
	for _, answer := range answers {
		if card := deck[answer.Card]; card != nil && card.answer(answer.Attempt) {
			delete(deck, answer.Card)
		}
	}
	cards := make([]Card, 0, len(deck))
	for _, card := range deck {
		cards = append(cards, *card)
	}
	slices.SortFunc(cards, func(a, b Card) int { return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.Key(), b.Key())) })
	return cards, err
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
