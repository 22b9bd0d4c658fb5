package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

// writeReview writes the story of a game, its moves with their notes, and its lesson.
func writeReview(w io.Writer, in batch.Input, review coach.Review) {
	fmt.Fprintf(w, "Game %s on %v: %s\n", draw.Clean(cmp.Or(in.String(), "without moves")), in.Board.Shape(), resultOf(in.Board))
	if in.Players != [2]string{} {
		fmt.Fprintf(w, "X is %s, and O is %s.\n", game.CleanName(in.Players[0]), game.CleanName(in.Players[1]))
	}
	switch {
	case in.Given > in.Invented:
		fmt.Fprintf(w, "The opening of %s was given, so it is not judged.\n", game.Count(in.Given, "move"))
	case in.Invented > 0 && len(review) == 0:
		fmt.Fprintln(w, "The order of its moves is not known, so none is judged. 'dropline solve --all'\nscores the moves from here.")
	case in.Invented > 0:
		fmt.Fprintf(w, "The order of the first %d moves is not known, so they are not judged.\n", in.Invented)
	}
	if len(review) == 0 {
		return
	}
	fmt.Fprintln(w)
	for _, line := range review.Summary(in.Board, review.Learner()) {
		fmt.Fprintln(w, wrapped(line))
	}
	writeMoves(w, review)
	fmt.Fprintln(w)
	for _, side := range [...]board.Piece{board.X, board.O} {
		if percent, ok := review.Accuracy(side); ok {
			fmt.Fprintf(w, "%v: accuracy %.0f%%, %s, %s.\n", side, percent,
				game.Count(review.Count(side, coach.Blunder), "blunder"), game.Count(review.Count(side, coach.Mistake), "mistake"))
		}
	}
	if slices.ContainsFunc(review, func(p coach.Ply) bool { return !p.Proven() }) {
		fmt.Fprintln(w, "Not every move could be solved: chances with a ? are estimates.")
	}
	if lesson, ok := review.Lesson(review.Learner()); ok && lesson.Side() != in.Board.Winner() {
		writeLesson(w, in.Board, lesson)
	}
}

func wrapped(text string) string { return strings.Join(draw.Wrap(text, pageWidth), "\n") }

func resultOf(b *board.Board) string {
	switch moves := game.Count(b.Played(), "move"); {
	case b.Winner() != board.Empty:
		return fmt.Sprintf("%v won after %s.", b.Winner(), moves)
	case b.Over():
		return "a tie after " + moves + "."
	default:
		return fmt.Sprintf("%v to play after %s.", b.Turn(), moves)
	}
}

func writeMoves(w io.Writer, review coach.Review) {
	const layout = "%5s %-7s %-10s "
	fmt.Fprintf(w, "\n"+layout+"%s\n", "move", "column", "X's chance", "why")
	indent := strings.Repeat(" ", len(fmt.Sprintf(layout, "", "", "")))
	var told []int // the moves that the summary sends a reader to
	for _, find := range []func(board.Piece) (coach.Ply, bool){review.Lesson, review.Practice} {
		if ply, ok := find(review.Learner()); ok {
			told = append(told, ply.Index)
		}
	}
	for _, ply := range review {
		move := fmt.Sprintf("%v %d %s", ply.Side(), ply.Played.Col+1, ply.Grade.Symbol())
		chances := fmt.Sprintf("%3.0f%%", ply.ChancesOf(board.X))
		if !ply.Played.Proven {
			chances += "?"
		}
		why := strings.ToLower(ply.Idea.Title())
		switch {
		case ply.Grade == coach.Theory && ply.Plan == nil:
			why = fmt.Sprintf("in theory, column %d is better", ply.Best.Col+1)
		case ply.Mark != coach.NoMark, ply.Costly(), ply.Reason != "" && slices.Contains(told, ply.Index):
			why = ply.Reason
		case ply.Cost > 0 || ply.Played.Outcome == judge.Loss && ply.Idea != coach.Block:
			why = "" // The idea is the other side's.
		}
		why = strings.Join(draw.Wrap(why, pageWidth-len(indent)), "\n"+indent)
		fmt.Fprintln(w, strings.TrimRight(fmt.Sprintf(layout, fmt.Sprint(ply.Index+1, "."), move, chances)+why, " "))
	}
}

// writeLesson draws what the coach says of a move, if there is anything to see.
func writeLesson(w io.Writer, whole *board.Board, lesson coach.Ply) {
	if len(lesson.Cells) == 0 && lesson.Plan == nil || !diagramFits(whole.Shape()) {
		return
	}
	caption := []string{fmt.Sprintf("The lesson of move %d: %s.", lesson.Index+1, strings.ToLower(lesson.Idea.Title())), lesson.Idea.Meaning()}
	if len(lesson.Line) > 1 {
		caption = append(caption, "The numbers show the order of play.")
	}
	if len(lesson.Cells) > 0 {
		caption = append(caption, "Brackets show what wins.")
	}
	caption = append(caption, draw.Legend(lesson.Plan))
	before := whole.UpTo(lesson.Index)
	picture := diagram(before, draw.MarksOf(before, lesson.Explanation))
	fmt.Fprintf(w, "\n%s\n\n    %s\n", wrapped(strings.TrimSpace(strings.Join(caption, " "))), strings.Join(picture, "\n    "))
}

// reviewedGame is a reviewed game as a script gets it. Columns and plies count from 1.
type reviewedGame struct {
	Index int `json:"index"`
	board.Shape
	Moves    string `json:"moves"`
	Invented int    `json:"invented,omitempty"`
	Winner   int    `json:"winner,omitempty"`
	// Accuracy and Lesson are X's and then O's, and nil for a side that has none.
	Accuracy     [2]*float64   `json:"accuracy"`
	TurningPoint int           `json:"turning_point,omitempty"`
	Summary      string        `json:"summary,omitempty"`
	Lesson       [2]*int       `json:"lesson"`
	Plies        []reviewedPly `json:"plies"`
}

// reviewedPly is a judged move as a script gets it.
type reviewedPly struct {
	Ply    int `json:"ply"`
	Column int `json:"column"`
	// The scores are numbers if Proven, and otherwise "unknown".
	Score     any           `json:"score"`
	BestScore any           `json:"best_score"`
	Best      int           `json:"best"`
	Proven    bool          `json:"proven"`
	Mark      coach.Mark    `json:"mark,omitempty"`
	Cost      float64       `json:"cost,omitempty"`
	Grade     coach.Grade   `json:"grade,omitempty"`
	Idea      coach.Idea    `json:"idea,omitempty"`
	Reason    string        `json:"reason,omitempty"`
	Plan      *reviewedPlan `json:"plan,omitempty"`
}

// reviewedPlan is a plan as a script gets it.
type reviewedPlan struct {
	After string      `json:"after"`
	Side  int         `json:"side"`
	Goal  string      `json:"goal"`
	Pairs [][2]string `json:"pairs"`
}

func newReviewedGame(in batch.Input, review coach.Review) reviewedGame {
	game := reviewedGame{
		Index: in.Index, Shape: in.Board.Shape(), Moves: in.Board.Notation(),
		Invented: in.Invented, Winner: int(in.Board.Winner()), Plies: make([]reviewedPly, len(review)),
	}
	for i, side := range [...]board.Piece{board.X, board.O} {
		if percent, ok := review.Accuracy(side); ok {
			game.Accuracy[i] = new(math.Round(10*percent) / 10)
		}
		if lesson, ok := review.Lesson(side); ok {
			game.Lesson[i] = new(lesson.Index + 1)
		}
	}
	if turn, ok := review.TurningPoint(); ok {
		game.TurningPoint = turn.Index + 1
	}
	if len(review) > 0 {
		summary := review.Summary(in.Board, review.Learner())
		game.Summary = strings.Join(summary[:], "\n")
	}
	for i, ply := range review {
		game.Plies[i] = newReviewedPly(ply)
	}
	return game
}

func newReviewedPly(p coach.Ply) reviewedPly {
	ply := reviewedPly{
		Ply: p.Index + 1, Column: p.Played.Col + 1, Score: "unknown", BestScore: "unknown", Best: p.Best.Col + 1,
		Proven: p.Exact, Mark: p.Mark, Cost: p.Cost, Grade: p.Grade, Idea: p.Idea, Reason: p.Reason,
	}
	if p.Exact {
		ply.Score, ply.BestScore = p.Played.Score, p.Best.Score
	}
	if p.Plan != nil {
		ply.Plan = newReviewedPlan(p.Plan)
	}
	return ply
}

func newReviewedPlan(p *coach.Plan) *reviewedPlan {
	plan := &reviewedPlan{After: p.Start.Notation(), Side: int(p.Owner()), Goal: "win", Pairs: make([][2]string, len(p.Pairs))}
	if p.Goal == judge.Draw {
		plan.Goal = "draw"
	}
	for i, pair := range p.Pairs {
		for j, cell := range pair {
			plan.Pairs[i][j] = fmt.Sprintf("%c%d", 'a'+cell.Col, cell.Row+1)
		}
	}
	return plan
}
