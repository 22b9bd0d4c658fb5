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
	claimsKey = screen.Bind("w", "whole plan", "w")
	// Away from the real board, the keys that would drop or take back a piece step instead.
	stepOnKey   = key.NewBinding(key.WithKeys(" "))
	stepBackKey = key.NewBinding(key.WithKeys("u", "backspace"))
)

// walkHelp is a walk's part of the help of a page.
var walkHelp = []screen.Term{
	{Name: "l", Means: "play the coach's line or plan out, a move to a key; then ←→ step too"},
	{Name: "w", Means: "show the whole of a plan: its rules, the cells that it claims and its pairs"},
}

// walk shows an explanation on the board, a little at a time. It opens on the real position,
// with the reason and the group that wins. One key plays the line out, and another shows the
// whole of a plan. A walk may be copied, and the zero value shows nothing.
type walk struct {
	position *board.Board
	why      coach.Explanation
	steps    []coach.Step
	// carried is the plan that the player is carrying out, or nil, and rule the number of the
	// one that applies on the real board.
	carried *coach.Plan
	rule    int
	// ticks holds the mark of a move that is recommended.
	ticks map[board.Cell]string

	// played counts the steps that are on the board. It is 0 while the claims are.
	played      int
	showsClaims bool
}

// newWalk returns the walk through an explanation of a position.
func newWalk(position *board.Board, why coach.Explanation) walk {
	return walk{position: position.Clone(), why: why, steps: why.Steps(position)}
}

// recommend puts a tick where a move lands.
func (w *walk) recommend(col int) {
	w.ticks = map[board.Cell]string{w.position.Landing(col): draw.Good.Render(" ✓ ")}
}

func (w walk) plan() *coach.Plan { return cmp.Or(w.carried, w.why.Plan) }

// away reports whether the board on show is another than the real one.
func (w walk) away() bool { return w.played > 0 || w.showsClaims }

// press reports whether msg was for the walk. Any other key, or a click, brings the real board back.
func (w *walk) press(msg tea.Msg) (taken bool) {
	pressed, isKey := msg.(tea.KeyMsg)
	pointer, _ := msg.(screen.PointerMsg)
	if !isKey && pointer.Action == screen.Hover {
		return false
	}
	on := screen.Step(pressed) > 0 || key.Matches(pressed, stepOnKey)
	back := screen.Step(pressed) < 0 || key.Matches(pressed, stepBackKey)
	was := *w
	w.played, w.showsClaims = 0, false
	switch {
	case key.Matches(pressed, lineKey), on && was.played > 0:
		w.played = (was.played + 1) % (len(w.steps) + 1)
	case back && was.played > 0:
		w.played = was.played - 1
	case key.Matches(pressed, claimsKey):
		w.showsClaims = !was.showsClaims && w.plan() != nil
	default:
		aimedAtBoard := on || back || !isKey
		return aimedAtBoard && was.away() // That was another board than the real one.
	}
	return true
}

// keys returns the walk's keys, for the footer. The first plays the line out.
func (w walk) keys() []key.Binding {
	line := screen.When(len(w.steps) > 1, lineKey)
	if w.played > 0 {
		line = screen.Bind("l", "next", "l")
	}
	return []key.Binding{line, screen.When(w.away(), screen.Bind("←", "back")), screen.When(w.plan() != nil && !w.showsClaims, claimsKey)}
}

// show puts the walk on a scene of the real board, and returns what to say beside it.
func (w walk) show(scene *draw.BoardScene, heading string) note {
	said := note{title: w.why.Title(), heading: heading, text: w.why.Reason}
	// More than a move before a plan's start, its rules would speak of a position that is not there.
	if w.played >= len(w.why.Line)-1 {
		said.plan = w.why.Plan
	}
	scene.Marks = w.ticks
	group := w.why.Cells
	switch {
	case w.played > 0:
		step, after := w.steps[w.played-1], w.position.Clone()
		for _, each := range w.steps[:w.played] {
			_ = after.Drop(each.Col) // The coach's lines are legal.
		}
		*scene = draw.PictureOfBoard(after)
		said.heading = draw.Strong.Render("Played out") + draw.Faint.Renderf("  %d of %d", w.played, len(w.steps))
		said.text, said.rule = step.Text, step.Rule
		if len(step.Cells) > 0 {
			group = step.Cells
		}
	case w.showsClaims:
		*scene = draw.PictureOfBoard(w.plan().Start)
		said = note{title: "The whole plan", plan: w.plan(), whole: true}
		scene.Marks, said.text = claimsOf(w.plan())
		group = w.plan().Group
	case w.carried != nil:
		said.plan, said.rule = w.carried, w.rule
	}
	scene.Group = group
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
		legend = " A and A are a pair."
	}
	return letters, fmt.Sprintf("%v claims each %s by answering on top.", plan.Owner(), small) + legend
}
