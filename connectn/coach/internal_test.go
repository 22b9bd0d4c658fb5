package coach

import (
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// The engine may prove one move a draw, and only estimate that another wins.
func TestOnlyAProvenWinIsSaidToBeGivenAway(t *testing.T) {
	b, _ := board.New(board.Standard())
	for proven, want := range map[bool]string{
		true:  "Column 1 gives away the win: now it is a draw with best play. Column 4 would have won with best play.",
		false: "Column 1 holds the draw. Column 4 looks better, by estimate.",
	} {
		l := newLesson(b, nil, nil)
		l.ply.Played = engine.Verdict{Col: 0, Outcome: engine.Draw, Proven: true}
		l.ply.Best = engine.Verdict{Col: 3, Outcome: engine.Win, Proven: proven}
		if got, err := l.lostOutcome(t.Context()); err != nil || got.Reason != want {
			t.Errorf("it says %q, %v, want %q", got.Reason, err, want)
		}
	}
}
