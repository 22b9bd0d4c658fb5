package connectn

import (
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/notation"
	"dropline/logs/records"
	"dropline/ui/internal/screen"
)

// review is what a study knows of a game that was played. A mere position has the zero value.
type review struct {
	// learners holds the sides that it may be for.
	learners []board.Piece
	isGame   bool
	ending   board.Ending

	// story is empty until the game is judged, and lesson nil unless the learner has one.
	story    [3]string
	lesson   *connectn.Node
	practise coach.Idea
}

// newReview returns the study of a game. With no move to judge, that is a mere position.
func (m *Mode) newReview(position notation.Position, names seats, ending board.Ending, learners []board.Piece) *study {
	s := m.newStudy(position, names)
	if len(s.notes.game) > 0 {
		s.review = review{learners: learners, isGame: true, ending: ending}
		s.showVerdicts = false
	}
	return s
}

// StudyGame opens the review of a game, for whichever side has more to learn.
func (m *Mode) StudyGame(position notation.Position) screen.Route {
	return screen.Open{Screen: m.newReview(position, namesIn(position), position.Ending(), nil)}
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
	return screen.Open{Screen: m.newReview(position, seatsOf(played), endingOf(stored), learnersOf(played))}
}

// tellStory sums the game up, and goes to the learner's move, unless they have gone elsewhere.
func (s *study) tellStory() tea.Cmd {
	r := &s.review
	story := s.notes.review.Story(boardAt(s.notes.end, s.shape()), r.ending, r.learners...)
	r.story = story.Lines
	if story.Lesson != nil {
		r.lesson = ancestor(s.notes.end, story.Lesson.Index+1)
		r.practise = story.Lesson.Idea
	}
	if story.Focus == nil || s.touched {
		return s.notes.next(s.tree)
	}
	return s.visitBefore(ancestor(s.notes.end, story.Focus.Index+1))
}
