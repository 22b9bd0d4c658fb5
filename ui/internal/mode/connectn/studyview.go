package connectn

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"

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
	playOnKey          = screen.Bind("enter", "play on", "enter")
	enterKey           = screen.Bind("i", "input", "i")
	editKey            = screen.Bind("e", "edit", "e")
	copyKey            = screen.Bind("c", "copy", "c")
)

var studyHelp = screen.Help{
	Rules: []string{
		"The coach speaks of the move that comes next, or of its own at the end of a line. ?? marks a proven " +
			"mistake and ? an estimated one. The strip shows who was winning after each move, in small letters " +
			"where that is an estimate. Accuracy is the mean worth of a side's moves: 100 for a best one, less for a " +
			"slower one, 0 for a mistake. Nothing that you do here is stored.",
	},
	Keys: []screen.Term{
		{Name: "←→ a s j k", Means: "step through the moves; home, end, pgup and pgdn jump"},
		{Name: "1-9, click, space", Means: "try that column, or the best one, in a variation"},
		{Name: "↑↓", Means: "go to another variation; a click on a move or the strip goes there"},
		{Name: "n, p", Means: "go to the next or previous mistake"},
		{Name: "h, l", Means: "explain the best move instead; show or hide the line"},
		{Name: "enter", Means: "play on from here, against any level"},
		{Name: "paste, i, e", Means: "paste a position, type one in, or place its pieces by hand"},
		{Name: "c", Means: "copy the moves, a link or a picture"},
	},
	Terms: terms,
}

// Describe tells the chrome about the study board.
func (s *study) Describe() screen.Description {
	game := s.game()
	review := s.analyst.review(game)
	hasMistake := slices.ContainsFunc(s.path(), s.analyst.isMistake)
	ply, isBest, _ := s.subject()
	empty, over := len(s.floor.Children()) == 0, s.tree.Board().Over()
	page := screen.Description{Title: "Study", Help: s.table.help(studyHelp), Pastes: true, Keys: []key.Binding{
		screen.When(!empty, screen.Bind("←→", "step")), screen.When(hasMistake, nextMistakeKey),
		screen.When(!over, screen.Bind("1-9", "try")), screen.When(!isBest, bestKey), screen.When(len(ply.Line) > 1, lineKey),
		screen.When(empty, enterKey), screen.When(empty, editKey), screen.When(!over, playOnKey), copyKey,
	}}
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

// Draw paints the position, the coach's word on the next move, the tree and the strip.
func (s *study) Draw(c draw.Canvas) {
	position, next := s.tree.Board(), s.tree.At().Next()
	ply, isBest, known := s.subject()
	cursor := s.shape().Cols / 2
	switch {
	case s.picker.pointing || s.picker.typed != "":
		cursor = s.picker.col
	case known:
		cursor = ply.Played.Col
	case next != nil:
		cursor = next.Col()
	case s.tree.At() != s.floor: // On a wide board, the middle may be far from the play.
		cursor = s.tree.At().Col()
	}
	scene := draw.SceneOfBoard(position, cursor)
	scene.Still, scene.Label = s.picker.pointing, s.analyst.verdicts.label
	if s.tree.At() == s.floor {
		scene.Last = draw.Nowhere
	}
	mark(&scene, ply.Explanation, s.line.ghosts(ply.Explanation, ply.Idea != coach.NoIdea || ply.Mark != coach.NoMark))

	const noteRows = 11
	around := s.table.draw(c, scene, wants{leastSide: 26, mostSide: 44, under: 2, spare: 1, instead: 5, tall: true})
	s.drawStrip(around.under.Sub(around.left, 0, around.width, around.under.Height()))
	if rest := around.drawNote(s.comment(ply, isBest, known), min(noteRows, around.side.Height()/2)); around.beside {
		s.drawTree(rest)
	}
}

// comment returns the coach's note on its subject.
func (s *study) comment(ply coach.Ply, isBest, known bool) note {
	at, position := s.tree.At(), s.tree.Board()
	chip := draw.Chip(position.Turn())
	switch {
	case s.remark != "":
		return note{title: "Study", text: s.remark, style: draw.Accent}
	case position.Over():
		return note{title: "Result", heading: banner(s.seats.within(longestName), position.Winner()), text: "Step back to see how it came about."}
	case !known:
		return note{title: "Coach", heading: chip + " to move", text: "Thinking…"}
	case !isBest:
		return noteOn(ply.Explanation, chip+draw.Strong.Renderf(" plays %d", ply.Played.Col+1)+draw.Bad.Render(ply.Symbol()))
	}
	heading := chip + draw.Strong.Renderf(" best is %d", ply.Best.Col+1)
	if last := s.analyst.judged[at]; last.Mark != coach.NoMark && at.Next() == nil {
		heading = draw.Bad.Renderf("%s %d%s", last.Side(), at.Col()+1, last.Symbol()) + draw.Faint.Render(" (u: why)") + "\n" + heading
	}
	return noteOn(ply.Explanation, heading)
}
