package match

import (
	"fmt"
	"strings"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

// progress returns a bar and the running score.
func (r Report) progress() string {
	const width = 12
	done, names := width*r.Games/r.match.Games, r.match.Names()
	line := fmt.Sprintf("[%s%s] %d/%d  %s: won %d, drawn %d, lost %d", strings.Repeat("#", done), strings.Repeat(".", width-done),
		r.Games, r.match.Games, draw.Shorten(names[0], 20), r.Won, r.Drawn, r.Lost)
	forfeits := 0
	for _, side := range r.Sides {
		for _, f := range side.Forfeits {
			forfeits += f.Count
		}
	}
	if forfeits > 0 {
		line += "; " + game.Count(forfeits, "forfeit")
	}
	return line
}
