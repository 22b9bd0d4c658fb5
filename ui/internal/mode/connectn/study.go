package connectn

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/notation"
	"dropline/connectn/train"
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
	notes annotations

	review review
	// touched says that the player has done something, and so is not to be moved elsewhere.
	touched bool

	stage        stage
	picker       picker
	walk         walk // through the explanation of the subject
	showBest     bool // and not the move that was played
	showVerdicts bool
	remark       string // why the last key did nothing
}

func (m *Mode) newStudy(position notation.Position, names seats) *study {
	s := &study{mode: m, seats: names, tree: connectn.NewTree(position.Board), showVerdicts: true}
	end := s.tree.At()
	s.floor = ancestor(end, position.Invented)
	for _, line := range position.Variations {
		s.tree.GoTo(ancestor(end, 0))
		for _, col := range line {
			_ = s.tree.Play(col) // The reader has checked it.
		}
	}
	s.tree.GoTo(end)
	s.notes = newAnnotations(m, end, position.Unjudged())
	return s
}

// lineTo returns the moves that lead to a node, less the first few.
func lineTo(node *connectn.Node, skip int) (line []*connectn.Node) {
	for ; node.Played() > skip; node = node.Parent() {
		line = append(line, node)
	}
	slices.Reverse(line)
	return line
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
	return screen.Open{Screen: m.newStudy(position, namesIn(position))}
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

// resume has the coach look at the position on show.
func (s *study) resume() tea.Cmd {
	s.startWalk()
	return tea.Batch(s.notes.startReview(s.shape()), s.notes.next(s.tree), s.askVerdicts())
}

func (s *study) startWalk() {
	ply, _, _ := s.subject()
	s.walk = newWalk(s.tree.Board(), ply.Explanation)
}

func (s *study) askVerdicts() tea.Cmd {
	s.notes.verdicts.Drop()
	if !s.showVerdicts || s.tree.Board().Over() {
		return nil
	}
	return s.notes.verdicts.ask(s.mode.judge, s.tree.Board())
}

func (s *study) shape() board.Shape { return s.tree.Board().Shape() }

// path returns the line that runs through the position on show. From within a game, it stops
// where that ended: what was tried from there is a variation.
func (s *study) path() []*connectn.Node {
	line := lineTo(s.tree.At(), s.floor.Played())
	for node := s.tree.At().Next(); node != nil; node = node.Next() {
		line = append(line, node)
		if s.review.isGame && node == s.notes.end {
			break
		}
	}
	return line
}

// subject returns the move that the coach is speaking of: the one that was played
// from here or, if there is none, its own.
func (s *study) subject() (ply coach.Ply, isBest, known bool) {
	next := s.tree.At().Next()
	switch {
	case s.showsResult():
		return coach.Ply{}, false, false
	case next != nil && !s.showBest:
		ply, known = s.notes.judged[next]
		return ply, false, known
	default:
		ply, known = s.notes.hints[s.tree.At()]
		return ply, true, known
	}
}

// showsResult reports whether the game has ended here, on the board or off it.
func (s *study) showsResult() bool {
	endedEarly := s.review.ending.Over() && s.tree.At() == s.notes.end
	return s.tree.Board().Over() || (endedEarly && !s.showBest)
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
		if s.picker.typed == "" && s.walk.press(msg) {
			return nil, nil
		}
		if route := s.leave(msg); route != nil {
			s.notes.stop() // The next screen may need the judge, which serves one call at a time.
			return route, nil
		}
		return nil, s.press(msg)
	case screen.PointerMsg:
		return nil, s.point(msg)
	case screen.UncoveredMsg:
		return nil, s.resume()
	default:
		return nil, s.accept(msg)
	}
}

// accept takes the coach's answer, and asks for the next thing.
func (s *study) accept(msg tea.Msg) tea.Cmd {
	ended, more := s.notes.accept(msg)
	if !s.walk.away() {
		s.startWalk()
	}
	switch {
	case !ended:
		return more
	case s.review.isGame && s.review.story[0] == "" && s.notes.review != nil:
		return s.tellStory()
	case s.notes.focus.Running():
		return nil
	default:
		return s.notes.next(s.tree)
	}
}

func (s *study) touch() {
	s.touched = true
	s.remark = ""
}

// leave returns where a key leads, if that is to another screen.
func (s *study) leave(msg tea.KeyMsg) screen.Route {
	switch {
	case key.Matches(msg, tryPlanKey) && s.walk.why.Plan != nil:
		return screen.Open{Screen: &challenge{why: s.walk.why, position: s.walk.why.Plan.Start.Clone()}}
	case s.mode.env.Guest: // The other screens are the host's.
		return nil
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
	case key.Matches(msg, lessonKey) && s.review.practise != coach.NoIdea:
		return s.mode.Practise(string(s.review.practise))
	case key.Matches(msg, winItKey) && s.canWinIt():
		return s.mode.Train(s.tree.Board())
	default:
		return nil
	}
}

// canWinIt reports whether the move on show threw away a win that training can teach.
func (s *study) canWinIt() bool {
	ply, known := s.notes.judged[s.tree.At().Next()]
	threwAway := ply.Proven() && ply.Best.Outcome == judge.Win && ply.Played.Outcome != judge.Win
	return known && threwAway && train.Works(s.tree.Board())
}

func (s *study) press(msg tea.KeyMsg) tea.Cmd {
	endsNumber := s.picker.typed != "" && key.Matches(msg, connectn.Keys().Drop)
	if endsNumber || key.Matches(msg, screen.DigitKey) {
		return s.pick(msg)
	}
	s.picker = picker{}
	switch at := s.tree.At(); {
	case screen.Step(msg) < 0, key.Matches(msg, connectn.Keys().Undo):
		return s.visit(at.Parent())
	case key.Matches(msg, nextMistakeKey):
		return s.visitMistake(+1)
	case key.Matches(msg, previousMistakeKey):
		return s.visitMistake(-1)
	case screen.Step(msg) > 0:
		return s.visit(at.Next())
	case msg.Type == tea.KeyUp, msg.Type == tea.KeyDown:
		return s.switchVariation(screen.ScrollBy(msg))
	case key.Matches(msg, bestKey):
		s.showBest = !s.showBest
		s.startWalk()
		return nil
	case key.Matches(msg, showVerdictsKey):
		s.showVerdicts = !s.showVerdicts
		return s.askVerdicts()
	case key.Matches(msg, playBestKey):
		if hint, known := s.notes.hints[at]; known {
			return s.play(hint.Best.Col)
		}
		return nil
	default:
		return s.jump(msg)
	}
}

// jump goes along the line on show, as far as a key such as End says.
func (s *study) jump(msg tea.KeyMsg) tea.Cmd {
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
	case s.walk.press(msg):
		return nil
	case msg.Scroll() < 0:
		return s.visit(s.tree.At().Parent())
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

// play tries a column.
func (s *study) play(col int) tea.Cmd {
	if err := s.tree.Play(col); err != nil {
		s.remark = game.Sentence(err)
		return nil
	}
	return s.visit(s.tree.At())
}

// visit shows a position, if there is one, and has the coach look at it.
func (s *study) visit(node *connectn.Node) tea.Cmd {
	if node == nil || node.Played() < s.floor.Played() {
		return nil
	}
	s.tree.GoTo(node)
	s.showBest = false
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
			place := slices.Index(others, move) + step
			return s.visitBefore(others[(place+len(others))%len(others)])
		}
	}
	return nil
}

// visitMistake goes to the nearest mistake in a direction, around the ends.
func (s *study) visitMistake(direction int) tea.Cmd {
	line := s.path()
	here, places := s.tree.At().Played()-s.floor.Played(), len(line)+1
	for step := 1; step < places; step++ {
		i := (here + places + step*direction) % places
		if i < len(line) && s.isMistake(line[i]) {
			return s.visitBefore(line[i])
		}
	}
	return nil
}

// isMistake reports whether a move is costly, overlooks a win in one, or is the review's lesson.
func (s *study) isMistake(move *connectn.Node) bool {
	ply := s.notes.judged[move]
	overlooks := ply.Mark == coach.MissedWin || ply.Mark == coach.AllowedWin
	return ply.Costly() || overlooks || move == s.review.lesson
}
