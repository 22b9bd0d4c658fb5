package solve

import (
	"strconv"
	"strings"
)

// Score is a score as it is printed: a number, or one of the constants.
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

// Result is a solved position.
type Result struct {
	Moves string `json:"moves"`
	Score Score  `json:"score"`
	// Columns has the score of playing in each column, if they were asked for.
	Columns []Score `json:"scores,omitempty"`
}

// String returns the moves, then the score of each column or else of the position.
func (r Result) String() string {
	if r.Columns == nil {
		return r.Moves + " " + string(r.Score)
	}
	var line strings.Builder
	line.WriteString(r.Moves)
	for _, score := range r.Columns {
		line.WriteString(" " + string(score))
	}
	return line.String()
}
