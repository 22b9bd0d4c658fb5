package chains

import (
	"cmp"
	"slices"
)

// Rule is the fact that a proof starts from.
type Rule int

// The rules. The last two need the number of mines.
const (
	Zero      Rule = iota // a 0 has no mine beside it
	Two                   // a 2 has a mine on each side
	OneAtEnd              // a 1 at the end of the line has one neighbour
	OneByOpen             // a 1 beside a revealed position has one hidden neighbour
	AllFound              // the mines are all elsewhere
	NoRoom                // the mines need every place that is left
)

// Proof shows, in steps that a player can follow, that Position is safe or a mine.
// It starts from one fact: a clue that settles its neighbour outright, or the
// number of mines. It then runs along the line through 1s, each of which makes its
// two neighbours opposites. Every certainty has such a proof. Its positions count
// from 1.
type Proof struct {
	Position int
	Rule     Rule
	// First is the position that Rule settles. The 1s between it and Position
	// do the rest.
	First int
	// Clue is where the clue of Rule stands, unless Rule counts the mines.
	Clue int
	// Found and Pairs are what a count rests on: the mines that the clues
	// settle, and 1s that have one mine each and no neighbour in common.
	Found, Pairs []int
	// Total is the number of mines on the line.
	Total int
}

// Counts reports whether the proof needs the number of mines.
func (p Proof) Counts() bool { return p.Rule >= AllFound }

// Links returns how many 1s lie between First and Position.
func (p Proof) Links() int { return max(p.Position-p.First, p.First-p.Position) / 2 }

// Mine reports whether Position is a mine rather than safe.
func (p Proof) Mine() bool { return p.MineAfter(p.Links()) }

// MineAfter reports whether there is a mine a number of links from First.
func (p Proof) MineAfter(links int) bool {
	return (p.Rule != Zero && p.Rule != AllFound) == (links%2 == 0)
}

// Step is the way from First to Position: 1 or -1.
func (p Proof) Step() int { return cmp.Compare(p.Position, p.First) }

// Effort rates how hard the proof is to see. Beside a 0 it is 0.
func (p Proof) Effort() int {
	const counting, perPair = 3, 2
	if p.Counts() {
		return counting + perPair*len(p.Pairs) + p.Links()
	}
	return p.Links()
}

// Marks returns the clues that the proof reads and the mines that it passes.
func (p Proof) Marks() (clues, mines []int) {
	clues, mines = slices.Clone(p.Pairs), slices.Clone(p.Found)
	if !p.Counts() {
		clues = append(clues, p.Clue)
	}
	for link := range p.Links() + 1 {
		at := p.First + 2*link*p.Step()
		if link > 0 {
			clues = append(clues, at-p.Step())
		}
		if p.MineAfter(link) {
			mines = append(mines, at)
		}
	}
	slices.Sort(clues)
	slices.Sort(mines)
	return slices.Compact(clues), mines
}

// ByClues returns the shortest proof for a hidden position that needs no count
// of the mines. It takes time for that proof alone, however long the line.
func ByClues[Cells string | []byte](cells Cells, position int) (Proof, bool) {
	shows := func(at int) byte {
		if at < 1 || at > len(cells) {
			return 0
		}
		return cells[at-1]
	}
	ways := []int{-1, 1}
	for distance := 0; len(ways) > 0; distance += 2 {
		onward := ways[:0]
		for _, way := range ways {
			first := position + way*distance
			proof := Proof{Position: position, First: first, Clue: first + way}
			switch clue, beyond := shows(first+way), shows(first+2*way); {
			case clue == '0':
				proof.Rule = Zero
			case clue == '2':
				proof.Rule = Two
			case clue != '1':
				continue
			case beyond == Hidden:
				onward = append(onward, way)
				continue
			case beyond == 0:
				proof.Rule = OneAtEnd
			default:
				proof.Rule = OneByOpen
			}
			return proof, true
		}
		ways = onward
	}
	return Proof{}, false
}

// Prove returns a proof for a hidden position, unless that is in doubt.
func (b *Board) Prove(position int) (Proof, bool) {
	if proof, ok := ByClues(b.text, position); ok {
		return proof, true
	}
	return b.Count(position)
}

// Count accounts for the mines. It pairs off the cells of every chain around its 1s,
// so that an odd chain has a cell over, at position if that can be. It proves
// position, which the clues must leave open, if the mines that are left fill none
// of those cells, or all of them.
func (b *Board) Count(position int) (count Proof, proven bool) {
	count = Proof{Position: position, Rule: AllFound, Total: b.Len() - b.Safe}
	if b.Spare > 0 {
		count.Rule = NoRoom
	}
	for i, c := range b.cells {
		if c == mine {
			count.Found = append(count.Found, i+1)
		}
	}
	for _, chain := range b.Chains {
		start := chain.Start + 1
		over := chain.Size - 1
		if offset := position - start; chain.Size%2 == 1 && offset >= 0 && offset <= 2*over {
			over = offset / 4 * 2
			count.First = start + 2*over
		}
		for k := 0; k+1 < chain.Size; k += 2 {
			if k == over {
				k++
			}
			count.Pairs = append(count.Pairs, start+2*k+1)
		}
	}
	return count, count.First != 0 && (b.Spare == 0 || b.Spare == b.Odd)
}

// Easiest returns the plainest proof that some hidden position is safe, if one
// is. Among equals it takes the position nearest to near.
func (b *Board) Easiest(near int) (easiest Proof, ok bool) {
	const mostTried = 200 // keeps a long line linear
	var safe []int
	for i, risk := range b.Probabilities() {
		if risk == 0 && b.IsHidden(i) {
			safe = append(safe, i+1)
		}
	}
	slices.SortStableFunc(safe, func(p, q int) int { return cmp.Compare(max(p-near, near-p), max(q-near, near-q)) })
	safe = safe[:min(len(safe), mostTried)]
	for _, position := range safe {
		if proof, found := ByClues(b.text, position); found && (!ok || proof.Effort() < easiest.Effort()) {
			easiest, ok = proof, true
		}
	}
	if ok || len(safe) == 0 {
		return easiest, ok
	}
	return b.Count(safe[0])
}
