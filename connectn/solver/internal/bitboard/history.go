package bitboard

import "math/bits"

const (
	// maxLearningLeft is the most empty cells with which history has a say. It is
	// learnt near the end of the game, and misleads far from it.
	maxLearningLeft = 32
	// historyScale is how much finer than a rating a lesson is.
	historyScale = 16
	// A mistake that cost 2^k nodes moves a lesson k/historyPace of the way to its limit.
	historyPace = 128
	// After halfTrust mistakes, lessons count for half. A long search gains more from
	// a steady order, which leads it back to the positions that are in the table.
	halfTrust = 2000
	fullTrust = 256
)

// lesson says for each cell whether a move there should have come sooner or later.
type lesson [wordBits]int16

// history learns during a search where the static ratings go wrong, since the
// same local fight comes up again under every move that is made elsewhere.
type history struct {
	mistakes int64
	trust    int // out of fullTrust

	byPlayer   [2]lesson
	byLastMove [2][wordBits]lesson
	byLeft     [maxLearningLeft + 1]lesson
}

// lessonLimits holds how much each of a node's lessons can add to a rating.
var lessonLimits = [...]int{150, 200, 100}

// learns reports whether history applies to n. It only costs a sparse board nodes.
func (g *geometry) learns(n *node) bool { return n.left <= maxLearningLeft && !g.sparse() }

// lessons returns the lessons that apply to the moves of n.
func (h *history) lessons(n *node) [len(lessonLimits)]*lesson {
	player := n.left & 1
	return [...]*lesson{&h.byPlayer[player], &h.byLastMove[player][index(n.move)], &h.byLeft[n.left]}
}

// advise adds to the ratings of the children of n.
func (h *history) advise(n *node, children []*node) {
	lessons := h.lessons(n)
	for _, child := range children {
		cell := index(child.move)
		child.rating += int(lessons[0][cell]+lessons[1][cell]+lessons[2][cell]) * h.trust / (fullTrust * historyScale)
	}
}

// learn takes in that the moves to failed were tried before the move to best,
// which decided n after so many nodes in all.
func (h *history) learn(n, best *node, failed []*node, nodes int64) {
	h.mistakes++
	h.trust = int(fullTrust * halfTrust / (halfTrust + h.mistakes))
	cost := bits.Len64(uint64(nodes))
	for i, l := range h.lessons(n) {
		limit := lessonLimits[i] * historyScale
		l.approach(best.move, limit, cost)
		for _, child := range failed {
			l.approach(child.move, -limit, cost)
		}
	}
}

func (l *lesson) approach(move cells, limit, cost int) {
	value := &l[index(move)]
	*value += int16((limit - int(*value)) * cost / historyPace)
}
