package theme

import (
	"cmp"
	"strings"
)

// asciiTwins gives each glyph that the screens use an ASCII one of the same width.
var asciiTwins = map[string]string{
	"─": "-", "━": "=", "│": "|", "┃": "|",
	"╭": "+", "╮": "+", "╰": "+", "╯": "+", "┬": "+", "┴": "+", "├": "+", "┤": "+", "┼": "+",
	"┏": "+", "┓": "+", "┗": "+", "┛": "+",
	"·": ".", "…": "~", "•": "-", "░": "#",
	"▸": ">", "◂": "<", "▴": "^", "▾": "v", "←": "<", "→": ">", "↑": "^", "↓": "v",
}

// Glyph returns one character on screen as the terminal can show it.
func (t Terminal) Glyph(glyph string) string {
	if !t.ASCII || len(glyph) == 1 {
		return glyph
	}
	return cmp.Or(asciiTwins[glyph], "?")
}

var arrowNames = strings.NewReplacer("←→", "left/right", "↑↓", "up/down", "←", "left", "→", "right")

// KeyName returns the name of a key as the terminal can show it. In ASCII the
// arrows are spelled out, as < and > would name other keys.
func (t Terminal) KeyName(name string) string {
	if t.ASCII {
		return arrowNames.Replace(name)
	}
	return name
}
