package linesweeper

import (
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/ui/internal/draw/lineview"
	"dropline/ui/internal/screen"
)

// maxDigits is one more than any position has, so a longer number stays wrong.
const maxDigits = 7

var (
	revealKey = screen.Bind("space", "reveal", " ", "enter")
	bankKey   = screen.Bind("b", "bank", "b", "n")
	flagKey   = screen.Bind("f", "flag", "f")
	oddsKey   = screen.Bind("o", "odds", "o")
	adviceKey = screen.Bind("h", "hint", "h")
	yesKey    = screen.Bind("y", "play again", "y")
	noKey     = screen.Bind("n", "stop", "n")
)

func (p *play) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	if p.review != nil {
		return p.pressAfterRound(msg), nil
	}
	switch {
	case key.Matches(msg, revealKey):
		if position, err := strconv.Atoi(p.typed); err == nil {
			return nil, p.reveal(position)
		}
		return nil, p.reveal(p.cursor)
	case key.Matches(msg, screen.DigitKey) && len(p.typed) < maxDigits:
		p.retype(p.typed + msg.String())
	case msg.Type == tea.KeyBackspace && p.typed != "":
		p.retype(p.typed[:len(p.typed)-1])
	case key.Matches(msg, bankKey):
		return nil, p.bank()
	case key.Matches(msg, flagKey):
		p.send(flagMsg{p.cursor})
	case key.Matches(msg, oddsKey):
		p.owner.Assist()
		p.coach.showOdds = !p.coach.showOdds
		return nil, p.coach.askOdds(p.seen())
	case key.Matches(msg, adviceKey):
		p.owner.Assist()
		return nil, p.coach.askAdvice(p.seen(), p.cursor)
	case key.Matches(msg, yesKey):
		p.note = "Then pick a position and press space."
	default:
		p.move(msg)
	}
	return nil, nil
}

func (p *play) pressAfterRound(msg tea.KeyMsg) screen.Route {
	switch {
	case key.Matches(msg, yesKey) && !p.isDaily():
		p.playAgain()
	case key.Matches(msg, noKey) && !p.isDaily():
		return screen.Quit{}
	case screen.ScrollBy(msg) != 0:
		p.review.pager.Move(screen.ScrollBy(msg))
	default:
		p.move(msg)
	}
	return nil
}

// retype sets the typed digits, and has the cursor show what they mean.
func (p *play) retype(digits string) {
	p.typed = digits
	if position, _ := strconv.Atoi(digits); position >= 1 && position <= p.rules.model.Line().Length() {
		p.cursor = position
	}
}

func (p *play) move(msg tea.KeyMsg) {
	length := p.rules.model.Line().Length()
	index, moved := screen.Jump(msg, p.cursor-1, length)
	if step := screen.Step(msg); step != 0 {
		index, moved = (index+length+step)%length, true
	}
	if moved {
		p.cursor, p.typed = index+1, ""
	}
}

func (p *play) point(msg screen.PointerMsg) tea.Cmd {
	position, onLine := msg.Target.(lineview.Position)
	switch {
	case msg.Scroll() != 0 && p.review != nil && !onLine:
		p.review.pager.Move(msg.Scroll())
	case msg.Scroll() != 0:
		p.cursor, p.pointing = max(1, min(p.cursor+msg.Scroll(), p.rules.model.Line().Length())), false
	case onLine && p.rules.model.Question() != linesweeper.AskAgain:
		p.cursor, p.pointing = int(position), true
		return p.click(msg.Action)
	}
	return nil
}

func (p *play) click(action screen.Action) tea.Cmd {
	switch action {
	case screen.Click:
		p.note = ""
		return p.reveal(p.cursor)
	case screen.RightClick:
		p.note = ""
		p.send(flagMsg{p.cursor})
	default:
	}
	return nil
}
