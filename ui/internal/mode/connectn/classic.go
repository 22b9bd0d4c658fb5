package connectn

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/train"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// classic is one game of classic or headless play, which shows the classic frame
// and nothing more. Its end is the end of the program.
type classic struct {
	mode   *Mode
	rules  *rules
	script script
	hint   screen.Job[train.Advice]
	plans  [2]*coach.Plan // that each side's hints carry on
	// unseen is set while a person at a dumb terminal has yet to see what came of
	// the line that they typed.
	unseen bool
	// misread is set once piped text has turned out to mean another game than was played.
	misread    bool
	rows, cols draw.Scroll
}

// Init lets the computer start. A game that starts finished ends at once.
func (g *classic) Init() tea.Cmd {
	if g.rules.over() {
		return func() tea.Msg { return finishedMsg{} }
	}
	search := g.rules.model.Init()
	g.show(true)
	return search
}

type finishedMsg struct{}

// Update hands msg to the game.
func (g *classic) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	pressed, isKey := msg.(tea.KeyMsg)
	if hint := g.hint.Accept(msg); hint != nil {
		g.plans[seatOf(g.rules.board().Turn())] = hint.Keeps
		g.say(strings.TrimSpace(fmt.Sprintf("Hint: column %d. %s", hint.Col+1, hint.Reason)))
	}
	if isKey && !g.mode.env.Classic {
		char := character(pressed)
		if char == 'h' && g.speaks() {
			g.script.listing = true // The Enter that sends it drops nothing.
			return nil, g.askHint()
		}
		admitted, err := g.script.admit(char, screen.Step(pressed) != 0, g.rules.board())
		g.script.earlier, g.script.last = g.script.last, char
		switch {
		case err != nil && g.speaks():
			g.script.listing = true
			g.say("Passed over: " + err.Error() + ".")
			return nil, nil
		case err != nil:
			g.misread = true
			return screen.Quit{Err: err}, nil
		case g.rules.board().Over(), admitted && char == 'q':
			return screen.Quit{}, nil
		case !admitted:
			g.show(char == '\n')
			return nil, nil
		}
		g.warnIfFull(char)
	}
	played := g.rules.board().Played()
	_, search := g.rules.update(msg) // There is no clock, and nothing follows an early ending.
	g.tell(played)
	ending := g.rules.ending()
	awaitsDigit := ending.Over() && isKey && g.script.mayBeFirstDigit(g.rules.board())
	switch _, ended := msg.(term.EndOfInputMsg); {
	case ending.Cause == board.Forfeited:
		return screen.Quit{Err: errors.New(g.rules.failure())}, nil
	case ended, ending.Over() && !awaitsDigit:
		return screen.Quit{}, nil
	}
	g.show(pressed.Type == tea.KeyEnter)
	return nil, search
}

// warnIfFull says that a key drops on a full column: to a script, only once.
func (g *classic) warnIfFull(char rune) {
	col := g.rules.model.Cursor()
	switch {
	case isDigit(char):
		col = int(char - '1')
	case char != ' ' && char != '\n':
		return
	}
	worthSaying := !g.script.warned || g.speaks()
	if !g.rules.board().CanDrop(col) && worthSaying && g.mode.env.Warn != nil {
		g.script.warned = true
		g.mode.env.Warn(fmt.Sprintf("column %d is full, so that move was passed over and the turn stays", col+1))
	}
}

// speaks reports whether a person is playing at a dumb terminal, as with a screen reader.
func (g *classic) speaks() bool { return g.mode.env.Watched && !g.mode.env.Classic }

func (g *classic) say(sentence string) {
	if g.speaks() {
		g.mode.env.Transcribe(sentence + "\n")
	}
}

// tell says what has happened since so many moves were played.
func (g *classic) tell(played int) {
	b := g.rules.board()
	if !g.speaks() || b.Played() == played {
		return
	}
	g.script.dropped = false // They have heard of it.
	for i := played; i < b.Played(); i++ {
		g.say(fmt.Sprintf("%v plays column %d.", moverOf(i), b.Move(i)+1))
	}
	switch {
	case b.Played() < played:
		g.say(fmt.Sprintf("Taken back. %v is to play move %d.", b.Turn(), b.Played()+1))
	case b.Winner() != board.Empty:
		g.say(fmt.Sprintf("%v wins.", b.Winner()))
	case b.Over():
		g.say("The board is full: it is a tie.")
	}
}

func (g *classic) askHint() tea.Cmd {
	position := g.rules.board().Clone()
	plan := g.plans[seatOf(position.Turn())]
	return g.hint.Start(func(ctx context.Context) (train.Advice, error) { return g.mode.teacher.Advise(ctx, position, plan) })
}

// show prints the frame for a person at a dumb terminal, after each line that they
// type and the reply to it.
func (g *classic) show(lineEnded bool) {
	g.unseen = g.unseen || lineEnded
	if g.unseen && g.mode.env.Watched && !g.Waiting() {
		g.mode.env.Transcribe(g.rules.model.View() + "\n")
		g.unseen = false
	}
}

// Waiting reports whether keys must wait for the computer, as they do in a pipe.
func (g *classic) Waiting() bool { return g.rules.model.Thinking() }

// AppendFrame appends the classic frame.
func (g *classic) AppendFrame(dst []byte) []byte { return g.rules.model.AppendFrame(dst) }

// Draw shows the classic frame. If that is larger than the window, it shows the
// part around the landing cell and a line that says which part.
func (g *classic) Draw(c draw.Canvas) {
	position, cursor := g.rules.model.Board(), g.rules.model.Cursor()
	shape := position.Shape()
	room := c.Height() - 2 // for the play area and the announcement
	scrolls := shape.Rows > room || shape.Cols > c.Width()
	if scrolls {
		room--
	}
	if room < 1 {
		screen.DrawTooSmall(c, 1, 4)
		return
	}
	g.cols.Follow(shape.Cols, c.Width(), cursor, 2)
	g.rows.Follow(shape.Rows, room, min(position.Height(cursor), shape.Rows-1), 2)

	c.Put(cursor-g.cols.First, 0, draw.Plain, g.rules.model.PlayPiece().String())
	for y := range g.rows.Count {
		for x := range g.cols.Count {
			c.Put(x, y+1, draw.Plain, position.At(g.rows.End()-1-y, g.cols.First+x).String())
		}
	}
	c.Put(0, g.rows.Count+1, draw.Plain, g.rules.model.Announcement())
	if scrolls {
		c.Put(0, g.rows.Count+2, draw.Plain, fmt.Sprintf("column %d of %d, rows %d-%d of %d",
			cursor+1, shape.Cols, g.rows.First+1, g.rows.End(), shape.Rows))
	}
}

// Close prints the last frame, or returns the game as JSON.
func (g *classic) Close() string {
	g.rules.stop(g.mode.env.Keeper)
	if g.misread {
		return ""
	}
	if g.mode.Given.JSON {
		return g.rules.json()
	}
	g.mode.env.Transcribe(g.rules.model.View() + "\n")
	return ""
}

// script reads piped keys outside classic mode, where a list of columns means what it
// says, however it is spaced.
type script struct {
	listing bool // a digit came, and no cursor key since
	steered bool // a cursor key came, so a space is meant as a drop
	dropped bool // white space dropped a piece
	comment bool
	warned  bool // of a full column
	// last and earlier are the two latest characters.
	last, earlier rune
}

// admit reports whether a key is one for the game, or why the text shows another game
// than its keys would play.
func (s *script) admit(char rune, steers bool, position *board.Board) (bool, error) {
	switch {
	case s.comment || char == '#':
		s.comment = char != '\n'
		return false, nil
	case char == ' ' || char == '\n':
		s.dropped = s.dropped || !s.listing
		return !s.listing, nil
	case steers:
		s.listing = false
		s.steered = true
		return true, nil
	case isDigit(char):
		s.listing = true
		return true, s.checkDigit(char, position)
	case position.Over():
		return false, nil
	default:
		return true, s.checkOther(char, position.Shape())
	}
}

func (s *script) checkDigit(digit rune, position *board.Board) error {
	cols := position.Shape().Cols
	pair := int(10*(s.last-'0') + digit - '0')
	pairIsColumn := isDigit(s.last) && s.last != '0' && pair <= cols
	afterSign := s.last == '-' || s.last == '+'
	switch {
	case pairIsColumn:
		return fmt.Errorf("%d may be one column or two keys: put a space between keys, or give the game with --moves, as 4,4,%[1]d", pair)
	case position.Over():
		return nil
	case s.dropped && !s.steered:
		return errors.New("a blank line or a space dropped a piece ahead of the digits: leave it out, or give the game with --moves")
	case afterSign && !isDigit(s.earlier):
		return fmt.Errorf("%c%c is no move: put # before a score, or give the line with --moves", s.last, digit)
	case s.last == 'a':
		return fmt.Errorf(`"a%c" may be a cell or two keys: give a game in cell names with --moves`, digit)
	case digit == '0':
		return errors.New("there is no column 0: count from 1, or give the game with --moves and --zero-based")
	case int(digit-'0') > cols:
		return fmt.Errorf("there is no column %c, only 1 to %d", digit, cols)
	}
	return nil
}

func (s *script) checkOther(char rune, shape board.Shape) error {
	emptyCell := char == '*' || char == '.'
	switch {
	case strings.ContainsRune(".):", char) && isDigit(s.last):
		return fmt.Errorf("%q is the number of a move, and no key: give a game with numbered moves with --moves", string(s.last)+string(char))
	case char == '/' && isDigit(s.last), emptyCell && char == s.last:
		return fmt.Errorf("%q looks like part of a FEN or a picture: give a position with --moves", string(s.last)+string(char))
	case char == '{', char == '/' && s.last == ':':
		return errors.New("JSON or a link is no keys: give a position with --moves")
	case unicode.IsDigit(char):
		return fmt.Errorf("%q is no key: write columns with the digits 1 to 9", string(char))
	case namesColumn(char, shape) && !strings.ContainsRune("qru", char):
		return fmt.Errorf("%q is no key: give a game in letters with --moves", string(char))
	}
	return nil
}

// mayBeFirstDigit reports whether the latest key starts a number in a list that may go on
// to name a column past 9. A game that it ends is not over until the next key shows that.
func (s *script) mayBeFirstDigit(position *board.Board) bool {
	afterSeparator := s.earlier == ',' || s.earlier == ' '
	return afterSeparator && isDigit(s.last) && int(s.last-'0')*10 <= position.Shape().Cols
}

// character returns what a key types, with Enter as a newline, or 0.
func character(msg tea.KeyMsg) rune {
	switch {
	case msg.Type == tea.KeyEnter:
		return '\n'
	case len(msg.Runes) == 1:
		return msg.Runes[0]
	default:
		return 0
	}
}

func isDigit(char rune) bool { return char >= '0' && char <= '9' }

func namesColumn(char rune, shape board.Shape) bool {
	col := int(unicode.ToLower(char) - 'a')
	return col >= 0 && col < min(shape.Cols, 'z'-'a'+1)
}
