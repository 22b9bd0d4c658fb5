package connectn

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/coach"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// challenge is the page on which the player tries to beat a plan.
type challenge struct {
	screen.Still
	practice
	plan *coach.Plan
}

func newChallenge(why coach.Explanation) *challenge {
	p := &challenge{practice: practice{position: why.Plan.Start.Clone()}, plan: why.Plan}
	p.help.Rules = []string{"Play as in a game. The plan replies by its first rule that applies."}
	p.walk = walk{why: coach.Explanation{Idea: why.Idea, Cells: why.Cells}, carried: why.Plan}
	p.report()
	return p
}

// report names the rule behind the plan's last reply.
func (p *challenge) report() {
	p.heading, p.over = "", p.position.Over()
	if p.over {
		p.heading = draw.Strong.Render("The plan held.")
	}
	answer, replied := p.plan.Answer(p.position.UpTo(p.position.Played() - 1))
	p.task, p.walk.rule = answer.Report, answer.Number
	if !replied && !p.over {
		p.task = fmt.Sprintf("You are %v. Play any column.", p.position.Turn())
	}
}

func (p *challenge) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	pressed, _ := msg.(tea.KeyMsg)
	switch col, chosen := p.Pick(msg); {
	case key.Matches(pressed, tryPlanKey):
		return screen.Back{}, nil
	case key.Matches(pressed, connectn.Keys().Undo):
		since := p.position.Played() - p.plan.Start.Played()
		p.position = p.position.UpTo(p.plan.Start.Played() + (since-1)/2*2) // the player's last turn
		p.report()
	case chosen:
		if err := p.position.Drop(col); err != nil {
			p.heading = draw.Bad.Render(game.Sentence(err))
			break
		}
		if answer, ok := p.plan.Answer(p.position); ok {
			_ = p.position.Drop(answer.Col) // The plan's moves are legal.
		}
		p.report()
	}
	return nil, nil
}

func (p *challenge) Describe() screen.Description {
	keys, help := p.practice.Describe()
	return screen.Description{Title: "Try to beat the plan", Help: &help, Keys: append(keys, connectn.Keys().Undo)}
}

func (p *challenge) Draw(c draw.Canvas) { p.practice.Draw(c, "") }
