package connectn

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// challenge is the page on which the player tries to beat a plan.
type challenge struct {
	screen.Still
	why      coach.Explanation
	position *board.Board
	stage    stage
	picker   picker
}

func (p *challenge) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	plan := p.why.Plan
	switch pressed, _ := msg.(tea.KeyMsg); {
	case key.Matches(pressed, tryPlanKey):
		return screen.Back{}, nil
	case key.Matches(pressed, connectn.Keys().Undo) && p.position.Played() > plan.Start.Played():
		p.position.Undo()
		if p.position.Turn() == plan.Owner() {
			p.position.Undo()
		}
	case p.picker.update(msg, p.position.Shape()) && p.position.Drop(p.picker.col) == nil:
		if answer, ok := plan.Answer(p.position); ok {
			_ = p.position.Drop(answer.Col) // The plan's moves are legal.
		}
	}
	return nil, nil
}

func (p *challenge) Describe() screen.Description {
	help := screen.Help{Rules: []string{"Play as in a game. The plan replies by its first rule that applies."}, Terms: terms}
	keys := []key.Binding{screen.Bind("1-9", "play"), connectn.Keys().Undo, screen.Bind("t", "stop", "t")}
	return screen.Description{Title: "Try to beat the plan", Help: p.stage.help(help), Keys: keys}
}

// Draw names the rule behind the plan's last reply.
func (p *challenge) Draw(c draw.Canvas) {
	plan := p.why.Plan
	scene := draw.SceneOfBoard(p.position, p.picker.col)
	scene.RowNumbers = true
	said := note{title: p.why.Title(), text: fmt.Sprintf("You are %v. Play any column.", plan.Start.Turn()), plan: plan}
	if answer, ok := plan.Answer(p.position.UpTo(p.position.Played() - 1)); ok {
		said.text = answer.Report
		said.rule = answer.Number
	}
	if p.position.Over() {
		said.heading = draw.Strong.Render("The plan held.")
	} else {
		scene.Group = p.why.Cells
	}
	p.stage.draw(c, scene, besideWords).drawNote(said, 0)
}
