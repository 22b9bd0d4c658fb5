package draw

import (
	"cmp"
	"regexp"
	"runtime"
	"strings"

	"golang.org/x/text/width"

	"dropline/ui/internal/narrow"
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

// DetectTerminal reads the terminal's abilities from the environment, and asks the
// terminal nothing.
func DetectTerminal(getenv func(string) string) Terminal {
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

// asciiTwins gives each glyph that the screens use an ASCII one of the same width.
// A glyph that is missing here shows as "?".
var asciiTwins = map[string]string{
	"─": "-", "━": "=", "│": "|", "┃": "|",
	"╭": "+", "╮": "+", "╰": "+", "╯": "+", "┬": "+", "┴": "+", "├": "+", "┤": "+", "┼": "+",
	"┏": "+", "┓": "+", "┗": "+", "┛": "+",
	"·": ".", "…": "~", "•": "-", "░": "#", "✓": "+",
	"▸": ">", "◂": "<", "▴": "^", "▾": "v", "←": "<", "→": ">", "↑": "^", "↓": "v",
}

// Glyph returns one character on screen as the terminal can show it.
func (t Terminal) Glyph(glyph string) string {
	if len(glyph) > 1 && (t.ASCII || t.EastAsian && ambiguous(glyph)) {
		return cmp.Or(asciiTwins[glyph], "?")
	}
	return glyph
}

func ambiguous(glyph string) bool {
	first, _ := width.LookupString(glyph)
	return first.Kind() == width.EastAsianAmbiguous
}

var arrowNames = strings.NewReplacer("←→", "left/right", "↑↓", "up/down", "←", "left", "→", "right")

// KeyName returns the name of a key as the terminal can show it. In ASCII the
// arrows are spelled out, as < and > would name other keys.
func (t Terminal) KeyName(name string) string {
	if t.ASCII || t.EastAsian {
		return arrowNames.Replace(name)
	}
	return name
}
