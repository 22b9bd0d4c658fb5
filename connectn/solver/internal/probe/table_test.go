package probe_test

import (
	"math/rand/v2"
	"testing"

	"dropline/connectn/solver/internal/probe"
)

func check(t *testing.T, tab *probe.Table, key uint64, wantLower, wantUpper int) {
	t.Helper()
	lower, known := tab.Slot(key, 1-probe.MaxScore).Recall()
	if !known {
		lower = -probe.MaxScore
	}
	upper, _ := tab.Slot(key, probe.MaxScore).Recall()
	if lower != wantLower || upper != wantUpper {
		t.Fatalf("key %#x has bounds %d and %d, want %d and %d", key, lower, upper, wantLower, wantUpper)
	}
}

func store(tab *probe.Table, key uint64, lower, upper int, nodes int64) {
	tab.Slot(key, lower).Remember(lower, nodes)
	tab.Slot(key, upper+1).Remember(upper, nodes)
}

func TestBoundsOnlyTighten(t *testing.T) {
	tab := probe.NewTable(0)
	for _, key := range []uint64{0, 1, 1 << 63} {
		check(t, tab, key, -probe.MaxScore, probe.MaxScore)
		store(tab, key, -3, probe.MaxScore-1, 1)
		store(tab, key, 1-probe.MaxScore, 5, 1)
		store(tab, key, -4, 6, 1)
		check(t, tab, key, -3, 5)
	}
	tab.Clear()
	check(t, tab, 1, -probe.MaxScore, probe.MaxScore)
}

func TestFullTableKeepsCostlyEntriesAndInventsNone(t *testing.T) {
	const costly = 12345
	rng := rand.New(rand.NewPCG(1, 1))
	tab := probe.NewTable(0)
	store(tab, costly, 2, 2, 1<<40)
	for range probe.MinTableBytes / 4 {
		key := rng.Uint64()
		check(t, tab, key, -probe.MaxScore, probe.MaxScore)
		store(tab, key, 1, 1, 10)
		check(t, tab, key, 1, 1)
	}
	check(t, tab, costly, 2, 2)
}

func TestAbsorb(t *testing.T) {
	small, middle, large := probe.NewTable(0), probe.NewTable(2<<20), probe.NewTable(5<<20)
	for key := range 1000 {
		store(small, uint64(key), -key%30, key%7, 1)
	}
	middle.Absorb(small)
	large.Absorb(middle)
	for key := range 1000 {
		check(t, large, uint64(key), -key%30, key%7)
	}
}

func TestBothAnswersAreKeptForAnyTarget(t *testing.T) {
	tab := probe.NewTable(0)
	for target := -200; target <= 200; target++ {
		for _, want := range []int{target, target - 1} {
			tab.Clear()
			tab.Slot(1, target).Remember(want, 1)
			if got, decided := tab.Slot(1, target).Recall(); !decided || got != want {
				t.Fatalf("for target %d, the bound %d came back as %d, %v", target, want, got, decided)
			}
		}
	}
}
