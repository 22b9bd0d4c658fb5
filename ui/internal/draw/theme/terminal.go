package theme

import (
	"cmp"
	"regexp"
	"runtime"
	"strings"

	"dropline/ui/internal/term/narrow"
)

// Terminal is what a terminal can show.
type Terminal struct {
	Colour bool
	ASCII  bool
	// EastAsian says that characters of ambiguous width, which borders and blocks
	// are, may take two columns. They get their ASCII twins, and other text stays.
	EastAsian bool
}

// A terminal's name is parts joined by "-" and ".", such as screen.linux-m1.
var (
	vintage    = regexp.MustCompile(`(^|[-.])vt\d`)
	monochrome = regexp.MustCompile(`-(mono|m\d?b?|nc)($|-)`)
	// console matches the system consoles, whose fonts lack the blocks.
	console = regexp.MustCompile(`(^|\.)(linux|cons\d|wsvt\d)`)
)

// Detect reads the terminal's abilities from the environment, and asks the
// terminal nothing.
func Detect(getenv func(string) string) Terminal {
	name := getenv("TERM")
	locale := strings.ToLower(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG")))
	unicode := strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8") ||
		locale == "" && runtime.GOOS == "windows"
	forced := cmp.Or(getenv("CLICOLOR_FORCE"), "0") != "0"
	colourless := getenv("CLICOLOR") == "0" || vintage.MatchString(name) || monochrome.MatchString(name)
	return Terminal{
		Colour:    getenv("NO_COLOR") == "" && (forced || !colourless),
		ASCII:     !unicode || vintage.MatchString(name) || console.MatchString(name),
		EastAsian: narrow.Disputed(),
	}
}

// Solid reports whether shapes can be painted with coloured blocks. Otherwise
// they are drawn in outline.
func (t Terminal) Solid() bool { return t.Colour && !t.ASCII && !t.EastAsian }
