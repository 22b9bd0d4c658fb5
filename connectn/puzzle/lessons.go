package puzzle

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
)

// Exercises is how many exercises follow a lesson.
const Exercises = 3

// Lesson is a few pages, and then some exercises.
type Lesson struct {
	// Key is its name in stored data, and never changes.
	Key   string
	Title string
	Pages []Page

	// ideas holds those that it teaches.
	ideas     []coach.Idea
	exercises [Exercises]wish
}

// Page is a few short paragraphs on a real board.
type Page struct {
	// Example is for reading. Move is the column that the text has the side to move play.
	Example *board.Board
	Move    int
	Text    string
}

// page takes moves that end with the one that the text recommends.
func page(moves string, paragraphs ...string) Page {
	example, _ := board.Parse(board.Standard(), moves)
	move, _ := example.Undo()
	return Page{Example: example, Move: move, Text: strings.Join(paragraphs, "\n\n")}
}

// Explain returns the page's text as a Reason, with what to show on its example: the groups of
// a first move, a tactic, or else a plan.
func (p Page) Explain(ctx context.Context) (coach.Explanation, error) {
	const longestShown = 3 // moves of a tactic
	b := p.Example
	ply, err := coach.New(newJudge()).Move(ctx, b, p.Move)
	why := ply.Explanation
	switch {
	case b.Played() == 0:
		why = coach.Explanation{Idea: coach.Centre, Line: []int{p.Move}, Side: b.Turn(), Cells: slices.Concat(groupsOf(b, p.Move)...)}
	case ply.Played.Moves > longestShown:
		why = coach.FindPlan(b.After(p.Move), judge.Win).Explain()
	}
	why.Reason = p.Text
	return why, err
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
	random := rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(l.Key)))+uint64(number))
	return find(ctx, board.Standard(), random, w)
}

// Lessons returns the course, in order, for reading.
func Lessons() []Lesson { return course }

var course = []Lesson{
	{
		Key: "win-and-block", Title: "Win and block", ideas: []coach.Idea{coach.WinInOne, coach.Block},
		Pages: []Page{page("4421335",
			"Take turns to drop a piece. Four cells in a line, across, up or diagonal, are a group, and the first to fill one wins.",
			"An empty cell that would complete a group is a threat: here X has one in column 5.",
			"Before every move, ask \"can I win now?\" and then \"can they?\" If they can, block that cell.")},
		exercises: [...]wish{
			tactic(Win, coach.WinInOne, 1, 12, nil), tactic(Defend, coach.Block, 1, 14, nil), tactic(Defend, coach.Block, 1, 24, onDiagonal),
		},
	},
	{
		Key: "open-row", Title: "The open row",
		Pages: []Page{page("44553",
			"This trap catches every beginner. X has two in a row with room on both sides.",
			"Column 3 makes three with both ends open, and O can block only one of columns 2 and 6.",
			"Three is too late to stop, so stop two: when your opponent has two in an open row, play right next to them.")},
		exercises: [...]wish{
			tactic(Win, coach.DoubleThreat, 2, 10, inOpenRow), tactic(Defend, coach.DoubleThreat, 2, 8, inOpenRow),
			tactic(Defend, coach.DoubleThreat, 2, 22, inRaisedRow),
		},
	},
	{
		Key: "under-a-threat", Title: "Under a threat", ideas: []coach.Idea{coach.UnderThreat},
		Pages: []Page{page("4435433522",
			"A threat can hang in the air until the cell below it is filled. O had two in row 2, in columns 2 and 6, and could reach neither.",
			"Then X played column 2, to make three in a row, and now O drops a piece on top and wins.",
			"Before you play, look at the cell just above: could your opponent win there?")},
		exercises: [...]wish{traps(3), traps(4), traps(4)},
	},
	{
		Key: "two-threats", Title: "Double and stacked threats", ideas: []coach.Idea{coach.DoubleThreat, coach.StackedThreats},
		Pages: []Page{page("33454444341",
			"One threat gets blocked, so make two. A double threat is two that can both be played, as in the open row.",
			"Stacked threats lie one on top of the other. Here column 1 gives X both row 1 and a diagonal, and each needs column 2.",
			"O must block the lower cell, and X wins on top of it.")},
		exercises: [...]wish{
			tactic(Win, coach.DoubleThreat, 2, 16, onDiagonal), tactic(Win, coach.StackedThreats, 2, 18, nil),
			tactic(Defend, coach.StackedThreats, 2, 24, nil),
		},
	},
	{
		Key: "forced-runs", Title: "Forced runs", ideas: []coach.Idea{coach.ForcedRun, coach.QuietMove},
		Pages: []Page{page("443534451",
			"When you threaten to win, you know the reply, so you can see far ahead.",
			"Here X plays 1, and O must block in 2. That block lifts column 2 to X's diagonal, and X's next move, in 3, makes a double threat.",
			"Try each such move in your head. If none works yet, look for a quiet move that prepares one.")},
		exercises: [...]wish{tactic(Win, coach.ForcedRun, 3, 14, nil), tactic(Win, coach.ForcedRun, 4, 22, nil), tactic(Win, coach.QuietMove, 3, 18, nil)},
	},
	{
		Key: "centre", Title: "The centre", ideas: []coach.Idea{coach.Centre},
		Pages: []Page{page("4",
			"The more groups a cell lies in, the more a piece there does.",
			"The bottom of column 4 lies in the 7 that are marked, a corner in only 3, and the very middle of the board in 13.",
			"When there is nothing to win or stop, take the cell nearest the middle, in height as well as across.")},
		exercises: [...]wish{opening(3), opening(2), opening(4)},
	},
	{
		Key: "out-of-moves", Title: "Who runs out of moves", ideas: []coach.Idea{coach.Zugzwang, coach.SpoiledThreat},
		Pages: []Page{page("443512354553434435356266717222777",
			"Nobody may pass. X has a threat in column 6, so O dare not play below it. Nor should X: O would block, and spoil it.",
			"So count the other cells. After X plays 7, six are left. X gets the last, and then O has to play in column 6.")},
		exercises: [...]wish{{goal: Win, idea: coach.Zugzwang, empty: 12}, plan(coach.SpoiledThreat, 7, nil), plan(coach.SpoiledThreat, 8, nil)},
	},
	{
		Key: "odd-and-even", Title: "Odd and even rows", ideas: []coach.Idea{coach.OddThreat, coach.EvenThreat},
		Pages: []Page{
			page("344444433232",
				"You can tell early who will run out. O moves second, and by answering on top gets the even rows: 2, 4 and 6.",
				"So O wants an even threat. Here O has one in column 5, row 4. O plays 2, and in the end X must play below it."),
			page("2333326654555",
				"X wants an odd threat, in row 3 or 5. Here X has one in column 4, row 3.",
				"X plays 5, and an even number of cells is left in the other columns. X gets the last of them, so O must open column 4: O gets row 2, and X row 3."),
			page("3344324265535224555",
				"When both have a threat, in different columns, X's odd one beats O's even one.",
				"X's is in column 6, row 3, and O's in column 1, row 2. X plays 5. O runs out first, and has to play in column 1, where X blocks, and then in 6."),
			page("3444433221443331",
				"In the same column, the lower threat comes first, if it is in its owner's rows.",
				"In column 5, X has row 5, but O has row 4. O plays 1 and gets the even rows, so X's turn never comes."),
		},
		exercises: [...]wish{plan(coach.EvenThreat, 10, nil), plan(coach.OddThreat, 11, nil), plan(coach.OddThreat, 11, isContested)},
	},
	{
		Key: "answering-on-top", Title: "Answering on top", ideas: []coach.Idea{coach.FollowUp},
		Pages: []Page{page("44655445435543353677337777",
			"O plays 7, and every column then has an even number of empty cells. By answering on top, O gets every empty cell of the even rows.",
			"Picture the board filled that way: O completes row 2 before X completes anything. If the picture wins, look no further.")},
		exercises: [...]wish{plan(coach.FollowUp, 8, nil), plan(coach.FollowUp, 9, nil), plan(coach.FollowUp, 11, nil)},
	},
	{
		Key: "pairing", Title: "Pairing", ideas: []coach.Idea{coach.Pairing},
		Pages: []Page{page("5444445455222215533722",
			"After O plays 2, columns 1 and 7 each have an odd number of empty cells. So pair their lowest cells, and O wins in row 6.",
			"Next, Training teaches you to reach such plans.")},
		exercises: [...]wish{plan(coach.Pairing, 8, nil), plan(coach.Pairing, 9, nil), plan(coach.Pairing, 11, nil)},
	},
}

// opening wishes for an early position in which a column is best, and lies in the most groups.
func opening(col int) wish {
	return wish{idea: coach.Centre, pieces: 6, suits: func(p Puzzle) bool { return p.answers[0] == col && inMostGroups(p) }}
}

// tactic wishes for a win within so many moves, or a defence against one, among few pieces.
func tactic(goal Goal, idea coach.Idea, moves, pieces int, suits func(Puzzle) bool) wish {
	return wish{goal: goal, idea: idea, horizon: moves, pieces: pieces, suits: suits}
}

// traps wishes for so many open columns, of which half or more lie below a threat.
func traps(choices int) wish {
	return wish{goal: Defend, idea: coach.UnderThreat, horizon: 1, choices: choices}
}

// plan wishes for one that fills the board in so many moves, or up to two fewer, and that is easy
// to picture: it has one group to complete, and no pair across columns, or one if that is the idea.
func plan(idea coach.Idea, moves int, suits func(Puzzle) bool) wish {
	across := 0
	if idea == coach.Pairing {
		across = 1
	}
	w := wish{goal: Win, idea: idea, empty: 2 * moves, pieces: board.Standard().Cells() - 2*(moves-2), choices: 4}
	w.suits = func(p Puzzle) bool {
		isSimple := p.Plan != nil && p.Plan.Enough && slices.IndexFunc(p.Plan.Pairs, coach.Pair.Upright) == across
		return isSimple && (suits == nil || suits(p))
	}
	return w
}

// isContested reports whether the side that loses has a threat too.
func isContested(p Puzzle) bool { return len(p.Start.Threats(p.Start.Turn().Opponent())) > 0 }

func onDiagonal(p Puzzle) bool {
	return p.Cells[0].Row != p.Cells[1].Row && p.Cells[0].Col != p.Cells[1].Col
}

func inOpenRow(p Puzzle) bool {
	return !slices.ContainsFunc(p.Cells, func(c board.Cell) bool { return c.Row != p.Cells[0].Row })
}

func inRaisedRow(p Puzzle) bool { return inOpenRow(p) && p.Cells[0].Row > 0 }

// inMostGroups reports whether the answer's cell lies in more groups than any other move's.
func inMostGroups(p Puzzle) bool {
	answer := len(groupsOf(p.Start, p.answers[0]))
	return len(p.Start.ColumnsWhere(func(col int) bool { return len(groupsOf(p.Start, col)) >= answer })) == 1
}

func groupsOf(b *board.Board, col int) [][]board.Cell { return b.Shape().GroupsThrough(b.Landing(col)) }
