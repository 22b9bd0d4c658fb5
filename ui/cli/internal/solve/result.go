package solve

import (
	"strconv"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/ui/cli/internal/batch"
)

// Score is a score or a column as it is printed: a number, or one of the constants.
type Score string

const (
	unknown Score = "unknown"
	full    Score = "-"
)

func scoreOf(n int) Score { return Score(strconv.Itoa(n)) }

// MarshalJSON gives a number, "unknown", or null for a full column.
func (s Score) MarshalJSON() ([]byte, error) {
	switch s {
	case unknown:
		return []byte(`"unknown"`), nil
	case full:
		return []byte("null"), nil
	default:
		return []byte(s), nil
	}
}

// Result is a solved position. Its JSON can be read back as that position.
type Result struct {
	// Moves is nil where their order is not known, and FEN is given instead.
	Moves *string `json:"moves,omitempty"`
	FEN   string  `json:"fen,omitempty"`
	Score Score   `json:"score"`
	// Columns has the score of playing in each column, if they were asked for.
	Columns []Score `json:"scores,omitempty"`
	// Best and Line are the best column and best play from there, if asked for.
	Best  Score  `json:"best,omitempty"`
	Line  string `json:"pv,omitempty"`
	Index int    `json:"index"`
	// The shape is given unless it is the standard one.
	Rows int `json:"rows,omitempty"`
	Cols int `json:"cols,omitempty"`
	N    int `json:"n,omitempty"`

	position string
}

func newResult(input batch.Input) Result {
	result := Result{Index: input.Index, position: input.String()}
	if input.Invented > 0 {
		result.FEN = notation.FEN(input.Board)
	} else {
		result.Moves = new(result.position)
	}
	if shape := input.Board.Shape(); shape != board.Standard() {
		result.Rows, result.Cols, result.N = shape.Rows, shape.Cols, shape.N
	}
	return result
}

// String returns the position, the score of each column or else of the position,
// and then any best play.
func (r Result) String() string {
	fields := []string{r.position}
	if r.Columns == nil {
		fields = append(fields, string(r.Score))
	}
	for _, score := range r.Columns {
		fields = append(fields, string(score))
	}
	if r.Best != "" {
		fields = append(fields, string(r.Best), r.Line)
	}
	return strings.Join(fields, " ")
}
