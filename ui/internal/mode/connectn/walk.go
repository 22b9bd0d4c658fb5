package connectn

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

var (
	lineKey   = screen.Bind("l", "play it out", "l")
	claimsKey = screen.Bind("w", "why it holds", "w")
	// Away from the real board, the keys that would drop or take back a piece step instead.
	stepOnKey   = key.NewBinding(key.WithKeys(" "))
	stepBackKey = key.NewBinding(key.WithKeys("u", "backspace"))
)

// walkHelp is a walk's part of the help of a page.
var walkHelp = []screen.Term{
	{Name: "l", Means: "play the coach's line or plan out, a move to a key; then ←→ step too"},
	{Name: "w", Means: "show the cells that a plan claims, and then why the other side's groups are dead"},
}

// walk shows an explanation on the board, a little at a time. It opens on the real position,
// with the reason and the group that wins. One key plays the line out, and another shows why
// a plan holds. A walk may be copied, and the zero value shows nothing.
type walk struct {
	position *board.Board
	why      coach.Explanation
	steps    []coach.Step
	// played counts the steps that are on the board, and proof the pages of a plan's proof
	// that have been turned. At most one of them is above 0.
	played, proof int
}

// newWalk returns the walk through an explanation of a position.
func newWalk(position *board.Board, why coach.Explanation) walk {
	return walk{position: position.Clone(), why: why, steps: why.Steps(position)}
}

// away reports whether the board on show is another than the real one.
func (w walk) away() bool { return w.played > 0 || w.proof > 0 }

// next plays a step or, after the last, goes back to the real board.
func (w *walk) next() {
	w.proof = 0
	w.played = (w.played + 1) % (len(w.steps) + 1)
}

// press reports whether msg was for the walk. Any other key, or a click, brings the real board back.
func (w *walk) press(msg tea.Msg) (taken bool) {
	pressed, isKey := msg.(tea.KeyMsg)
	if pointer, isPointer := msg.(screen.PointerMsg); isPointer && pointer.Action != screen.Hover && w.away() {
		w.played, w.proof = 0, 0
		return true // It was aimed at another board than the real one.
	}
	if !isKey || pressed.Paste {
		return false
	}
	on := screen.Step(pressed) > 0 || key.Matches(pressed, stepOnKey)
	back := screen.Step(pressed) < 0 || key.Matches(pressed, stepBackKey)
	switch {
	case key.Matches(pressed, lineKey), on && w.played > 0:
		w.next()
	case key.Matches(pressed, claimsKey), on && w.proof > 0:
		w.played = 0
		w.proof = (w.proof + 1) % (len(w.proofPages()) + 1)
	case back && w.played > 0:
		w.played--
	case back && w.proof > 0:
		w.proof--
	default:
		w.played, w.proof = 0, 0
		return false
	}
	return true
}

// proofPages returns why a plan holds: what it claims, and then the other side's fullest groups.
func (w walk) proofPages() []coach.Explanation {
	const mostDead = 4
	if w.why.Plan == nil {
		return nil
	}
	dead := w.why.Plan.DeadGroups()
	return append([]coach.Explanation{{Cells: w.why.Cells}}, dead[:min(len(dead), mostDead)]...)
}

// keys returns the walk's keys, for the footer. The first plays the line out.
func (w walk) keys() []key.Binding {
	line, claims := screen.When(len(w.steps) > 1, lineKey), screen.When(w.why.Plan != nil, claimsKey)
	if w.played > 0 {
		line = screen.Bind("l", "next", "l")
	}
	if w.proof > 0 {
		claims = screen.Bind("w", "next", "w")
	}
	return []key.Binding{line, screen.When(w.away(), screen.Bind("←", "back")), claims}
}

// show puts the walk on a scene of the real board, and returns what to say beside it.
func (w walk) show(scene *draw.BoardScene, heading string) note {
	if w.position == nil {
		return note{}
	}
	said := note{title: cmp.Or(w.why.Title(), "Coach"), heading: heading, text: w.why.Reason}
	scene.Group = w.why.Cells
	switch {
	case w.played > 0:
		step, after := w.steps[w.played-1], w.position.Clone()
		for _, each := range w.steps[:w.played] {
			_ = after.Drop(each.Col) // The coach's lines are legal.
		}
		*scene = draw.PictureOfBoard(after)
		said.heading = pageHeading("Played out", w.played, len(w.steps))
		said.text = step.Text
		said.rule = step.Rule
		scene.Group = step.Cells
		if len(step.Cells) == 0 {
			scene.Group = w.why.Cells
		}
	case w.proof > 0:
		page := w.proofPages()[w.proof-1]
		*scene = draw.PictureOfBoard(w.why.Plan.Start)
		scene.Letters, said.text = claimsOf(w.why.Plan)
		said.heading = pageHeading("Why it holds", w.proof, len(w.proofPages()))
		said.text = cmp.Or(page.Reason, said.text)
		scene.Group = page.Cells
	}
	// More than a move before a plan's start, its rules would speak of a position that is not there.
	if w.proof == 0 && w.played >= len(w.why.Line)-1 {
		said.plan = w.why.Plan
	}
	scene.RowNumbers = true
	return said
}

// claimsOf returns letters for the cells that a plan claims and for its pairs, and what they mean.
func claimsOf(plan *coach.Plan) (letters map[board.Cell]string, legend string) {
	letters, small := map[board.Cell]string{}, strings.ToLower(plan.Owner().String())
	for i, pair := range plan.Pairs {
		if pair.Upright() {
			letters[pair[1]] = draw.Ink(plan.Owner()).Render(small)
			continue
		}
		name := draw.Selected.Render(string(rune('A' + i)))
		letters[pair[0]], letters[pair[1]] = name, name
		legend = " Two cells with the same capital are a pair."
	}
	return letters, fmt.Sprintf("%v claims the cells marked %s, by answering on top.", plan.Owner(), small) + legend
}

func pageHeading(title string, page, pages int) string {
	return draw.Strong.Render(title) + draw.Faint.Renderf("  %d of %d", page, pages)
}
