package match

import (
	"encoding/json"
	"math"
)

// Score counts games for one side.
type Score struct {
	Won   int `json:"won"`
	Drawn int `json:"drawn"`
	Lost  int `json:"lost"`
}

// add counts a game for A.
func (s *Score) add(game Game) {
	switch {
	case game.Ending == Tie:
		s.Drawn++
	case game.side(game.Winner) == 0:
		s.Won++
	default:
		s.Lost++
	}
}

func (s Score) games() int { return s.Won + s.Drawn + s.Lost }

// share returns the share of the points, with half of one for a draw.
func (s Score) share() float64 { return (float64(s.Won) + float64(s.Drawn)/2) / float64(s.games()) }

// Elo is a difference in rating. It is infinite for a side with all the points or
// none, and is then null in JSON.
type Elo float64

func eloOf(share float64) Elo { return Elo(math.Round(400 * math.Log10(share/(1-share)))) }

func (e Elo) finite() bool { return !math.IsInf(float64(e), 0) && !math.IsNaN(float64(e)) }

// MarshalJSON implements json.Marshaler.
func (e Elo) MarshalJSON() ([]byte, error) {
	if !e.finite() {
		return []byte("null"), nil
	}
	return json.Marshal(int(e))
}

// interval returns the 95% interval of the Elo difference. It is Wilson's, which
// holds for few games and for lopsided ones too. Draws make the points vary less
// than a coin's would, and count as the extra games that would do the same.
func (s Score) interval() [2]Elo {
	const z = 1.959964
	p, n := s.share(), float64(s.games())
	if s.Drawn < s.games() && s.Drawn > 0 {
		n *= p * (1 - p) / (p*(1-p) - float64(s.Drawn)/n/4)
	}
	// This form of the lower bound is exactly 0 where p is.
	lower := func(p float64) float64 { return 2 * n * p * p / (2*n*p + z*z + z*math.Sqrt(z*z+4*n*p*(1-p))) }
	return [2]Elo{eloOf(lower(p)), eloOf(1 - lower(1-p))}
}
