package connectn

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"dropline/connectn"
	"dropline/connectn/puzzle"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

var (
	nextPuzzleKey = screen.Bind("enter", "next", "enter", "n")
	answerKey     = screen.Bind("h", "answer", "h")
	chooseKey     = screen.Bind("i", "choose", "i")
	studyKey      = screen.Bind("v", "study", "v")
)

var puzzlesHelp = screen.Help{
	Rules: []string{
		"Every puzzle is proven by the solver. In a win, any later move that still wins in time is right, and the " +
			"other side resists as long as it can. A wrong move is refuted, and you try again.",
		"Your rating rises if you solve a puzzle without a wrong move, and otherwise falls. A puzzle's " +
			"difficulty is an estimate on the same scale. Seeded puzzles, the daily one and your own mistakes are not rated.",
	},
	Keys: []screen.Term{
		{Name: "←→ space, 1-9", Means: "move and drop, as in a game; or click"},
		{Name: "h", Means: "give up, and see the answer"},
		{Name: "l", Means: "show or hide the line"},
		{Name: "enter, v", Means: "afterwards, go on, or open the position on the study board"},
		{Name: "i", Means: "choose an idea or another board"},
		{Name: "c", Means: "after the daily puzzle, copy your result, which gives nothing away"},
	},
	Terms: terms,
}

// Describe tells the chrome about the puzzle.
func (p *puzzles) Describe() screen.Description {
	t, choose := &p.trial, screen.When(p.course.request != nil, chooseKey)
	page := screen.Description{Title: p.course.title, Help: p.table.help(puzzlesHelp)}
	switch {
	case p.isRated():
		page.Aside = []string{draw.Faint.Render("rating ") + draw.Strong.Renderf("%d", p.rating)}
	case p.course.length > 1:
		page.Aside = []string{fmt.Sprintf("%d of %d", p.number+1, p.course.length)}
	case p.current.Result() != nil && p.calendar.On(p.current.Result().daily).Puzzle != nil:
		page.Aside = []string{draw.Accent.Render("practice")}
	}
	if t.gain != 0 {
		page.Aside = append(page.Aside, draw.Accent.Renderf(" %+d", t.gain))
	}
	next := nextPuzzleKey
	if !p.has(p.number + 1) {
		next.SetHelp("enter", "done")
	}
	switch {
	case t.start == nil:
		page.Keys = []key.Binding{choose, screen.When(p.canGoOn(), next)}
	case t.done():
		page.Keys = []key.Binding{next, screen.When(p.share != "", copyKey), lineKey, studyKey, choose}
	default:
		page.Keys = []key.Binding{screen.Bind("←→", "move"), connectn.Keys().Drop, answerKey, choose}
		page.Confirm = []key.Binding{screen.Bind("h", "to give up, and see the answer", "h")}
	}
	return page
}

// Draw paints the position, the task and what the coach says of the last try.
func (p *puzzles) Draw(c draw.Canvas) {
	t := &p.trial
	if t.start == nil {
		text := "Making a puzzle…"
		if err := p.current.Err(); err != nil {
			text = game.Sentence(err)
		}
		mode.Preview{Caption: []string{text}}.Draw(c.Centre(60, c.Height()))
		return
	}
	scene := draw.SceneOfBoard(t.position, p.picker.col)
	chip := draw.Chip(t.start.Turn())
	said := note{title: "Puzzle", heading: chip + draw.Strong.Render(" to move"), text: briefing(t.Puzzle)}
	switch {
	case t.done():
		why := t.Puzzle.Explain()
		said = noteOn(why, chip+draw.Strong.Renderf(" plays %d", t.Puzzle.Solution[0]+1))
		if slip := p.current.Result().slip; slip > 0 {
			said.text += fmt.Sprintf(" In your game you played %d.", slip)
		}
		// A win that was played out stays on the board, until its line is asked for.
		if won := t.position.Over() && !t.gaveUp; !won || t.line.toggled {
			scene = draw.SceneOfBoard(t.start, t.Puzzle.Solution[0])
			mark(&scene, why, lineShown{toggled: t.line.toggled && !won}.ghosts(why, true))
		}
	case t.State == puzzle.Refuted:
		said = noteOn(t.Refutation, draw.Bad.Render("Not that one."))
		if len(t.Refutation.Cells) == 0 {
			said.title = "Puzzle" // An idea that the board does not show may be the answer's.
		}
		mark(&scene, t.Refutation, t.line.ghosts(t.Refutation, true))
	case len(t.Played) > 0:
		said.heading, said.text = draw.Good.Render(" Right. "), "Go on: win in "+game.Count(t.Left(), "more move")+"."
	}
	scene.Still = p.picker.pointing
	around := p.table.draw(c, scene, wants{leastSide: 24, mostSide: 36, under: 1, instead: 4})
	around.announce(p.announcement())
	if rest := around.drawNote(said, 0); rest.Height() >= 2 {
		rest.WriteCentred(0, draw.Faint.Renderf("Difficulty %d\n(an estimate)", t.Puzzle.Difficulty))
		rest.WriteCentred(3, draw.Paragraph(draw.Accent, strings.Replace(p.share, "puzzle ", "puzzle\n", 1), rest.Width()-2))
	}
}

// briefing says what a puzzle's task means, and gives nothing away.
func briefing(posed puzzle.Puzzle) string {
	switch within := game.Count(posed.Within, "move"); {
	case posed.Goal == puzzle.Win && posed.Within == 1:
		return "You can win at once."
	case posed.Goal == puzzle.Win:
		return "You can win in " + within + " of your own, whatever the replies."
	case posed.Unique:
		return "Every column but one loses within " + within + "."
	default:
		return "A wrong column loses within " + within + "."
	}
}

func (p *puzzles) announcement() string {
	switch t := &p.trial; {
	case t.note != "":
		return draw.Accent.Render(t.note)
	case p.judging.Running():
		return draw.Faint.Render("Checking…")
	case t.gaveUp:
		return "The answer is column " + draw.Strong.Renderf("%d", t.Puzzle.Solution[0]+1)
	case t.done() && t.Wrong == 0:
		return draw.Good.Render("  Solved!  ")
	case t.done():
		return draw.Good.Render("  Solved  ") + " after " + game.Count(t.Wrong, "wrong move")
	case t.State == puzzle.Refuted && len(t.Played) == 0:
		return draw.Strong.Render("Try again: ") + t.Puzzle.Task()
	case len(t.Played) > 0:
		reply := t.position.Turn().Opponent().String()
		return draw.Strong.Render("Your turn") + draw.Faint.Renderf(" • %s played %d", reply, t.Played[len(t.Played)-1]+1)
	default:
		return draw.Strong.Render(t.Puzzle.Task())
	}
}
