package coach

import (
	"fmt"
	"math"
	"strings"

	"dropline/linesweeper/internal/words"
)

// Summary sets the score against par, and tells judgement from luck.
func (r Review) Summary() string {
	return fmt.Sprintf("Judgement %s%d%%: %s. Best play averages %s%s here, and %s.",
		about(r.Exact), r.Judgement, r.faults(), about(r.Exact), words.Average(r.Par), r.fortune())
}

func (r Review) faults() string {
	count := map[Grade]int{}
	for _, step := range r.Steps {
		count[step.Grade]++
	}
	var faults []string
	for _, g := range []Grade{Blunder, Mistake} {
		if count[g] > 0 {
			faults = append(faults, words.Count(count[g], strings.ToLower(g.String())))
		}
	}
	switch {
	case len(faults) > 0:
		return words.List(faults)
	case !r.Exact:
		return "no mistake found"
	case count[Fine] > 0:
		return "no mistakes"
	default:
		return "perfect play"
	}
}

func (r Review) fortune() string {
	switch points := math.Round(r.Luck); {
	case points > 0:
		return "luck gave you " + about(r.Exact) + words.Points(points)
	case points < 0:
		return "luck cost you " + about(r.Exact) + words.Points(-points)
	default:
		return "your luck was even"
	}
}

// Strip returns two lines to share, a meter each for judgement and for luck.
// They tell nothing of where the mines were, or of the order of play.
func (r Review) Strip(ascii bool) string {
	const cells = 5
	meter := func(filled int, square string) string {
		if ascii {
			return "[" + strings.Repeat("#", filled) + strings.Repeat("-", cells-filled) + "]"
		}
		return strings.Repeat(square, filled) + strings.Repeat("⬜", cells-filled)
	}
	// Even luck fills three cells, and each third of par one more or one fewer.
	luck, points := 3, "even"
	if rounded := math.Round(r.Luck); rounded != 0 {
		luck = max(0, min(luck+int(math.Round(3*r.Luck/r.Par)), cells))
		points = fmt.Sprintf("%+.0f", rounded)
	}
	return fmt.Sprintf("%s judgement %d%%\n%s luck %s", meter((r.Judgement*cells+50)/100, "🟩"), r.Judgement, meter(luck, "🟨"), points)
}
