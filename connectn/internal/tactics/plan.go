package tactics

import (
	"slices"

	"dropline/connectn/board"
)

// Ending is why the loser's last move could not help. Against best defence,
// every win has one of these three.
type Ending int

// The endings.
const (
	Double   Ending = iota // there are two live threats or more
	Stacked                // blocking the live threat opens another on top of it
	Zugzwang               // no threat is live, but every move opens one
)

// Plan is the way that a line wins.
type Plan struct {
	Winner board.Piece
	// Line runs from the winner's first move to the winning one.
	Line   []int
	Ending Ending
	// Threats make the ending, and Pieces make them.
	Threats, Pieces []board.Cell
	// Quiet counts the winner's moves up to the last that forces no block.
	Quiet int
	// Made counts the winner's moves up to the one that makes the last of the
	// Threats. It is 0 if they are there already.
	Made int
}

// Moves returns the number of the winner's moves.
func (p Plan) Moves() int { return (len(p.Line) + 1) / 2 }

// ShortWin is the most moves of a win that always has an idea.
const ShortWin = 3

// Idea returns the coach's name for the plan, or "" if it has none. Every win ends
// in one of three ways, so the ending explains one only if it follows from the
// first moves.
func (p Plan) Idea() string {
	switch {
	case p.Ending == Zugzwang && p.Made > ShortWin:
		return ""
	case p.Ending == Zugzwang && p.Threats[0].Row%2 == 0: // People count rows from 1.
		return "odd-threat"
	case p.Ending == Zugzwang:
		return "even-threat"
	case p.Quiet > 1:
		return ""
	case p.Quiet == 1:
		return "quiet-move"
	case p.Moves() > 2:
		return "forced-run"
	case p.Ending == Double:
		return "double-threat"
	default:
		return "stacked-threats"
	}
}

// Read returns the plan of a line that winner begins. It reports false unless
// the line is longer than a win in one, and leaves the loser's last move without
// a defence. The line must be legal.
func (g *Grid) Read(winner board.Piece, line []int) (Plan, bool) {
	if len(line) < 3 || len(line)%2 == 0 {
		return Plan{}, false
	}
	p := Plan{Winner: winner, Line: slices.Clone(line[:len(line)-2])}
	stages := []*Grid{g} // after each of the winner's moves
	end := g
	for i, col := range p.Line {
		if i%2 == 1 {
			end = end.After(col, winner.Opponent())
			continue
		}
		end = end.After(col, winner)
		stages = append(stages, end)
		if len(end.Live(winner)) == 0 {
			p.Quiet = len(stages) - 1
		}
	}
	made := func(threat board.Cell) int {
		return slices.IndexFunc(stages, func(stage *Grid) bool { return stage.Threat(threat, winner) })
	}
	if !p.finish(end, made) {
		return Plan{}, false
	}
	p.Pieces = end.Pieces(winner, p.Threats...)
	for _, threat := range p.Threats {
		p.Made = max(p.Made, made(threat))
	}
	return p, true
}

// finish finds the ending, with the loser to move, and adds its two moves to the
// line. All the loser's moves are equal there, so it picks the most telling: a
// block, or else a move under the oldest threat.
func (p *Plan) finish(end *Grid, made func(board.Cell) int) bool {
	if _, ok := end.Safe(p.Winner.Opponent()); ok {
		return false
	}
	switch live := end.Live(p.Winner); {
	case len(live) > 1:
		p.Ending, p.Threats = Double, live
		p.Line = append(p.Line, live[0].Col, live[1].Col)
		return true
	case len(live) == 1:
		p.Ending, p.Threats = Stacked, []board.Cell{live[0], Above(live[0])}
	default:
		for col := range end.shape.Cols {
			if c := Above(end.Landing(col)); end.open(col) && (p.Threats == nil || made(c) < made(p.Threats[0])) {
				p.Ending, p.Threats = Zugzwang, []board.Cell{c}
			}
		}
	}
	if p.Threats == nil {
		return false // The board is full.
	}
	p.Line = append(p.Line, p.Threats[0].Col, p.Threats[0].Col)
	return true
}
