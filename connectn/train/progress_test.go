package train

import (
	"slices"
	"testing"
	"time"
)

func finished(t *testing.T, at time.Time, moves string, slips ...int) Record {
	t.Helper()
	return Record{Board: standard(t, moves), Slips: slips, Finished: true, At: at}
}

func TestTheDefenceGrowsWithCleanGamesInARow(t *testing.T) {
	p := NewProgress()
	for _, step := range []struct {
		games    string // + is clean
		defence  Defence
		mastered bool
	}{{"++x++", Loose, false}, {"+", Sound, false}, {"+++", Longest, false}, {"++x", Longest, false}, {"+++", Longest, true}} {
		for i, game := range step.games {
			record := finished(t, noon, []string{"4265", "4623"}[i%2])
			if game == 'x' {
				record.Slips = []int{2}
			}
			p.Add(record)
		}
		if got := p.Openings()[2]; got.Defence != step.defence || got.Mastered != step.mastered || !slices.Equal(got.Replies, []int{1, 5}) {
			t.Fatalf("after %s: got %+v", step.games, got)
		}
	}
	if other := p.Openings()[0]; other.Games != 0 || other.Defence != Loose {
		t.Errorf("the centre has %+v", other)
	}
}

func TestLeavingCountsOnlyAfterASlip(t *testing.T) {
	p := NewProgress()
	p.Add(Record{Board: standard(t, "4444"), At: noon})
	p.Add(Record{Board: standard(t, "4444"), Slips: []int{4}, At: noon})
	if got := p.Openings()[0]; got.Games != 1 || got.Clean != 0 || p.Due(noon) != 1 {
		t.Errorf("got %+v, and %d due", got, p.Due(noon))
	}
}

func TestASlipComesBackInEitherImageUntilItIsLearnt(t *testing.T) {
	p := NewProgress()
	p.Add(finished(t, noon, "426564", 4))
	var asked []int
	for day := range 30 {
		if now := noon.AddDate(0, 0, day); p.Due(now) > 0 {
			asked = append(asked, day)
			p.Add(finished(t, now, "462324"))
		}
	}
	if want := []int{0, 3, 10}; !slices.Equal(asked, want) {
		t.Errorf("it came back on days %v, want %v", asked, want)
	}
}

func TestTheDefenceSteersIntoWhatIsDue(t *testing.T) {
	teacher, p, slip := newTeacher(), NewProgress(), standard(t, "426564")
	p.Add(finished(t, noon, "42656467", 6))
	images := map[string]bool{}
	for seed := range uint64(6) {
		g := p.Next(nil, noon, seed)
		for range 3 {
			g = playing(t, teacher, g, advise(t, teacher, g.Board, nil).Col+1)
		}
		if keyOf(g.Board) != keyOf(slip) || g.Task != "You slipped here before. Keep the win." {
			t.Errorf("seed %d led to %s: %q", seed, g.Board.Notation(), g.Task)
		}
		images[g.Board.Notation()] = true
	}
	if len(images) != 2 {
		t.Errorf("it came back as %v", images)
	}
}

func TestASlipThatNoGameReachesIsSetAsAStart(t *testing.T) {
	astray, given := NewProgress(), NewProgress()
	astray.Add(finished(t, noon, "422444", 4))
	if g := astray.Next(nil, noon, 1); g.Given != 0 {
		t.Errorf("it starts at %s before trying to steer there", g.Board.Notation())
	}
	astray.Add(finished(t, noon, "426564"))
	given.Add(Record{Board: standard(t, "4224"), Given: 2, Slips: []int{4}, At: noon})
	for _, p := range []*Progress{astray, given} {
		if g := p.Next(nil, noon, 1); g.Board.Notation() != "4224" || g.Given != 4 {
			t.Errorf("it starts at %s, with %d moves given", g.Board.Notation(), g.Given)
		}
	}
}

func TestTheCourseSetsEveryFirstReplyAndTheCentreMost(t *testing.T) {
	teacher, p := newTeacher(), NewProgress()
	for seed := range uint64(12) {
		p.Add(finished(t, noon, playing(t, teacher, p.Next(nil, noon, seed), 4).Board.Notation()))
	}
	var games []int
	for _, opening := range p.Openings() {
		games = append(games, opening.Games)
	}
	if want := []int{6, 2, 2, 2}; !slices.Equal(games, want) {
		t.Errorf("got %v games, want %v", games, want)
	}
}
