package notation

import (
	"regexp"
	"strconv"
	"strings"
)

// figures matches columns and then numbers, as in a file of "moves score" lines.
var figures = regexp.MustCompile(`^\d[\d,]*(?:[ \t]+(?:-?[\d.]+|-|unknown))+$`)

// scoredFile is what a stream has shown of being a file of "moves score" lines.
// There "1 2" is one move and its score, though alone it is a list of two.
type scoredFile struct {
	fields      int // of the latest line that could only be moves and a score
	lookedAhead bool
}

// readScored reads a line that looks like a list, if it is laid out as the scored
// lines around it are.
func (s *stream) readScored(text string) ([]reading, bool) {
	if n := s.scoredFields(text); n > 0 {
		s.scored.fields = n
		return nil, false
	}
	if !figures.MatchString(text) {
		return nil, false
	}
	fields := strings.Fields(text)
	if strings.Contains(fields[0], ",") && s.Shape().Cols <= 9 { // Only there does a lone move need a comma.
		return nil, false
	}
	if s.scored.fields == 0 && !s.scored.lookedAhead {
		s.lookForScores(len(fields))
	}
	if len(fields) != s.scored.fields {
		return nil, false
	}
	s.lines.skip(1)
	s.spaced = false
	position, err := s.readColumns(fields[0])
	position.Rest = trimRest(text[len(fields[0]):])
	if s.isColumn(fields[1]) {
		position.assume("a number after a lone move is taken for its score, as on other lines: write more moves as 42 or 4,2")
	}
	return one(position, err), true
}

// lookForScores reads on, since a sorted file opens with its lone moves.
func (s *stream) lookForScores(fields int) {
	const farthest = 16
	patience := noWait
	if fields == 2 {
		patience, s.scored.lookedAhead = briefly, true
	}
	for i := 1; i <= farthest && s.scored.fields == 0; i++ {
		next, ok := s.lines.peek(i, patience)
		if !ok {
			return
		}
		s.scored.fields = s.scoredFields(next.text)
	}
}

// scoredFields counts the fields of a line that can only be moves and a score, with
// perhaps more figures. It returns 0 for any other line.
func (o Options) scoredFields(text string) int {
	if !figures.MatchString(text) {
		return 0
	}
	fields := strings.Fields(text)
	score, err := strconv.Atoi(fields[1])
	moves := strings.TrimSuffix(fields[0], ",")
	severalMoves := len(moves) > len(strconv.Itoa(o.Shape().Cols)) || len(moves) > 1 && !o.isColumn(moves)
	noColumn := score < 0 || score == 0 && !o.ZeroBased && len(fields) == 2
	if err != nil || score > o.topScore() || !severalMoves && !noColumn {
		return 0
	}
	return len(fields)
}

// topScore is the score of a win with the first move.
func (o Options) topScore() int { return (o.Shape().Cells() + 1) / 2 }
