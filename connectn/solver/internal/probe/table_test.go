package probe_test

import (
	"math/rand/v2"
	"testing"

	"dropline/connectn/solver/internal/probe"
)

func check(t *testing.T, tab *probe.Table, key uint64, wantLower, wantUpper int) {
	t.Helper()
	if lower, upper := tab.Slot(key).Load(); lower != wantLower || upper != wantUpper {
		t.Fatalf("key %#x has bounds %d and %d, want %d and %d", key, lower, upper, wantLower, wantUpper)
	}
}

func TestBoundsOnlyTighten(t *testing.T) {
	tab := probe.NewTable(0)
	for _, key := range []uint64{0, 1, 1 << 63} {
		check(t, tab, key, -probe.MaxScore, probe.MaxScore)
		tab.Slot(key).Store(-3, probe.MaxScore, 1)
		tab.Slot(key).Store(-probe.MaxScore, 5, 1)
		tab.Slot(key).Store(-4, 6, 1)
		check(t, tab, key, -3, 5)
	}
	tab.Clear()
	check(t, tab, 1, -probe.MaxScore, probe.MaxScore)
}

func TestFullTableKeepsCostlyEntriesAndInventsNone(t *testing.T) {
	const costly = 12345
	rng := rand.New(rand.NewPCG(1, 1))
	tab := probe.NewTable(0)
	tab.Slot(costly).Store(2, 2, 1<<40)
	for range probe.MinTableBytes / 4 {
		key := rng.Uint64()
		check(t, tab, key, -probe.MaxScore, probe.MaxScore)
		tab.Slot(key).Store(1, 1, 10)
		check(t, tab, key, 1, 1)
	}
	check(t, tab, costly, 2, 2)
}

func TestAbsorb(t *testing.T) {
	small, middle, large := probe.NewTable(0), probe.NewTable(2<<20), probe.NewTable(5<<20)
	for key := range 1000 {
		small.Slot(uint64(key)).Store(-key%30, key%7, 1)
	}
	middle.Absorb(small)
	large.Absorb(middle)
	for key := range 1000 {
		check(t, large, uint64(key), -key%30, key%7)
	}
}

func TestBaseLeavesRoomForBothAnswers(t *testing.T) {
	for target := -200; target <= 200; target++ {
		if held := target - probe.Base(target); held <= -probe.MaxScore || held > probe.MaxScore {
			t.Fatalf("target %d is held as %d", target, held)
		}
	}
}
