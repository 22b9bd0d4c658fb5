package estimate

import (
	"context"
	"slices"

	"dropline/linesweeper/internal/chains"
)

// None stands in place of an index where no cell is to be revealed.
const None = -1

const (
	maxCandidates = 4
	// overrule is by how many standard errors playouts must favour another
	// choice over the policy's own. On a long line one move changes the final
	// score by less than the noise, and the policy is the better guide.
	overrule = 2
)

// Best returns the index of the most promising cell to reveal on b, or None to
// bank, and the final score to expect. It spends about budget on each of a few
// candidates. No cell of b may be known to be safe.
func Best(ctx context.Context, b *chains.Board, budget int) (cell int, worth Estimate) {
	g, _ := setUp(b)
	cell, worth = None, Estimate{Mean: float64(g.points)}
	for rank, m := range g.candidates() {
		if ctx.Err() != nil {
			break
		}
		i := g.index(m)
		e := Reveal(ctx, b, i, budget)
		if rank == 0 && g.beatsBanking(m) || e.Exceeds(worth, overrule) {
			cell, worth = i, e
		}
	}
	return cell, worth
}

// candidates returns the moves that the policy rates highest, best first.
// Moves that it rates the same are most likely mirror images, and count once.
func (g *game) candidates() []move {
	var best []move
	g.moves(func(m move) {
		rank := 0
		for rank < len(best) && best[rank].worth > m.worth+tie {
			rank++
		}
		if m.survival > 0 && (rank == len(best) || best[rank].worth < m.worth-tie) {
			best = slices.Insert(best, rank, m)
			best = best[:min(len(best), maxCandidates)]
		}
	})
	return best
}

// index returns where on the line a move is, before any has been played.
func (g *game) index(m move) int {
	p := g.pieces[m.piece]
	if p.kind == chain {
		return p.start + 2*m.offset
	}
	return p.start + m.offset
}
