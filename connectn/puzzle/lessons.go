package puzzle

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"sync"

	"dropline/connectn/board"
	"dropline/connectn/coach"
)

// Exercises is how many exercises follow a lesson.
const Exercises = 3

// Lesson is a few sentences on a real board.
type Lesson struct {
	// Key is its name in stored data, and never changes.
	Key   string
	Title string
	// Example is for reading.
	Example *board.Board
	// Explanation has the sentences as its Reason, and what to draw on Example.
	Explanation coach.Explanation

	// ideas holds those that it teaches.
	ideas     []coach.Idea
	exercises [Exercises]wish
}

// LessonOf returns the lesson that teaches an idea. Each of coach.Ideas has one.
func LessonOf(idea coach.Idea) (_ Lesson, ok bool) {
	for _, lesson := range Lessons() {
		if slices.Contains(lesson.ideas, idea) {
			return lesson, true
		}
	}
	return Lesson{}, false
}

// Exercise makes the exercise of a number, from 1 to Exercises, that a seed stands for.
// One with a plan goes on until the game is won.
func (l Lesson) Exercise(ctx context.Context, number int, seed uint64) (Puzzle, error) {
	if number < 1 || number > Exercises {
		return Puzzle{}, fmt.Errorf("there is no exercise %d: a lesson has %d", number, Exercises)
	}
	w := l.exercises[number-1]
	w.exercise = true
	w.choices = max(w.choices, fewestChoices)
	w.work = 10_000 * millisecond // It stops at the first that it finds.
	p, err := find(ctx, board.Standard(), rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(l.Key)))+uint64(number)), w)
	p.playedOut = p.Plan != nil
	return p, err
}

// Lessons returns the course, in order, for reading. The first call takes a few milliseconds.
var Lessons = sync.OnceValue(func() []Lesson {
	return []Lesson{
		Lesson{
			Key: "win-and-block", Title: "Win and block", ideas: []coach.Idea{coach.WinInOne, coach.Block},
			exercises: [...]wish{
				tactic(Win, coach.WinInOne, 1, 12, nil), tactic(Defend, coach.Block, 1, 14, nil), tactic(Defend, coach.Block, 1, 24, onDiagonal),
			},
		}.on("442133", "Take turns to drop a piece. Four cells in a line, across, up or diagonal, are a group, and the first to fill "+
			"one wins. An empty cell that would complete a group is a threat: here X has one in column 5. Before every move, ask "+
			"\"can I win now?\" and then \"can they?\" If they can, block that cell."),
		Lesson{
			Key: "open-row", Title: "The open row",
			exercises: [...]wish{
				tactic(Win, coach.DoubleThreat, 2, 10, inOpenRow), tactic(Defend, coach.DoubleThreat, 2, 8, inOpenRow),
				tactic(Defend, coach.DoubleThreat, 2, 22, inRaisedRow),
			},
		}.on("4455", "This trap catches every beginner. X has two in a row with room on both sides. Column 3 makes three with "+
			"both ends open, and O can block only one of columns 2 and 6. Three is too late to stop, so stop two: "+
			"when your opponent has two in an open row, play right next to them."),
		Lesson{
			Key: "under-a-threat", Title: "Under a threat", ideas: []coach.Idea{coach.UnderThreat},
			exercises: [...]wish{traps(3), traps(4), traps(4)},
		}.on("443543352", "A threat can hang in the air until the cell below it is filled. O had two in row 2, in columns 2 and 6, "+
			"and could reach neither. Then X played column 2, to make three in a row, and now O drops a piece on top and wins. "+
			"Before you play, look at the cell just above: could your opponent win there?"),
		Lesson{
			Key: "two-threats", Title: "Double and stacked threats", ideas: []coach.Idea{coach.DoubleThreat, coach.StackedThreats},
			exercises: [...]wish{
				tactic(Win, coach.DoubleThreat, 2, 16, onDiagonal), tactic(Win, coach.StackedThreats, 2, 18, nil),
				tactic(Defend, coach.StackedThreats, 2, 24, nil),
			},
		}.on("3345444434", "One threat gets blocked, so make two. A double threat is two that can both be played, as in the open row. "+
			"Stacked threats lie one on top of the other. Here column 1 gives X both row 1 and a diagonal, and each needs column 2. "+
			"O must block the lower cell, and X wins on top of it."),
		Lesson{
			Key: "forced-runs", Title: "Forced runs", ideas: []coach.Idea{coach.ForcedRun, coach.QuietMove},
			exercises: [...]wish{tactic(Win, coach.ForcedRun, 3, 14, nil), tactic(Win, coach.ForcedRun, 4, 22, nil), tactic(Win, coach.QuietMove, 3, 18, nil)},
		}.on("44353445", "When you threaten to win, you know the reply, so you can see far ahead. Here X plays 1, and O must block in 2. "+
			"That block lifts column 2 to X's diagonal, and X's next move, in 3, makes a double threat. "+
			"Try each such move in your head. If none works yet, look for a quiet move that prepares one."),
		centreLesson(),
		Lesson{
			Key: "out-of-moves", Title: "Who runs out of moves", ideas: []coach.Idea{coach.Zugzwang, coach.SpoiledThreat},
			exercises: [...]wish{{goal: Win, idea: coach.Zugzwang, empty: 12}, plan(coach.SpoiledThreat, 7), plan(coach.SpoiledThreat, 8)},
		}.on("44351235455343443535626671722277", "Nobody may pass. X has a threat in column 6, so O dare not play below it. Nor should X: "+
			"O would block, and the threat would be spoiled. So count the other cells. After X plays 7, six are left. "+
			"O takes the first and X the last, and then O has to play in column 6."),
		Lesson{
			Key: "odd-and-even", Title: "Odd and even rows", ideas: []coach.Idea{coach.OddThreat, coach.EvenThreat},
			exercises: [...]wish{plan(coach.EvenThreat, 7), plan(coach.OddThreat, 8), plan(coach.EvenThreat, 9)},
		}.on("55554367333453735744714", "You can tell early who will run out. Count rows from the bottom: as the board fills, the odd rows "+
			"tend to fall to X, who began, and the even rows to O. So make your threats in your own rows, and wait. "+
			"Here O's is in column 2, row 2. O plays 7, and in the end X must play below it."),
		Lesson{
			Key: "answering-on-top", Title: "Answering on top", ideas: []coach.Idea{coach.FollowUp},
			exercises: [...]wish{plan(coach.FollowUp, 8), plan(coach.FollowUp, 8), plan(coach.FollowUp, 9)},
		}.on("4465544543554335367733777", "O plays 7, and every column then has an even number of empty cells. Now O answers each move on top, "+
			"in the same column, and so gets every empty cell of the even rows. Picture the board filled that way: "+
			"O completes row 2 before X completes anything. If the picture wins, you need look no further."),
		Lesson{
			Key: "pairing", Title: "Pairing", ideas: []coach.Idea{coach.Pairing},
			exercises: [...]wish{plan(coach.Pairing, 8), plan(coach.Pairing, 8), plan(coach.Pairing, 9)},
		}.on("544444545522221553372", "After O plays 2, columns 1 and 7 each have an odd number of empty cells, which spoils answering on top. "+
			"So pair their lowest cells: if X takes one, O takes the other. Everywhere else O answers on top, and wins in row 6. "+
			"Plans like this see further than the hard level does. Now go and beat it."),
	}
})

// on gives a lesson its example and its sentences, with the coach's picture of the best move.
func (l Lesson) on(moves, text string) Lesson {
	l.Example, _ = board.Parse(board.Standard(), moves)
	hint, _ := coach.New(newJudge()).Hint(context.Background(), l.Example)
	l.Explanation = hint.Explanation
	l.Explanation.Reason = text
	return l
}

func centreLesson() Lesson {
	empty, _ := board.New(board.Standard())
	middle := empty.Shape().Cols / 2
	opening := func(answer int) wish {
		return wish{idea: coach.Centre, pieces: 6, suits: func(p Puzzle) bool { return p.answers[0] == answer && inMostGroups(p) }}
	}
	return Lesson{
		Key: "centre", Title: "The centre", ideas: []coach.Idea{coach.Centre},
		exercises: [...]wish{opening(middle), opening(middle - 1), opening(middle + 1)},
		Example:   empty,
		Explanation: coach.Explanation{
			Idea: coach.Centre, Line: []int{middle}, Side: board.X, Cells: slices.Concat(groupsThrough(empty.Landing(middle))...),
			Reason: "The more groups a cell lies in, the more a piece there does. The bottom of column 4 lies in the 7 that are marked, " +
				"a corner in only 3, and the very middle of the board in 13. When there is nothing to win or stop, " +
				"take the cell nearest the middle, in height as well as across.",
		},
	}
}

// tactic wishes for a win within so many moves, or a defence against one, among few pieces.
func tactic(goal Goal, idea coach.Idea, moves, pieces int, suits func(Puzzle) bool) wish {
	return wish{goal: goal, idea: idea, horizon: moves, pieces: pieces, suits: suits}
}

// traps wishes for so many open columns, of which half or more lie below a threat.
func traps(choices int) wish {
	return wish{goal: Defend, idea: coach.UnderThreat, horizon: 1, choices: choices}
}

// plan wishes for one that fills the board within so many moves, and that is easy to picture:
// it has one group to complete, and no pair across columns, or one if that is the idea.
func plan(idea coach.Idea, moves int) wish {
	across := map[coach.Idea]int{coach.Pairing: 1}[idea]
	return wish{goal: Win, idea: idea, empty: 2 * moves, choices: 4, suits: func(p Puzzle) bool {
		return p.Plan != nil && len(p.Plan.Groups) == 1 && slices.IndexFunc(p.Plan.Pairs, coach.Pair.Upright) == across
	}}
}

func onDiagonal(p Puzzle) bool {
	return p.Cells[0].Row != p.Cells[1].Row && p.Cells[0].Col != p.Cells[1].Col
}

func inOpenRow(p Puzzle) bool {
	return len(p.Cells) == p.Start.Shape().N+1 && !slices.ContainsFunc(p.Cells, func(c board.Cell) bool { return c.Row != p.Cells[0].Row })
}

func inRaisedRow(p Puzzle) bool { return inOpenRow(p) && p.Cells[0].Row > 0 }

// inMostGroups reports whether the answer's cell lies in more groups than any other move's.
func inMostGroups(p Puzzle) bool {
	answer := len(groupsThrough(p.Start.Landing(p.answers[0])))
	return len(columns(p.Start, func(c board.Cell) bool { return len(groupsThrough(c)) >= answer })) == 1
}

func groupsThrough(c board.Cell) [][]board.Cell {
	return slices.DeleteFunc(slices.Collect(board.Standard().Groups()), func(group []board.Cell) bool { return !slices.Contains(group, c) })
}
