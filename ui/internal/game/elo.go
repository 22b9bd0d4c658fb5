package game

import "math"

// Elo is a scale of ratings on which a lead of 400 takes ten points in eleven.
type Elo struct {
	Least, Most int
	// Stake is the most that a result moves a rating, given how many came before it.
	Stake func(before int) float64
}

// Expected returns the share of a point that a rating takes from an opponent's.
func (e Elo) Expected(rating, opponent int) float64 {
	return 1 / (1 + math.Pow(10, float64(opponent-rating)/400))
}

// After returns a rating after one more result, which took points (1, a half or 0)
// where a share of a point was expected.
func (e Elo) After(rating, before int, points, expected float64) int {
	change := int(math.Round(e.Stake(before) * (points - expected)))
	return min(max(rating+change, e.Least), e.Most)
}

// Lead is the inverse of Expected: the lead in rating that takes a share of the
// points. It is infinite for all of them or none.
func (Elo) Lead(share float64) float64 { return math.Round(400 * math.Log10(share/(1-share))) }
