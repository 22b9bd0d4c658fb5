package screen

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/term/keys"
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

// Chrome is a page with its header, its footer of keys, help and notices, and the
// keys that work everywhere.
type Chrome struct {
	Page
	env    *Env
	escape key.Binding

	help  *canvas.Pager // nil unless help is open
	armed *key.Binding  // the last key, if it awaits a second press
	tip   string        // why the last key did nothing
}

// Surround returns a page in its chrome. Beneath it is the menu, or another page.
func Surround(page Page, env *Env, overMenu bool) *Chrome {
	if overMenu {
		return &Chrome{Page: page, env: env, escape: menuKey}
	}
	return &Chrome{Page: page, env: env, escape: backKey}
}

// Update handles the keys that work everywhere, and hands on the rest.
func (c *Chrome) Update(msg tea.Msg) (Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return c.press(msg)
	case PointerMsg:
		if button, isButton := msg.Target.(tea.KeyMsg); isButton && msg.Action == Click {
			return c.press(button)
		}
		if msg.Action == Click {
			c.env.Keeper.Notices.Dismiss()
			c.armed, c.tip = nil, ""
		}
		if c.help != nil {
			c.help.Move(msg.Scroll())
			return nil, nil
		}
	}
	return c.Page.Update(msg)
}

func (c *Chrome) press(msg tea.KeyMsg) (Route, tea.Cmd) {
	page, armed := c.Describe(), c.armed
	c.env.Keeper.Notices.Dismiss()
	c.armed, c.tip = nil, ""
	if page.Typing && msg.Type != tea.KeyEsc || page.Pastes && msg.Paste {
		c.help = nil
		return c.Page.Update(msg)
	}
	pressed, foreign := keys.Command(msg)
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
		if c.env.NoMouse = !c.env.NoMouse; c.env.NoMouse {
			c.tip = "The mouse is off, so text can be selected. m turns it on."
		}
	case key.Matches(pressed, helpKey):
		c.help = new(canvas.Pager)
	case key.Matches(pressed, c.escape) && !page.KeepsEscape:
		return Back{}, nil
	case unconfirmed >= 0 && (armed == nil || !key.Matches(pressed, *armed)):
		c.armed = &page.Confirm[unconfirmed]
	default:
		return c.Page.Update(pressed)
	}
	return nil, nil
}

// Draw paints the header, the page or its help, and the footer.
func (c *Chrome) Draw(window canvas.Canvas) {
	if window.Width() < minWidth || window.Height() < minHeight {
		DrawTooSmall(window, minWidth, minHeight)
		return
	}
	page, footer := c.Describe(), window.Row(window.Height()-1)
	drawHeader(window.Row(0), page)
	body := c.drawNotices(window.Sub(0, 1, window.Width(), window.Height()-2))
	if c.help != nil {
		page.Help.draw(body, c.help)
		drawFooter(footer, nil, backKey, quitKey)
		return
	}
	c.Page.Draw(body)
	switch escape := When(!page.KeepsEscape, c.escape); {
	case c.armed != nil:
		footer.Write(1, 0, theme.Badge.Renderf(" %s again ", c.armed.Help().Key)+" "+c.armed.Help().Desc)
		footer.Target(keyNamed(c.armed.Keys()[0]))
	case c.tip != "":
		footer.Write(1, 0, theme.Accent.Render(c.tip))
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
func drawHeader(c canvas.Canvas, page Description) {
	width := func(parts []string) int { return lipgloss.Width(strings.Join(parts, "")) }
	lead, aside, room := theme.Badge.Render(" dropline ")+"  ", page.Aside, c.Width()-canvas.Width(page.Title)-3
	if width(aside)+lipgloss.Width(lead) > room {
		lead = " "
	}
	for len(aside) > 1 && width(aside) > room {
		aside = aside[:len(aside)-1]
	}
	c.Sub(0, 0, c.Width()-width(aside)-2, 1).Write(0, 0, lead+theme.Strong.Render(page.Title))
	c.Sub(0, 0, c.Width()-1, 1).WriteRight(0, strings.Join(aside, ""))
}

// drawNotices returns what is left of the body under the notices.
func (c *Chrome) drawNotices(body canvas.Canvas) canvas.Canvas {
	notices := c.env.Keeper.Notices.Unread()
	if len(notices) == 0 {
		return body
	}
	text := strings.Join(canvas.Wrap(strings.Join(notices, "\n"), body.Width()-2), "\n")
	block := theme.BadBadge.Gloss().Padding(0, 1).Width(body.Width()).MaxHeight(body.Height() / 2).Render(text)
	body.Write(0, 0, block)
	return body.Below(lipgloss.Height(block))
}
