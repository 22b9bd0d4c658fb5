package connectn

import (
	"cmp"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/notation"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// study is the study board, which is also the review: a tree of moves, with the
// coach's word on each.
type study struct {
	mode  *Mode
	seats seats
	tree  *connectn.Tree
	// floor is the earliest position. Before it, the order of the moves is not known.
	floor *connectn.Node
	// given counts the moves that a game started after, which are none of its players'.
	given int
	notes annotations

	// learners holds the sides that a review is for. It is empty for a mere position.
	learners []board.Piece
	story    *story // nil until the game is reviewed
	// touched says that the player has done something, and so is not to be moved elsewhere.
	touched   bool
	challenge *challenge // nil unless one is under way

	stage    stage
	picker   picker
	showBest bool // and not the move that was played
	slides   slides
	remark   string // why the last key did nothing
}

// story is what a review opens on.
type story struct {
	lines [3]string
	// lesson is the move to learn from, or nil.
	lesson   *connectn.Node
	practise coach.Idea
}

// challenge is the player's attempt to beat a plan.
type challenge struct {
	why coach.Explanation
	// from is where it was taken up, and next the move that was on show there.
	from, next *connectn.Node
}

func (m *Mode) newStudy(position notation.Position, names seats, learners []board.Piece) *study {
	s := &study{mode: m, seats: names, tree: connectn.NewTree(position.Board), given: position.Unjudged(), learners: learners}
	end := s.tree.At()
	s.floor = ancestor(end, position.Invented)
	for _, line := range position.Variations {
		s.tree.GoTo(ancestor(end, 0))
		for _, col := range line {
			_ = s.tree.Play(col) // The reader has checked it.
		}
	}
	s.tree.GoTo(end)
	s.notes = newAnnotations(m, s.game())
	return s
}

// ancestor returns the position on the way to a node in which so many moves were played.
func ancestor(node *connectn.Node, played int) *connectn.Node {
	for node.Played() > played {
		node = node.Parent()
	}
	return node
}

// Study opens the study board at a position.
func (m *Mode) Study(position notation.Position) screen.Route {
	return screen.Open{Screen: m.newStudy(position, namesIn(position), nil)}
}

// StudyGame opens the review of a game, for whichever side has more to learn.
func (m *Mode) StudyGame(position notation.Position) screen.Route {
	return screen.Open{Screen: m.newStudy(position, namesIn(position), []board.Piece{board.X, board.O})}
}

func namesIn(position notation.Position) (names seats) {
	for seat, name := range position.Players {
		names[seat] = bySeat(seat)
		if name != "" {
			names[seat] = game.CleanName(name)
		}
	}
	return names
}

func (s *study) Init() tea.Cmd { return s.resume() }

func (s *study) resume() tea.Cmd { return s.notes.look(s.tree, s.path()) }

func (s *study) shape() board.Shape { return s.tree.Board().Shape() }

// isReview reports whether the study has a story to tell.
func (s *study) isReview() bool { return len(s.learners) > 0 && len(s.notes.game) > 0 }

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
		ply, known = s.notes.judged[next]
		return ply, false, known
	}
	ply, known = s.notes.hints[s.tree.At()]
	return ply, true, known
}

// position returns the position on show, on a board of its own.
func (s *study) position() notation.Position {
	return notation.Position{Board: s.tree.Board().Clone(), Invented: s.floor.Played()}
}

func (s *study) AppendFrame(dst []byte) []byte {
	return connectn.AppendStudyFrame(dst, s.tree.Board(), s.cursor())
}

func (s *study) Close() string {
	s.notes.stop()
	return ""
}

func (s *study) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		s.touch()
		if route := s.leave(msg); route != nil {
			s.notes.stop() // The next screen may need the judge, which serves one call at a time.
			return route, nil
		}
		return nil, s.press(msg)
	case screen.PointerMsg:
		return nil, s.point(msg)
	case screen.UncoveredMsg:
		return nil, s.resume()
	}
	ended, more := s.notes.accept(msg)
	switch {
	case !ended:
		return nil, more
	case s.isReview() && s.story == nil && s.notes.review != nil:
		return nil, s.tellStory()
	case s.notes.focus.Running():
		return nil, nil
	default:
		return nil, s.notes.next(s.tree, s.path())
	}
}

func (s *study) touch() {
	s.touched = true
	s.remark = ""
}

// tellStory sums the game up, and goes to the learner's lesson.
func (s *study) tellStory() tea.Cmd {
	review, moves := s.notes.review, s.notes.game
	learner := review.Learner()
	if !slices.Contains(s.learners, learner) {
		learner = s.learners[0]
	}
	practice, _ := review.Practice(learner)
	s.story = &story{lines: review.Summary(boardAt(moves[len(moves)-1], s.shape()), learner), practise: practice.Idea}
	lesson, found := review.Lesson(learner)
	if !found { // A winner who made no costly move sees how the game was won.
		lesson, found = review.TurnedAt()
	}
	if found {
		s.story.lesson = moves[lesson.Index-review[0].Index]
	}
	if !found || s.touched {
		return s.notes.next(s.tree, s.path())
	}
	return s.visitBefore(s.story.lesson)
}

// leave returns where a key leads, if that is to another screen.
func (s *study) leave(msg tea.KeyMsg) screen.Route {
	switch {
	case msg.Paste:
		return s.readPaste(string(msg.Runes))
	case key.Matches(msg, playOnKey) && s.picker.typed == "" && !s.tree.Board().Over():
		return screen.Open{Screen: s.newPlayOn()}
	case key.Matches(msg, enterKey):
		return screen.Open{Screen: s.newEntry()}
	case key.Matches(msg, editKey):
		return screen.Open{Screen: newEditor(s.mode, s.tree.Board())}
	case key.Matches(msg, copyKey):
		return screen.Open{Screen: s.newCopier()}
	case key.Matches(msg, lessonKey) && s.toPractise() != coach.NoIdea:
		return s.mode.Practise(string(s.toPractise()))
	default:
		return nil
	}
}

func (s *study) toPractise() coach.Idea {
	if s.story == nil {
		return coach.NoIdea
	}
	return s.story.practise
}

func (s *study) press(msg tea.KeyMsg) tea.Cmd {
	if key.Matches(msg, screen.DigitKey) || s.picker.typed != "" && key.Matches(msg, connectn.Keys().Drop) {
		return s.pick(msg)
	}
	s.picker = picker{}
	switch at := s.tree.At(); {
	case screen.Step(msg) < 0, key.Matches(msg, connectn.Keys().Undo):
		return s.stepBack()
	case key.Matches(msg, tryPlanKey):
		return s.toggleChallenge()
	case key.Matches(msg, nextMistakeKey):
		return s.visitMistake(+1)
	case key.Matches(msg, previousMistakeKey):
		return s.visitMistake(-1)
	case s.challenge != nil:
		return nil
	case screen.Step(msg) > 0:
		return s.visit(at.Next())
	case msg.Type == tea.KeyUp, msg.Type == tea.KeyDown:
		return s.switchVariation(screen.ScrollBy(msg))
	case key.Matches(msg, bestKey):
		s.showBest = !s.showBest
		s.slides = slides{}
	case key.Matches(msg, lineKey):
		s.slides.turn()
	case key.Matches(msg, playBestKey):
		if hint, known := s.notes.hints[at]; known {
			return s.play(hint.Best.Col)
		}
	}
	line := slices.Insert(s.path(), 0, s.floor)
	if place, jumped := screen.Jump(msg, s.tree.At().Played()-s.floor.Played(), len(line)); jumped {
		return s.visit(line[place])
	}
	return nil
}

func (s *study) point(msg screen.PointerMsg) tea.Cmd {
	if msg.Action != screen.Hover {
		s.touch()
	}
	switch move, onMove := msg.Target.(*connectn.Node); {
	case msg.Scroll() < 0:
		return s.stepBack()
	case msg.Scroll() > 0:
		return s.visit(s.tree.At().Next())
	case onMove && msg.Action == screen.Click:
		return s.visitBefore(move)
	default:
		s.picker.pointing = false // unless it still is
		return s.pick(msg)
	}
}

func (s *study) pick(msg tea.Msg) tea.Cmd {
	if s.picker.update(msg, s.shape()) {
		return s.play(s.picker.col)
	}
	return nil
}

// play tries a column, to which a plan that is challenged replies.
func (s *study) play(col int) tea.Cmd {
	if err := s.tree.Play(col); err != nil {
		s.remark = game.Sentence(err)
		return nil
	}
	if s.challenge == nil {
		return s.visit(s.tree.At())
	}
	if !s.tree.Board().Over() {
		reply, _ := s.challenge.why.Plan.Reply(s.tree.Board())
		_ = s.tree.Play(reply) // A plan that holds always has a move.
	}
	return s.resume()
}

// toggleChallenge goes to where the plan on show starts, to play against it, or else back.
func (s *study) toggleChallenge() tea.Cmd {
	if c := s.challenge; c != nil {
		s.tree.GoTo(cmp.Or(c.next, c.from))
		return s.visit(c.from)
	}
	ply, _, _ := s.subject()
	if ply.Plan == nil {
		return nil
	}
	s.challenge = &challenge{why: ply.Explanation, from: s.tree.At(), next: s.tree.At().Next()}
	for _, col := range ply.Line {
		_ = s.tree.Play(col) // The coach's lines are legal.
	}
	return s.resume()
}

// stepBack takes back a move or, in a challenge, a move and its reply.
func (s *study) stepBack() tea.Cmd {
	at := s.tree.At()
	if s.challenge == nil {
		return s.visit(at.Parent())
	}
	start := s.challenge.why.Plan.Start.Played()
	if at.Played() == start {
		return s.toggleChallenge()
	}
	s.tree.GoTo(ancestor(at, start+(at.Played()-start-1)/2*2))
	return s.resume()
}

// visit shows a position, if there is one, and has the coach look at it.
func (s *study) visit(node *connectn.Node) tea.Cmd {
	if node == nil || node.Played() < s.floor.Played() {
		return nil
	}
	s.tree.GoTo(node)
	s.showBest = false
	s.slides = slides{}
	s.challenge = nil
	return s.resume()
}

// visitBefore shows the position in which a move was played, with that move next.
func (s *study) visitBefore(move *connectn.Node) tea.Cmd {
	s.tree.GoTo(move)
	return s.visit(move.Parent())
}

// switchVariation goes to another of the moves that were tried from here or, if there
// is only one, from the nearest fork before.
func (s *study) switchVariation(step int) tea.Cmd {
	move := s.tree.At()
	if move.Next() != nil {
		move = move.Next()
	}
	for ; move != s.floor; move = move.Parent() {
		if others := move.Parent().Children(); len(others) > 1 {
			return s.visitBefore(others[(slices.Index(others, move)+len(others)+step)%len(others)])
		}
	}
	return nil
}

// visitMistake goes to the nearest mistake in a direction, around the ends.
func (s *study) visitMistake(direction int) tea.Cmd {
	line := s.path()
	here, places := s.tree.At().Played()-s.floor.Played(), len(line)+1
	for step := 1; step < places; step++ {
		if i := (here + places + step*direction) % places; i < len(line) && s.isMistake(line[i]) {
			return s.visitBefore(line[i])
		}
	}
	return nil
}

// isMistake reports whether a move is costly, overlooks a win in one, or is the review's lesson.
func (s *study) isMistake(move *connectn.Node) bool {
	ply := s.notes.judged[move]
	return ply.Costly() || ply.Mark == coach.MissedWin || ply.Mark == coach.AllowedWin || s.story != nil && move == s.story.lesson
}
