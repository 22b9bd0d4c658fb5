// Package worksheet prints puzzles, for people and for scripts.
package worksheet

import (
	"context"
	"fmt"
	"io"
	"iter"
	"strings"

	"dropline/connectn/notation"
	"dropline/connectn/puzzle"
	"dropline/ui/cli/internal/diagram"
	"dropline/ui/internal/draw/canvas"
)

// mostRepeats is how many known puzzles in a row show that a board has no more.
const mostRepeats = 20

// Series returns the first count different puzzles of a request's seed. An error is
// the last thing yielded.
func Series(ctx context.Context, request puzzle.Request, count int) iter.Seq2[puzzle.Puzzle, error] {
	return func(yield func(puzzle.Puzzle, error) bool) {
		r, seen := request, map[string]bool{}
		for repeats := 0; len(seen) < count; r.Number++ {
			p, err := puzzle.Make(ctx, r)
			if err == nil && repeats == mostRepeats {
				err = fmt.Errorf("only %d different puzzles turned up on %v: ask for fewer, or use a larger board", len(seen), r.Shape)
			}
			if err != nil {
				yield(puzzle.Puzzle{}, err)
				return
			}
			b, _ := p.Board()
			if repeats++; !seen[notation.FEN(b)] {
				if seen[notation.FEN(b)], repeats = true, 0; !yield(p, nil) {
					return
				}
			}
		}
	}
}

// Row is a puzzle as a script gets it.
type Row struct {
	Rows       int    `json:"rows"`
	Cols       int    `json:"cols"`
	N          int    `json:"n"`
	Moves      string `json:"moves"`
	Goal       string `json:"goal"`
	Solution   string `json:"solution"`
	Idea       string `json:"idea"`
	Difficulty int    `json:"difficulty"`
}

// NewRow returns a puzzle in the form for scripts.
func NewRow(p puzzle.Puzzle) Row {
	return Row{
		Rows: p.Shape.Rows, Cols: p.Shape.Cols, N: p.Shape.N, Moves: p.Moves,
		Goal: string(p.Goal), Solution: p.Shape.Notation(p.Solution), Idea: string(p.Idea), Difficulty: p.Difficulty,
	}
}

// WriteHeading says what the puzzles are, and how to get them again.
func WriteHeading(w io.Writer, r puzzle.Request) {
	fmt.Fprintf(w, "ConnectN puzzles from seed %d: %d in a row wins.\n", r.Seed, r.Shape.N)
	fmt.Fprintln(w, "Each has one right first move. \"Win in 3\" counts the winner's own moves.")
	fmt.Fprintln(w, "Difficulty is an estimate, from 500 to 2100. The answers are at the end.")
}

// WritePuzzle writes a task and its board, and nothing of the answer.
func WritePuzzle(w io.Writer, number int, p puzzle.Puzzle) {
	b, _ := p.Board()
	fmt.Fprintf(w, "\n%d. %s Difficulty %d.\n\n    %s\n", number, p.Task(), p.Difficulty, strings.Join(diagram.Draw(b, nil), "\n    "))
}

// WriteAnswers writes the solutions, and why they work.
func WriteAnswers(w io.Writer, puzzles []puzzle.Puzzle) {
	fmt.Fprintln(w, "\nAnswers")
	for i, p := range puzzles {
		answer := fmt.Sprintf("%s. %s", p.Idea.Title(), p.Explain().Reason)
		if len(p.Solution) > 1 {
			columns := make([]string, len(p.Solution))
			for i, col := range p.Solution {
				columns[i] = fmt.Sprint(col + 1)
			}
			answer += " Both sides' moves: " + strings.Join(columns, ", ") + "."
		}
		number := fmt.Sprint(i+1, ". ")
		indent := strings.Repeat(" ", len(number))
		fmt.Fprintf(w, "\n%s%s\n", number, strings.Join(canvas.Wrap(answer, diagram.PageWidth-len(indent)), "\n"+indent))
	}
}
