package train

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/puzzle"
)

// cleanToRise is how many clean games in a row bring the next defence. A game is clean if it is
// finished without a slip.
const cleanToRise = 3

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
	// Defence is the one that the learner has reached, and Mastered says that they beat the last.
	Defence  Defence
	Mastered bool
	streak   int // of clean games against it
}

func (s Standing) after(r Record) Standing {
	s.Games++
	s.Latest = r
	if len(r.Slips) > 0 {
		s.streak = 0
		return s
	}
	s.Clean++
	s.streak++
	if s.streak == cleanToRise {
		s.Mastered = s.Defence == Longest
		s.Defence = min(s.Defence+1, Longest)
		s.streak = 0
	}
	return s
}

// nextDefence returns the one that is reached or, once all are beaten, any of them.
func (s Standing) nextDefence() Defence {
	if s.Mastered {
		return Defence(s.Games) % (Longest + 1)
	}
	return s.Defence
}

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
	p.standings[keyOf(start)] = p.standings[keyOf(start)].after(r)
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
// the course: towards what is due, or else against the first reply whose turn it is.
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
			g.Defence = opening.nextDefence()
			g.toward[keyOf(opening.position)] = true
			return g
		}
		start = due[0].position
	}
	g.Board = start.Clone()
	g.Given = start.Played()
	g.Defence = p.standings[keyOf(start)].nextDefence()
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
	return slices.MinFunc(openings, func(a, b Opening) int { return a.practice() - b.practice() })
}

// practice weighs the games of an opening, so that the one with the least is set next. The
// centre gets half of all games: good players make that reply, and it has the most to learn.
func (o Opening) practice() int {
	const sideOpenings, masteredWeight = 3, 4
	weight := 1
	if len(o.Replies) > 1 {
		weight = sideOpenings
	}
	if o.Mastered {
		weight *= masteredWeight
	}
	return weight * o.Games
}
