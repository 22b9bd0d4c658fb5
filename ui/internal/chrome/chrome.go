// Package chrome is what every styled page has around it: the header, the footer
// of keys, help, notices, and the keys that work everywhere.
package chrome

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

// The smallest window in which every page works.
const (
	minWidth  = 24
	minHeight = 10
)

// Page is a styled screen, which draws only between the header and the footer.
type Page interface {
	screen.Screen
	// Describe tells the chrome about the page as it is now.
	Describe() Description
}

// Description is what the chrome shows of a page.
type Description struct {
	Title string
	// Aside stands at the end of the header, less any last spans that do not fit.
	Aside canvas.Text
	// Keys go in the footer, most important first. Disabled ones are left out.
	Keys []key.Binding
	Help *Help
	// Typing makes q and ? text.
	Typing bool
	// Escape is where esc leads. If it is nil, the page gets the key.
	Escape screen.Route
}

// Still is embedded by a page that is no game and does no background work.
type Still struct{}

// Init has nothing to start.
func (Still) Init() tea.Cmd { return nil }

// AppendFrame appends the menu's classic frame, as the page has none of its own.
func (Still) AppendFrame(dst []byte) []byte {
	return append(dst, replay.MenuEntries+replay.MenuPrompt...)
}

// Close leaves nothing behind.
func (Still) Close() string { return "" }

// Chrome is a page with its surroundings.
type Chrome struct {
	Page
	notices *sitting.Notices
	help    *canvas.Pager // nil unless help is open
}

// New surrounds a page.
func New(page Page, notices *sitting.Notices) *Chrome {
	return &Chrome{Page: page, notices: notices}
}

// Update handles the keys that work everywhere, and hands on the rest.
func (c *Chrome) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	if pointer, ok := msg.(screen.PointerMsg); ok {
		if button, isButton := pointer.Target.(tea.KeyMsg); isButton && pointer.Action == screen.Click {
			return c.press(button)
		}
		if pointer.Action == screen.Click {
			c.notices.Dismiss()
		}
		if c.help != nil {
			c.help.Move(pointer.Scroll())
			return nil, nil
		}
	}
	if pressed, ok := msg.(tea.KeyMsg); ok {
		return c.press(pressed)
	}
	return c.Page.Update(msg)
}

func (c *Chrome) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	c.notices.Dismiss()
	switch page := c.Describe(); {
	case key.Matches(msg, quitKey) && !page.Typing:
		return screen.Quit{}, nil
	case c.help != nil:
		if lines := ScrollBy(msg); lines != 0 {
			c.help.Move(lines)
		} else {
			c.help = nil
		}
	case key.Matches(msg, helpKey) && !page.Typing:
		c.help = new(canvas.Pager)
	case key.Matches(msg, menuKey) && page.Escape != nil:
		return page.Escape, nil
	default:
		return c.Page.Update(msg)
	}
	return nil, nil
}

// Draw paints the header, the page or its help, and the footer.
func (c *Chrome) Draw(window canvas.Canvas) {
	if window.Width() < minWidth || window.Height() < minHeight {
		screen.DrawTooSmall(window, minWidth, minHeight)
		return
	}
	body := c.drawNotices(window.Sub(0, 1, window.Width(), window.Height()-2))
	if c.help == nil {
		c.Page.Draw(body) // First, as the header makes up for what did not fit.
	}
	page, footer := c.Describe(), window.Row(window.Height()-1)
	drawHeader(window.Row(0), page)
	if c.help != nil {
		page.Help.draw(body, c.help)
		drawFooter(footer, nil, []key.Binding{backKey, quitKey})
		return
	}
	escape := When(page.Escape != nil, menuKey)
	if page.Escape == (screen.Back{}) {
		escape = backKey
	}
	if page.Typing {
		drawFooter(footer, page.Keys, []key.Binding{escape})
	} else {
		drawFooter(footer, append(page.Keys, escape), []key.Binding{helpKey, quitKey})
	}
}

func drawHeader(c canvas.Canvas, page Description) {
	title := canvas.Styled(theme.Strong, " "+page.Title)
	if named := canvas.Styled(theme.Badge, " dropline ").Then(theme.Strong, "  "+page.Title); named.Width()+page.Aside.Width()+2 <= c.Width() {
		title = named
	}
	end, aside := c.Write(0, 0, title), page.Aside
	for len(aside) > 0 && end+aside.Width()+2 > c.Width() {
		aside = aside[:len(aside)-1]
	}
	c.Sub(0, 0, c.Width()-1, 1).WriteRight(0, aside)
}

// drawNotices returns what is left of the body under the notices.
func (c *Chrome) drawNotices(body canvas.Canvas) canvas.Canvas {
	y := 0
	for _, notice := range c.notices.Unread() {
		for _, line := range canvas.Wrap(notice, body.Width()-2) {
			if y < body.Height()/2 {
				body.Row(y).Fill(theme.BadBadge, " ")
				body.Put(1, y, theme.BadBadge, line)
				y++
			}
		}
	}
	return body.Below(y)
}
