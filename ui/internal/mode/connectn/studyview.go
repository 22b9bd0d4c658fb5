package connectn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// longestName leaves the header room for both players.
const longestName = 12

var (
	nextMistakeKey     = screen.Bind("n", "mistake", "n")
	previousMistakeKey = key.NewBinding(key.WithKeys("p"))
	bestKey            = screen.Bind("h", "best", "h")
	playBestKey        = key.NewBinding(key.WithKeys(" "))
	tryPlanKey         = screen.Bind("t", "try to beat it", "t")
	lessonKey          = screen.Bind("g", "lesson", "g")
	playOnKey          = screen.Bind("enter", "play on", "enter")
	enterKey           = screen.Bind("i", "input", "i")
	editKey            = screen.Bind("e", "edit", "e")
	copyKey            = screen.Bind("c", "copy", "c")
)

var studyHelp = screen.Help{
	Rules: []string{
		"The coach speaks of the move that comes next. Chances are the share of the points that a person can expect " +
			"against an equal, and the strip shows whose were better when. A move that costs 20 points of them or more " +
			"is a blunder (??) if you could have seen why, and a mistake (?) if that takes a plan. Accuracy is how much " +
			"of its chances a side kept.",
	},
	Keys: []screen.Term{
		{Name: "←→ a s j k", Means: "step through the moves; home, end, pgup and pgdn jump"},
		{Name: "1-9, click, space", Means: "try that column, or the best one, in a variation"},
		{Name: "↑↓", Means: "go to another variation; a click on a move or the strip goes there"},
		{Name: "n, p", Means: "go to the next or previous mistake"},
		{Name: "h", Means: "explain the best move instead"},
		{Name: "l", Means: "show or hide a line; in a plan, show why the other side's groups are dead"},
		{Name: "t", Means: "try to beat the plan on the board, which names its rule at each reply"},
		{Name: "g", Means: "go to the lesson on what to practise"},
		{Name: "enter", Means: "play on from here, against any level"},
		{Name: "paste, i, e", Means: "paste a position, type one in, or place its pieces by hand"},
		{Name: "c", Means: "copy the moves and variations, a link or a picture"},
	},
	Terms: terms,
}

func (s *study) Describe() screen.Description {
	page := screen.Description{Title: "Study", Help: s.stage.help(studyHelp), Pastes: true, Keys: s.keys()}
	if s.isReview() {
		page.Title = "Review"
	}
	game := s.game()
	review := s.notes.known(game)
	if len(review) < len(game) {
		page.Aside = []string{draw.Faint.Renderf("judged %d of %d", len(review), len(game))}
		return page
	}
	for _, side := range []board.Piece{board.X, board.O} {
		if percent, ok := review.Accuracy(side); ok {
			page.Aside = append(page.Aside, fmt.Sprintf(" %s %s %s", draw.Chip(side),
				s.seats.within(longestName).of(side), draw.Strong.Renderf("%.0f%%", percent)))
		}
	}
	if page.Aside == nil {
		page.Aside = []string{draw.Faint.Render(describeShape(s.shape()))}
	} else {
		page.Aside = append(page.Aside, draw.Faint.Render(" accuracy"))
	}
	return page
}

// keys lists what can be done here, the most useful first.
func (s *study) keys() []key.Binding {
	empty, over := len(s.floor.Children()) == 0, s.tree.Board().Over()
	if s.challenge != nil {
		return []key.Binding{screen.When(!over, screen.Bind("1-9", "play")), screen.Bind("u", "undo", "u"), screen.Bind("t", "stop", "t")}
	}
	ply, isBest, _ := s.subject()
	slide := s.slides.of(ply.Explanation)
	return []key.Binding{
		screen.When(!empty, screen.Bind("←→", "step")),
		screen.When(ply.Plan != nil, tryPlanKey),
		screen.When(ply.Plan != nil && slide.next != "", slide.key()),
		screen.When(s.toPractise() != coach.NoIdea, lessonKey),
		screen.When(slices.ContainsFunc(s.path(), s.isMistake), nextMistakeKey),
		screen.When(!over, screen.Bind("1-9", "try")),
		screen.When(!isBest, bestKey),
		screen.When(ply.Plan == nil && slide.next != "", slide.key()),
		screen.When(empty, enterKey), screen.When(empty, editKey), screen.When(!over, playOnKey), copyKey,
	}
}

// cursor returns the column that the piece to move stands over.
func (s *study) cursor() int {
	ply, _, known := s.subject()
	switch at := s.tree.At(); {
	case s.picker.pointing || s.picker.typed != "":
		return s.picker.col
	case s.challenge != nil:
		return at.Col()
	case known:
		return ply.Played.Col
	case at.Next() != nil:
		return at.Next().Col()
	case at != s.floor: // On a wide board, the middle may be far from the play.
		return at.Col()
	default:
		return s.shape().Cols / 2
	}
}

// Draw paints the story, the position, the coach's word on the next move, the tree and the strip.
func (s *study) Draw(c draw.Canvas) {
	const noteRows = 11
	c = s.drawStory(c)
	scene := draw.SceneOfBoard(s.tree.Board(), s.cursor())
	scene.Still = s.picker.pointing
	if s.challenge == nil {
		scene.Label = s.notes.verdicts.label
	}
	if s.tree.At() == s.floor {
		scene.Last = draw.Nowhere
	}
	said := s.comment(&scene)
	around := s.stage.draw(c, scene, wants{leastSide: 26, mostSide: 48, under: 2, spare: 1, instead: 5, tall: true, wordy: true})
	s.drawStrip(around.under.Sub(around.left, 0, around.width, around.under.Height()))
	if rest := around.drawNote(said, min(noteRows, around.side.Height()/2)); around.beside {
		s.drawTree(rest)
	}
}

// drawStory puts a review's three lines on top, and returns the rest. In a window with no
// room to spare, they go at the first key.
func (s *study) drawStory(c draw.Canvas) (rest draw.Canvas) {
	const roomForTheRest, widest = 18, 84
	if !s.isReview() {
		return c
	}
	page := c.Centre(min(c.Width()-2, widest), c.Height())
	text := draw.Faint.Render("Reviewing the game…") + "\n\n"
	if s.story != nil {
		text = draw.Paragraph(draw.Plain, strings.Join(s.story.lines[:], "\n"), page.Width())
	}
	rows := lipgloss.Height(text)
	if s.touched && c.Height()-rows < roomForTheRest {
		return c
	}
	page.Write(0, 0, text)
	return c.Below(rows)
}

// comment returns the coach's note on its subject, and marks that on the scene.
func (s *study) comment(scene *draw.BoardScene) note {
	at, position := s.tree.At(), s.tree.Board()
	ply, isBest, known := s.subject()
	chip := draw.Chip(position.Turn())
	switch {
	case s.remark != "":
		return note{title: "Study", text: s.remark, style: draw.Accent}
	case s.challenge != nil:
		return s.commentOnChallenge(scene)
	case position.Over():
		return note{title: "Result", heading: banner(s.seats.within(longestName), position.Winner()), text: "Step back to see how it came about."}
	case !known:
		return note{title: "Coach", heading: chip + " to move", text: "Thinking…"}
	}
	heading := chip + draw.Strong.Renderf(" move %d: column %d", ply.Index+1, ply.Played.Col+1) +
		draw.Bad.Render(ply.Grade.Symbol()) + "\n" + chancesText(ply)
	if isBest {
		heading = chip + draw.Strong.Renderf(" best is column %d", ply.Best.Col+1) + "\n" + chancesText(ply)
	}
	if last := s.notes.judged[at]; last.Costly() && at.Next() == nil {
		heading = draw.Bad.Renderf("%s %d%s", last.Side(), at.Col()+1, last.Grade.Symbol()) + draw.Faint.Render(" (u: why)") + "\n" + heading
	}
	return s.slides.of(ply.Explanation).show(scene, position, heading)
}

// chancesText gives the mover's chances, and what the move did to them.
func chancesText(ply coach.Ply) string {
	before, after := fmt.Sprintf("%.0f%%", coach.Chances(ply.Best)), fmt.Sprintf("%.0f%%", coach.Chances(ply.Played))
	if !ply.Played.Proven {
		after += "?"
	}
	switch {
	case ply.Costly():
		return draw.Bad.Render(string(ply.Grade)) + fmt.Sprintf(": chances %s to %s", before, after)
	case ply.Cost >= 1:
		return draw.Faint.Renderf("chances %s to %s", before, after)
	default:
		return draw.Faint.Render("chances " + after)
	}
}

// commentOnChallenge names the rule behind the plan's last reply.
func (s *study) commentOnChallenge(scene *draw.BoardScene) note {
	at, position, why := s.tree.At(), s.tree.Board(), s.challenge.why
	owner, last := why.Plan.Owner(), scene.Last
	why.Line = nil // It has been played.
	said := slide{Explanation: why}.show(scene, position, draw.Chip(owner.Opponent())+draw.Strong.Render(" Try to beat the plan"))
	scene.Last = last
	said.text = fmt.Sprintf("You are %v. Play any column, and %v answers by the plan.", owner.Opponent(), owner)
	if at.Played() > why.Plan.Start.Played() && position.Turn() != owner {
		col, rule := why.Plan.Reply(boardAt(at.Parent(), s.shape()))
		said.text = fmt.Sprintf("%v plays %d: %s", owner, col+1, rule.Explain())
	}
	if position.Over() {
		scene.Marks = nil
		said.heading = banner(s.seats.within(longestName), position.Winner())
		said.legend = "The plan held. u takes a move back, to try another way."
	}
	return said
}

// band is how a stretch of the strip looks.
type band struct {
	style draw.Style
	// label is written over the glyphs, or brief if there is no room for it.
	glyph, label, brief string
}

// drawStrip shows whose chances were better after each move of the line on show. A second row,
// if there is one, marks the mistakes.
func (s *study) drawStrip(c draw.Canvas) {
	const widestMove = 7
	line := s.path()
	width := min(c.Width(), widestMove*len(line))
	moveAt := func(x int) *connectn.Node { return line[x*len(line)/width] }
	for x, start := 0, 0; x < width; x++ {
		c.Sub(x, 0, 1, c.Height()).Target(moveAt(x))
		look := s.bandOf(moveAt(x), c.Terminal())
		if x+1 == width || s.bandOf(moveAt(x+1), c.Terminal()) != look {
			stretch := c.Sub(start, 0, x+1-start, 1)
			stretch.Fill(look.style, look.glyph)
			stretch.WriteCentred(0, look.style.Render(draw.FirstToFit(stretch.Width(), look.label, look.brief, "")))
			start = x + 1
		}
	}
	placeOf := func(i int) int { return (2*i + 1) * width / (2 * len(line)) }
	for i, move := range line {
		if s.notes.judged[move].Costly() {
			c.Put(placeOf(i), 1, draw.Bad, "?")
		}
	}
	if len(line) > 0 {
		c.Put(min(width-1, placeOf(s.tree.At().Played()-s.floor.Played())), c.Height()-1, draw.Strong, "▴")
	}
}

// bandOf returns how the game stands after a move.
func (s *study) bandOf(move *connectn.Node, terminal draw.Terminal) band {
	const ahead, winning = 65, 80
	ply, known := s.notes.judged[move]
	leader := board.X
	if ply.ChancesOf(board.O) > ply.ChancesOf(board.X) {
		leader = board.O
	}
	switch chances, small := ply.ChancesOf(leader), strings.ToLower(leader.String()); {
	case !known:
		return band{style: draw.Faint, glyph: "·"}
	case chances < ahead:
		return band{style: draw.Faint, glyph: "─", label: "even"}
	case chances < winning && terminal.Solid():
		return band{draw.Face(leader), "░", " " + leader.String() + " ahead ", small}
	case chances < winning:
		return band{style: draw.Face(leader), glyph: small}
	case terminal.Colour:
		return band{draw.Face(leader), " ", leader.String() + " winning", leader.String()}
	default:
		return band{style: draw.Strong, glyph: leader.String()}
	}
}

// treeRow is a move of X and the reply, or either alone.
type treeRow struct {
	depth int // 0 for the main line
	moves []*connectn.Node
}

// treeRows lays out the line that begins with a move, with each variation indented
// under the move that it replaces.
func treeRows(rows []treeRow, move *connectn.Node, depth, perRow int) []treeRow {
	for fresh := true; ; move = move.Children()[0] {
		if fresh || perRow == 1 || move.Played()%2 == 1 {
			rows = append(rows, treeRow{depth: depth})
		}
		row := &rows[len(rows)-1]
		row.moves = append(row.moves, move)
		fresh = false
		if others := move.Parent().Children(); others[0] == move {
			for _, other := range others[1:] {
				rows = treeRows(rows, other, depth+1, perRow)
				fresh = true
			}
		}
		if len(move.Children()) == 0 {
			return rows
		}
	}
}

// drawTree lists the moves and their variations, around the one that comes next.
func (s *study) drawTree(c draw.Canvas) {
	const deepest, indent, leastRows = 2, " │", 3
	if c.Height() < leastRows {
		return
	}
	c = c.Panel("Moves", "")
	if len(s.floor.Children()) == 0 {
		c.Write(1, 0, draw.Paragraph(draw.Faint, "Try a column, or paste a position.", c.Width()-2))
		return
	}
	numberWidth := len(strconv.Itoa(s.shape().Cells())) + 1
	moveWidth := numberWidth + len(". X ??") + len(strconv.Itoa(s.shape().Cols))
	perRow := min(2, max(1, (c.Width()-deepest*lipgloss.Width(indent))/moveWidth))
	rows := treeRows(nil, s.floor.Children()[0], 0, perRow)

	current := cmp.Or(s.tree.At().Next(), s.tree.At())
	var scroll draw.Scroll
	scroll.Follow(len(rows), c.Height(), slices.IndexFunc(rows, func(row treeRow) bool { return slices.Contains(row.moves, current) }), c.Height())
	for y, row := range rows[scroll.First:scroll.End()] {
		depth := min(row.depth, deepest, max(0, c.Width()-moveWidth)/lipgloss.Width(indent))
		x := c.Put(0, y, draw.Accent, strings.Repeat(indent, depth))
		x += (row.moves[0].Played() - 1) % perRow * moveWidth
		for _, move := range row.moves {
			c.Write(x, y, draw.Faint.Renderf("%*d. ", numberWidth, move.Played())+s.moveText(move))
			c.Sub(x, y, moveWidth, 1).Target(move)
			x += moveWidth
		}
	}
}

// moveText marks the move that comes next or, at the end of a line, the last one.
func (s *study) moveText(move *connectn.Node) string {
	piece, col := moverOf(move.Played()-1).String(), strconv.Itoa(move.Col()+1)
	text := draw.Faint.Render(piece) + " " + col
	switch next := s.tree.At().Next(); {
	case move == next:
		text = draw.Selected.Render(piece + "▸" + col)
	case move == s.tree.At() && next == nil:
		text = draw.Strong.Render(piece + " " + col)
	}
	return text + draw.Bad.Render(s.notes.judged[move].Grade.Symbol())
}
