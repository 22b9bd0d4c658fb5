package train

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/puzzle"
)

// Record is what is kept of a game of training. It is clean if it is finished without a slip.
type Record struct {
	// Board has the moves, of which the first Given were there at the start. It is for reading.
	Board *board.Board
	Given int
	// Slips holds the number of moves played at each position where the learner gave the win
	// away, or asked for the move.
	Slips []int
	// Finished says that the game was won, or that the rest was skipped once a plan held.
	Finished bool
}

// centre is X's only winning first move in the course, which is played from the empty standard board.
const centre = 3

// firstReply returns how far from the centre O's first reply is, if it is a game of the course.
func (r Record) firstReply() (distance int, ok bool) {
	if r.Given > 0 || r.Board.Shape() != board.Standard() || r.Board.Played() < 2 {
		return 0, false
	}
	return max(r.Board.Move(1)-centre, centre-r.Board.Move(1)), true
}

// Standing is how a learner does against one first reply.
type Standing struct {
	// Games counts those that were finished or had a slip, and Latest is the last of them.
	Games  int
	Latest Record
	// beaten counts the defences that were beaten, and streak the clean games towards the next.
	beaten, streak int
}

// Defence returns the one that the learner has reached. After the last they come round again.
func (s Standing) Defence() Defence { return Defence(s.beaten) % (Longest + 1) }

// Mastered reports whether the learner has beaten every defence.
func (s Standing) Mastered() bool { return Defence(s.beaten) > Longest }

func (s *Standing) add(r Record) {
	const streakToBeat = 3
	s.Games++
	s.Latest = r
	s.streak++
	if len(r.Slips) > 0 {
		s.streak = 0
	}
	if s.streak == streakToBeat {
		s.beaten++
		s.streak = 0
	}
}

// card is a position at which the learner slipped.
type card struct {
	puzzle.Schedule
	position *board.Board
	key      key
	// given counts the moves that a game which leads to it starts with.
	given int
}

// startPastFork has the next game start past the move at which one that missed the card took
// another way, as the learner would take that again.
func (c *card) startPastFork(missed *board.Board) {
	for c.given < c.position.Played() && keyOf(c.position.UpTo(c.given)) == keyOf(missed.UpTo(c.given)) {
		c.given += 2
	}
}

// Progress is what a learner's games show. It is not safe for concurrent use.
type Progress struct {
	// Replies has O's first replies by their distance from the centre, so that mirror images are one.
	Replies [centre + 1]Standing

	clean int // games of the course
	cards map[key]*card
}

// NewProgress returns that of a newcomer.
func NewProgress() *Progress { return &Progress{cards: map[key]*card{}} }

// Add takes in a game that ended after all the others.
func (p *Progress) Add(r Record, at time.Time) {
	target := p.target(at)
	for played := r.Given; played < r.Board.Played() || slices.Contains(r.Slips, played); played += 2 {
		position, slipped := r.Board.UpTo(played), slices.Contains(r.Slips, played)
		k := keyOf(position)
		switch c, known := p.cards[k]; {
		case !known && slipped:
			p.cards[k] = &card{puzzle.NewSchedule(at), position, k, r.Given}
		case known && c.Answer(at, !slipped):
			delete(p.cards, k)
		}
	}
	if r.Finished && target != nil && target.IsDue(at) {
		target.startPastFork(r.Board)
	}
	if reply, ok := r.firstReply(); ok && (r.Finished || len(r.Slips) > 0) {
		p.Replies[reply].add(r)
		if len(r.Slips) == 0 {
			p.clean++
		}
	}
}

func (p *Progress) due(now time.Time) []*card {
	return slices.DeleteFunc(slices.Collect(maps.Values(p.cards)), func(c *card) bool { return !c.IsDue(now) })
}

// Due counts the positions that are due to come back.
func (p *Progress) Due(now time.Time) int { return len(p.due(now)) }

// target returns the card to go over next, or nil. It is the freshest that is due, and of those
// the last in a game, as the way there passes the others.
func (p *Progress) target(now time.Time) *card {
	due := p.due(now)
	if len(due) == 0 {
		return nil
	}
	return slices.MaxFunc(due, func(a, b *card) int {
		return cmp.Or(a.Due.Compare(b.Due), a.position.Played()-b.position.Played(), cmp.Compare(a.key, b.key))
	})
}

// rota is the order of O's first replies. The centre has every second turn: good players make
// that reply, and it has the most to learn.
var rota = [...]int{centre, centre - 1, centre, centre - 2, centre, centre - 3}

// Next sets a game from a start, which must pass Teacher.Check. If that is nil or the empty
// standard board, it is the next of the course: towards what is due, or else against the first
// reply whose turn it is.
func (p *Progress) Next(start *board.Board, now time.Time, seed uint64) Game {
	empty, _ := board.New(board.Standard())
	next := cmp.Or(p.target(now), &card{position: empty.After(centre, rota[p.clean%len(rota)])})
	if start == nil || keyOf(start) == keyOf(empty) {
		start = next.position.UpTo(next.given)
	}
	reply, _ := Record{Board: next.position, Given: start.Played()}.firstReply() // Any other game has the centre's defence.
	return Game{Record: Record{Board: start, Given: start.Played()}, Defence: p.Replies[reply].Defence(), seed: seed, target: next.position}
}
