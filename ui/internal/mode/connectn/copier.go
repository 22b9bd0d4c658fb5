package connectn

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/notation"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

var copierHelp = &screen.Help{
	Rules: []string{"The text goes to the clipboard if the terminal allows that. If it does not, turn the mouse off and select it."},
	Keys:  []screen.Term{{Name: "c", Means: "copy the next form: the moves, a link or a picture"}},
}

// copier copies a position, and shows the text with nothing around it, to be selected.
type copier struct {
	forms   []copyForm
	current int
}

type copyForm struct{ name, text string }

// newCopier offers no form that would pass an invented order of moves off as real.
func newCopier(position notation.Position) *copier {
	forms := []copyForm{{"the position", position.String()}}
	if position.Invented == 0 {
		forms[0].name = "the moves"
		if link, ok := notation.Link(position.Board); ok {
			forms = append(forms, copyForm{"a link", link})
		}
	}
	return &copier{forms: append(forms, copyForm{"a picture", notation.Picture(position.Board)})}
}

// Init copies the current form.
func (p *copier) Init() tea.Cmd { return term.Copy(p.forms[p.current].text) }

// Update goes on to the next form, or at any other key back.
func (p *copier) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch pressed, isKey := msg.(tea.KeyMsg); {
	case !isKey:
		return nil, nil
	case key.Matches(pressed, copyKey):
		p.current = (p.current + 1) % len(p.forms)
		return nil, p.Init()
	default:
		return screen.Back{}, nil
	}
}

// Describe tells the chrome about the page.
func (p *copier) Describe() screen.Description {
	next := screen.Bind("c", "copy "+p.forms[(p.current+1)%len(p.forms)].name, "c")
	return screen.Description{Title: "Study • copy", Help: copierHelp, Keys: []key.Binding{next, screen.Bind("m", "mouse off", "m")}}
}

// Draw paints as much of the text as fits.
func (p *copier) Draw(c draw.Canvas) {
	form := p.forms[p.current]
	c.Write(0, 1, draw.Strong.Render("Copied "+form.name+":"))
	c.Below(3).WriteEnd(form.text[:min(len(form.text), c.Width()*c.Height())])
}

// Close leaves the text on the terminal, if it is short.
func (p *copier) Close() string {
	const longestLeft = 1000
	if text := p.forms[p.current].text; len(text) <= longestLeft {
		return text
	}
	return ""
}
