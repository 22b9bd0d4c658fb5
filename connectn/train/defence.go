package train

import (
	"math/rand/v2"
	"slices"

	"dropline/connectn/engine"
)

// Defence is how hard the opponent resists.
type Defence int

// The defences, in the order in which a learner meets them.
const (
	Loose   Defence = iota // as a club player would: natural moves, which often lose quickly
	Sound                  // as the master does, with traps
	Longest                // any reply that holds out longest
)

// String returns the defence's name in lower case.
func (d Defence) String() string { return [...]string{"loose", "sound", "longest"}[d] }

// defend returns the reply to the learner's move: one that leads where the game is to go, or
// else one of its defence.
func (t *Teacher) defend(s search, g Game) (int, error) {
	b := g.Board
	replies := slices.DeleteFunc(moves(b), func(col int) bool { return !g.toward[keyOf(b.After(col))] })
	switch {
	case len(replies) > 0:
	case g.Defence == Loose:
		return t.engine.Move(s.ctx, b, engine.Hard, g.seed)
	case g.Defence == Sound:
		return t.engine.Move(s.ctx, b, engine.Master, g.seed)
	default:
		longest := s.best(b).Score
		replies = slices.DeleteFunc(moves(b), func(col int) bool { return s.verdict(b, col).Score < longest })
	}
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	lot := rand.NewPCG(g.seed, uint64(b.Played())).Uint64()
	return replies[lot%uint64(len(replies))], nil
}
