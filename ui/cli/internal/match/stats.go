package match

import (
	"encoding/json"
	"hash/maphash"
	"math"

	"dropline/ui/internal/game"
)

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

// Results is how a player has done against its opponents. Its unit of evidence is a
// pair of games: one opening, played from both sides.
type Results struct {
	Won      int    `json:"won"`
	Drawn    int    `json:"drawn"`
	Lost     int    `json:"lost"`
	Elo      Elo    `json:"elo"`
	Interval [2]Elo `json:"elo_interval"`
	Pairs    int    `json:"pairs"`
	Distinct int    `json:"distinct_pairs"`

	byHalves [5]int          // the pairs, by the half points that they gave
	seen     map[uint64]bool // the hashes of the pairs
	last     outcome
}

// outcome is what makes a game a repeat of another.
type outcome struct {
	moves  string
	halves int // 0, 1 or 2 half points
}

var hashSeed = maphash.MakeSeed()

func (r *Results) games() int { return r.Won + r.Drawn + r.Lost }

func (r *Results) halves() int { return 2*r.Won + r.Drawn }

func (r *Results) share() float64 { return float64(r.halves()) / float64(2*r.games()) }

// add takes the games in the order of play. A rematch makes a pair with the game before.
func (r *Results) add(played outcome, rematch bool) {
	counts := [...]*int{&r.Lost, &r.Drawn, &r.Won}
	*counts[played.halves]++
	if rematch {
		r.seen[maphash.Comparable(hashSeed, [2]outcome{r.last, played})] = true
		r.byHalves[r.last.halves+played.halves]++
		r.Pairs++
		r.Distinct = len(r.seen)
	}
	r.last = played
}

// rate sets the Elo difference, and its 95% interval: the shares of the points that
// a test of likelihoods cannot reject.
func (r *Results) rate() {
	r.Elo = eloOf(r.share())
	r.Interval = [2]Elo{eloOf(0), eloOf(1)}
	if r.Pairs == 0 {
		return
	}
	// Half of chi-squared's 95th percentile, and more for few pairs, where that is too little.
	limit := 1.92 * (1 + 2/float64(r.Distinct))
	mean := r.sum(func(share float64) float64 { return share }) / float64(r.Distinct)
	low := bisect(0, mean, func(share float64) bool { return r.misfit(share) > limit })
	high := bisect(mean, 1, func(share float64) bool { return r.misfit(share) < limit })
	if r.byHalves[0] < r.Pairs {
		r.Interval[0] = eloOf(low)
	}
	if r.byHalves[4] < r.Pairs {
		r.Interval[1] = eloOf(high)
	}
}

// sum adds up a function of each pair's share of the points. Repeats show how often
// a result comes, but are no more evidence: together the pairs weigh as much as the
// distinct ones.
func (r *Results) sum(f func(share float64) float64) (total float64) {
	for halves, count := range r.byHalves {
		if count > 0 {
			total += float64(count) * f(float64(halves)/4)
		}
	}
	return total * float64(r.Distinct) / float64(max(r.Pairs, 1))
}

// misfit returns the log-likelihood that is lost by holding that the true share of the
// points is mean, when the five results of a pair are given the chances that suit it
// best. A Lagrange multiplier finds those, and its bounds keep them from going negative.
func (r *Results) misfit(mean float64) float64 {
	multiplier := bisect(-1/(1-mean), 1/mean, func(m float64) bool {
		return r.sum(func(share float64) float64 { return (share - mean) / (1 + m*(share-mean)) }) > 0
	})
	return r.sum(func(share float64) float64 { return math.Log1p(multiplier * (share - mean)) })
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

// The verdicts of a Test on A.
const (
	undecided = "undecided"
	better    = "better"
	notBetter = "not-better"
)

// testBound is where a test stops, for a 5% chance of either error.
var testBound = math.Log(0.95 / 0.05)

// Test is a sequential probability ratio test: is A level with B, or Margin Elo ahead?
type Test struct {
	Margin  int     `json:"elo"`
	LLR     float64 `json:"llr"` // the log of how much likelier the lead is
	Verdict string  `json:"verdict"`
}

func (t *Test) update(r *Results) {
	t.LLR = r.misfit(0.5) - r.misfit(game.Elo{}.Expected(t.Margin, 0))
	switch {
	case t.LLR >= testBound:
		t.Verdict = better
	case t.LLR <= -testBound:
		t.Verdict = notBetter
	}
}
