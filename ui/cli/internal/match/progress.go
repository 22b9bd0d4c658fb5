package match

import (
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"dropline/ui/internal/draw/canvas"
)

// eraseLine also takes away the ^C that a terminal echoes.
const eraseLine = "\r" + ansi.EraseLineRight

// showProgress replaces the last line of a terminal, which may be nil.
func showProgress(terminal *os.File, line string) {
	if terminal == nil {
		return
	}
	if width, _, err := term.GetSize(terminal.Fd()); err == nil && width > 3 {
		line = canvas.Shorten(line, width-3) // A line that wrapped could not be erased.
	}
	fmt.Fprint(terminal, eraseLine, line)
}

// progress returns a bar and the running score.
func (r Report) progress() string {
	const width = 12
	done, names := width*r.Games/r.match.Games, r.match.Names()
	line := fmt.Sprintf("[%s%s] %d/%d  %s: won %d, drawn %d, lost %d", strings.Repeat("#", done), strings.Repeat(".", width-done),
		r.Games, r.match.Games, canvas.Shorten(names[0], 20), r.Won, r.Drawn, r.Lost)
	forfeits := 0
	for _, side := range r.Sides {
		for _, f := range side.Forfeits {
			forfeits += f.Count
		}
	}
	if forfeits > 0 {
		line += "; " + count(forfeits, "forfeit")
	}
	return line
}
