package bitboard

var W = [16]int32{120, 50, 30, 0, 2, 0, 0, 0}

// rateCells rates each cell by the number of rows through it.
func (g *geometry) rateCells() {
	for i, step := range g.steps {
		for starts := g.starts[i]; starts != 0; starts &= starts - 1 {
			for k := range g.shape.N {
				g.merit[index(starts)+k*int(step)]++
			}
		}
	}
}

func (g *geometry) rate(next *position, move cells) int32 {
	rating := g.merit[index(move)] * W[4]
	threats := next.theirThreats
	if threats == 0 {
		return rating
	}
	threats &^= next.myThreats << 1
	playable := g.playable(next.filled)
	good := g.upper
	if next.left&1 == 1 {
		good = ^good
	}
	return rating + W[0]*int32(count(threats&playable)) + W[1]*int32(count(threats&(playable<<1))) +
		W[2]*int32(count(threats)) + W[3]*int32(count(threats&good))
}
