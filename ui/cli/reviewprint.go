package cli

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/notation"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

// largestDiagram is the most rows or columns of a board that is drawn.
const largestDiagram = 20

// writeReview writes the story of a game, its moves with their notes, and its lesson.
func writeReview(w io.Writer, in batch.Input, review coach.Review) {
	fmt.Fprintf(w, "Game %s on %v: %s\n", draw.Clean(in.String()), in.Board.Shape(), resultOf(in.Position))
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
	story := review.Story(in.Board, in.Ending())
	for _, line := range story.Lines {
		writeText(w, "", line)
	}
	writeMoves(w, review, story.Lesson)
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
	fitsPage := max(in.Board.Shape().Rows, in.Board.Shape().Cols) <= largestDiagram
	if story.Lesson != nil && story.Lesson.HasProof() && fitsPage {
		writeLesson(w, in.Board.UpTo(story.Lesson.Index), *story.Lesson)
	}
}

func resultOf(position notation.Position) string {
	switch ending, moves := position.Ending(), game.Count(position.Board.Played(), "move"); {
	case ending.Winner != board.Empty:
		return fmt.Sprintf("%v won after %s.", ending.Winner, moves)
	case ending.Over():
		return "a tie after " + moves + "."
	default:
		return fmt.Sprintf("%v to play after %s.", position.Board.Turn(), moves)
	}
}

// writeMoves writes a row for each move. The lesson may be nil.
func writeMoves(w io.Writer, review coach.Review, lesson *coach.Ply) {
	const layout = "%5s %-7s %-10s "
	fmt.Fprintf(w, "\n"+layout+"%s\n", "move", "column", "X's chance", "why")
	for _, ply := range review {
		move := fmt.Sprintf("%v %d %s", ply.Mover(), ply.Played.Col+1, ply.Grade.Symbol())
		chances := fmt.Sprintf("%3.0f%%", ply.ChancesOf(board.X))
		if !ply.Played.Proven {
			chances += "?"
		}
		why := noteOn(ply)
		if lesson != nil && lesson.Index == ply.Index {
			why = ply.Reason
		}
		writeText(w, fmt.Sprintf(layout, fmt.Sprint(ply.Index+1, "."), move, chances), why)
	}
}

// noteOn gives the reason for a move that matters, and the idea that a sound one carries out.
func noteOn(ply coach.Ply) string {
	isOwnIdea := ply.Side == ply.Mover() || ply.Stops || ply.Idea == coach.Block
	switch {
	case ply.Grade == coach.Theory && ply.Plan == nil:
		return fmt.Sprintf("in theory, column %d is better", ply.Best.Col+1)
	case ply.Mark != coach.NoMark, ply.Costly():
		return ply.Reason
	case ply.Cost == 0 && isOwnIdea:
		return strings.ToLower(ply.Title())
	default:
		return ""
	}
}

// writeLesson draws the board before a move that has a proof, and plays the proof out in words.
func writeLesson(w io.Writer, before *board.Board, lesson coach.Ply) {
	fmt.Fprintln(w)
	writeText(w, "", fmt.Sprintf("The lesson of move %d: %s. %s", lesson.Index+1, strings.ToLower(lesson.Title()), lesson.Idea.Meaning()))
	if len(lesson.Cells) > 0 {
		fmt.Fprintf(w, "Brackets show what wins for %v.\n", lesson.Side)
	}
	fmt.Fprintln(w)
	writeDiagram(w, before, lesson.Cells)
	fmt.Fprintln(w)
	for i, step := range lesson.Steps(before)[:len(lesson.Line)] {
		writeText(w, fmt.Sprintf("%5d. ", lesson.Index+i+1), step.Text)
	}
	writeRules(w, lesson.Plan)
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
	Stops     bool          `json:"stops,omitempty"`
	Reason    string        `json:"reason,omitempty"`
	Line      []int         `json:"line,omitempty"`
	Plan      *reviewedPlan `json:"plan,omitempty"`
}

// reviewedPlan is a plan as a script gets it.
type reviewedPlan struct {
	After string      `json:"after"`
	Side  int         `json:"side"`
	Goal  string      `json:"goal"`
	Pairs [][2]string `json:"pairs"`
	Rules []string    `json:"rules"`
}

func newReviewedGame(in batch.Input, review coach.Review) reviewedGame {
	game := reviewedGame{
		Index: in.Index, Shape: in.Board.Shape(), Moves: notation.Moves(in.Board),
		Invented: in.Invented, Winner: int(in.Ending().Winner), Plies: make([]reviewedPly, len(review)),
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
		story := review.Story(in.Board, in.Ending())
		game.Summary = strings.Join(story.Lines[:], "\n")
	}
	for i, ply := range review {
		game.Plies[i] = newReviewedPly(ply)
	}
	return game
}

func newReviewedPly(p coach.Ply) reviewedPly {
	ply := reviewedPly{
		Ply: p.Index + 1, Column: p.Played.Col + 1, Score: "unknown", BestScore: "unknown", Best: p.Best.Col + 1,
		Proven: p.Exact, Mark: p.Mark, Cost: p.Cost, Grade: p.Grade, Idea: p.Idea, Stops: p.Stops, Reason: p.Reason,
	}
	if p.Exact {
		ply.Score, ply.BestScore = p.Played.Score, p.Best.Score
	}
	for _, col := range p.Line {
		ply.Line = append(ply.Line, col+1)
	}
	if p.Plan != nil {
		ply.Plan = newReviewedPlan(p.Plan)
	}
	return ply
}

func newReviewedPlan(p *coach.Plan) *reviewedPlan {
	plan := &reviewedPlan{After: notation.Moves(p.Start), Side: int(p.Owner()), Goal: "win", Pairs: make([][2]string, len(p.Pairs)), Rules: p.Rules()}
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
