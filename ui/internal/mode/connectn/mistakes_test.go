package connectn

import (
	"slices"
	"testing"
	"time"

	"dropline/logs/records"
)

func TestAMistakeComesBackAtGrowingIntervalsUntilItIsSolved(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2027, 1, n, 0, 0, 0, 0, time.Local) }
	played := finished("human", "easy")
	played.At = day(1)
	played.Analysis = &records.Analysis{Mistakes: []records.Mistake{{Move: 3, Position: "44"}, {Move: 4, Seat: 1, Position: "445"}, {Move: 5}}}
	history := records.History{Games: []*records.Entry{played}}
	if cards := cardsOf(history, "Ada"); len(cards) != 1 || !cards[0].Due.Equal(day(1)) {
		t.Fatalf("the cards are %+v", cards)
	}
	for _, step := range []struct {
		day    int
		solved bool
		due    int // 0 once it is solved
	}{{1, true, 4}, {2, true, 4}, {4, false, 5}, {5, true, 8}, {8, true, 15}, {20, true, 0}} {
		history.Attempts = append(history.Attempts, records.Attempt{Player: "Ada", Card: "6x7x4:44", Solved: step.solved, At: day(step.day).Add(time.Hour)})
		if cards := cardsOf(history, "Ada"); len(cards) != min(step.due, 1) || step.due > 0 && !cards[0].Due.Equal(day(step.due)) {
			t.Fatalf("after %+v the cards are %+v", step, cards)
		}
	}

	again := *played
	again.At = day(30)
	history.Games = slices.Insert(history.Games, 0, &again)
	if cards := cardsOf(history, "Ada"); len(cards) != 1 || !cards[0].Due.Equal(day(30)) {
		t.Errorf("after the same mistake again the cards are %+v", cards)
	}
}
