package connectn

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// read opens the study board at the position in a text, which may take a moment. If there
// is none, refuse says where to go.
func (s *study) read(text string, shape board.Shape, refuse func(error) screen.Route) screen.Route {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) // A terminal pastes a newline as CR.
	var err error
	return screen.Load(func() (position notation.Position) {
		position, err = notation.Parse(text, notation.Options{Default: shape})
		return position
	}, func(position notation.Position) screen.Route {
		if err != nil {
			return refuse(err)
		}
		return s.mode.Study(position)
	})
}

// newEntry returns the form for typing a position, or choosing another board. It
// comes back with a text that is refused, to be mended.
func (s *study) newEntry() *screen.Form {
	const longestTyped = 10_000
	text, size := screen.TextField("Moves, link or FEN", "Moves", "", longestTyped), newShapeFields(s.position.Shape())
	entry := &screen.Form{
		Title: "Study • a position", Fields: append(size.fields(), text), First: text, Verb: "Study",
		Changed: func(*screen.Field) { text.Check = nil },
		Remark:  func() string { return "Such as 4453. Without moves, the board is empty." },
	}
	entry.Start = func() screen.Route {
		return s.read(text.Value(), size.shape(), func(err error) screen.Route {
			text.Check = func() error { return err }
			return screen.Open{Screen: entry}
		})
	}
	return entry
}

// newPlayOn returns the form for a game from the position on show.
func (s *study) newPlayOn() *screen.Form {
	position, turn := s.position, s.position.Turn()
	opponent := screen.ChoiceField("Opponent", "Against", s.mode.lastOpponent(), Players()...)
	side := screen.ChoiceField("You play", "Side", turn.String(), board.X.String(), board.O.String())
	return &screen.Form{
		Title: "Study • play on", Fields: []*screen.Field{opponent, side}, Verb: "Play",
		Remark:  func() string { return "It is " + turn.String() + " to move. The game counts as assisted." },
		Preview: preview(position).Draw, Beside: true,
		Start: func() screen.Route {
			players := [2]string{records.Human, opponent.Value()}
			if side.Value() == board.O.String() {
				slices.Reverse(players[:])
			}
			return s.mode.play(nil, records.Game{Player: s.mode.env.KnownName(), Assisted: true, ConnectN: &records.ConnectN{
				Board: records.Board(position.Shape()), Players: players, Seed: s.mode.env.NewSeed(),
				Moves: position.Notation(), Given: position.Played(), Unordered: s.floor > 0,
			}}, noPrograms)
		},
	}
}

var copierHelp = &screen.Help{
	Rules: []string{"The text goes to the system's clipboard, or else the terminal is asked to copy it. If that fails, turn the mouse off and select it."},
	Keys:  []screen.Term{{Name: "c", Means: "copy the next form: the moves, a link or a picture"}},
}

// copier copies a position, and shows the text with nothing around it, to be selected.
type copier struct {
	screen.Still
	forms   []copyForm
	current int
}

type copyForm struct{ name, text string }

// newCopier offers no form that would pass an invented order of moves off as real.
func (s *study) newCopier() *copier {
	position := notation.Position{Board: s.position, Invented: s.floor}
	forms := []copyForm{{"The position", position.String()}}
	if position.Invented == 0 {
		forms[0].name = "The moves"
		if link, ok := notation.Link(position.Board); ok {
			forms = append(forms, copyForm{"A link", link})
		}
	}
	if len(s.all) > 1 {
		forms = slices.Insert(forms, 0, copyForm{"The game and its variations", s.record().Record()})
	}
	return &copier{forms: append(forms, copyForm{"A picture", notation.Picture(position.Board)})}
}

func (p *copier) Init() tea.Cmd { return term.Copy(p.forms[p.current].text) }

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

func (p *copier) Describe() screen.Description {
	next := screen.Bind("c", "copy "+strings.ToLower(p.forms[(p.current+1)%len(p.forms)].name), "c")
	return screen.Description{Title: "Study • copy", Help: copierHelp, Keys: []key.Binding{next, screen.Bind("m", "mouse off", "m")}}
}

// Draw paints as much of the text as fits.
func (p *copier) Draw(c draw.Canvas) {
	form := p.forms[p.current]
	c.Write(0, 1, draw.Strong.Render(form.name+":"))
	c.Below(3).WriteEnd(form.text[:min(len(form.text), c.Width()*c.Height())])
}
