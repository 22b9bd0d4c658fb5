package connectn

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/notation"
	"dropline/connectn/train"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// study is the study board, which is also the review: lines of play, with the coach's word on each move.
type study struct {
	lines
	mode  *Mode
	seats seatNames

	// game is what the study opened with. The rest is zero until all of that is judged.
	game   notation.Position
	review coach.Review
	story  coach.Story
	// ending and learners, the sides that the story may be for, are zero for a mere position.
	ending   board.Ending
	learners []board.Piece

	reviewing screen.Job[coach.Review]
	focus     screen.Job[annotation]
	verdicts  columnVerdicts

	stage    stage
	picker   picker
	walk     walk   // through the explanation of the subject
	showBest bool   // and not the move that was played
	remark   string // what the last key copied, or why it did nothing
	// against is the plan that answers the player's moves, or nil. A step along the line ends that.
	against *coach.Plan
	// touched says that the player has done something, and so is not to be moved elsewhere.
	touched bool
}

// newStudy returns the study of a game or a position. With no move to judge, a game is a mere position.
func (m *Mode) newStudy(from notation.Position, isGame bool) *study {
	s := &study{mode: m, game: from, ending: from.Ending()}
	s.lines = newLines(from, isGame && s.toReview() > 0)
	s.verdicts.shown = !s.isGame
	for seat, name := range from.Players {
		s.seats[seat] = bySeat(seat)
		if name != "" {
			s.seats[seat] = game.CleanName(name)
		}
	}
	return s
}

// Study opens the study board at a position.
func (m *Mode) Study(position notation.Position) screen.Route {
	return screen.Open{Screen: m.newStudy(position, position.Ending().Over())}
}

// StudyGame opens the review of a game, for whichever side has more to learn.
func (m *Mode) StudyGame(position notation.Position) screen.Route {
	return screen.Open{Screen: m.newStudy(position, true)}
}

// Review opens a stored game on the study board, at the player's lesson.
func (m *Mode) Review(played records.Game) screen.Route {
	stored := played.ConnectN
	whole, err := positionOf(stored)
	if err != nil {
		m.env.Keeper.Notices.Add("That game cannot be opened: " + err.Error())
		return nil
	}
	position := notation.Position{Board: whole, Given: stored.Given}
	if stored.Unordered {
		position.Invented = max(0, stored.Given)
	}
	s := m.newStudy(position, true)
	s.seats = seatsOf(played)
	s.ending = endingOf(stored)
	s.learners = learnersOf(played)
	return screen.Open{Screen: s}
}

func (s *study) Init() tea.Cmd { return s.resume() }

// subject returns the move that the coach is speaking of: the one that was played from here, or its own.
func (s *study) subject() opinion {
	switch {
	case s.showsResult(), s.against != nil:
		return opinion{}
	case s.showsBest():
		return s.at().hint
	default:
		return s.next().judged
	}
}

func (s *study) showsBest() bool { return s.showBest || s.next() == nil }

// showsResult reports whether the game has ended here, on the board or off it.
func (s *study) showsResult() bool {
	endedEarly := s.isGame && s.ending.Over() && s.shown == 0 && s.next() == nil
	return s.position.Over() || (endedEarly && !s.showBest)
}

func (s *study) AppendFrame(dst []byte) []byte {
	return connectn.AppendStudyFrame(dst, s.position, s.cursor())
}

func (s *study) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		s.touch()
		if s.picker.typed == "" && s.walk.press(msg) {
			return nil, nil
		}
		if route := s.leave(msg); route != nil {
			s.Close() // The next screen may need the judge, which serves one call at a time.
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

func (s *study) touch() {
	s.touched = true
	s.remark = ""
}

// leave returns where a key leads, if that is to another screen.
func (s *study) leave(msg tea.KeyMsg) screen.Route {
	switch {
	case s.mode.env.Guest: // The other screens are the host's.
		return nil
	case msg.Paste: // It opens over this one, which loses nothing.
		return s.read(string(msg.Runes))
	case key.Matches(msg, playOnKey) && s.picker.typed == "" && !s.position.Over():
		return s.playOn()
	case key.Matches(msg, lessonKey) && s.hasLesson():
		return s.mode.Practise(string(s.story.Lesson.Idea))
	case key.Matches(msg, winItKey) && s.canWinIt():
		return s.mode.Train(s.position.Clone())
	default:
		return nil
	}
}

// read opens the study board at the position in a text, which may take a moment.
func (s *study) read(text string) screen.Route {
	options := notation.Options{Default: s.position.Shape()}
	var err error
	return screen.Load(func() (position notation.Position) {
		position, err = notation.Parse(text, options)
		return position
	}, func(position notation.Position) screen.Route {
		if err != nil {
			s.remark = "That is no position. " + game.Sentence(err)
			return nil
		}
		return s.mode.Study(position)
	})
}

// playOn opens an assisted game from the position on show, as the side to move, against the last opponent.
func (s *study) playOn() screen.Route {
	env := s.mode.env
	setUp := records.ConnectN{
		Board: records.Board(s.position.Shape()), Players: twoPeople, Seed: env.NewSeed(),
		Moves: s.position.Notation(), Given: s.played(), Unordered: s.floor > 0,
	}
	setUp.Players[seatOf(s.position.Turn().Opponent())] = s.mode.lastOpponent()
	return s.mode.play(env.Keeper.NewSlot(), records.Game{Player: env.KnownName(), Assisted: true, ConnectN: &setUp}, noPrograms)
}

// hasLesson reports whether the story names an idea to practise.
func (s *study) hasLesson() bool { return s.story.Lesson != nil && s.story.Lesson.Idea != coach.NoIdea }

// isLesson reports whether the move with a number is the one that the learner has most to learn from.
func (s *study) isLesson(number int) bool {
	return s.story.Lesson != nil && s.story.Lesson.Index+1 == number && s.inFirst(number)
}

// isMistake reports whether the move with a number is costly, overlooks a win in one, or is the lesson.
func (s *study) isMistake(number int) bool {
	ply := s.line()[number].judged
	overlooks := ply.Mark == coach.MissedWin || ply.Mark == coach.AllowedWin
	return ply.Costly() || overlooks || s.isLesson(number)
}

// canWinIt reports whether the move on show threw away a win that training can teach.
func (s *study) canWinIt() bool {
	if s.next() == nil {
		return false
	}
	ply := s.next().judged
	threwAway := ply.Proven() && ply.Best.Outcome == judge.Win && ply.Played.Outcome != judge.Win
	return threwAway && train.Works(s.position)
}

func (s *study) press(msg tea.KeyMsg) tea.Cmd {
	endsNumber := s.picker.typed != "" && key.Matches(msg, connectn.Keys().Drop)
	if endsNumber || key.Matches(msg, screen.DigitKey) {
		return s.pick(msg)
	}
	s.picker = picker{}
	switch place, jumps := screen.Jump(msg, s.played(), len(s.line())); {
	case jumps:
		return s.visit(place)
	case screen.Step(msg) != 0:
		return s.visit(s.played() + screen.Step(msg))
	case key.Matches(msg, connectn.Keys().Undo) && s.against != nil:
		start := s.against.Start.Played()
		s.show(s.shown, start+(s.played()-start-1)/2*2) // the player's last turn
		return s.resume()
	case key.Matches(msg, connectn.Keys().Undo):
		return s.visit(s.played() - 1)
	case key.Matches(msg, nextMistakeKey):
		return s.visit(s.nearestMistake(+1))
	case key.Matches(msg, previousMistakeKey):
		return s.visit(s.nearestMistake(-1))
	case screen.ScrollBy(msg) != 0 && len(s.all) > 1:
		s.switchBy(screen.ScrollBy(msg))
		return s.visit(s.played())
	case key.Matches(msg, tryPlanKey) && s.walk.why.Plan != nil:
		s.against = s.walk.why.Plan
		for _, col := range s.walk.why.Line {
			_ = s.play(col) // The coach's lines are legal.
		}
		return s.resume()
	case key.Matches(msg, playBestKey) && s.at().hint.known:
		return s.try(s.at().hint.Best.Col)
	case key.Matches(msg, copyKey) && !s.mode.env.Guest:
		s.remark = notation.Position{Board: s.position, Invented: s.floor}.String()
		return term.Copy(s.remark)
	case key.Matches(msg, bestKey):
		s.showBest = !s.showBest
		s.startWalk()
		return nil
	case key.Matches(msg, verdictsKey):
		s.verdicts.shown = !s.verdicts.shown
		return s.resume()
	default:
		return nil
	}
}

func (s *study) point(msg screen.PointerMsg) tea.Cmd {
	if msg.Action != screen.Hover {
		s.touch()
	}
	switch number, onMove := msg.Target.(moveNumber); {
	case s.walk.press(msg):
		return nil
	case msg.Scroll() != 0:
		return s.visit(s.played() + msg.Scroll())
	case onMove && msg.Action == screen.Click:
		return s.visit(int(number) - 1)
	default:
		s.picker.pointing = false // unless it still is
		return s.pick(msg)
	}
}

func (s *study) pick(msg tea.Msg) tea.Cmd {
	if s.picker.update(msg, s.position.Shape()) {
		return s.try(s.picker.col)
	}
	return nil
}

func (s *study) try(col int) tea.Cmd {
	if err := s.play(col); err != nil {
		s.remark = game.Sentence(err)
		return nil
	}
	if answer, ok := s.against.Answer(s.position); ok {
		_ = s.play(answer.Col) // A plan's moves are legal.
	}
	s.showBest = false
	return s.resume()
}

// visit shows the position after so many moves of the line, or the nearest that there is.
func (s *study) visit(played int) tea.Cmd {
	s.show(s.shown, max(s.floor, min(played, len(s.line())-1)))
	s.showBest = false
	s.against = nil
	return s.resume()
}

// nearestMistake returns how many moves come before the nearest mistake in a direction,
// around the ends. If there is no other, that is as many as are played.
func (s *study) nearestMistake(direction int) int {
	places := len(s.line())
	for step := 1; step < places; step++ {
		before := (s.played() + places + step*direction) % places
		if before+1 < places && s.isMistake(before+1) {
			return before
		}
	}
	return s.played()
}
