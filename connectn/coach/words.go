package coach

import (
	"fmt"
	"strconv"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/internal/tactics"
)

// longestList is the most columns that a sentence spells out.
const longestList = 5

// sentences tells of a win to the side that has it.
func (w win) sentences() string {
	return fmt.Sprintf("Column %d wins%s. It %s.", w.Line[0]+1, within(w.Moves()), w.how())
}

// how says what the first move of a win does, to follow "column 4".
func (w win) how() string {
	loser, does := w.Winner.Opponent(), ""
	if w.blocks {
		does = "blocks and "
	}
	switch w.idea {
	case DoubleThreat:
		return fmt.Sprintf("%sthreatens to win in %s, and %v can block only one", does, columns(w.Threats), loser)
	case StackedThreats:
		return fmt.Sprintf("%sstacks two threats in column %d: if %v blocks the lower, %v wins on top",
			does, w.Threats[0].Col+1, loser, w.Winner)
	case ForcedRun:
		return fmt.Sprintf("%sstarts a run of threats%s that %v must block, ending in %s", does, w.runColumns(), loser, w.ending())
	case QuietMove:
		return fmt.Sprintf("%sprepares an attack: even %v's best reply runs into %s", does, loser, w.ending())
	default:
		verb := [...]string{"keeps the", "makes a", "leads to a"}[min(w.Made, 2)]
		return fmt.Sprintf("%s%s threat in %s, and with best play %v runs out of safe moves and must play below it",
			does, verb, place(w.Threats[0]), loser)
	}
}

func (w win) ending() string {
	if w.Ending == tactics.Stacked {
		return fmt.Sprintf("two threats stacked in column %d", w.Threats[0].Col+1)
	}
	return "a double threat in " + columns(w.Threats)
}

// runColumns lists the moves of a run, unless they are too many.
func (w win) runColumns() string {
	var moves []int
	for i := 0; i < len(w.Line)-1; i += 2 {
		moves = append(moves, w.Line[i])
	}
	if len(moves) > longestList {
		return ""
	}
	return " (columns " + strings.Join(numbers(moves), ", ") + ")"
}

// outlook says what comes of a move, to follow "column 4".
func outlook(v engine.Verdict) string {
	switch {
	case !v.Proven:
		return "looks " + [...]string{"bad", "about even", "good"}[v.Outcome-engine.Loss] + ", by estimate"
	case v.Outcome == engine.Draw:
		return "holds the draw"
	case v.Outcome == engine.Win && v.Moves > shortWin:
		return "stays on course to win" + within(v.Moves)
	case v.Outcome == engine.Win:
		return "wins" + within(v.Moves)
	default:
		return "loses" + within(v.Moves)
	}
}

func within(moves int) string {
	switch moves {
	case 0:
		return " with best play"
	case 1:
		return " at once"
	default:
		return fmt.Sprintf(" in %d moves", moves)
	}
}

// noIdea admits that a line has none, and gives its start.
func noIdea(line []int) string {
	if len(line) < 2 {
		return ""
	}
	return fmt.Sprintf(" No simple idea explains it: best play after column %d goes %s.", line[0]+1, strings.Join(numbers(line[1:]), ", "))
}

func place(c board.Cell) string { return fmt.Sprintf("column %d, row %d", c.Col+1, c.Row+1) }

// columns names those of two cells or more.
func columns(cells []board.Cell) string {
	var cols []int
	for _, c := range cells[:min(len(cells), longestList)] {
		cols = append(cols, c.Col)
	}
	names, last := numbers(cols), len(cols)-1
	return "columns " + strings.Join(names[:last], ", ") + " and " + names[last]
}

func numbers(cols []int) []string {
	names := make([]string, len(cols))
	for i, col := range cols {
		names[i] = strconv.Itoa(col + 1)
	}
	return names
}
