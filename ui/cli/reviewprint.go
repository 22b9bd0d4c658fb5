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
	"dropline/connectn/engine"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

// longestLesson is the most moves that can be followed on one diagram.
const longestLesson = 12

// writeReview writes the annotated game, and then what to take from it.
func writeReview(w io.Writer, in batch.Input, review coach.Review) {
	fmt.Fprintf(w, "Game %s on %v: %s\n", draw.Clean(cmp.Or(in.String(), "without moves")), in.Board.Shape(), resultOf(in.Board))
	switch {
	case in.Invented > 0 && len(review) == 0:
		fmt.Fprintln(w, "The order of its moves is not known, so none is judged. 'dropline solve --all'\nscores the moves from here.")
	case in.Invented > 0:
		fmt.Fprintf(w, "The order of the first %d moves is not known, so they are not judged.\n", in.Invented)
	}
	if len(review) == 0 {
		return
	}
	writeMoves(w, review)
	fmt.Fprintln(w)
	for _, side := range [...]board.Piece{board.X, board.O} {
		if percent, ok := review.Accuracy(side); ok {
			fmt.Fprintf(w, "%v: accuracy %.0f%%, %s.\n", side, percent, game.Count(len(review.Mistakes(side)), "mistake"))
		}
	}
	if slices.ContainsFunc(review, func(p coach.Ply) bool { return !p.Played.Proven || !p.Best.Proven }) {
		fmt.Fprintln(w, "Not every move could be solved: what has a single ? is an estimate.")
	}
	if turn, ok := review.TurningPoint(); ok {
		fmt.Fprintf(w, "The turning point was move %d, by %v.\n", turn.Index+1, turn.Side())
	}
	writeLesson(w, in.Board, review)
}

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
	const layout = "%5s %-9s %-13s "
	fmt.Fprintf(w, "\n"+layout+"%s\n", "move", "column", "best play", "why")
	indent := strings.Repeat(" ", len(fmt.Sprintf(layout, "", "", "")))
	told := map[board.Piece]coach.Idea{} // so that a plan is spelt out once, not after every move
	for _, ply := range review {
		move := fmt.Sprintf("%v %d %s", ply.Side(), ply.Played.Col+1, ply.Symbol())
		line := fmt.Sprintf(layout, fmt.Sprint(ply.Index+1, "."), move, prospect(ply))
		onPlan := ply.Idea == told[ply.Side()] && ply.Played == ply.Best && ply.Played.Outcome == engine.Win
		if ply.Mark == coach.NoMark && (onPlan || ply.Idea == coach.Block || ply.Idea == coach.WinInOne) {
			line += strings.ToLower(ply.Idea.Title())
		} else if remarkable(ply) {
			line += strings.Join(draw.Wrap(ply.Reason, pageWidth-len(indent)), "\n"+indent)
			told[ply.Side()] = ply.Idea
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}

// prospect says what a move leads to. Like the coach, it counts a winner's move
// among those that the win takes.
func prospect(p coach.Ply) string {
	v, leader := p.Played, p.Side()
	if v.Outcome == engine.Loss {
		leader = leader.Opponent()
	}
	switch {
	case v.Outcome == engine.Draw && v.Proven:
		return "draw"
	case v.Outcome == engine.Draw:
		return "even?"
	case !v.Proven:
		return fmt.Sprint(leader, " leads?")
	case v.Moves == 0, v.Moves == 1 && v.Outcome == engine.Win:
		return fmt.Sprint(leader, " wins")
	default:
		return fmt.Sprint(leader, " wins in ", v.Moves)
	}
}

// writeLesson draws the mistake that there is most to learn from: of those with
// an idea, one of the loser's, with the shortest line.
func writeLesson(w io.Writer, b *board.Board, review coach.Review) {
	lessons := slices.DeleteFunc(slices.Clone(review), func(p coach.Ply) bool {
		return p.Mark == coach.NoMark || p.Idea == coach.NoIdea || p.Side() == b.Winner() || len(p.Line) > longestLesson
	})
	if len(lessons) == 0 || !diagramFits(b.Shape()) {
		return
	}
	lesson := slices.MinFunc(lessons, func(a, b coach.Ply) int { return len(a.Line) - len(b.Line) })
	before := b.Clone()
	for before.Played() > lesson.Index {
		before.Undo()
	}
	caption := fmt.Sprintf("The lesson of move %d: %s. %s The numbers show the order of play.",
		lesson.Index+1, strings.ToLower(lesson.Idea.Title()), lesson.Idea.Meaning())
	fmt.Fprintf(w, "\n%s\n\n    %s\n", strings.Join(draw.Wrap(caption, pageWidth), "\n"), strings.Join(diagram(before, lesson.Line), "\n    "))
}

// reviewedGame is a reviewed game as a script gets it. Columns and plies count from 1.
type reviewedGame struct {
	Index    int    `json:"index"`
	Rows     int    `json:"rows"`
	Cols     int    `json:"cols"`
	N        int    `json:"n"`
	Moves    string `json:"moves"`
	Invented int    `json:"invented,omitempty"`
	Winner   int    `json:"winner,omitempty"`
	// Accuracy is X's and then O's, and nil for a side without a judged move.
	Accuracy     [2]*float64   `json:"accuracy"`
	TurningPoint int           `json:"turning_point,omitempty"`
	Plies        []reviewedPly `json:"plies"`
}

// reviewedPly is a judged move as a script gets it.
type reviewedPly struct {
	Ply    int `json:"ply"`
	Column int `json:"column"`
	// The scores are numbers if Proven, and otherwise "unknown".
	Score     any        `json:"score"`
	BestScore any        `json:"best_score"`
	Best      int        `json:"best"`
	Proven    bool       `json:"proven"`
	Mark      coach.Mark `json:"mark,omitempty"`
	Idea      coach.Idea `json:"idea,omitempty"`
	Reason    string     `json:"reason,omitempty"`
}

// newReviewedGame returns the review of a game in the form for scripts.
func newReviewedGame(in batch.Input, review coach.Review) reviewedGame {
	shape := in.Board.Shape()
	game := reviewedGame{
		Index: in.Index, Rows: shape.Rows, Cols: shape.Cols, N: shape.N,
		Moves: in.Board.Notation(), Invented: in.Invented, Winner: int(in.Board.Winner()), Plies: make([]reviewedPly, len(review)),
	}
	for i, side := range [...]board.Piece{board.X, board.O} {
		if percent, ok := review.Accuracy(side); ok {
			game.Accuracy[i] = new(math.Round(10*percent) / 10)
		}
	}
	if turn, ok := review.TurningPoint(); ok {
		game.TurningPoint = turn.Index + 1
	}
	for i, ply := range review {
		game.Plies[i] = newReviewedPly(ply)
	}
	return game
}

func newReviewedPly(p coach.Ply) reviewedPly {
	ply := reviewedPly{
		Ply: p.Index + 1, Column: p.Played.Col + 1, Score: "unknown", BestScore: "unknown",
		Best: p.Best.Col + 1, Proven: p.Exact, Mark: p.Mark, Idea: p.Idea,
	}
	if p.Exact {
		ply.Score, ply.BestScore = p.Score, p.BestScore
	}
	if remarkable(p) {
		ply.Reason = p.Reason
	}
	return ply
}

// remarkable reports whether a move's reason says more than its verdict does.
func remarkable(p coach.Ply) bool { return p.Mark != coach.NoMark || p.Idea != coach.NoIdea }
