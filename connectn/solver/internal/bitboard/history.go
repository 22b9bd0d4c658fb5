package bitboard

import "math/bits"

const (
	// maxLearningLeft is the most empty cells with which history has a say. It is
	// learnt near the end of the game, and misleads far from it.
	maxLearningLeft = 32
	// historyScale is how much finer than a rating a correction is.
	historyScale = 16
	// A mistake that cost 2^k nodes moves a correction k/historyPace of the way to its limit.
	historyPace = 128
	// After halfTrust mistakes, corrections count for half. A long search gains more from
	// a steady order, which leads it back to the positions that are in the table.
	halfTrust = 2000
	fullTrust = 256
)

// corrections says for each cell whether a move there should have come sooner or later.
type corrections [wordBits128]int16

// history learns during a search where the static ratings go wrong, since the
// same local fight comes up again under every move that is made elsewhere.
type history struct {
	mistakes int64
	trust    int // out of fullTrust

	byPlayer   [2]corrections
	byLastMove [2][wordBits128]corrections
	byLeft     [maxLearningLeft + 1]corrections
}

// correctionLimits holds how much each of a node's tables can add to a rating.
var correctionLimits = [...]int{150, 200, 100}

// nodeTables is the corrections that apply to the moves of one node.
type nodeTables [len(correctionLimits)]*corrections

func (h *history) tables(left, lastMove int) nodeTables {
	player := left & 1
	return nodeTables{&h.byPlayer[player], &h.byLastMove[player][lastMove], &h.byLeft[left]}
}

// advice returns what to add to the rating of a move.
func (h *history) advice(t *nodeTables, cell int) int {
	return int(t[0][cell]+t[1][cell]+t[2][cell]) * h.trust / (fullTrust * historyScale)
}

func (h *history) countMistake() {
	h.mistakes++
	h.trust = int(fullTrust * halfTrust / (halfTrust + h.mistakes))
}

// correct brings a move sooner if sign is 1, or later if it is -1, after a mistake that
// cost so many nodes.
func (t *nodeTables) correct(cell, sign int, nodes int64) {
	cost := bits.Len64(uint64(nodes))
	for i, table := range t {
		limit := sign * correctionLimits[i] * historyScale
		table[cell] += int16((limit - int(table[cell])) * cost / historyPace)
	}
}
