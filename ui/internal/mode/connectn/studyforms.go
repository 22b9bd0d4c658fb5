package connectn

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/term"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// studyRead opens the study board at the position that read gives, which may take a
// moment. If there is none refuse says where to go.
func (m *Mode) studyRead(read func() (notation.Position, error), refuse func(error) screen.Route) screen.Route {
	var err error
	return screen.Load(func() (position notation.Position) {
		position, err = read()
		return position
	}, func(position notation.Position) screen.Route {
		if err != nil {
			return refuse(err)
		}
		if position.Ending().Over() {
			return m.StudyGame(position)
		}
		return m.Study(position)
	})
}

// readPaste opens a pasted position over this one, which loses nothing.
func (s *study) readPaste(text string) screen.Route {
	return s.read(text, s.shape(), func(err error) screen.Route {
		s.remark = "That is no position. " + game.Sentence(err)
		return nil
	})
}

func (s *study) read(text string, shape board.Shape, refuse func(error) screen.Route) screen.Route {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) // A terminal pastes a newline as CR.
	return s.mode.studyRead(func() (notation.Position, error) { return notation.Parse(text, notation.Options{Default: shape}) }, refuse)
}

// newEntry returns the form for typing a position, or choosing another board. It
// comes back with a text that is refused, to be mended.
func (s *study) newEntry() *screen.Form {
	const longestTyped = 10_000
	text, size := screen.TextField("Moves, link or FEN", "Moves", "", longestTyped), newShapeFields(s.shape())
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

// position returns the position on show, on a board of its own.
func (s *study) position() notation.Position {
	return notation.Position{Board: s.tree.Board().Clone(), Invented: s.floor.Played()}
}

// newPlayOn returns the form for a game from the position on show.
func (s *study) newPlayOn() *screen.Form {
	position := s.position()
	turn := position.Board.Turn()
	opponent := screen.ChoiceField("Opponent", "Against", s.mode.lastOpponent(), Players()...)
	side := screen.ChoiceField("You play", "Side", turn.String(), board.X.String(), board.O.String())
	return &screen.Form{
		Title: "Study • play on", Fields: []*screen.Field{opponent, side}, Verb: "Play",
		Remark:  func() string { return "It is " + turn.String() + " to move. The game counts as assisted." },
		Preview: preview(position.Board).Draw, Beside: true,
		Start: func() screen.Route {
			players := [2]string{records.Human, opponent.Value()}
			if side.Value() == board.O.String() {
				slices.Reverse(players[:])
			}
			return s.mode.play(nil, records.Game{Player: s.mode.env.KnownName(), Assisted: true, ConnectN: &records.ConnectN{
				Board: records.Board(s.shape()), Players: players, Seed: s.mode.env.NewSeed(),
				Moves: position.Board.Notation(), Given: position.Board.Played(), Unordered: position.Invented > 0,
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
	forms   []copyForm
	current int
}

type copyForm struct{ name, text string }

// newCopier offers no form that would pass an invented order of moves off as real.
func (s *study) newCopier() *copier {
	position := s.position()
	forms := []copyForm{{"The position", position.String()}}
	if position.Invented == 0 {
		forms[0].name = "The moves"
		if link, ok := notation.Link(position.Board); ok {
			forms = append(forms, copyForm{"A link", link})
		}
	}
	lines := lineEnds(nil, s.floor)
	if s.review.isGame && lines[0] != s.notes.end { // Moves were tried after the game.
		lines = slices.Insert(lines, 0, s.notes.end)
	}
	if len(lines) > 1 {
		whole := notation.Position{Board: boardAt(lines[0], s.shape()), Invented: position.Invented}
		for _, end := range lines[1:] {
			whole.Variations = append(whole.Variations, movesTo(end))
		}
		forms = slices.Insert(forms, 0, copyForm{"The game and its variations", whole.Record()})
	}
	return &copier{forms: append(forms, copyForm{"A picture", notation.Picture(position.Board)})}
}

// lineEnds appends the last move of each line that runs through a node, the main line first.
func lineEnds(ends []*connectn.Node, node *connectn.Node) []*connectn.Node {
	for len(node.Children()) == 1 {
		node = node.Children()[0]
	}
	if len(node.Children()) == 0 {
		return append(ends, node)
	}
	for _, child := range node.Children() {
		ends = lineEnds(ends, child)
	}
	return ends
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

// Close leaves the text on the terminal, if it is short.
func (p *copier) Close() string {
	const longestLeft = 1000
	if text := p.forms[p.current].text; len(text) <= longestLeft {
		return text
	}
	return ""
}
