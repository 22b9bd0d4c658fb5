package theme

import (
	"cmp"
	"strings"

	"golang.org/x/text/width"
)

// asciiTwins gives each glyph that the screens use an ASCII one of the same width.
// A glyph that is missing here shows as "?".
var asciiTwins = map[string]string{
	"─": "-", "━": "=", "│": "|", "┃": "|",
	"╭": "+", "╮": "+", "╰": "+", "╯": "+", "┬": "+", "┴": "+", "├": "+", "┤": "+", "┼": "+",
	"┏": "+", "┓": "+", "┗": "+", "┛": "+",
	"·": ".", "…": "~", "•": "-", "░": "#",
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
