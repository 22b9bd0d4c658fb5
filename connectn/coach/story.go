package coach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dropline/connectn/board"
)

// Story is what a review has to say to one player. It names one move.
type Story struct {
	Learner board.Piece
	// Lines says what happened at that move, how the game ended, and what to practise.
	Lines [3]string
	// Lesson is the learner's, or nil.
	Lesson *Ply
	// Focus is the learner's move to show first: the lesson, or else their reply to the other
	// side's lesson, or else their last. It is nil if they made none.
	Focus *Ply
	// Named says that Lines names Focus.
	Named bool
}

// Story tells a game, whose last move the review must have. The ending matters only if the
// board has none. It speaks to the one side that is given, or else to the one with most to learn.
func (r Review) Story(game *board.Board, ending board.Ending, sides ...board.Piece) Story {
	ending = cmp.Or(game.Ending(), ending)
	learner := r.learner(ending)
	if len(sides) == 1 {
		learner = sides[0]
	}
	story := Story{Learner: learner}
	story.Lines[1] = r.tellEnding(game, ending)
	if lesson, ok := r.Lesson(learner); ok {
		story.Lesson, story.Focus, story.Named = &lesson, &lesson, true
		story.Lines[0], story.Lines[2] = r.tellLesson(lesson, ending), tellPractice(lesson)
		return story
	}
	story.Lines[0] = "No one move decided the game."
	story.Lines[2] = fmt.Sprintf("%v made no costly move, and has nothing to practise here.", learner)
	slip, slipped := r.Lesson(learner.Opponent())
	for _, ply := range r {
		if ply.Mover() != learner {
			continue
		}
		story.Focus = &ply
		if slipped && ply.Index == slip.Index+1 {
			story.Lines[0] = fmt.Sprintf("%v's chance came at move %d, right after %v went wrong.", learner, ply.Index+1, slip.Mover())
			story.Named = true
			break
		}
	}
	return story
}

// learner returns the side with most to learn: the loser, or else the less accurate.
func (r Review) learner(ending board.Ending) board.Piece {
	x, _ := r.Accuracy(board.X)
	o, _ := r.Accuracy(board.O)
	switch {
	case ending.Winner != board.Empty:
		return ending.Loser()
	case r.isLost(board.X):
		return board.X
	case r.isLost(board.O), o < x:
		return board.O
	default:
		return board.X
	}
}

func (r Review) tellLesson(lesson Ply, ending board.Ending) string {
	side, move := lesson.Mover(), lesson.Index+1
	fall := fmt.Sprintf("%v's chances fell from %.0f%% to %.0f%%", side, Chances(lesson.Best), Chances(lesson.Played))
	if !lesson.Proven() {
		fall += ", by estimate"
	}
	switch {
	case ending.Winner != side && r.turnedAt(lesson):
		return fmt.Sprintf("The game turned at move %d, where %s.", move, fall)
	case lesson.Mark == MissedWin:
		return fmt.Sprintf("At move %d, %v overlooked a win in one.", move, side)
	case lesson.Mark == AllowedWin && Chances(lesson.Best) < stillInTheGame:
		return fmt.Sprintf("%v was behind, but need not have allowed a win in one at move %d.", side, move)
	default:
		return fmt.Sprintf("At move %d, %s.", move, fall)
	}
}

// turnedAt reports whether a move threw away a fair game, and its player never got it back.
func (r Review) turnedAt(ply Ply) bool {
	had := Chances(ply.Best)
	recovered := slices.ContainsFunc(r, func(later Ply) bool {
		return later.Index > ply.Index && later.ChancesOf(ply.Mover()) > had-ply.Cost/2
	})
	return had >= stillInTheGame && ply.Cost >= costly/2 && !recovered
}

func tellPractice(lesson Ply) string {
	if lesson.Idea == NoIdea {
		return fmt.Sprintf("For %v to look at again: move %d.", lesson.Mover(), lesson.Index+1)
	}
	return fmt.Sprintf("For %v to practise: %s (move %d).", lesson.Mover(), strings.ToLower(lesson.Idea.Title()), lesson.Index+1)
}

func (r Review) tellEnding(game *board.Board, ending board.Ending) string {
	side, told := ending.Loser(), fmt.Sprintf("%v won without playing it out, with", ending.Winner)
	switch {
	case ending.Cause == board.Connected:
		return r.tellWin(game)
	case ending.Cause == board.Filled:
		return "Nobody won: the board filled up."
	case len(r) == 0:
		return "No move was judged."
	case !ending.Over():
		side, told = game.Turn(), fmt.Sprintf("The game stops with %v to move, and", game.Turn())
	case ending.Winner == board.Empty:
		side, told = game.Turn(), "The game ended early in a tie, with"
	case ending.Cause.String() != "":
		told = fmt.Sprintf("%v won when %v %v, with", ending.Winner, side, ending.Cause)
	}
	last := r[len(r)-1]
	if !last.Played.Proven {
		return fmt.Sprintf("%s %v's chances at an estimated %.0f%%.", told, side, last.ChancesOf(side))
	}
	return fmt.Sprintf("%s %v's chances at %.0f%%.", told, side, last.ChancesOf(side))
}

// tellWin reads how a game was won from the position of the loser's last move.
func (r Review) tellWin(game *board.Board) string {
	winner, loser := game.Winner(), game.Winner().Opponent()
	col := game.Move(game.Played() - 1)
	if len(r) < 2 { // The loser's move was set up, or its place in the order is made up.
		return fmt.Sprintf("%v won in column %d.", winner, col+1)
	}
	b := game.UpTo(game.Played() - 2)
	threats := liveThreats(b, winner)
	wonOnTop := col == game.Move(b.Played())
	switch {
	case b.WouldWin(col, winner) && b.Threat(b.Landing(col).Above(), winner):
		return fmt.Sprintf("%v won with two threats stacked in column %d.", winner, col+1)
	case wonOnTop && len(threats) == 0 && !hasSafeMove(b):
		return fmt.Sprintf("%v won when %v ran out of safe moves, and played in column %d.", winner, loser, col+1)
	case wonOnTop:
		return fmt.Sprintf("%v won when %v played below a threat in column %d.", winner, loser, col+1)
	case len(threats) > 1:
		return fmt.Sprintf("%v won with a double threat in %s.", winner, nameColumns(threats))
	default:
		return fmt.Sprintf("%v won in column %d, which %v did not block.", winner, col+1, loser)
	}
}
