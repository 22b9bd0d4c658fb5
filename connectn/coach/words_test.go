package coach_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
)

const groupPattern = `row \d+, columns \d+ to \d+|column \d+, rows \d+ to \d+|(?:the (?:rising|falling) diagonal from )?column \d+, row \d+`

var (
	groupName = regexp.MustCompile(groupPattern)
	number    = regexp.MustCompile(`\d+`)
	// placeholders are what a fact's phrase may have: a number, a list of them, a side and a group.
	placeholders = strings.NewReplacer("#s", `(\d+(?:, \d+)*(?: and \d+)?)`, "#", `(\d+)`, "@", `([XO])`, "GROUP", "("+groupPattern+")")
	phrases      = map[string]*regexp.Regexp{}
)

// numbersIn returns the columns or rows of a text, counting from 0.
func numbersIn(text string) (numbers []int) {
	for _, digits := range number.FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, n-1)
	}
	return numbers
}

// said is a phrase that was found in a sentence.
type said struct {
	n    []int // from 0, but for those of the group
	side board.Piece
	// group holds the cells that its name stands for.
	group []board.Cell
}

// fact is a phrase, and what must be so for it to be true.
type fact struct {
	phrase string
	holds  func(said) bool
}

// falsehood returns a phrase of a text that is untrue, or the rest of the text if it has a
// number that no fact accounts for.
func falsehood(text string, n int, facts []fact) string {
	for _, f := range facts {
		if phrases[f.phrase] == nil {
			phrases[f.phrase] = regexp.MustCompile(placeholders.Replace(f.phrase))
		}
		for _, match := range phrases[f.phrase].FindAllStringSubmatch(text, -1) {
			if !f.holds(understand(match[1:], n)) {
				return match[0]
			}
			text = strings.Replace(text, match[0], "", 1)
		}
	}
	if number.MatchString(text) {
		return text
	}
	return ""
}

func understand(parts []string, n int) (s said) {
	for _, part := range parts {
		switch {
		case part == "X", part == "O":
			if s.side == board.Empty {
				s.side = board.Piece(strings.Index("*XO", part))
			}
		case groupName.MatchString(part):
			s.group = cellsNamed(part, n)
		default:
			s.n = append(s.n, numbersIn(part)...)
		}
	}
	return s
}

func cellsNamed(name string, n int) (cells []board.Cell) {
	v := numbersIn(name)
	first, step := board.Cell{Col: v[0], Row: v[1]}, board.Cell{Row: 1, Col: 1}
	switch {
	case strings.HasPrefix(name, "row"):
		first, step, n = board.Cell{Row: v[0], Col: v[1]}, board.Cell{Col: 1}, v[2]-v[1]+1
	case strings.Contains(name, "rows"):
		step, n = board.Cell{Row: 1}, v[2]-v[1]+1
	case strings.Contains(name, "falling"):
		step.Row = -1
	case !strings.Contains(name, "rising"):
		n = 1
	}
	for i := range n {
		cells = append(cells, board.Cell{Row: first.Row + i*step.Row, Col: first.Col + i*step.Col})
	}
	return cells
}

func columnsOf(cells []board.Cell) (cols []int) {
	for _, c := range cells {
		cols = append(cols, c.Col)
	}
	return cols
}

func isSubset[T comparable](some, all []T) bool {
	return !slices.ContainsFunc(some, func(one T) bool { return !slices.Contains(all, one) })
}

// owns reports whether side has a whole group.
func (s sketch) owns(group []board.Cell, side board.Piece) bool {
	return len(group) == s.shape.N && len(keep(group, func(c board.Cell) bool { return s.has(c, side) })) == s.shape.N
}

func (s sketch) with(col int, side board.Piece) sketch {
	next := sketch{s.shape, slices.Clone(s.cells)}
	next.put(s.landing(col), side)
	return next
}

func (s sketch) winsIn(side board.Piece, cols ...int) bool {
	return isSubset(cols, columnsOf(s.wins(side)))
}

func (s sketch) isStacked(col int, side board.Piece) bool {
	return s.threat(s.landing(col), side) && s.threat(above(s.landing(col)), side)
}

func (s sketch) threatsIn(col int, side board.Piece) (cells []board.Cell) {
	for c := s.landing(col); c.Row < s.shape.Rows; c = above(c) {
		if s.threat(c, side) {
			cells = append(cells, c)
		}
	}
	return cells
}

func (s sketch) hasSafeMove(side board.Piece) bool {
	return slices.ContainsFunc(s.playable(), func(c board.Cell) bool { return len(s.with(c.Col, side).wins(side.Opponent())) == 0 })
}

func (s sketch) groupsThrough(c board.Cell) (count int) {
	for group := range s.shape.Groups() {
		count += len(keep(group, func(g board.Cell) bool { return g == c }))
	}
	return count
}

// reaches reports whether a move has an outcome, by its verdict or by the claim's own proof.
func (c claim) reaches(col int, outcome judge.Outcome) bool {
	for _, v := range [...]judge.Verdict{c.Played, c.Best} {
		if v.Col == col && v.Proven {
			return v.Outcome == outcome
		}
	}
	if len(c.Line) == 0 || c.Line[0] != col {
		return false
	}
	goal := judge.Win
	if c.Plan != nil {
		goal = c.Plan.Goal
	}
	if c.Side != c.Mover() {
		goal = -goal
	}
	return goal == outcome
}

// verdictFacts is what a reason can say of a move's worth.
func (c claim) verdictFacts() []fact {
	now := sketchOf(c.before)
	isPlayed := func(s said) bool { return s.n[0] == c.Played.Col }
	isBest := func(s said) bool { return s.n[0] == c.Best.Col }
	return []fact{
		{`Column # wins at once, with GROUP`, func(s said) bool { return now.with(s.n[0], c.Mover()).owns(s.group, c.Mover()) }},
		{`Column # wins, but takes # moves`, func(s said) bool { return isPlayed(s) && c.reaches(s.n[0], judge.Win) && s.n[1]+1 == c.Played.Moves }},
		{`Column # wins`, func(s said) bool { return c.reaches(s.n[0], judge.Win) }},
		{`Column # loses`, func(s said) bool { return isPlayed(s) && c.reaches(s.n[0], judge.Loss) }},
		{`Column # (?:only )?draws`, func(s said) bool { return c.reaches(s.n[0], judge.Draw) }},
		{`Column # lasts longer`, func(s said) bool { return isBest(s) && (c.Best.Moves == 0 || c.Best.Moves > c.Played.Moves) }},
		{`[Cc]olumn # (?:holds out longest|looks better|looks best)`, isBest},
		{`Column # looks worse`, isPlayed},
		{`still loses`, func(said) bool { return c.reaches(c.Played.Col, judge.Loss) }},
		{`Column # blocks\.`, func(s said) bool { return isBest(s) && now.winsIn(c.Mover().Opponent(), s.n[0]) }},
		{`No move is more central: its cell lies in # groups`, func(s said) bool {
			inMore := slices.ContainsFunc(now.playable(), func(cell board.Cell) bool { return now.groupsThrough(cell) > s.n[0]+1 })
			return now.groupsThrough(now.landing(c.Best.Col)) == s.n[0]+1 && !inMore
		}},
	}
}

// boardFacts is what a reason can say of the board.
func (c claim) boardFacts() []fact {
	side, line := c.Side, c.Line
	if c.Stops { // Its reason has the start of a line that was not played.
		line = numbersIn(regexp.MustCompile(`After \d+, say, . plays \d+`).FindString(c.Reason))
	}
	first := 0 // the place in the line of the side's first move
	if side != c.Mover() {
		first = 1
	}
	now, played, begun := sketchOf(c.before), sketchOf(c.before, c.Played.Col), sketchOf(c.before, line[:min(len(line), first+1)]...)
	var whole []int
	for _, step := range c.Steps(c.before) {
		whole = append(whole, step.Col)
	}
	end, loser := sketchOf(c.before, whole...), side.Opponent()
	ends := func(s said) bool {
		if c.Stops {
			return isSubset(s.group, c.Cells) && len(keep(s.group, func(g board.Cell) bool { return begun.has(g, loser) })) == 0
		}
		return end.owns(s.group, side) && isSubset(s.group, c.Cells)
	}
	ownThreat := func(s said, is func(board.Cell) bool) bool {
		return s.side == loser && slices.ContainsFunc(played.threatsIn(s.n[0], loser), is)
	}
	return []fact{
		{`Column # blocks @ from GROUP`, func(s said) bool { return s.n[0] == c.Played.Col && now.with(s.n[0], s.side).owns(s.group, s.side) }},
		{`Column # stops an attack`, func(s said) bool { return s.n[0] == c.Played.Col && c.Stops }},
		{`After #, say`, func(s said) bool { return s.n[0] != c.Played.Col }},
		{`ignores @'s threat in column #, and . gets GROUP`, func(s said) bool { return now.with(s.n[0], s.side).owns(s.group, s.side) }},
		{`@ has no safe move left`, func(s said) bool { return !now.hasSafeMove(s.side) }},
		{`@ wins on top(?: of it)?, with GROUP`, func(s said) bool { return played.with(c.Played.Col, s.side).owns(s.group, s.side) }},
		{`more threats than @ can block`, func(s said) bool { return len(now.wins(side)) > 0 && !now.hasSafeMove(s.side) }},
		{`threatening columns #s. Blocking # leaves GROUP`, func(s said) bool {
			blocked := begun.with(s.n[len(s.n)-1], loser)
			left := slices.ContainsFunc(blocked.wins(side), func(w board.Cell) bool { return blocked.with(w.Col, side).owns(s.group, side) })
			return begun.winsIn(side, s.n...) && left
		}},
		{`stacking two threats in column #. Blocking opens GROUP`, func(s said) bool {
			return begun.isStacked(s.n[0], side) && begun.with(s.n[0], loser).with(s.n[0], side).owns(s.group, side)
		}},
		{`@ plays #`, func(s said) bool { return s.side == side && s.n[0] == line[first] }},
		{`a plan that gets GROUP`, func(s said) bool { return ends(s) && winsBy(c.Plan, s.group) }},
		{`(?:gets|getting|can end with|likeliest win is) GROUP`, ends},
		{`stops all @'s groups, such as GROUP`, func(s said) bool {
			start := sketchOf(c.Plan.Start)
			return s.side == loser && len(keep(s.group, func(g board.Cell) bool { return start.has(g, loser) || start.has(g, board.Empty) })) == now.shape.N
		}},
		{`lets . block @'s threat`, func(s said) bool { return now.threat(above(now.landing(c.Played.Col)), s.side) }},
		{`@'s own threat in column # lies above`, func(s said) bool {
			return whole[len(whole)-1] == s.n[0] && ownThreat(s, func(t board.Cell) bool { return end.has(t, board.Empty) })
		}},
		{`@'s own threat in column # gets blocked`, func(s said) bool { return ownThreat(s, func(t board.Cell) bool { return end.has(t, side) }) }},
		{`play below @'s threat in column #`, func(s said) bool {
			return c.Plan != nil && ownThreat(s, func(t board.Cell) bool { return !end.has(t, loser) })
		}},
		{`@'s own threat in column # comes too late`, func(s said) bool { return ownThreat(s, func(t board.Cell) bool { return end.has(t, board.Empty) }) }},
	}
}

// checkWords tests every column, row and group that a reason and its steps name.
func (c claim) checkWords(tb testing.TB) {
	tb.Helper()
	if untrue := falsehood(c.Reason, c.before.Shape().N, slices.Concat(c.boardFacts(), c.verdictFacts())); untrue != "" {
		tb.Errorf("%v %q, column %d: %q is untrue in %q", c.before.Shape(), c.before.Notation(), c.Played.Col+1, untrue, c.Reason)
	}
	if words := len(strings.Fields(c.Reason)); words > 35 || len(c.Line) > 0 && c.Side != board.Empty && c.wins() && !groupName.MatchString(c.Reason) {
		tb.Errorf("%q has %d words, or names no group", c.Reason, words)
	}
	if c.HasProof() && c.Played != c.Best && !strings.Contains(c.Reason, fmt.Sprint("Column ", c.Better()+1)) {
		tb.Errorf("%q does not name the better move", c.Reason)
	}
	b := c.before
	for _, step := range c.Steps(c.before) {
		checkStep(tb, b, step, c.Plan)
		b = b.After(step.Col)
	}
	if c.Plan != nil && !b.Over() {
		tb.Errorf("the steps of a plan stop at %s", b.Notation())
	}
}

// wins reports whether the line leads to somebody's win.
func (c claim) wins() bool {
	if c.Plan != nil {
		return c.Plan.Goal == judge.Win
	}
	return c.before.After(c.Line...).Winner() != board.Empty
}

func checkStep(tb testing.TB, b *board.Board, step coach.Step, plan *coach.Plan) {
	tb.Helper()
	mover, other := b.Turn(), b.Turn().Opponent()
	now, next := sketchOf(b), sketchOf(b, step.Col)
	isMove := func(s said) bool { return s.side == mover && s.n[0] == step.Col }
	last := func() int { return b.Move(b.Played() - 1) }
	untrue := falsehood(step.Text, b.Shape().N, []fact{
		{`wins with GROUP`, func(s said) bool { return next.owns(s.group, mover) }},
		{`@ (?:must block|blocks) in column #`, func(s said) bool { return isMove(s) && now.winsIn(other, step.Col) }},
		{`@ answers on top, in column #`, func(s said) bool { return isMove(s) && last() == step.Col }},
		{`@ takes the other cell of the pair, in column #`, func(s said) bool { return isMove(s) && last() != step.Col }},
		{`@ (?:plays|waits in column) #`, isMove},
		{`Column # is full`, func(s said) bool { return s.n[0] == last() && !b.CanDrop(last()) }},
		{`does not claim GROUP`, func(s said) bool { return s.group[0] == now.landing(last()) && !plan.Claims(s.group[0]) }},
		{`threatens to win in columns? #s`, func(s said) bool { return next.winsIn(mover, s.n...) }},
		{`@ can win in column #`, func(s said) bool { return s.side == other && next.winsIn(other, s.n[0]) }},
	})
	if untrue != "" {
		tb.Errorf("%v %q, column %d: %q is untrue in %q", b.Shape(), b.Notation(), step.Col+1, untrue, step.Text)
	}
}

var moveNumber = regexp.MustCompile(`move (\d+)`)

// namesOnly reports whether a story begins and ends with one move, and names no other.
func namesOnly(story coach.Story, ply coach.Ply) bool {
	named := numbersIn(strings.Join(moveNumber.FindAllString(strings.Join(story.Lines[:], " "), -1), " "))
	return slices.Equal(named, []int{ply.Index, ply.Index})
}

// checkStory tests what a story says of a game that ended on the board.
func checkStory(t *testing.T, game *board.Board, story coach.Story) {
	t.Helper()
	if lesson := story.Lesson; lesson != nil && (!namesOnly(story, *lesson) || lesson.Mover() != story.Learner || lesson.Played == lesson.Best) {
		t.Errorf("%s: the lesson of %q is %+v", game.Notation(), story.Lines, lesson)
	}
	if game.Winner() == board.Empty || game.Played() < 2 {
		return
	}
	winner, col := game.Winner(), game.Move(game.Played()-1)
	faced, defence := sketchOf(game.UpTo(game.Played()-2)), game.Move(game.Played()-2)
	untrue := falsehood(story.Lines[1], game.Shape().N, []fact{
		{`in column #, which . did not block`, func(s said) bool { return s.n[0] == col && defence != col && faced.winsIn(winner, col) }},
		{`stacked in column #`, func(s said) bool { return s.n[0] == col && faced.isStacked(col, winner) }},
		{`double threat in columns #s`, func(s said) bool { return faced.winsIn(winner, s.n...) }},
		{`@ ran out of safe moves`, func(s said) bool { return !faced.hasSafeMove(s.side) }},
		{`played (?:below a threat )?in column #`, func(s said) bool { return s.n[0] == col && defence == col }},
		{`won in column #`, func(s said) bool { return s.n[0] == col }},
		{`^@ won`, func(s said) bool { return s.side == winner }},
	})
	if untrue != "" {
		t.Errorf("%v %s: %q is untrue in %q", game.Shape(), game.Notation(), untrue, story.Lines[1])
	}
}
