package game

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"dropline/ui/internal/draw"
)

// Unnamed is the name under which a person who gave none is recorded.
const Unnamed = "Player"

// LongestName is the most characters that a name may have.
const LongestName = 1000

// CleanName returns a name as it is shown and stored: one trimmed line, with nothing
// that could steer a terminal. An empty one is Unnamed.
func CleanName(typed string) string {
	return cmp.Or(strings.TrimSpace(strings.ReplaceAll(draw.Clean(typed), "\n", "")), Unnamed)
}

// Count returns a number of things, such as "1 mine" or "4 mines".
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// Sentence returns an error as it is shown on a screen.
func Sentence(err error) string {
	text := err.Error()
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:] + "."
}
