package linepage

import (
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/lineview"
	"dropline/ui/internal/screen"
)

// maxDigits is one more than any position has, so a longer number stays wrong.
const maxDigits = 7

var (
	revealKey = chrome.Bind("space", "reveal", " ", "enter")
	bankKey   = chrome.Bind("b", "bank", "b", "n")
	flagKey   = chrome.Bind("f", "flag", "f")
	oddsKey   = chrome.Bind("o", "odds", "o")
	adviceKey = chrome.Bind("h", "hint", "h")
	yesKey    = chrome.Bind("y", "play again", "y", "Y")
	noKey     = chrome.Bind("n", "stop", "n", "N")
	digitKey  = key.NewBinding(key.WithKeys("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"))
)

func (p *Page) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	if p.review != nil {
		return p.pressAfterRound(msg), nil
	}
	switch {
	case key.Matches(msg, revealKey):
		if position, err := strconv.Atoi(p.typed); err == nil {
			return nil, p.reveal(position)
		}
		return nil, p.reveal(p.cursor)
	case key.Matches(msg, digitKey) && len(p.typed) < maxDigits:
		p.retype(p.typed + msg.String())
	case msg.Type == tea.KeyBackspace && p.typed != "":
		p.retype(p.typed[:len(p.typed)-1])
	case key.Matches(msg, bankKey):
		return nil, p.bank()
	case key.Matches(msg, flagKey):
		p.flag()
	case key.Matches(msg, oddsKey):
		p.markAssisted()
		p.coach.showOdds = !p.coach.showOdds
		return nil, p.coach.askOdds(p.seen())
	case key.Matches(msg, adviceKey):
		p.markAssisted()
		return nil, p.coach.askAdvice(p.seen(), p.cursor)
	case key.Matches(msg, yesKey):
		p.note = "Then pick a position and press space."
	default:
		p.move(msg)
	}
	return nil, nil
}

func (p *Page) pressAfterRound(msg tea.KeyMsg) screen.Route {
	switch {
	case key.Matches(msg, yesKey) && !p.isDaily():
		p.playAgain()
	case key.Matches(msg, noKey) && !p.isDaily():
		return screen.Quit{}
	case chrome.ScrollBy(msg) != 0:
		p.review.pager.Move(chrome.ScrollBy(msg))
	default:
		p.move(msg)
	}
	return nil
}

// retype sets the typed digits, and has the cursor show what they mean.
func (p *Page) retype(digits string) {
	p.typed = digits
	if position, _ := strconv.Atoi(digits); position >= 1 && position <= p.model.Line().Length() {
		p.cursor = position
	}
}

func (p *Page) move(msg tea.KeyMsg) {
	length := p.model.Line().Length()
	index, moved := chrome.Jump(msg, p.cursor-1, length)
	if step := chrome.Step(msg); step != 0 {
		index, moved = (index+length+step)%length, true
	}
	if moved {
		p.cursor, p.typed = index+1, ""
	}
}

func (p *Page) point(msg screen.PointerMsg) tea.Cmd {
	position, onLine := msg.Target.(lineview.Position)
	switch {
	case msg.Scroll() != 0 && p.review != nil && !onLine:
		p.review.pager.Move(msg.Scroll())
	case msg.Scroll() != 0:
		p.cursor, p.pointing = max(1, min(p.cursor+msg.Scroll(), p.model.Line().Length())), false
	case onLine && p.model.Question() != linesweeper.AskAgain:
		p.cursor, p.pointing = int(position), true
		return p.click(msg.Action)
	}
	return nil
}

func (p *Page) click(action screen.Action) tea.Cmd {
	switch action {
	case screen.Click:
		p.note = ""
		return p.reveal(p.cursor)
	case screen.RightClick:
		p.note = ""
		p.flag()
	default:
	}
	return nil
}
