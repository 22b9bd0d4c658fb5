package puzzle

import (
	"bytes"
	"math/rand/v2"

	"dropline/linesweeper/coach"
	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/internal/deduce"
)

// dealClear deals a line at random, and reports whether it makes a puzzle.
func dealClear(random *rand.Rand, difficulty Difficulty) (Puzzle, bool) {
	length := between(random, 12, 14) + 2*int(difficulty)
	l := randomLayout(random, length, between(random, length/4, length*2/5))
	cells := bytes.Repeat([]byte{chains.Hidden}, length)
	// A 1 leaves the most to think about, and a 0 the least.
	shownInTen := map[byte]int{'0': 1, '1': 6, '2': 5}
	for i := range cells {
		if clue := l.clue(i + 1); !l.isMine(i+1) && random.IntN(10) < shownInTen[clue] {
			cells[i] = clue
		}
	}
	proofs, ok := solve(l, string(cells))
	if !ok || isDull(proofs) {
		return Puzzle{}, false
	}
	hardest := proofs[0]
	for _, proof := range proofs {
		if rate(proof) > rate(hardest) || rate(proof) == rate(hardest) && proof.Effort() > hardest.Effort() {
			hardest = proof
		}
	}
	clues, mines := hardest.Marks()
	return Puzzle{
		Sight:       coach.Sight{Cells: string(cells), Mines: l.mines},
		Explanation: coach.Remark{Text: hardest.String(), Position: hardest.Position, Clues: clues, Mines: mines},
		layout:      l,
	}, rate(hardest) == difficulty
}

// solve clears a line by the plainest deduction each time, and reports whether
// that needs no guess.
func solve(l layout, cells string) (proofs []deduce.Proof, ok bool) {
	for {
		b := l.read(cells)
		proof, found := deduce.Easiest(b, 1)
		if !found {
			return proofs, b.Revealed == b.Safe
		}
		proofs, cells = append(proofs, proof), l.reveal(cells, proof.Position)
	}
}

// isDull reports whether a solution is over at once, has a single idea in it, or
// is mostly opening the neighbours of 0s. The count is one idea, however often
// it is used.
func isDull(proofs []deduce.Proof) bool {
	var zeros, links, counts int
	for _, proof := range proofs {
		switch {
		case proof.Counts():
			counts = 1
		case proof.Links() > 0:
			links++
		default:
			zeros++
		}
	}
	const fewestReveals = 4
	return len(proofs) < fewestReveals || links+counts < 2 || 2*zeros > len(proofs)
}

func rate(proof deduce.Proof) Difficulty {
	switch {
	case !proof.Counts():
		return Easy
	case len(proof.Pairs) < 2:
		return Medium
	default:
		return Hard
	}
}
