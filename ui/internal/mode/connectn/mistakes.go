package connectn

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// card is a position in which a player went wrong, and when it comes back.
type card struct {
	records.Mistake
	puzzle.Schedule
	shape board.Shape
}

// key names the card in a stored attempt.
func (c *card) key() string { return c.shape.String() + ":" + c.Position }

// cardsOf returns the mistakes of a player's latest games that are still to be solved,
// the first due first.
func cardsOf(history records.History, name string) []*card {
	deck := map[string]*card{}
	for _, played := range slices.Backward(history.Latest(name, records.KindConnectN)) {
		for _, mistake := range played.MistakesOf(name) {
			if mistake.Position != "" { // The same mistake again starts its card afresh.
				c := &card{Mistake: mistake, shape: board.Shape(played.ConnectN.Board), Schedule: puzzle.NewSchedule(played.At)}
				deck[c.key()] = c
			}
		}
	}
	for _, attempt := range history.Attempts {
		c := deck[attempt.Card]
		if c == nil || attempt.Player != name {
			continue
		}
		if learnt := c.Answer(attempt.At, attempt.Solved); learnt {
			delete(deck, attempt.Card)
		}
	}
	return slices.SortedFunc(maps.Values(deck), func(a, b *card) int { return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.key(), b.key())) })
}

func (m *Mode) mistakes(player string, due []*card) screen.Route {
	return m.trainer().Open(mode.Series{Title: "Your mistakes", Length: len(due), Make: func(ctx context.Context, request mode.Request) (mode.Task, error) {
		mistake := due[request.Number]
		task, err := m.taskOf(m.puzzleOf(ctx, mistake))
		task.Attempt.Card = mistake.key()
		if errors.Is(err, errNoMistake) { // It counts as answered, or it would be due for ever.
			answer := records.Attempt{Player: player, Kind: m.Kind(), Card: mistake.key(), Solved: true}
			m.env.Keeper.Write(func(store *records.Store) error { return store.Attempted(answer) })
		}
		return task, err
	}})
}

var errNoMistake = errors.New("on a second look, the coach finds no fault with this move of yours")

func (m *Mode) puzzleOf(ctx context.Context, c *card) (puzzle.Puzzle, error) {
	before, err := board.Parse(c.shape, c.Position)
	if err != nil {
		return puzzle.Puzzle{}, err
	}
	mistake, err := m.coach.Move(ctx, before, c.Column-1)
	if err != nil {
		return puzzle.Puzzle{}, err
	}
	made, fair := puzzle.FromMistake(before, mistake)
	if !fair {
		return made, errNoMistake
	}
	return made, nil
}
