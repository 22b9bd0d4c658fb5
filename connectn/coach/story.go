package coach

import "dropline/connectn/board"

// Story is what a review has to say to one player.
type Story struct {
	Learner board.Piece
	// Lines says where the game was decided, how it ended, and what the learner should practise.
	Lines [3]string
	// Lesson is the learner's, or nil.
	Lesson *Ply
	// Focus is the learner's move to show first: the lesson, or else the one that won the
	// game, or their last. It is nil if they made none.
	Focus *Ply
}

// Story tells a game, whose last move the review must have. It speaks to the one side that
// is given, and otherwise to the side with most to learn.
func (r Review) Story(game *board.Board, _ board.Ending, sides ...board.Piece) Story {
	story := Story{Learner: r.Learner()}
	if len(sides) == 1 {
		story.Learner = sides[0]
	}
	story.Lines = r.Summary(game, story.Learner)
	if last, ok := r.last(func(p Ply) bool { return p.Mover() == story.Learner }); ok {
		story.Focus = &last
	}
	if lesson, ok := r.Lesson(story.Learner); ok {
		story.Lesson, story.Focus = &lesson, &lesson
	}
	return story
}
