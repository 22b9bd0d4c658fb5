package estimate

// move is a cell to reveal: the offset-th unknown cell of a piece.
type move struct {
	piece, offset int
	survival      float64
	worth         float64 // the expected score on banking after it
}

// view is what a cascade can expect on entering a chain.
type view struct {
	wall           bool
	nearSafe       float64 // the chance that the near end is safe
	ifSafe, ifMine float64 // the points to come, times the chance of that case
}

func (v view) gain() float64 { return v.ifSafe + v.ifMine }

// through returns the view into p, beyond which lies v. It takes each odd
// chain to have safe ends with chance q, independently.
func (v view) through(p piece, q float64) view {
	pairs := float64(p.size / 2)
	switch {
	case p.kind == wall:
		return view{wall: true}
	case p.size == 0:
		return v
	case p.kind == chain && p.size%2 == 0:
		return view{nearSafe: 0.5, ifSafe: float64(pairs / 2), ifMine: float64((pairs + v.gain()) / 2)}
	case p.kind == chain:
		return view{nearSafe: q, ifSafe: float64(q * (pairs + 1 + v.gain())), ifMine: float64((1 - q) * pairs)}
	case q == 1:
		return view{nearSafe: 1, ifSafe: float64(p.size) + v.gain()}
	}
	across := power(q, p.size)
	return view{nearSafe: q, ifSafe: q*(1-across)/(1-q) + float64(across*v.gain())}
}

// power is faster than math.Pow, and rounds alike on every platform.
func power(x float64, n int) float64 {
	product := 1.0
	for ; n > 0 && product > 1e-30; n /= 2 {
		if n%2 == 1 {
			product *= x
		}
		x *= x
		if x < 1e-30 {
			x = 0
		}
	}
	return product
}

// freeGain returns the points to expect from a safe free cell between two
// views. Between two chains, only a 0 or a 2 starts the cascades.
func freeGain(left, right view) float64 {
	if left.wall || right.wall {
		return 1 + left.gain() + right.gain()
	}
	return 1 + float64(left.ifSafe*right.nearSafe) + float64(right.ifSafe*left.nearSafe) +
		float64(left.ifMine*(1-right.nearSafe)) + float64(right.ifMine*(1-left.nearSafe))
}

// pieceWork is the cost of weighing one piece, where drawing a chain costs 1.
const pieceWork = 12

// moves offers the moves worth a thought: both states of every chain, and the
// ends and the middle of every run.
func (g *game) moves(offer func(move)) {
	g.work += pieceWork * len(g.pieces)
	safe := float64(g.slots-g.spare) / float64(max(g.slots, 1))
	q := float64(max(g.slots-g.spare-1, 0)) / float64(max(g.slots-1, 1))
	g.views = append(g.views[:0], view{wall: true})
	for i, p := range g.pieces[1:] {
		g.views = append(g.views, g.views[i].through(p, q))
	}
	right := view{wall: true}
	for i := len(g.pieces) - 2; i > 0; i-- {
		p, left := g.pieces[i], g.views[i-1]
		try := func(offset int, survival, gain float64) {
			offer(move{i, offset, survival, survival * (float64(g.points) + gain)})
		}
		switch pairs := float64(p.size / 2); {
		case p.kind == run:
			offsets := [...]int{p.size - 1, 0, p.size / 2}
			for _, offset := range offsets[:min(p.size, len(offsets))] {
				try(offset, safe, freeGain(
					left.through(piece{kind: run, size: offset}, q),
					right.through(piece{kind: run, size: p.size - 1 - offset}, q)))
			}
		case p.kind == chain && p.size%2 == 0:
			try(1, 0.5, pairs+right.gain())
			try(0, 0.5, pairs+left.gain())
		case p.kind == chain:
			try(0, safe, pairs+1+left.gain()+right.gain())
			try(1, 1-safe, pairs)
		}
		right = right.through(p, q)
	}
}

// choose returns the move that is best if the player banks after its
// cascades, and reports whether that beats banking now.
func (g *game) choose() (best move, ok bool) {
	g.moves(func(m move) {
		if m.worth > best.worth {
			best = m
		}
	})
	return best, g.beatsBanking(best)
}

// tie is the difference in worth below which the policy sees none.
const tie = 1e-9

func (g *game) beatsBanking(m move) bool { return m.worth > float64(g.points)+tie }
