package main

import "math"

// spot is a position that games may come to or near.
type spot struct {
	position
	index  int
	chance float32 // that a game passes through it
	demand float32 // that a game passes through a parent, which asks for its score
	floor  int8    // the least that it scores, as its parents' scores show
}

// lookup returns the score of the position with an index, if it is known.
type lookup func(index int) (score int, ok bool)

// advance returns the spots one move after those of a layer. It passes over
// parents with less than the least chance.
func advance(layer []spot, least float32, scoreOf lookup) (next []spot) {
	places := map[int]int32{}
	for _, parent := range layer {
		if parent.chance < least {
			continue
		}
		var options [cols]option
		var children [cols]spot
		for col := range cols {
			if cell, open := parent.landing(col); open && !completes(parent.mine, cell) {
				child := parent.play(col)
				children[col] = spot{position: child, index: child.index(), floor: math.MinInt8}
				score, solved := scoreOf(children[col].index)
				options[col] = option{open: true, solved: solved, score: -score}
			}
		}
		chances := parent.chances(&options)
		score, solved := scoreOf(parent.index)
		for col, child := range children {
			if !options[col].open {
				continue
			}
			place, seen := places[child.index]
			if !seen {
				place = int32(len(next))
				places[child.index], next = place, append(next, child)
			}
			merged := &next[place]
			merged.chance += parent.chance * float32(chances[col])
			merged.demand += parent.chance
			if solved {
				merged.floor = max(merged.floor, int8(-score))
			}
		}
	}
	return next
}
