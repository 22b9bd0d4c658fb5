package train

import (
	"maps"
	"slices"
	"testing"
	"time"
)

var noon = time.Date(2026, 3, 2, 12, 0, 0, 0, time.Local)

func finished(t *testing.T, moves string, slips ...int) Record {
	t.Helper()
	return Record{Board: standard(t, moves), Slips: slips, Finished: true}
}

func TestTheDefenceGrowsWithCleanGamesInARow(t *testing.T) {
	p := NewProgress()
	for _, step := range []struct {
		games    string // + is clean
		defence  Defence
		mastered bool
	}{{"++x++", Loose, false}, {"+", Sound, false}, {"+++", Longest, false}, {"++x", Longest, false}, {"+++", Loose, true}} {
		for i, game := range step.games {
			record := finished(t, []string{"4265", "4623"}[i%2])
			if game == 'x' {
				record.Slips = []int{2}
			}
			p.Add(record, noon)
		}
		if got := p.Replies[2]; got.Defence() != step.defence || got.Mastered() != step.mastered {
			t.Fatalf("after %s: got %+v", step.games, got)
		}
		if g := p.Next(nil, noon.AddDate(0, 1, 0), 1); g.Defence != step.defence {
			t.Errorf("after %s, the next game has the %v defence", step.games, g.Defence)
		}
	}
	if other := p.Replies[0]; other.Games != 0 {
		t.Errorf("the centre has %+v", other)
	}
}

func TestLeavingCountsOnlyAfterASlip(t *testing.T) {
	p := NewProgress()
	p.Add(Record{Board: standard(t, "4444")}, noon)
	p.Add(Record{Board: standard(t, "4444"), Slips: []int{4}}, noon)
	if got := p.Replies[0]; got.Games != 1 || p.Due(noon) != 1 {
		t.Errorf("got %+v, and %d due", got, p.Due(noon))
	}
}

func TestASlipComesBackInEitherImageUntilItIsLearnt(t *testing.T) {
	p := NewProgress()
	p.Add(finished(t, "426564", 4), noon)
	var asked []int
	for day := range 30 {
		if now := noon.AddDate(0, 0, day); p.Due(now) > 0 {
			asked = append(asked, day)
			p.Add(finished(t, "462324"), now)
		}
	}
	if want := []int{0, 3, 10}; !slices.Equal(asked, want) {
		t.Errorf("it came back on days %v, want %v", asked, want)
	}
}

func TestTheDefenceSteersIntoWhatIsDue(t *testing.T) {
	teacher, p := newTeacher(), NewProgress()
	p.Add(finished(t, "42656467", 2, 6), noon)
	reached := map[string]bool{}
	for seed := range uint64(6) {
		g := p.Next(nil, noon, seed)
		for range 3 {
			g = playing(t, teacher, g, advise(t, teacher, g.Board, nil).Col+1)
		}
		reached[g.Board.Notation()] = true
	}
	if !maps.Equal(reached, map[string]bool{"426564": true, "462324": true}) {
		t.Errorf("it led to %v", reached)
	}
}

func TestASlipComesBackFromItsOwnStartOrFromPastTheForkOfAGameThatMissedIt(t *testing.T) {
	p := NewProgress()
	p.Add(Record{Board: standard(t, "422444"), Given: 2, Slips: []int{6}}, noon)
	for _, want := range []string{"42", "4224"} {
		if g := p.Next(nil, noon, 1); g.Board.Notation() != want || g.Given != len(want) {
			t.Errorf("it starts at %s with %d moves given, want %s", g.Board.Notation(), g.Given, want)
		}
		p.Add(Record{Board: standard(t, "426564"), Given: 2, Finished: true}, noon)
	}
}

func TestTheCourseSetsEveryFirstReplyAndTheCentreMost(t *testing.T) {
	teacher, p := newTeacher(), NewProgress()
	for seed := range uint64(12) {
		p.Add(finished(t, playing(t, teacher, p.Next(nil, noon, seed), 4).Board.Notation()), noon)
	}
	var games []int
	for _, standing := range p.Replies {
		games = append(games, standing.Games)
	}
	if want := []int{6, 2, 2, 2}; !slices.Equal(games, want) {
		t.Errorf("got %v games, want %v", games, want)
	}
}
