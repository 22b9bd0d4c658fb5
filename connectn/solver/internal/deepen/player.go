package main

import "math/bits"

// The book is made for a player who chooses each move in one of three styles.
// The numbers are guesses, not fitted: they decide only which positions are in.
const (
	casualShare = 0.25 // anywhere, with a liking for the centre
	greedyShare = 0.30 // where the most groups are built and blocked
	expertShare = 0.45 // where the least of the score is lost

	missedBlock = 0.005 // how much rarer it is to leave a threat standing
	gift        = 0.05  // and to play just under one

	// unknownRegret is what the expert expects to lose by an unsolved move.
	unknownRegret = 3
)

// option is a column of a position.
type option struct {
	open   bool
	solved bool
	score  int // for the player who drops a piece there
}

// chances returns how likely each column is to be played. A win ends the game,
// so where there is one, no column leads anywhere.
func (p position) chances(options *[cols]option) (chances [cols]float64) {
	threatened, best := false, -rows*cols
	for col, o := range options {
		cell, open := p.landing(col)
		if open && completes(p.mine, cell) {
			return chances
		}
		threatened = threatened || open && completes(p.theirs, cell)
		if o.solved {
			best = max(best, o.score)
		}
	}
	var casual, greedy, expert [cols]float64
	for col, o := range options {
		if o.open {
			cell, _ := p.landing(col)
			care, merit, regret := p.care(cell, threatened), p.merit(cell), o.regret(best)
			casual[col] = care * float64(2+min(col, cols-1-col))
			greedy[col] = care * merit * merit * merit * merit
			expert[col] = care * merit / float64(1+2*regret*regret)
		}
	}
	addStyle(&chances, &casual, casualShare)
	addStyle(&chances, &greedy, greedyShare)
	addStyle(&chances, &expert, expertShare)
	return chances
}

func addStyle(chances, weights *[cols]float64, share float64) {
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	for col, weight := range weights {
		chances[col] += share * weight / total
	}
}

// care returns how much rarer a move is for losing at once.
func (p position) care(cell int, threatened bool) float64 {
	switch {
	case threatened && !completes(p.theirs, cell):
		return missedBlock
	case !threatened && completes(p.theirs, cell+1):
		return gift
	default:
		return 1
	}
}

// merit is what a cell does for the groups through it, by the pieces they hold.
func (p position) merit(cell int) float64 {
	building, blocking := [groupSize]float64{1, 2.5, 6, 6}, [groupSize]float64{1, 2, 4, 4}
	merit := 1.0
	for _, group := range groupsThrough[cell] {
		mine, theirs := bits.OnesCount64(group&p.mine), bits.OnesCount64(group&p.theirs)
		if theirs == 0 {
			merit += building[mine]
		}
		if mine == 0 {
			merit += blocking[theirs]
		}
	}
	return merit
}

// regret is how far an option falls short of the best score, and one more if it
// changes the outcome.
func (o option) regret(best int) int {
	switch {
	case !o.solved:
		return unknownRegret
	case best >= 0 && o.score < 0 || best > 0 && o.score == 0:
		return best - o.score + 1
	default:
		return best - o.score
	}
}
