package bitboard

// weights say what each feature of a move is worth.
type weights struct {
	// For each group through the cell:
	group     int // whatever it holds
	builds    int // if it is open to the player
	buildsTwo int // and more if it holds just one piece
	blocks    int // if it is open to the opponent
	blocksOne int // and more if it holds one piece
	blocksTwo int // or several

	// For the cell's place:
	groupAbove int // for each group through the cell above that is open to the opponent
	top        int
	upper      int
	onOwn      int // on top of the player's own piece

	// For each threat:
	upperThreat int // made on an upper cell
	lowerThreat int // made on any other
	forcing     int // that must be blocked at once
	stacked     int // directly on another
	above       int // on the cell above
	wasted      int // on the cell above, if it was there before

	reply int // for each safe move that the opponent has
}

// The weights were chosen by trial for the fewest nodes on random positions, and have
// no fitter here. The best move to try first is the one that settles the question most
// cheaply. That depends on whether the player needs a win, and on how long a group is.
var (
	attacking = weights{
		group: 2, buildsTwo: 30, blocksOne: 5, blocksTwo: 3,
		groupAbove: 13, top: 20, upper: 30, onOwn: 40,
		upperThreat: 125, lowerThreat: 75, forcing: 125, stacked: 200, above: -25, wasted: -200,
		reply: -55,
	}
	defending = weights{
		group: 20, buildsTwo: 20, blocksOne: 15, blocksTwo: 30,
		groupAbove: 10, top: 50, upper: 12,
		upperThreat: 110, lowerThreat: 150, forcing: 135, stacked: 170, above: 50, wasted: -200,
		reply: -40,
	}
	sparseAttacking = weights{
		builds: 40, buildsTwo: 15, blocksTwo: 10,
		groupAbove: 5, upper: 25,
		upperThreat: 125, lowerThreat: 75, forcing: 120, stacked: 180, wasted: -220,
		reply: -80,
	}
	sparseDefending = weights{
		group: 40, builds: 10, blocks: 20, blocksOne: 40, blocksTwo: 90,
		groupAbove: 15, onOwn: 20,
		upperThreat: 130, lowerThreat: 170, forcing: 170, stacked: 140, above: 50, wasted: -200,
		reply: -35,
	}
)

func (g *geometry) weightsFor(target int) *weights {
	switch {
	case g.sparse() && target > 0:
		return &sparseAttacking
	case g.sparse():
		return &sparseDefending
	case target > 0:
		return &attacking
	default:
		return &defending
	}
}
