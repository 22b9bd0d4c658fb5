package connectn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"dropline/connectn/coach"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

const (
	// roomForBorders is the narrowest side that is drawn as panels.
	roomForBorders = 20
	// unwrapped is a width that no paragraph reaches.
	unwrapped = 10_000
)

// note is what a page says beside its board.
type note struct {
	title   string // or else "Coach"
	heading string // styled, and may be empty
	text    string
	style   draw.Style // of the text
	// plan, unless nil, has its rules listed. rule is the number of the one that applies now, or 0.
	plan *coach.Plan
	rule int
	// whole marks the page of all the rules. On any other they may be folded, all but the one that applies.
	whole, folded bool
}

func (n note) render(width int) string {
	var parts []string
	if n.heading != "" {
		parts = append(parts, draw.Plain.Gloss().Width(width).Render(n.heading))
	}
	if n.text != "" {
		parts = append(parts, draw.Paragraph(n.style, n.text, width))
	}
	if n.plan != nil {
		parts = append(parts, "", n.renderRules(width))
	}
	return strings.Join(parts, "\n")
}

func (n note) renderRules(width int) string {
	const indent = len("1. ")
	rows := []string{draw.Faint.Renderf("%v's rules, in order:", n.plan.Owner())}
	if n.folded {
		rows[0] = draw.Accent.Render("w") + draw.Faint.Renderf(" lists %v's %d rules.", n.plan.Owner(), len(n.plan.Rules()))
	}
	for i, rule := range n.plan.Rules() {
		number, style := draw.Faint.Renderf("%d. ", i+1), draw.Plain
		if i+1 == n.rule {
			number, style = draw.Accent.Renderf("%d▸ ", i+1), draw.Strong
		} else if n.folded {
			continue
		}
		rows = append(rows, lipgloss.JoinHorizontal(lipgloss.Top, number, draw.Paragraph(style, rule, width-indent)))
	}
	return strings.Join(rows, "\n")
}

// fitsPanel reports whether c has room for the whole note and a border.
func (n note) fitsPanel(c draw.Canvas) bool {
	return c.Width() >= roomForBorders && lipgloss.Height(n.render(c.Width()-4))+2 <= c.Height()
}

// drawNote puts a note in the side's first rows, and returns the rest. It takes at
// least so many rows, or else what is under it would jump about.
func (p places) drawNote(n note, leastRows int) (rest draw.Canvas) {
	c := p.side
	n.folded = !n.whole && lipgloss.Height(n.render(c.Width()-1)) > c.Height()
	if p.beside && n.fitsPanel(c) {
		text := n.render(c.Width() - 4)
		rows := min(c.Height(), max(leastRows, lipgloss.Height(text)+2))
		c.Sub(0, 0, c.Width(), rows).Panel(cmp.Or(n.title, "Coach"), "").Write(1, 0, text)
		return c.Below(rows)
	}
	text := n.render(c.Width() - 1)
	c.Write(1, 0, text)
	if lipgloss.Height(text) > c.Height() {
		n.heading, n.folded = "", false
		p.stage.cutShort = ansi.Strip(n.render(unwrapped))
		last := c.Row(c.Height() - 1)
		last.Fill(draw.Plain, " ")
		last.Write(1, 0, draw.Accent.Render("?")+draw.Faint.Render(" reads on"))
	}
	return c.Below(max(leastRows, lipgloss.Height(text)+1))
}

// help returns a page's help, led by the whole of a note that was cut short.
func (s *stage) help(page screen.Help) *screen.Help {
	if s.cutShort != "" {
		page.Rules = slices.Concat([]string{s.cutShort}, page.Rules)
	}
	return &page
}

// terms explains what the coach says and shows.
var terms = func() []screen.Term {
	terms := []screen.Term{
		{Name: "W5, L3, D", Means: "With best play, whoever plays this column wins in 5 moves, loses in 3, or draws."},
		{Name: "good? even? bad?", Means: "An estimate, where nothing is proven; also +? ~? -?"},
		{Name: "green, (X)", Means: "The group that matters. A group is N cells that can win, and a threat the one cell that it lacks."},
		{Name: "a tick, or +", Means: "The better move."},
	}
	for _, idea := range coach.Ideas() {
		terms = append(terms, screen.Term{Name: idea.Title(), Means: idea.Meaning()})
	}
	return terms
}()
