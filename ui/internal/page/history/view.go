package history

import (
	"github.com/charmbracelet/bubbles/key"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
)

var (
	openKey    = screen.Bind("enter", "review", "enter", " ")
	deleteKey  = screen.Bind("x", "delete", "x")
	renameKey  = screen.Bind("r", "rename", "r")
	searchKey  = screen.Bind("/", "search", "/")
	gameKey    = key.NewBinding(key.WithKeys("g"))
	playerKey  = key.NewBinding(key.WithKeys("p"))
	outcomeKey = key.NewBinding(key.WithKeys("o"))
)

var help = &screen.Help{
	Rules: []string{"Every game that was stored, newest first. The coach goes through those on the screen in the " +
		"background, once, and what it finds counts towards your progress."},
	Keys: []screen.Term{
		{Name: "↑↓ pgup pgdn", Means: "choose a game; home and end jump"},
		{Name: "enter", Means: "review it, or continue it if it is unfinished"},
		{Name: "g, p, o", Means: "show one game, one player or one outcome; esc shows all again"},
		{Name: "/", Means: "search names, levels and dates"},
		{Name: "x x", Means: "delete the game, from the records too"},
		{Name: "r", Means: "rename one of its players, or merge them into another"},
	},
	Terms: []screen.Term{
		{Name: "Accuracy", Means: "how near the moves came to the best ones, for each side in turn. A round of " +
			"Linesweeper shows its judgement, which has no luck in it. ~ marks an estimate."},
		{Name: "Turned", Means: "the last move that gave away a win or a draw"},
		{Name: "*", Means: "an assisted game"},
	},
}

// Describe tells the chrome about the page.
func (p *page) Describe() screen.Description {
	page := screen.Description{Title: "History", Help: help, Typing: p.filters.typing, KeepsEscape: p.filters.typing || p.filters.active()}
	entry := p.current()
	if entry != nil {
		more := ""
		if p.list.More {
			more = "+"
		}
		page.Aside = []string{theme.Faint.Renderf("%d of %d%s", p.selected+1, len(p.list.Entries), more)}
	}
	if page.Typing {
		page.Keys = []key.Binding{screen.Bind("enter", "done", "enter"), screen.Bind("esc", "clear", "esc")}
		return page
	}
	open := openKey
	if entry != nil && entry.InProgress {
		open.SetHelp("enter", "continue")
	}
	page.Keys = []key.Binding{
		screen.When(entry != nil, open), screen.When(page.KeepsEscape, screen.Bind("esc", "show all", "esc")),
		screen.When(p.canDelete(), deleteKey), screen.When(p.canRename(), renameKey), screen.Bind("↑↓", "choose"),
	}
	page.Confirm = []key.Binding{screen.When(p.canDelete(), screen.Bind("x", "to delete this game for good", "x"))}
	return page
}

// Draw paints the filters, the list and, beside or under it, the selected game.
func (p *page) Draw(c canvas.Canvas) {
	const (
		widest, wideEnough, sideWidth = 140, 124, 42
		tallEnough, detailHeight      = 20, 10
	)
	c = c.Centre(min(widest, c.Width()-2), c.Height())
	p.filters.draw(c.Sub(2, 0, c.Width()-2, 1))
	switch c = c.Below(1); {
	case p.current() == nil:
		text := canvas.Paragraph(theme.Plain, p.whyEmpty(), c.Width())
		c.WriteCentred(c.Height()/3, text)
	case c.Width() >= wideEnough && c.Height() >= tallEnough:
		p.drawList(c.Sub(0, 0, c.Width()-sideWidth-1, c.Height()))
		p.drawDetail(c.Sub(c.Width()-sideWidth, 0, sideWidth, min(c.Height(), 3*detailHeight)))
	case c.Height() >= tallEnough:
		p.drawList(c.Sub(0, 0, c.Width(), c.Height()-detailHeight))
		p.drawDetail(c.Below(c.Height() - detailHeight))
	default:
		p.drawList(c)
	}
}

func (p *page) whyEmpty() string {
	switch {
	case p.env.DataDir == "":
		return "The history is off with --no-save."
	case p.filters.active():
		return "No game fits these filters."
	default:
		return "No games yet. Each one that you play will be here, to review or to continue."
	}
}
