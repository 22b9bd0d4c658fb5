package connectn

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/notation"
	"dropline/ui/internal/screen"
)

// study is the study board, which is also the review: a tree of moves, with the
// coach's word on each. Nothing that is done on it is stored.
type study struct {
	mode  *Mode
	seats seats
	tree  *connectn.Tree
	// floor is the earliest position. Before it, the order of the moves is not known.
	floor *connectn.Node
	// given counts the moves that a game started after, which are none of its players'.
	given   int
	analyst analyst
	// learners holds the sides whose first mistake the board opens at, until it has,
	// or the player has gone somewhere.
	learners []board.Piece

	table    table
	picker   picker
	showBest bool // and not the move that was played
	line     lineShown
	remark   string // what was assumed, or why the last key did nothing
}

func (m *Mode) newStudy(position notation.Position, names seats) *study {
	s := &study{mode: m, seats: names, tree: connectn.NewTree(position.Board), analyst: newAnalyst(m), remark: position.Assumed}
	for s.floor = s.tree.At(); s.floor.Played() > position.Invented; {
		s.floor = s.floor.Parent()
	}
	return s
}

// Study opens the study board at a position.
func (m *Mode) Study(position notation.Position) screen.Route {
	return screen.Open{Screen: m.newStudy(position, seats{bySeat(0), bySeat(1)})}
}

// StudyGame opens the study board at the first mistake of either side.
func (m *Mode) StudyGame(position notation.Position) screen.Route {
	s := m.newStudy(position, seats{bySeat(0), bySeat(1)})
	s.learners = []board.Piece{board.X, board.O}
	return screen.Open{Screen: s}
}

// Init starts the coach.
func (s *study) Init() tea.Cmd { return s.resume() }

func (s *study) shape() board.Shape { return s.tree.Board().Shape() }

// game returns the main line: the players' own moves that were there first.
func (s *study) game() (line []*connectn.Node) {
	for node := s.floor; len(node.Children()) > 0; {
		node = node.Children()[0]
		if node.Played() > s.given {
			line = append(line, node)
		}
	}
	return line
}

// path returns the line that runs through the position on show.
func (s *study) path() (line []*connectn.Node) {
	for node := s.tree.At(); node != s.floor; node = node.Parent() {
		line = append(line, node)
	}
	slices.Reverse(line)
	for node := s.tree.At().Next(); node != nil; node = node.Next() {
		line = append(line, node)
	}
	return line
}

// subject returns the move that the coach is speaking of: the one that was played
// from here or, if there is none, its own.
func (s *study) subject() (ply coach.Ply, isBest, known bool) {
	if next := s.tree.At().Next(); next != nil && !s.showBest {
		ply, known = s.analyst.judged[next]
		return ply, false, known
	}
	ply, known = s.analyst.best[s.tree.At()]
	return ply, true, known
}

// visit shows a position, if there is one, and has the coach look at it.
func (s *study) visit(node *connectn.Node) tea.Cmd {
	if node == nil || node.Played() < s.floor.Played() {
		return nil
	}
	s.tree.GoTo(node)
	s.showBest, s.line = false, lineShown{}
	return s.resume()
}

func (s *study) resume() tea.Cmd { return tea.Batch(s.analyst.look(s.tree, s.floor), s.sweep()) }

// visitBefore shows the position in which a move was played, with that move next.
func (s *study) visitBefore(move *connectn.Node) tea.Cmd {
	s.tree.GoTo(move)
	return s.visit(move.Parent())
}

func (s *study) sweep() tea.Cmd {
	if s.analyst.sweeping.Running() {
		return nil
	}
	return s.analyst.sweep(slices.Concat(s.path(), s.game()), s.shape())
}

// Update handles a key, a paste, the mouse, or the coach's answer.
func (s *study) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		s.learners, s.remark = nil, ""
		if route := s.leave(msg); route != nil {
			s.analyst.stop() // The next screen may need the coach, which serves one call at a time.
			return route, nil
		}
		return nil, s.press(msg)
	case screen.PointerMsg:
		return nil, s.point(msg)
	case screen.UncoveredMsg:
		return nil, s.resume()
	}
	switch {
	case s.analyst.file(&s.analyst.focus, msg):
		return nil, s.analyst.nextInFocus(s.tree, s.floor)
	case s.analyst.file(&s.analyst.sweeping, msg):
		if next := s.sweep(); next != nil {
			return nil, next
		}
		return nil, s.openAtFirstMistake()
	default:
		s.analyst.verdicts.Accept(msg)
		return nil, s.analyst.verdicts.More()
	}
}

func (s *study) openAtFirstMistake() tea.Cmd {
	learners := s.learners
	s.learners = nil
	for _, move := range s.game() {
		if ply := s.analyst.judged[move]; ply.Mark != coach.NoMark && slices.Contains(learners, ply.Side()) {
			return s.visitBefore(move)
		}
	}
	return nil
}

// position returns the position on show, on a board of its own.
func (s *study) position() notation.Position {
	return notation.Position{Board: s.tree.Board().Clone(), Invented: s.floor.Played()}
}

// Close calls off the coach.
func (s *study) Close() string {
	s.analyst.stop()
	return ""
}
