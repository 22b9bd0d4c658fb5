package canvas

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"dropline/ui/internal/draw/theme"
)

// Width returns the number of columns that text takes.
func Width(text string) int {
	total := 0
	for _, width := range glyphs(text) {
		total += width
	}
	return total
}

// Clean returns text without anything that could steer a terminal. Newlines stay.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return -1
		}
		return r
	}, text)
}

// Safe returns a user's text as one line that steers nothing, and that Lip Gloss,
// the renderer and the terminal all give the same width. A canvas does this to
// whatever is drawn on it; text that is laid out beforehand needs it first.
func Safe(text string) string { return settle(breaks.Replace(text)) }

var breaks = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")

// Shorten returns text in at most width columns, with an ellipsis if it was cut.
func Shorten(text string, width int) string {
	return ansi.Truncate(settle(text), width, "…")
}

// FirstToFit returns the first wording that takes at most width columns, or else
// the last one.
func FirstToFit(width int, wordings ...string) string {
	for _, wording := range wordings {
		if Width(wording) <= width {
			return wording
		}
	}
	return wordings[len(wordings)-1]
}

// Wrap breaks text into lines of at most width columns, between words if it can.
func Wrap(text string, width int) []string {
	return strings.Split(ansi.Wrap(settle(text), max(1, width), ""), "\n")
}

// glyphs yields each character on screen, and whether it takes one column or two.
func glyphs(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		if strings.ContainsFunc(text, func(r rune) bool { return !plain(r) }) {
			clusters(settle(strings.ReplaceAll(text, "\n", "")))(yield)
			return
		}
		for at, r := range text {
			if !yield(text[at:at+utf8.RuneLen(r)], 1) {
				return
			}
		}
	}
}

// Printable returns lines of text that are printed outside a canvas, with the
// same promises about control sequences and ASCII.
func Printable(text string, terminal theme.Terminal) string {
	return strings.Map(func(r rune) rune {
		shown, _ := utf8.DecodeRuneInString(terminal.Glyph(string(r)))
		return shown
	}, Clean(text))
}
