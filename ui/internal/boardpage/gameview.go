package boardpage

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/ui/internal/boardview"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

var (
	hintKey     = chrome.Bind("h", "hint", "h")
	verdictsKey = chrome.Bind("v", "verdicts", "v")
	rematchKey  = chrome.Bind("n", "rematch", "n")
	reviewKey   = chrome.Bind("v", "review", "v")
)

var gameHelp = &chrome.Help{
	Rules: []string{
		"Take turns to drop a piece into a column; X starts. The first to get N in a row, across, up or " +
			"along a diagonal, wins. A full board without such a row is a tie.",
		"▾ is where the piece will land, [X] the last move and *X* the winning row. A verdict like " +
			"W5 (wins in 5) is proven; one like \"good?\" (+?) is an estimate. Games with undo, hints or " +
			"verdicts are recorded apart.",
	},
	Keys: []chrome.KeyHelp{
		{Keys: "←→ a s j k", Does: "move the piece; home, end, pgup and pgdn jump"},
		{Keys: "space, enter", Does: "drop it"},
		{Keys: "1-9", Does: "drop straight into that column"},
		{Keys: "u, r", Does: "undo, redo"},
		{Keys: "h", Does: "a hint, with its reason"},
		{Keys: "v", Does: "a verdict over every column; after the game, the review"},
		{Keys: "n", Does: "after the game, a rematch"},
		{Keys: "mouse", Does: "point to move, click to drop"},
	},
}

// Describe tells the chrome about the game.
func (g *Game) Describe() chrome.Description {
	keys := connectn.Keys()
	page := chrome.Description{
		Title:  "ConnectN • " + game.DescribeBoard(g.record.ConnectN.Board),
		Help:   gameHelp,
		Escape: screen.Menu{},
		Keys:   []key.Binding{chrome.Bind("←→", "move"), keys.Drop, keys.Undo, hintKey, verdictsKey},
	}
	if g.model.Board().Over() {
		page.Keys = []key.Binding{rematchKey, reviewKey, keys.Undo}
	}
	if !g.table.hasPanel {
		page.Title, page.Aside = "ConnectN "+g.model.Board().Shape().String(), canvas.Styled(theme.Plain, g.tallyText())
	}
	return page
}

func (g *Game) tallyText() string {
	tally := g.tally()
	return fmt.Sprintf("X %d  O %d  ties %d", tally[board.X], tally[board.O], tally[board.Empty])
}

// Draw paints the board, the panel and the announcement.
func (g *Game) Draw(c canvas.Canvas) {
	position := g.model.Board()
	scene := boardview.SceneOf(position, g.model.Cursor())
	scene.Still, scene.Label = g.pointing, g.coach.label
	if g.model.Thinking() {
		scene.Landing = boardview.Nowhere
	}
	g.falls.apply(&scene)
	side := panel{names: names(g.record), tally: g.tally(), game: position, current: position.Played() - 1}
	if !position.Over() {
		side.turn = position.Turn()
	}
	g.table.draw(c, scene, side, g.announcement())
}

func (g *Game) announcement() canvas.Text {
	position, cursor := g.model.Board(), g.model.Cursor()
	if position.Over() {
		return banner(position)
	}
	turn, name := position.Turn(), names(g.record)
	line := boardview.Chip(turn).Then(theme.Plain, " ")
	switch advice := g.coach.says(cursor); {
	case g.model.Thinking():
		return line.Then(theme.Plain, name[turn]+" is thinking…")
	case !position.CanDrop(cursor):
		return line.Then(theme.Bad, fmt.Sprintf("Column %d is full", cursor+1))
	case advice != nil:
		return append(line, advice...)
	case !g.isComputer(turn.Opponent()):
		return line.Then(theme.Strong, name[turn]+" to move")
	case position.Played() > 0:
		reply := fmt.Sprintf(" • %s played %d", name[turn.Opponent()], boardview.LastMove(position).Col+1)
		return line.Then(theme.Strong, "Your turn").Then(theme.Faint, reply)
	default:
		return line.Then(theme.Strong, "Your turn")
	}
}

func result(position *board.Board) string {
	if position.Winner() == board.Empty {
		return "Tie Game"
	}
	return fmt.Sprintf("Player %d Won!", position.Winner())
}

func banner(position *board.Board) canvas.Text {
	if position.Winner() == board.Empty {
		return canvas.Styled(theme.Selected, "  "+result(position)+"  ")
	}
	return boardview.Banner(position.Winner(), " "+result(position)+" ")
}

// parting returns the board, if it is small, and how the game stands.
func (g *Game) parting(saved bool) string {
	const largestShown = 20
	position := g.model.Board()
	if position.Played() == 0 {
		return ""
	}
	var text strings.Builder
	if shape := position.Shape(); max(shape.Rows, shape.Cols) <= largestShown {
		for row := shape.Rows - 1; row >= 0; row-- {
			for col := range shape.Cols {
				text.WriteString(" " + strings.Replace(position.At(row, col).String(), "*", "·", 1))
			}
			text.WriteByte('\n')
		}
	}
	switch moves := game.Count(position.Played(), "move"); {
	case position.Over():
		fmt.Fprintf(&text, "%s  (%s; %s)", result(position), moves, g.tallyText())
	case saved:
		fmt.Fprintf(&text, "Saved after %s. Choose Continue in the menu to go on.", moves)
	default:
		fmt.Fprintf(&text, "Left after %s.", moves)
	}
	return text.String()
}
