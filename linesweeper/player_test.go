package linesweeper_test

import (
	"testing"

	"dropline/linesweeper"
)

func TestNames(t *testing.T) {
	for typed, want := range map[string]string{
		"  Ada Lovelace ":      "Ada Lovelace",
		"":                     "Player",
		" \a\t ":               "Player",
		"A\x1b[2Jd\u009ba":     "A[2Jda",
		"\u202eAda":            "Ada",
		"山田 \U0001f469\u200d💻": "山田 \U0001f469\u200d💻",
	} {
		if got := linesweeper.NewPlayer(typed).Name(); got != want {
			t.Errorf("NewPlayer(%q) is called %q, want %q", typed, got, want)
		}
	}
}

func TestARecordIsStrictlyAboveTheBest(t *testing.T) {
	player := linesweeper.NewPlayer("Ada")
	for _, test := range []struct {
		score, best int
		record      bool
	}{{0, 0, false}, {3, 3, true}, {3, 3, false}, {2, 3, false}, {4, 4, true}} {
		if got := player.CheckRecord(test.score); got != test.record || player.MaxScore() != test.best {
			t.Errorf("CheckRecord(%d) = %v with a best of %d, want %+v", test.score, got, player.MaxScore(), test)
		}
	}
}
