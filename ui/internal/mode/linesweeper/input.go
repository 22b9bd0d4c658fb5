package linesweeper

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

var (
	bankKey   = screen.Bind("b", "bank", "b", "n")
	oddsKey   = screen.Bind("o", "odds", "o")
	hintKey   = screen.Bind("h", "hint", "h")
	yesKey    = screen.Bind("y", "play again", "y")
	noKey     = screen.Bind("n", "stop", "n")
	reviewKey = screen.Bind("v", "review", "v", "r")
)

func (p *play) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	p.note = ""
	if p.stage.scroll(msg) {
		return nil, nil
	}
	if p.ending != nil {
		return p.pressAfterRound(msg)
	}
	switch {
	case key.Matches(msg, revealKey):
		return nil, p.reveal(p.cursor.take())
	case key.Matches(msg, bankKey):
		return nil, p.bank()
	case key.Matches(msg, flagKey):
		p.cursor.typed = ""
		p.owner.Play(flagMsg{p.cursor.at})
	case key.Matches(msg, oddsKey):
		p.assist()
		p.adviser.showOdds = !p.adviser.showOdds
		return nil, p.adviser.askOdds(p.rules.sight)
	case key.Matches(msg, hintKey):
		p.assist()
		return nil, p.adviser.askHint(p.rules.sight(), p.cursor.at)
	case key.Matches(msg, yesKey):
		p.note = "Then pick a position and press space."
	default:
		p.cursor.press(msg, p.rules.model.Line().Length())
	}
	return nil, nil
}

func (p *play) pressAfterRound(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	switch end := p.ending; {
	case key.Matches(msg, yesKey) && !p.isDaily():
		p.playAgain()
	case key.Matches(msg, noKey) && !p.isDaily():
		return screen.Quit{}, nil
	case key.Matches(msg, reviewKey):
		return screen.Open{Screen: &review{env: p.env, round: end.round, share: end.share, result: end.review.Result()}}, nil
	case key.Matches(msg, end.share.key(end.review.Result())):
		return nil, end.share.copy(end.review.Result(), p.env.Terminal)
	default:
		p.cursor.move(msg, p.rules.model.Line().Length())
	}
	return nil, nil
}

func (p *play) point(msg screen.PointerMsg) (screen.Route, tea.Cmd) {
	if _, onLine := msg.Target.(draw.Position); p.ending != nil && (!onLine || msg.Scroll() == 0) {
		p.stage.pager.Move(msg.Scroll())
	} else if pressed, clicked := p.cursor.point(msg, p.rules.model.Line().Length()); clicked {
		return p.press(pressed)
	}
	return nil, nil
}
