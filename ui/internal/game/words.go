package game

import (
	"cmp"
	"fmt"
	"strings"

	"dropline/ui/internal/draw/canvas"
)

// Unnamed is the name under which a person who gave none is recorded.
const Unnamed = "Player"

// LongestName is the most characters that a name may have.
const LongestName = 1000

// CleanName returns a name as it is shown and stored: one trimmed line, with nothing
// that could steer a terminal. An empty one is Unnamed.
func CleanName(typed string) string {
	return cmp.Or(strings.TrimSpace(strings.ReplaceAll(canvas.Clean(typed), "\n", "")), Unnamed)
}

// Count returns a number of things, such as "1 mine" or "4 mines".
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
