package match

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"dropline/ui/internal/game"
)

// duel stands for two bots, by the chances that a pair of games gives A from 0 to 4
// half points.
type duel [5]float64

func (d duel) elo() Elo { return eloOf((d[1] + 2*d[2] + 3*d[3] + 4*d[4]) / 4) }

// play adds a pair, whose games are told apart from others by name.
func (d duel) play(p *Results, name any, random *rand.Rand) {
	halves := 0
	for left := random.Float64() - d[0]; left > 0 && halves < 4; left -= d[halves] {
		halves++
	}
	p.add(outcome{fmt.Sprint(name), halves / 2}, false)
	p.add(outcome{fmt.Sprint(name), halves - halves/2}, true)
}

var duels = map[string]duel{
	"level":               {.2, .1, .4, .1, .2},
	"the opening decides": {.04, .04, .8, .06, .06},
	"many draws":          {.02, .15, .5, .28, .05},
	"one opening in two":  {.35, 0, 0, 0, .65},
	"lopsided":            {.01, .02, .17, .1, .7},
}

func TestTheIntervalHoldsTheTrueValue95TimesIn100(t *testing.T) {
	const matches = 600
	for name, d := range duels {
		for _, size := range []struct{ openings, rounds int }{{1, 20}, {10, 1}, {10, 5}, {50, 1}} {
			held := 0
			for seed := range uint64(matches) {
				p := &Results{seen: map[uint64]bool{}}
				for range size.rounds {
					random := rand.New(rand.NewPCG(seed, 1)) // Bots without randomness repeat their games.
					for opening := range size.openings {
						d.play(p, opening, random)
					}
				}
				p.rate()
				if p.Interval[0] <= d.elo() && d.elo() <= p.Interval[1] {
					held++
				}
			}
			share := float64(held) / matches
			t.Logf("%s, %+v: %.3f", name, size, share)
			if share < 0.92 || share > 0.98 && size.openings >= 50 {
				t.Errorf("%s, %+v: the interval holds %v in %.3f of the matches", name, size, d.elo(), share)
			}
		}
	}
}

func TestRepeatsAddNoEvidenceButKeepTheirShare(t *testing.T) {
	p := &Results{seen: map[uint64]bool{}}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 100 { // A always wins one pair in the same way, and loses ten in ten ways.
		duel{4: 1}.play(p, "same", random)
		if i%10 == 0 {
			duel{0: 1}.play(p, i, random)
		}
	}
	p.rate()
	if p.Pairs != 110 || p.Distinct != 11 || p.Elo != 400 || p.Interval[0] < 50 || p.Interval[0] > 150 {
		t.Errorf("got %+v", p)
	}
}

func TestManyPairsGiveTheNormalInterval(t *testing.T) {
	p := Results{Drawn: 2000, Pairs: 1000, Distinct: 1000, byHalves: [5]int{100, 200, 400, 200, 100}}
	p.rate()
	// The variance of a pair's share is 0.075, so its mean is 0.5 give or take 0.017.
	if p.Interval != [2]Elo{-12, 12} {
		t.Errorf("got %v", p.Interval)
	}
}

func TestTheSequentialTestErrsOnceIn20(t *testing.T) {
	const matches, margin = 400, 60
	lead := game.Elo{}.Expected(margin, 0) - 0.5
	for _, test := range []struct {
		duel  duel
		wrong string
	}{
		{duel{.2, .1, .4, .1, .2}, better},
		{duel{.05, .05, .8, .05, .05}, better},
		{duel{.2 - lead, .1, .4, .1, .2 + lead}, notBetter},
		{duel{.05, .05, .8 - 2*lead, .05, .05 + 2*lead}, notBetter},
	} {
		wrong, pairs := 0, 0
		for seed := range uint64(matches) {
			p := &Results{seen: map[uint64]bool{}}
			random := rand.New(rand.NewPCG(seed, 2))
			sprt := Test{Margin: margin, Verdict: undecided}
			for sprt.Verdict == undecided {
				test.duel.play(p, p.Pairs, random)
				sprt.update(p)
			}
			pairs += p.Pairs
			if sprt.Verdict == test.wrong {
				wrong++
			}
		}
		share := float64(wrong) / matches
		t.Logf("%v: %.3f wrong, after %d pairs", test.duel.elo(), share, pairs/matches)
		if math.Abs(share-0.045) > 0.03 {
			t.Errorf("%v is called %s in %.3f of the matches", test.duel, test.wrong, share)
		}
	}
}
