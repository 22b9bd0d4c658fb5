package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/connectn/solver/internal/book"
)

const (
	// Each round solves the positions in at least so much demand, and the next
	// lowers the bar.
	firstBar, barStep = 0.02, 0.75
	// reach is how far under the bar a parent's chance may be and still count,
	// since a position has several parents.
	reach = 6

	// A position whose game ends within quickPlies is quick to search, and takes no
	// room in the book.
	quickPlies = 8
)

// deep adds to the deep book until it has so many positions.
//
// Solving a position costs about what it saves whoever asks for it, so the best
// use of time is to take positions in order of demand, however hard they are.
func (g *generator) deep(ctx context.Context, openingsPath string, limit int) error {
	openings, err := readOpenings(openingsPath)
	if err != nil {
		return err
	}
	kept, err := readDeep(g.output)
	if err != nil {
		return err
	}
	known := maps.Clone(kept) // with the openings and the quick positions too
	for index := range openings {
		if score, ok := openings.At(index); ok {
			known[index] = int8(score)
		}
	}
	start := []candidate{{moves: g.root.Notation(), chance: 1}}
	for range book.Depth - g.root.Played() {
		start = advance(start, 0, known)
	}
	for bar := float32(firstBar); len(kept) < limit; bar *= barStep {
		layer := start
		for range book.DeepDepth - book.Depth {
			layer = advance(layer, bar/reach, known)
			for _, c := range layer {
				if _, solved := known[c.index]; solved || c.demand < bar || len(kept) >= limit {
					continue
				}
				b := c.board()
				score, err := g.solve(ctx, b, func() []byte { return book.Pack(kept) })
				if err != nil {
					return err
				}
				known[c.index] = int8(score)
				if solver.Plies(b, score) > quickPlies {
					kept[c.index] = int8(score)
				}
			}
		}
	}
	return g.save(book.Pack(kept))
}

// readDeep returns the scores of a deep book by index, or none if there is no file.
func readDeep(path string) (map[int]int8, error) {
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return map[int]int8{}, nil
	} else if err != nil {
		return nil, err
	}
	scores, err := book.Deep(file).Unpack()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return scores, nil
}

// candidate is a position that games may come to or near.
type candidate struct {
	moves  string // Boards are too large to keep by the million.
	index  int
	chance float32 // that a game passes through it
	demand float32 // that a game passes through a parent, which asks for its score
}

func (c candidate) board() *board.Board {
	b, _ := board.Parse(board.Standard(), c.moves) // A board wrote them.
	return b
}

// advance returns the candidates one move after those of a layer. It passes over
// parents with less than the least chance.
func advance(layer []candidate, least float32, known map[int]int8) []candidate {
	next := map[int]candidate{}
	for _, parent := range layer {
		if parent.chance < least {
			continue
		}
		for _, o := range options(parent.board(), known) {
			child := cmp.Or(next[o.index], o.candidate)
			child.chance += parent.chance * float32(o.likelihood)
			child.demand += parent.chance
			next[o.index] = child
		}
	}
	// Like positions go together, since they share subtrees.
	return slices.SortedFunc(maps.Values(next), func(a, b candidate) int { return cmp.Compare(a.index, b.index) })
}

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

// option is a move that does not end the game, and the position after it.
type option struct {
	candidate
	cell       board.Cell
	solved     bool
	score      int     // for its player
	likelihood float64 // that it is played
}

// options returns the moves of b that do not win.
func options(b *board.Board, known map[int]int8) (all []option) {
	best := math.MinInt
	for col := range cols {
		if !b.CanDrop(col) || b.WouldWin(col, b.Turn()) {
			continue
		}
		cell := b.Landing(col)
		_ = b.Drop(col)
		child := candidate{moves: b.Notation(), index: book.IndexOf(b)}
		b.Undo()
		reply, solved := known[child.index]
		all = append(all, option{candidate: child, cell: cell, solved: solved, score: -int(reply)})
		if solved {
			best = max(best, -int(reply))
		}
	}
	if len(b.Wins(b.Turn())) > 0 {
		return all // The player wins instead.
	}
	addStyle(b, all, casualShare, func(o option) float64 { return float64(2 + min(o.cell.Col, cols-1-o.cell.Col)) })
	addStyle(b, all, greedyShare, func(o option) float64 { return math.Pow(merit(b, o.cell), 4) })
	addStyle(b, all, expertShare, func(o option) float64 { return merit(b, o.cell) / (1 + 2*math.Pow(o.regret(best), 2)) })
	return all
}

// addStyle shares out some of the likelihood by how much a style likes each option.
func addStyle(b *board.Board, all []option, share float64, liking func(option) float64) {
	var weights [cols]float64
	total := 0.0
	for i, o := range all {
		weights[i] = care(b, o.cell) * liking(o)
		total += weights[i]
	}
	for i := range all {
		all[i].likelihood += share * weights[i] / total
	}
}

// care returns how much rarer a move is for losing at once.
func care(b *board.Board, cell board.Cell) float64 {
	opponent := b.Turn().Opponent()
	switch threatened := len(b.Wins(opponent)) > 0; {
	case threatened && !b.Threat(cell, opponent):
		return missedBlock
	case !threatened && b.Threat(cell.Above(), opponent):
		return gift
	default:
		return 1
	}
}

const cols = 7

var groups = slices.Collect(board.Standard().Groups())

// merit is what a cell does for the groups through it, by the pieces they hold.
func merit(b *board.Board, cell board.Cell) float64 {
	building, blocking := [...]float64{1, 2.5, 6, 6}, [...]float64{1, 2, 4, 4}
	merit := 1.0
	for _, group := range groups {
		if !slices.Contains(group, cell) {
			continue
		}
		var pieces [board.O + 1]int
		for _, member := range group {
			pieces[b.At(member.Row, member.Col)]++
		}
		mine, theirs := pieces[b.Turn()], pieces[b.Turn().Opponent()]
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
func (o option) regret(best int) float64 {
	switch {
	case !o.solved:
		return unknownRegret
	case cmp.Compare(o.score, 0) < cmp.Compare(best, 0):
		return float64(best - o.score + 1)
	default:
		return float64(best - o.score)
	}
}
