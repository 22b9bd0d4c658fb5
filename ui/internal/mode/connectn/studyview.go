package connectn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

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
	winItKey           = screen.Bind("r", "win it from here", "r")
	lessonKey          = screen.Bind("g", "lesson", "g")
	playOnKey          = screen.Bind("enter", "play on", "enter")
	copyKey            = screen.Bind("c", "copy", "c")
)

const studyRules = "The coach speaks of the move that comes next. Chances are the share of the points that a person can " +
	"expect against an equal. A costly move is a blunder (??) if you could have seen why, " +
	"and a mistake (?) if that takes a plan. Accuracy is how much of its chances a side kept."

var studyKeys = slices.Concat([]screen.Term{
	{Name: "←→ a s j k", Means: "step through the moves; home, end, pgup and pgdn jump"},
	{Name: "n, p", Means: "go to the next or previous mistake"},
}, walkHelp, []screen.Term{
	{Name: "t", Means: "try to beat the plan, which answers each column that you try"},
	{Name: "h, v", Means: "explain the coach's move instead; show a verdict over every column"},
	{Name: "1-9, click, space", Means: "try that column, or the coach's, in a variation"},
	{Name: "↑↓", Means: "go through the variations; a click on a move goes there"},
})

// hostKeys lead to screens that a guest has not.
var hostKeys = []screen.Term{
	{Name: "g, r", Means: "go to the lesson on what to practise; train on a win that was thrown away"},
	{Name: "enter", Means: "play on from here, as the side to move, against the opponent you last chose"},
	{Name: "paste", Means: "open a position: moves, a link, FEN or a picture"},
	{Name: "c", Means: "copy the moves up to here"},
}

func (s *study) Describe() screen.Description {
	page := screen.Description{Title: "Study", Aside: s.aside(), Keys: s.keys(), Pastes: !s.mode.env.Guest}
	help := screen.Help{Rules: []string{studyRules}, Keys: studyKeys, Terms: terms}
	if !s.mode.env.Guest {
		help.Keys = slices.Concat(studyKeys, hostKeys)
	}
	if s.isGame {
		page.Title = "Review"
		help.Rules = []string{strings.Join(s.story.Lines[:], " "), studyRules}
	}
	page.Help = s.stage.help(help)
	return page
}

// aside gives each side's accuracy, in the moves that the study opened with.
func (s *study) aside() (parts []string) {
	if s.reviewing.Running() {
		judged := cmp.Or(s.reviewing.Result(), &coach.Review{})
		return []string{draw.Faint.Renderf("judged %d of %d", len(*judged), s.toReview())}
	}
	for _, side := range []board.Piece{board.X, board.O} {
		if percent, ok := s.review.Accuracy(side); ok {
			name := s.seats.within(longestName).of(side)
			parts = append(parts, fmt.Sprintf(" %s %s %s", draw.Chip(side), name, draw.Strong.Renderf("%.0f%%", percent)))
		}
	}
	if parts == nil {
		return []string{draw.Faint.Render(describeShape(s.position.Shape()))}
	}
	return append(parts, draw.Faint.Render(" accuracy"))
}

// keys lists what can be done here, the most useful first.
func (s *study) keys() []key.Binding {
	empty, over := len(s.line()) == s.floor+1, s.position.Over()
	tryPlan := screen.When(s.walk.why.Plan != nil, tryPlanKey)
	if s.walk.away() {
		return append(s.walk.keys(), tryPlan)
	}
	leaving := func(enabled bool, binding key.Binding) key.Binding {
		return screen.When(enabled && !s.mode.env.Guest, binding)
	}
	return []key.Binding{
		screen.When(!empty, screen.Bind("←→", "step")),
		s.walk.keys()[0],
		leaving(s.canWinIt(), winItKey),
		leaving(s.isLesson(s.played()+1) && s.hasLesson(), lessonKey),
		screen.When(len(s.all) > 1, screen.Bind("↑↓", "variations")),
		screen.When(s.nearestMistake(+1) != s.played(), nextMistakeKey),
		screen.When(!over, screen.Bind("1-9", "try")),
		screen.When(!over && (!s.showsBest() || s.showsResult()), bestKey),
		tryPlan,
		screen.When(!s.verdicts.shown && !over, verdictsKey),
		leaving(!over, playOnKey), leaving(true, copyKey),
	}
}

// cursor returns the column that the piece to move stands over.
func (s *study) cursor() int {
	switch ply := s.subject(); {
	case s.picker.pointing || s.picker.typed != "":
		return s.picker.col
	case ply.known:
		return ply.Played.Col
	default: // On a wide board, this keeps the play in view.
		return cmp.Or(s.next(), s.at()).col
	}
}

// Draw paints the story, the position, the coach's word on the next move, and the moves.
func (s *study) Draw(c draw.Canvas) {
	const leastNoteRows = 11
	scene := draw.SceneOfBoard(s.position, s.cursor())
	scene.Still = s.picker.pointing
	scene.RowNumbers = true
	scene.Label = s.verdicts.label
	if s.played() == s.floor {
		scene.Last = draw.Nowhere
	}
	said := s.comment(&scene)
	want := besideWords
	want.under = 0
	around := s.stage.draw(s.drawStory(c), scene, want)
	rest := around.drawNote(said, min(leastNoteRows, around.side.Height()/2))
	if around.beside && !s.walk.away() {
		s.drawMoves(rest)
	}
}

// drawStory says how a game ended, or in a tall window tells its whole story, and returns the
// rest. In a window with no room to spare, that goes at the first key.
func (s *study) drawStory(c draw.Canvas) (rest draw.Canvas) {
	const roomForAll, roomForTheRest, widest = 24, 18, 84
	if !s.isGame {
		return c
	}
	story := s.story.Lines[1]
	if c.Height() >= roomForAll {
		story = strings.Join(s.story.Lines[:], "\n")
	}
	page := c.Centre(min(c.Width()-2, widest), c.Height())
	text := draw.Paragraph(draw.Plain, story, page.Width())
	rest = c.Below(lipgloss.Height(text))
	if s.touched && rest.Height() < roomForTheRest {
		return c
	}
	page.Write(0, 0, text)
	return rest
}

// comment returns the coach's note on its subject, and marks that on the scene.
func (s *study) comment(scene *draw.BoardScene) note {
	ply := s.subject()
	switch {
	case s.remark != "":
		return note{title: "Study", text: s.remark, style: draw.Accent}
	case s.against != nil:
		return s.planNote(scene)
	case s.showsResult():
		winner := s.ending.Winner
		if s.position.Over() {
			winner = s.position.Winner()
		}
		return note{title: "Result", heading: banner(s.seats.within(longestName), winner), text: "Step back to see how it came about."}
	case !ply.known:
		return note{heading: draw.Chip(s.position.Turn()) + " to move", text: "Thinking…"}
	}
	return s.walk.show(scene, s.heading(ply.Ply))
}

// planNote names the rule behind the last reply of the plan that the player is trying to beat.
func (s *study) planNote(scene *draw.BoardScene) note {
	said := note{title: "Against the plan", plan: s.against, whole: true}
	said.text = fmt.Sprintf("Try any column for %v. u takes it back, and an arrow stops.", s.against.Start.Turn())
	if answer, ok := s.against.Answer(s.position.UpTo(s.played() - 1)); ok {
		said.text, said.rule = answer.Report, answer.Number
	}
	if s.position.Over() {
		said.heading = draw.Strong.Render("The plan held.")
	} else {
		scene.Group = s.against.Group
	}
	return said
}

// heading names the subject, and says what it does to its player's chances.
func (s *study) heading(ply coach.Ply) string {
	name := draw.Strong.Renderf("Move %d: column %d", ply.Index+1, ply.Played.Col+1)
	switch {
	case s.showsBest():
		name = draw.Strong.Renderf("The coach plays %d", ply.Best.Col+1)
	case ply.Costly():
		name = draw.Strong.Renderf("Move %d: ", ply.Index+1) + draw.Bad.Render("a "+string(ply.Grade))
	case s.isLesson(ply.Index + 1):
		name = draw.Strong.Renderf("Move %d: the lesson", ply.Index+1)
	}
	heading := draw.Chip(ply.Mover()) + " " + name + "\n" + draw.Faint.Render(chancesText(ply))
	if last := s.at().judged; last.Costly() && s.next() == nil {
		warning := draw.Bad.Renderf("%s %d%s", last.Mover(), last.Played.Col+1, last.Grade.Symbol())
		return warning + draw.Faint.Render(" (u: why)") + "\n" + heading
	}
	return heading
}

func chancesText(ply coach.Ply) string {
	after := fmt.Sprintf("%.0f%%", coach.Chances(ply.Played))
	if !ply.Played.Proven {
		after += "?"
	}
	if ply.Cost < 1 {
		return "chances " + after
	}
	return fmt.Sprintf("chances %.0f%% to %s", coach.Chances(ply.Best), after)
}

// drawMoves lists the line on show, around the move that comes next.
func (s *study) drawMoves(c draw.Canvas) {
	const leastRows = 4
	if c.Height() < leastRows {
		return
	}
	title, last := "Moves", len(s.line())-1
	if s.shown > 0 {
		title = fmt.Sprintf("Variation %d of %d", s.shown, len(s.all)-1)
	}
	c = c.Panel(title, "")
	if last == s.floor {
		c.Write(1, 0, draw.Paragraph(draw.Faint, "Try a column, or paste a position.", c.Width()-2))
		return
	}
	moveList{shape: s.position.Shape(), skipped: s.floor, last: last, focus: s.played() + 1, text: s.moveText}.draw(c)
}

// moveText marks the move that comes next, and those of a variation.
func (s *study) moveText(number int) string {
	move, gap, style := s.line()[number], " ", draw.Plain
	if move == s.next() {
		gap, style = "▸", draw.Selected
	} else if !s.inFirst(number) {
		style = draw.Accent
	}
	return style.Renderf("%v%s%d", moverOf(number-1), gap, move.col+1) + draw.Bad.Render(move.judged.Grade.Symbol())
}
