package connectn

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/coach"
	"dropline/connectn/judge"
)

// annotation is one judged move, and where it is filed.
type annotation struct {
	coach.Ply
	file *opinion
}

// resume has the coach look at the position on show, while it reviews the game.
func (s *study) resume() tea.Cmd {
	s.startWalk()
	return tea.Batch(s.startReview(), s.askNext(), s.verdicts.ask(s.mode.judge, s.position, !s.position.Over()))
}

func (s *study) startWalk() {
	ply := s.subject()
	s.walk = newWalk(s.position, ply.Explanation)
	if ply.known && (s.showsBest() || s.isMistake(s.played()+1) || ply.Grade == coach.Theory) {
		s.walk.recommend(ply.Better())
	}
}

// toReview counts the moves that the study opened with, but for those that were set up.
func (s *study) toReview() int { return s.game.Board.Played() - s.game.Unjudged() }

func (s *study) startReview() tea.Cmd {
	if len(s.review) == s.toReview() || s.reviewing.Running() {
		return nil
	}
	game, skip := s.game.Board.Clone(), s.game.Unjudged()
	return s.reviewing.Stream(func(ctx context.Context, report func(coach.Review)) (coach.Review, error) {
		return s.mode.coach.Review(ctx, game, skip, report)
	})
}

// askNext asks for the first thing that is unknown: of the move from here, of the coach's own,
// or of a tried move that led here.
func (s *study) askNext() tea.Cmd {
	s.focus.Drop()
	at, position := s.at(), s.position.Clone()
	move := s.next()
	switch {
	case move != nil && !move.judged.known:
	case !at.hint.known && !position.Over():
		return s.focus.Start(func(ctx context.Context) (annotation, error) {
			advice, err := s.mode.teacher.Advise(ctx, position, nil)
			taught := judge.Judgement{Index: position.Played(), Played: advice.Verdict, Best: advice.Verdict}
			return annotation{coach.Ply{Judgement: taught, Explanation: advice.Explanation}, &at.hint}, err
		})
	case !at.judged.known && s.isTried(s.played()):
		move = at
		position.Undo()
	default:
		return nil
	}
	return s.focus.Start(func(ctx context.Context) (annotation, error) {
		ply, err := s.mode.coach.Move(ctx, position, move.col)
		return annotation{ply, &move.judged}, err
	})
}

// isTried reports whether the move with a number is none of those that the study opened with.
func (s *study) isTried(number int) bool { return number > s.game.Board.Played() || !s.inFirst(number) }

// accept files what msg brings, and asks for the next thing.
func (s *study) accept(msg tea.Msg) (next tea.Cmd) {
	s.verdicts.Accept(msg)
	if found := s.focus.Accept(msg); found != nil {
		if !found.file.known { // The review may have come first, and looks harder.
			*found.file = opinion{found.Ply, true}
		}
		next = s.askNext()
	}
	if review := s.reviewing.Accept(msg); review != nil {
		for _, ply := range *review {
			s.all[0][ply.Index+1].judged = opinion{ply, true}
		}
		if !s.reviewing.Running() {
			next = s.finishReview(*review)
		}
	}
	if !s.walk.away() {
		s.startWalk()
	}
	return tea.Batch(next, s.reviewing.More(), s.verdicts.More())
}

// finishReview sums a game up, and goes to the learner's move, unless they have gone elsewhere.
func (s *study) finishReview(review coach.Review) tea.Cmd {
	s.review = review
	if !s.isGame {
		return nil
	}
	s.story = review.Story(s.game.Board, s.ending, s.learners...)
	if s.story.Focus == nil || s.touched {
		return nil
	}
	return s.visit(s.story.Focus.Index)
}

func (s *study) Close() string {
	s.verdicts.Drop()
	s.focus.Drop()
	s.reviewing.Drop()
	return ""
}
