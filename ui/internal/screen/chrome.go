package screen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/term"
)

// The smallest window in which every page works.
const minWidth, minHeight = 24, 10

// Page is a styled screen, which draws only between the header and the footer.
type Page interface {
	Screen
	// Describe tells the chrome about the page as it is now.
	Describe() Description
}

// Description is what the chrome shows of a page, and which keys it passes on.
type Description struct {
	Title string
	// Aside stands at the end of the header, less any last parts that do not fit.
	Aside []string
	// Keys go in the footer, most important first. Disabled ones are left out.
	Keys []key.Binding
	// Confirm holds the keys that must be pressed twice. Their help says what for.
	Confirm []key.Binding
	Help    *Help
	// Typing passes on every key but esc as it came, and a paste too.
	Typing bool
	// Pastes passes on a paste. Otherwise it is refused, and never taken as keys.
	Pastes bool
	// KeepsEscape passes on esc, which otherwise goes back.
	KeepsEscape bool
}

// chrome is a page with its header, its footer of keys, help and notices, and the
// keys that work everywhere.
type chrome struct {
	Page
	env    *Env
	escape key.Binding

	help  *draw.Pager  // nil unless help is open
	armed *key.Binding // the last key, if it awaits a second press
	tip   string       // what came of the last key, where the page does not show it
}

// Surround returns a page in its chrome. Beneath it is the menu, or another page.
func Surround(page Page, env *Env, overMenu bool) Screen {
	if overMenu {
		return &chrome{Page: page, env: env, escape: menuKey}
	}
	return &chrome{Page: page, env: env, escape: backKey}
}

func (c *chrome) Update(msg tea.Msg) (Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return c.press(msg)
	case UncoveredMsg:
		c.tip = ""
	case term.CopiedMsg:
		c.tip = msg.String()
	case PointerMsg:
		if button, isButton := msg.Target.(tea.KeyMsg); isButton && msg.Action == Click {
			return c.press(button)
		}
		if msg.Action == Click {
			c.env.Keeper.Notices.Dismiss()
			c.armed = nil
			c.tip = ""
		}
		if c.help != nil {
			c.help.Move(msg.Scroll())
			return nil, nil
		}
	}
	return c.Page.Update(msg)
}

func (c *chrome) press(msg tea.KeyMsg) (Route, tea.Cmd) {
	page, armed := c.Describe(), c.armed
	c.env.Keeper.Notices.Dismiss()
	c.armed = nil
	c.tip = ""
	typed, pasted := page.Typing && msg.Type != tea.KeyEsc, page.Pastes && msg.Paste
	if typed || pasted {
		c.help = nil
		return c.Page.Update(msg)
	}
	pressed, foreign := term.CommandKey(msg)
	unconfirmed := slices.IndexFunc(page.Confirm, func(b key.Binding) bool { return key.Matches(pressed, b) })
	switch {
	case msg.Paste:
		c.tip = "A paste is never taken as keys. Study, in the menu, reads positions."
	case foreign:
		c.tip = "The keys are Latin letters: switch the keyboard's layout."
	case key.Matches(pressed, quitKey):
		return Quit{}, nil
	case c.help != nil && ScrollBy(pressed) != 0:
		c.help.Move(ScrollBy(pressed))
	case c.help != nil:
		c.help = nil
	case key.Matches(pressed, mouseKey):
		c.env.NoMouse = !c.env.NoMouse
		if c.env.NoMouse {
			c.tip = "The mouse is off, so text can be selected. m turns it on."
		}
		return nil, term.SetMouse
	case key.Matches(pressed, helpKey):
		c.help = new(draw.Pager)
	case key.Matches(pressed, c.escape) && !page.KeepsEscape:
		return Back{}, nil
	case unconfirmed >= 0 && (armed == nil || !key.Matches(pressed, *armed)):
		c.armed = &page.Confirm[unconfirmed]
	default:
		return c.Page.Update(pressed)
	}
	return nil, nil
}

func (c *chrome) Draw(window draw.Canvas) {
	if window.Width() < minWidth || window.Height() < minHeight {
		DrawTooSmall(window, minWidth, minHeight)
		return
	}
	page, footer := c.Describe(), window.Row(window.Height()-1)
	drawHeader(window.Row(0), page)
	body := c.drawNotices(window.Sub(0, 1, window.Width(), window.Height()-2))
	if c.help != nil {
		page.Help.draw(body, c.help, c.env.Guest)
		drawFooter(footer, nil, backKey, quitKey)
		return
	}
	c.Page.Draw(body)
	switch escape := When(!page.KeepsEscape, c.escape); {
	case c.armed != nil:
		footer.Write(1, 0, draw.Badge.Renderf(" %s again ", c.armed.Help().Key)+" "+c.armed.Help().Desc)
		footer.Target(keyNamed(c.armed.Keys()[0]))
	case c.tip != "":
		footer.Write(1, 0, draw.Accent.Render(c.tip))
	case page.Typing:
		drawFooter(footer, page.Keys, escape)
	case escape.Enabled() && footer.Width() >= roomyFooter && widthOf(footer, append(page.Keys, escape, helpKey, quitKey)) > footer.Width():
		drawFooter(footer, page.Keys, helpKey, escape) // The way back matters more than the way out.
	default:
		drawFooter(footer, append(page.Keys, escape), helpKey, quitKey)
	}
}

// drawHeader gives up the program's name for the aside, and then the end of the
// title for the aside's first part.
func drawHeader(c draw.Canvas, page Description) {
	width := func(parts []string) int { return lipgloss.Width(strings.Join(parts, "")) }
	lead, aside, room := draw.Badge.Render(" dropline ")+"  ", page.Aside, c.Width()-draw.Width(page.Title)-3
	if width(aside)+lipgloss.Width(lead) > room {
		lead = " "
	}
	for len(aside) > 1 && width(aside) > room {
		aside = aside[:len(aside)-1]
	}
	c.Sub(0, 0, c.Width()-width(aside)-2, 1).Write(0, 0, lead+draw.Strong.Render(page.Title))
	c.Sub(0, 0, c.Width()-1, 1).WriteRight(0, strings.Join(aside, ""))
}

// drawNotices returns what is left of the body under the notices.
func (c *chrome) drawNotices(body draw.Canvas) draw.Canvas {
	notices := c.env.Keeper.Notices.Unread()
	if len(notices) == 0 {
		return body
	}
	text := strings.Join(draw.Wrap(strings.Join(notices, "\n"), body.Width()-2), "\n")
	block := draw.BadBadge.Gloss().Padding(0, 1).Width(body.Width()).MaxHeight(body.Height() / 2).Render(text)
	body.Write(0, 0, block)
	return body.Below(lipgloss.Height(block))
}

const keyGap, roomyFooter = 2, 60

// widthOf returns the columns that keys take, with a gap after each.
func widthOf(c draw.Canvas, bindings []key.Binding) (width int) {
	for _, binding := range bindings {
		if binding.Help().Key != "" {
			width += lipgloss.Width(keyLabel(c, binding)) + keyGap
		}
	}
	return width
}

// drawFooter shows all of the fixed keys at the end of the row, and before them
// as many of the others as fit.
func drawFooter(c draw.Canvas, others []key.Binding, fixed ...key.Binding) {
	fixedWidth := widthOf(c, fixed)
	start := c.Width() - fixedWidth + keyGap - 1
	drawKeys(c.Sub(1, 0, start-keyGap-1, 1), others)
	drawKeys(c.Sub(start, 0, fixedWidth, 1), fixed)
}

func drawKeys(c draw.Canvas, bindings []key.Binding) {
	x := 0
	for _, binding := range bindings {
		label := keyLabel(c, binding)
		if binding.Help().Key == "" || x+lipgloss.Width(label) > c.Width() {
			continue
		}
		if len(binding.Keys()) > 0 {
			c.Sub(x, 0, lipgloss.Width(label), 1).Target(keyNamed(binding.Keys()[0]))
		}
		x = c.Write(x, 0, label) + keyGap
	}
}

func keyLabel(c draw.Canvas, binding key.Binding) string {
	help := binding.Help()
	return draw.Accent.Render(c.Terminal().KeyName(help.Key)) + draw.Faint.Render(" "+help.Desc)
}

// keyNamed returns the key that a click on a binding presses, or nil for one that
// is not a single character, Enter or esc.
func keyNamed(name string) tea.Msg {
	switch {
	case name == "enter":
		return tea.KeyMsg{Type: tea.KeyEnter}
	case name == "esc":
		return tea.KeyMsg{Type: tea.KeyEsc}
	case len(name) == 1:
		return term.KeyOf(rune(name[0]))
	default:
		return nil
	}
}

// Help is a page's rules, a paragraph each, all of its keys, and then any words of
// its own.
type Help struct {
	Rules       []string
	Keys, Terms []Term
}

// Term is some keys and what they do, or a word and what it means.
type Term struct{ Name, Means string }

const helpWidth, termWidth, narrowestMeaning = 76, 18, 20

func (h *Help) draw(c draw.Canvas, pager *draw.Pager, forGuest bool) {
	keys := slices.Concat(h.Keys, []Term{{"m", "turn the mouse off, to select text, or on again"}, {"esc, q", "go back, quit"}})
	if !forGuest {
		keys = append(keys, Term{"ctrl+z", "suspend"})
	}
	width := min(helpWidth, c.Width()-2)
	var parts []string
	for _, rule := range h.Rules {
		parts = append(parts, draw.Paragraph(draw.Plain, rule, width), "")
	}
	for i, term := range slices.Concat(keys, h.Terms) {
		if i == len(keys) {
			parts = append(parts, "")
		}
		parts = append(parts, term.render(c.Terminal(), width))
	}
	text := strings.Join(parts, "\n")
	pager.Draw(c.Centre(width, lipgloss.Height(text)), text)
}

// render puts the name beside its meaning, or above it in a narrow window.
func (t Term) render(terminal draw.Terminal, width int) string {
	name := terminal.KeyName(t.Name)
	if width < termWidth+narrowestMeaning {
		return draw.Accent.Render(name) + "\n" + draw.Plain.Gloss().PaddingLeft(2).Width(width).Render(t.Means)
	}
	return lipgloss.JoinHorizontal(lipgloss.Top,
		draw.Accent.Gloss().Width(termWidth).PaddingRight(1).Render(name), draw.Paragraph(draw.Plain, t.Means, width-termWidth))
}

// DrawTooSmall asks for a window of at least width by height.
func DrawTooSmall(c draw.Canvas, width, height int) {
	text := fmt.Sprintf("Window too small: need %dx%d", max(width, c.Width()), max(height, c.Height()))
	if c.Height() == 1 {
		text = "Too small"
	}
	c.Write(0, 0, draw.Paragraph(draw.Plain, text, c.Width()))
}
