package coach_test

import (
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
)

func TestStories(t *testing.T) {
	resigned, standard := board.Loss(board.O, board.Resigned), board.Standard()
	for _, test := range []struct {
		shape  board.Shape
		moves  string
		ending board.Ending
		want   string
	}{
		{standard, "54445455514233", board.Ending{}, "O won with two threats stacked in column 3. For X to practise: answering on top (move 5)."},
		{standard, "64532445355", board.Ending{}, "X won when O played below a threat in column 5."},
		{standard, "423334244176643633747766677121122251155", board.Ending{}, "move 14, where O's chances fell from 80% to 16%. X won when O ran out of safe moves"},
		{standard, "5255433434127614435435653662211226677171", board.Ending{}, "O won in column 1, which X did not block."},
		{standard, "651444423365664225552242511661133", board.Ending{}, "For O to practise"},
		{standard, "71363335335656665562252222177711171744", board.Ending{}, "At move 13, X's chances fell from 80% to 25%."},
		{standard, "3737353", board.Ending{}, "O was behind, but need not have allowed a win in one at move 6."},
		{board.Shape{Rows: 5, Cols: 5, N: 4}, "433453142332221411", board.Ending{}, "O won when X played below a threat in column 1."},
		{standard, "44", board.Ending{}, "No one move decided the game. The game stops with X to move"},
		{standard, "44", resigned, "X won when O resigned, with O's chances at 48%. O made no costly move"},
		{standard, "44", board.Loss(board.X, board.Forfeited), "O won when X forfeited"},
		{standard, "44", board.Loss(board.X, board.TimedOut), "O won when X ran out of time"},
		{standard, "44", board.Loss(board.X, board.Recorded), "O won without playing it out"},
		{standard, "44", board.Ending{Cause: board.Recorded}, "ended early in a tie"},
		{standard, "4157312", board.Loss(board.X, board.Recorded), "X won with a double threat"},
	} {
		game := parse(t, test.shape, test.moves)
		story := review(t, newCoach(), game, 0).Story(game, test.ending)
		if got := strings.Join(story.Lines[:], " "); !strings.Contains(got, test.want) {
			t.Errorf("%s: %s", test.moves, got)
		}
	}
}

func TestAWinnersStoryOpensOnTheirOwnMove(t *testing.T) {
	game := parse(t, board.Standard(), "4157312")
	story := review(t, newCoach(), game, 0).Story(game, board.Ending{}, board.X)
	if story.Lesson != nil || story.Focus.Index != 4 || story.Lines[0] != "X's chance came at move 5, right after O went wrong." {
		t.Errorf("the story is %+v, at %+v", story, story.Focus)
	}
}

func TestAWinInOneIsTheLessonOnlyIfItCouldBePutOff(t *testing.T) {
	for _, test := range []struct {
		moves           string
		allowed, lesson int // moves, from 1
	}{
		{"3737353", 6, 6},
		{"4141424", 6, 6},
		{"442334232255675434", 17, 3},
	} {
		judged := review(t, newCoach(), parse(t, board.Standard(), test.moves), 0)
		allowed := judged[test.allowed-1]
		lesson, _ := judged.Lesson(allowed.Mover())
		isBlunder := allowed.Grade == coach.Blunder
		if allowed.Mark != coach.AllowedWin || allowed.Cost >= 20 || lesson.Index+1 != test.lesson || isBlunder != (test.allowed == test.lesson) {
			t.Errorf("%s has the lesson %+v, and the move %+v", test.moves, lesson, allowed)
		}
	}
}

func TestOtherwiseALessonIsTheCostliestMoveWithAProof(t *testing.T) {
	c := newCoach()
	for seed := range uint64(8) {
		game := playGame(t, board.Standard(), engine.Easy, engine.Medium, 0, seed)
		judged := review(t, c, game, 0)
		story := judged.Story(game, board.Ending{})
		if game.Winner() == board.Empty {
			continue
		}
		lesson := story.Lesson
		if lesson == nil || !lesson.HasProof() {
			t.Fatalf("%s has the lesson %+v", game.Notation(), lesson)
		}
		for _, ply := range judged {
			if ply.Mover() == story.Learner && ply.HasProof() && ply.Cost > lesson.Cost && lesson.Mark != coach.AllowedWin {
				t.Errorf("%s: move %d costs more than the lesson, move %d", game.Notation(), ply.Index+1, lesson.Index+1)
			}
		}
	}
}
