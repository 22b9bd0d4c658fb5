package search

import (
	"math"
	"math/bits"
)

const (
	// Logit is the evaluation that adds 1 to the log-odds of winning.
	Logit = 256

	// Unit is the evaluation at which a side expects about three points in four.
	Unit = 280
)

// role tells the players apart by who would fill the board's last cell. That,
// and not who began, decides whom the threats on each row favour.
type role uint8

const (
	closing role = iota
	opening
)

func roleOf(side, closer Side) role { return role(side ^ closer) }

// sign turns a worth to r into a worth to the closer.
func (r role) sign() int32 { return 1 - 2*int32(r) }

// Evaluate estimates how well the side to move stands.
func (p *Position) Evaluate() int {
	me := p.Turn()
	score := (p.material+p.promise+p.zugzwang())*roleOf(me, p.closer).sign() + int32(weights.tempo)
	return p.Attainable(int(score))
}

// Attainable returns an evaluation, or 0 if it favours a side that cannot win.
func (p *Position) Attainable(score int) int {
	me := p.Turn()
	if !p.Alive(me) {
		score = min(score, 0)
	}
	if !p.Alive(me.Other()) {
		score = max(score, 0)
	}
	return score
}

// zugzwang scores, for the closer, the ending that the present threats lead to.
// When safe moves run out the players take turns to give up an odd threat, which
// passes the move on, and the first who cannot must play under an enemy threat.
func (p *Position) zugzwang() int32 {
	lead := p.odd[opening] - p.odd[closing]
	var winner role
	switch {
	case lead > 0 || lead == 0 && p.sharedOdd%2 == 1:
		winner = opening
	case p.sharedOdd-lead >= 2 || p.even > 0:
		winner = closing
	default:
		return 0
	}
	// The fuller the board, the less can still upset the count.
	filled := int32(len(p.moves) * 64 / (p.rows * p.cols))
	w := weights.zugzwang[winner]
	return winner.sign() * (int32(w.early)*(64-filled) + int32(w.late)*filled) / 64
}

// cover says what enemy threats lie lower in a column than a threat.
type cover uint8

const (
	uncovered cover = iota
	delayed         // only ones of its parity, which the same zugzwang removes
	undercut        // one of the other parity, which the same zugzwang cashes first
	covers
)

// weigh fills in the worth of one column's threats, given by role as bits from
// its lowest empty cell, whose parity is given.
func (o *outlook) weigh(threats [2]uint64, parity int) {
	// Blocking a threat lets its owner take the cell above.
	threats = [2]uint64{threats[0] &^ (threats[1] << 1), threats[1] &^ (threats[0] << 1)}
	var lower [2][2]bool // by role and parity
	for rest := threats[0] | threats[1]; rest != 0; rest &= rest - 1 {
		height := bits.TrailingZeros64(rest)
		odd := (parity ^ height) & 1
		if threats[0]&threats[1]>>height&1 != 0 {
			o.weighShared(odd, coverOf(lower[closing], odd))
			return
		}
		owner := role(threats[opening] >> height & 1)
		under := coverOf(lower[owner^1], odd)
		if threats[owner]>>height&2 != 0 {
			// Two threats, one on the other, win for whoever can fill the column up to them.
			o.promise += owner.sign() * int32(weights.stack[under])
			return
		}
		if !lower[owner][odd] {
			o.weighSingle(owner, odd, under)
		}
		lower[owner][odd] = true
	}
}

func coverOf(enemy [2]bool, odd int) cover {
	switch {
	case enemy[odd^1]:
		return undercut
	case enemy[odd]:
		return delayed
	default:
		return uncovered
	}
}

func (o *outlook) weighSingle(owner role, odd int, under cover) {
	o.promise += owner.sign() * int32(weights.threat[owner][odd][under])
	switch {
	case odd == 1 && under == uncovered:
		o.odd[owner] = 1
	case odd == 1 && under == delayed && o.odd[owner^1] == 1:
		// Giving up the lower threat would not pass the move on, so neither side can.
		o.odd[owner^1], o.sharedOdd = 0, 1
	case odd == 0 && owner == closing:
		o.even = 1
	}
}

// weighShared counts a cell that wins for both, above which nothing matters.
func (o *outlook) weighShared(odd int, under cover) {
	switch {
	case odd == 0:
		o.even = 1
	case under != undercut:
		o.odd = [2]int32{}
		o.sharedOdd = 1
	default:
		return
	}
	o.promise += int32(weights.shared[odd])
}

// lie is where a window is: its slope, and which third of the rows its middle is in.
type lie uint8

const (
	slopes     = 3 // up, across, diagonal
	bands      = 3
	lies   lie = slopes * bands
)

func (g *grid) lie(row int, dir direction) lie {
	twiceMiddle := 2*row + (g.n-1)*strides[dir].Row + 1
	return lie(min(dir, rising))*bands + lie(twiceMiddle*bands/(2*g.rows))
}

// worth returns what a window is worth to the closer, apart from any threat.
func (p pattern) worth(length int, closer Side, detailed bool) int16 {
	owner := roleOf(p.owner, closer)
	pieces := length - p.gaps
	var worth int16
	switch {
	case pieces == 0:
		return 0
	case !detailed:
		worth = int16(min(pieces, 64) + 64/p.gaps/p.gaps)
	case p.gaps > maxWeighedGaps:
		worth = int16(1 + pieces*maxWeighedGaps/p.gaps/2 + 32/p.gaps/p.gaps)
	default:
		worth = weights.window[owner][p.lie/bands][p.gaps-1][p.oddGaps] + weights.band[p.gaps-1][p.lie%bands]
	}
	return int16(owner.sign()) * worth
}

// maxWeighedGaps is the most gaps that a window with a weight of its own has.
const maxWeighedGaps = 4

// weights are in 256ths of the log-odds of winning. They came from a regression on
// the search's games against itself on 9x9x5 and 8x9x5, by a program that was not
// kept. The seeded games of easy, medium and hard depend on them, so they stay.
var weights = struct {
	window   [2][slopes][maxWeighedGaps][maxWeighedGaps + 1]int16 // by role, slope, gaps less one, odd gaps
	band     [maxWeighedGaps][bands]int16                         // by gaps less one, band
	threat   [2][2][covers]int16                                  // by role, parity, cover
	stack    [covers]int16
	shared   [2]int16                       // to the closer, by parity
	zugzwang [2]struct{ early, late int16 } // by the winner's role
	tempo    int16
}{
	window: [2][slopes][maxWeighedGaps][maxWeighedGaps + 1]int16{
		closing: {
			{{10, 10}, {8, -18, 8}, {4, -7, 1, 4}, {2, 2, 6, 2, 2}},     // up
			{{30, 35}, {110, 0, 16}, {41, 0, 0, 14}, {12, 0, 0, 0, 8}},  // across
			{{18, 30}, {95, 38, 5}, {22, 22, 13, 18}, {7, 10, 4, 6, 7}}, // diagonal
		},
		opening: {
			{{10, 10}, {8, -26, 8}, {4, 0, -15, 4}, {2, 2, -8, 2, 2}},     // up
			{{14, 53}, {4, 0, 111}, {11, 0, 0, 41}, {5, 0, 0, 0, 13}},     // across
			{{13, 44}, {10, 27, 101}, {10, 15, 21, 31}, {7, 2, 8, 11, 7}}, // diagonal
		},
	},
	band: [maxWeighedGaps][bands]int16{{-9, -17, -16}, {33, 20, 6}, {6, 3, -4}, {2, 3, 0}},
	threat: [2][2][covers]int16{
		closing: {{160, 52, 72}, {135, 79, 46}},
		opening: {{44, 141, 46}, {147, 158, 42}},
	},
	stack:    [covers]int16{1093, 563, 476},
	shared:   [2]int16{131, -34},
	zugzwang: [2]struct{ early, late int16 }{{-132, 796}, {-36, 973}},
	tempo:    38,
}

// Score rates a position for the side to move. Far beyond the evaluations lie
// two bands on each side: games won against every defence that was in focus,
// and above those, games proven to be won. In both, sooner is better.
type Score int32

const (
	won       Score = 1 << 30 // less the plies until the winning piece is down
	likelyWon Score = 1 << 29
	maxGuess  Score = 1 << 28
	infinity        = won + 1
)

// WinIn returns the score of a proven win whose last piece falls after so many plies.
func WinIn(plies int) Score { return won - Score(plies) }

// Plies returns the most plies that the game can last if it is proven to be won
// or lost, and otherwise 0.
func (s Score) Plies() int {
	if size := max(s, -s); size > likelyWon {
		return int(won - size)
	}
	return 0
}

// Chances returns the share of the points that the score leads one to expect.
func (s Score) Chances() float64 { return 1 / (1 + math.Exp(-float64(s)/Logit)) }

// decisive reports whether s comes from a finished game and not from an evaluation.
func (s Score) decisive() bool { return max(s, -s) > maxGuess }

// plus shifts an evaluation, and leaves a decisive score alone.
func (s Score) plus(bonus Score) Score {
	if s.decisive() {
		return s
	}
	return s + bonus
}

// later returns the score of the same ending when it lies so many plies further off.
func (s Score) later(plies int) Score {
	switch {
	case s > maxGuess:
		return s - Score(plies)
	case s < -maxGuess:
		return s + Score(plies)
	default:
		return s
	}
}
