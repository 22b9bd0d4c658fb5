package bitboard

// sparse reports whether groups are so long that most pieces soon lie in no open one.
func (g *geometry) sparse() bool { return g.shape.N > 4 }

// tableKey returns the key under which p is remembered.
func (g *geometry) tableKey(p *position) uint64 {
	if g.sparse() {
		return g.outlook(p)
	}
	return p.id()
}

// outlook returns a hash of all that matters to the rest of the game: the groups
// that each player can still make, the heights of the columns that those need,
// and how many moves are left. Many positions share an outlook, and so a score.
func (g *geometry) outlook(p *position) uint64 {
	hash := uint64(p.left)
	var needed cells
	mineOrEmpty, theirsOrEmpty := p.mine|(g.all^p.filled), g.all^p.mine
	for _, d := range g.directions {
		mine, theirs := runs(mineOrEmpty, d.step, g.shape.N), runs(theirsOrEmpty, d.step, g.shape.N)
		hash = mixIn(mixIn(hash, mine), theirs)
		needed |= spread(mine|theirs, d.step, g.shape.N)
	}
	// Adding all carries into the spare bit of each column that has a needed cell.
	tops := (needed&^p.filled + g.all) & g.spare
	return mixIn(hash, (p.filled+g.bottom)&(tops-tops>>g.shape.Rows))
}

// scramble spreads every bit of a hash over all the others.
func scramble(hash uint64) uint64 {
	hash = (hash ^ hash>>32) * 0xbf58476d1ce4e5b9
	hash = (hash ^ hash>>29) * 0x94d049bb133111eb
	return hash ^ hash>>32
}
