package connectn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// practice shows a position that a person plays out against the coach, in a puzzle, a lesson or
// training. Whatever embeds it judges the moves, and tells it what to show. It may be copied.
type practice struct {
	title string // of a note that names no idea
	help  screen.Help

	position *board.Board
	over     bool
	walk     walk   // through the last remark or hint
	heading  string // over that; styled
	task     string // under it

	picker picker
	stage  stage
}

// say shows a remark, and forgets the last one.
func (p *practice) say(heading string, about *board.Board, why coach.Explanation) {
	p.heading = heading
	p.walk = newWalk(about, why)
}

// pointAt marks a move, and puts the cursor there.
func (p *practice) pointAt(col int) {
	p.walk.recommend(col)
	p.picker = picker{col: col}
}

func (p *practice) Over() bool { return p.over }

func (p *practice) Pick(msg tea.Msg) (col int, chosen bool) {
	chosen = !p.walk.press(msg) && p.picker.update(msg, p.position.Shape())
	return p.picker.col, chosen
}

func (p *practice) Describe() ([]key.Binding, screen.Help) {
	keys, help := p.walk.keys(), p.help
	if !p.over && !p.walk.away() {
		keys = append(keys, connectn.Keys().Drop, screen.Bind("←→", "move"))
	}
	help.Keys = slices.Concat([]screen.Term{{Name: "←→ space, 1-9", Means: "move and drop, as in a game; or click"}}, walkHelp, help.Keys)
	help.Terms = terms
	return keys, *p.stage.help(help)
}

// Draw paints the board, the note, and the status or else whose turn it is.
func (p *practice) Draw(c draw.Canvas, status string) {
	scene := draw.PictureOfBoard(p.position)
	if !p.over {
		scene = draw.SceneOfBoard(p.position, p.picker.col)
		scene.Still = p.picker.pointing
		status = cmp.Or(status, draw.Chip(p.position.Turn())+draw.Strong.Render(" to move"))
	}
	said := p.walk.show(&scene, p.heading)
	if p.position.Over() && !p.walk.away() { // The remark is of a position that is gone.
		scene.Group = nil
		said.plan = nil
	}
	said.title = cmp.Or(said.title, p.title)
	around := p.stage.draw(c, scene, besideWords)
	if !p.walk.away() {
		around.announce(status)
		said.text = strings.TrimSpace(said.text + "\n\n" + p.task)
	}
	around.drawNote(said, 0)
}
