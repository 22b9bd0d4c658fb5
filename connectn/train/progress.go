package train

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/puzzle"
)

// A game is clean if it is finished without a slip.
const (
	// cleanToRise is how many clean games bring the next defence.
	cleanToRise = 2
	// cleanToMaster is how many in a row against the longest defence master a start.
	cleanToMaster = 3
)

// Progress is what a learner's games show. It is not safe for concurrent use.
type Progress struct {
	// standings has one for each first reply of the course, and each other start.
	standings map[key]Standing
	cards     map[key]*card
}

// Standing is how a learner does from one start.
type Standing struct {
	Games, Clean int
	// Latest is the last of those games.
	Latest Record
	streak int // of clean games against the longest defence
}

// Defence returns the one that the learner has reached.
func (s Standing) Defence() Defence { return min(Defence(s.Clean/cleanToRise), Longest) }

// Mastered reports whether the learner keeps beating the longest defence.
func (s Standing) Mastered() bool { return s.streak >= cleanToMaster }

// card is a position at which the learner slipped.
type card struct {
	puzzle.Schedule
	position *board.Board
	// apart marks one that the defence cannot steer into, so that a game has to start there.
	apart bool
}

// NewProgress returns that of a newcomer.
func NewProgress() *Progress { return &Progress{map[key]Standing{}, map[key]*card{}} }

// Add takes in a game that ended after all the others.
func (p *Progress) Add(r Record) {
	p.answerCards(r)
	if !r.Finished && len(r.Slips) == 0 {
		return
	}
	start := r.Board.UpTo(r.Given)
	if isCourse(start) {
		start = r.Board.UpTo(2)
	}
	s := p.standings[keyOf(start)]
	s.Games++
	s.Latest = r
	if len(r.Slips) > 0 {
		s.streak = 0
	} else {
		if s.Defence() == Longest {
			s.streak++
		}
		s.Clean++
	}
	p.standings[keyOf(start)] = s
}

// isCourse reports whether a start is the empty standard board.
func isCourse(start *board.Board) bool {
	return start.Played() == 0 && start.Shape() == board.Standard()
}

func (p *Progress) answerCards(r Record) {
	inCourse := isCourse(r.Board.UpTo(r.Given))
	due, metDue := p.due(r.At), false
	for played := r.Given; played <= r.Board.Played(); played += 2 {
		position, slipped := r.Board.UpTo(played), slices.Contains(r.Slips, played)
		if played == r.Board.Played() && !slipped {
			break
		}
		k := keyOf(position)
		c, known := p.cards[k]
		metDue = metDue || slices.Contains(due, c)
		switch {
		case !known && slipped:
			p.cards[k] = &card{puzzle.NewSchedule(r.At), position, !inCourse}
		case known && c.Answer(r.At, !slipped):
			delete(p.cards, k)
		}
	}
	if inCourse && r.Finished && !metDue && len(due) > 0 { // The learner now takes another way.
		due[0].apart = true
	}
}

// due returns the cards that are due, the first due first, and then the earliest in a game.
func (p *Progress) due(now time.Time) []*card {
	cards := slices.DeleteFunc(slices.Collect(maps.Values(p.cards)), func(c *card) bool { return !c.IsDue(now) })
	slices.SortFunc(cards, func(a, b *card) int {
		return cmp.Or(a.Due.Compare(b.Due), a.position.Played()-b.position.Played(), cmp.Compare(a.position.Notation(), b.position.Notation()))
	})
	return cards
}

// Due counts the positions that are due to come back.
func (p *Progress) Due(now time.Time) int { return len(p.due(now)) }

// Opening is a first reply to X's move in the centre, which stands for its mirror image too.
type Opening struct {
	Standing
	// Replies holds the reply, and its mirror image if that is another.
	Replies  []int
	position *board.Board
}

// Openings returns the first replies of the course, from the middle out.
func (p *Progress) Openings() (openings []Opening) {
	empty, _ := board.New(board.Standard())
	centre := empty.Shape().Cols / 2
	for reply := centre; reply >= 0; reply-- {
		position := empty.After(centre, reply)
		replies := slices.Compact([]int{reply, opposite(empty.Shape(), reply)})
		openings = append(openings, Opening{p.standings[keyOf(position)], replies, position})
	}
	return openings
}

// Next sets a game from a start. If that is nil or the empty standard board, it is the next of
// the course: towards what is due, or else against the first reply that the learner knows least.
func (p *Progress) Next(start *board.Board, now time.Time, seed uint64) Game {
	g := Game{seed: seed, toward: map[key]bool{}, due: map[key]bool{}}
	due := p.due(now)
	for _, c := range due {
		g.due[keyOf(c.position)] = true
		for played := 3; played <= c.position.Played(); played++ {
			g.toward[keyOf(c.position.UpTo(played))] = true
		}
	}
	if start == nil || isCourse(start) {
		if len(due) == 0 || !due[0].apart {
			opening := p.nextOpening(due)
			g.Board = opening.position.UpTo(0)
			g.Defence = opening.Defence()
			g.toward[keyOf(opening.position)] = true
			return g
		}
		start = due[0].position
	}
	g.Board = start.Clone()
	g.Given = start.Played()
	g.Defence = p.standings[keyOf(start)].Defence()
	return g
}

func (p *Progress) nextOpening(due []*card) Opening {
	openings := p.Openings()
	for _, c := range due {
		k := keyOf(c.position.UpTo(2))
		if i := slices.IndexFunc(openings, func(o Opening) bool { return keyOf(o.position) == k }); i >= 0 {
			return openings[i]
		}
	}
	learning := slices.DeleteFunc(slices.Clone(openings), Opening.Mastered)
	if len(learning) > 0 {
		openings = learning
	}
	return slices.MinFunc(openings, func(a, b Opening) int { return a.Clean - b.Clean })
}
