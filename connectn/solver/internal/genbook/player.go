package main

import (
	"math/bits"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
)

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
	threatened := false
	best := -rows * cols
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
			care := p.care(cell, threatened)
			merit := p.merit(cell)
			regret := o.regret(best)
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

const (
	rows, cols, groupSize = 6, 7, 4

	columnBits = rows + 1
	moveBits   = 3
)

// position is a standard board, small enough to keep by the million.
type position struct {
	mine, theirs uint64 // the cells of the player to move, and of the other
	moves        uint64 // the last move is in the lowest bits
}

// groupsThrough holds the cells of each group through each cell.
var groupsThrough = func() (through [cols * columnBits][]uint64) {
	for cell := range through {
		col, row := cell/columnBits, cell%columnBits
		for _, step := range [...]struct{ col, row int }{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			lastCol, lastRow := col+(groupSize-1)*step.col, row+(groupSize-1)*step.row
			if lastCol >= cols || lastRow < 0 || max(row, lastRow) >= rows {
				continue
			}
			var group uint64
			for k := range groupSize {
				group |= 1 << (cell + k*(step.col*columnBits+step.row))
			}
			for rest := group; rest != 0; rest &= rest - 1 {
				member := bits.TrailingZeros64(rest)
				through[member] = append(through[member], group)
			}
		}
	}
	return through
}()

func positionOf(b *board.Board) (p position) {
	for _, col := range b.Moves() {
		p = p.play(col)
	}
	return p
}

func (p position) played() int { return bits.OnesCount64(p.mine | p.theirs) }

// landing returns the cell where a piece dropped in col would land.
func (p position) landing(col int) (cell int, open bool) {
	height := bits.TrailingZeros64(^((p.mine | p.theirs) >> (col * columnBits)))
	return col*columnBits + height, height < rows
}

func (p position) play(col int) position {
	cell, _ := p.landing(col)
	return position{p.theirs, p.mine | 1<<cell, p.moves<<moveBits | uint64(col)}
}

// index returns the number of p in the book.
func (p position) index() int {
	x, o := p.mine, p.theirs
	if p.played()%2 == 1 {
		x, o = o, x
	}
	index, _ := book.Index(book.KeyOf(x, o)) // No game is followed further than the book goes.
	return index
}

func (p position) board() *board.Board {
	b, _ := board.New(board.Standard())
	for i := p.played() - 1; i >= 0; i-- {
		_ = b.Drop(int(p.moves >> (moveBits * i) % (1 << moveBits)))
	}
	return b
}

// completes reports whether an empty cell would give pieces a whole group.
func completes(pieces uint64, cell int) bool {
	for _, group := range groupsThrough[cell] {
		if group&^pieces == 1<<cell {
			return true
		}
	}
	return false
}
