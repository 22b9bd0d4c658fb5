package match

import (
	"encoding/json"
	"hash/maphash"
	"math"

	"dropline/ui/internal/game"
)

// Score counts games for one side.
type Score struct {
	Won   int `json:"won"`
	Drawn int `json:"drawn"`
	Lost  int `json:"lost"`
}

// add counts a game that gave 0, 1 or 2 half points.
func (s *Score) add(halves int) {
	counts := [...]*int{&s.Lost, &s.Drawn, &s.Won}
	*counts[halves]++
}

func (s Score) games() int { return s.Won + s.Drawn + s.Lost }

func (s Score) halves() int { return 2*s.Won + s.Drawn }

func (s Score) share() float64 { return float64(s.halves()) / float64(2*s.games()) }

// Elo is a difference in rating. It is infinite for a side with all the points or
// none, and is then null in JSON.
type Elo float64

func eloOf(share float64) Elo { return Elo(game.Elo{}.Lead(share)) }

func (e Elo) finite() bool { return !math.IsInf(float64(e), 0) && !math.IsNaN(float64(e)) }

// MarshalJSON writes a whole number, or null.
func (e Elo) MarshalJSON() ([]byte, error) {
	if !e.finite() {
		return []byte("null"), nil
	}
	return json.Marshal(int(e))
}

// Pairing is how one player has done against another. Its unit of evidence is a
// pair of games: one opening, played from both sides.
type Pairing struct {
	Score
	Elo      Elo       `json:"elo"`
	Interval [2]Elo    `json:"elo_interval"`
	Pairs    int       `json:"pairs"`
	Distinct int       `json:"distinct_pairs"`
	Players  [2]string `json:"players"`

	byHalves [5]int // the pairs, by the half points that they gave
	seen     map[uint64]bool
	unpaired outcome // the first game of a pair that is not yet whole
}

// outcome is what makes a game a repeat of another.
type outcome struct {
	moves  string
	halves int
}

var hashSeed = maphash.MakeSeed()

func newPairing(a, b string) *Pairing {
	return &Pairing{Players: [2]string{a, b}, seen: map[uint64]bool{}}
}

// add takes the games in the order of play.
func (p *Pairing) add(played outcome) {
	p.Score.add(played.halves)
	if p.games()%2 == 1 {
		p.unpaired = played
		return
	}
	p.seen[maphash.Comparable(hashSeed, [2]outcome{p.unpaired, played})] = true
	p.byHalves[p.unpaired.halves+played.halves]++
	p.Pairs++
	p.Distinct = len(p.seen)
}

// rate sets the Elo difference, and its 95% interval: the shares of the points that
// a test of likelihoods cannot reject.
func (p *Pairing) rate() {
	p.Elo = eloOf(p.share())
	p.Interval = [2]Elo{eloOf(0), eloOf(1)}
	if p.Pairs == 0 {
		return
	}
	// Half of chi-squared's 95th percentile, and more for few pairs, where that is too little.
	limit := 1.92 * (1 + 2/float64(p.Distinct))
	mean := p.sum(func(share float64) float64 { return share }) / float64(p.Distinct)
	low := bisect(0, mean, func(share float64) bool { return p.misfit(share) > limit })
	high := bisect(mean, 1, func(share float64) bool { return p.misfit(share) < limit })
	if p.byHalves[0] < p.Pairs {
		p.Interval[0] = eloOf(low)
	}
	if p.byHalves[4] < p.Pairs {
		p.Interval[1] = eloOf(high)
	}
}

// sum adds up a function of each pair's share of the points. Repeats show how often
// a result comes, but are no more evidence: together the pairs weigh as much as the
// distinct ones.
func (p *Pairing) sum(f func(share float64) float64) (total float64) {
	for halves, count := range p.byHalves {
		if count > 0 {
			total += float64(count) * f(float64(halves)/4)
		}
	}
	return total * float64(p.Distinct) / float64(max(p.Pairs, 1))
}

// misfit returns the log-likelihood that is lost by holding that the true share of the
// points is mean, when the five results of a pair are given the chances that suit it
// best. A Lagrange multiplier finds those, and its bounds keep them from going negative.
func (p *Pairing) misfit(mean float64) float64 {
	multiplier := bisect(-1/(1-mean), 1/mean, func(m float64) bool {
		return p.sum(func(share float64) float64 { return (share - mean) / (1 + m*(share-mean)) }) > 0
	})
	return p.sum(func(share float64) float64 { return math.Log1p(multiplier * (share - mean)) })
}

// bisect returns the point between low and high at which below turns false.
func bisect(low, high float64, below func(float64) bool) float64 {
	for range 30 {
		if middle := (low + high) / 2; below(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}

// Verdict is the answer of a sequential test.
type Verdict string

// The verdicts on A.
const (
	Undecided Verdict = "undecided"
	Better    Verdict = "better"
	NotBetter Verdict = "not-better"
)

// testBound is where a test stops, for a 5% chance of either error.
var testBound = math.Log(0.95 / 0.05)

// Test is a sequential probability ratio test: is A level with B, or Margin Elo ahead?
type Test struct {
	Margin  int     `json:"elo"`
	LLR     float64 `json:"llr"` // the log of how much likelier the lead is
	Verdict Verdict `json:"verdict"`
}

func (t *Test) update(p *Pairing) {
	t.LLR = p.misfit(0.5) - p.misfit(game.Elo{}.Expected(t.Margin, 0))
	switch {
	case t.LLR >= testBound:
		t.Verdict = Better
	case t.LLR <= -testBound:
		t.Verdict = NotBetter
	}
}
