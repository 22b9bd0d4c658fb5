package canvas

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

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

// Shorten returns text in at most width columns, with an ellipsis if it was cut.
func Shorten(text string, width int) string {
	return ansi.Truncate(simplify(Clean(text)), width, "…")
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
	return strings.Split(ansi.Wrap(simplify(Clean(text)), max(1, width), ""), "\n")
}

// emojiDetail matches variation selectors, keycaps, skin tones and joined emoji.
var emojiDetail = regexp.MustCompile(`[\x{FE0E}\x{FE0F}\x{20E3}\x{1F3FB}-\x{1F3FF}]|\x{200D}\p{So}`)

// simplify reduces a compound emoji to its first part. Terminals disagree on how
// wide the whole is, and a wrong guess would push the row into the next.
func simplify(text string) string {
	for _, r := range text {
		if r == '\u200d' || r == '\u20e3' || r >= '\ufe0e' {
			return emojiDetail.ReplaceAllString(text, "")
		}
	}
	return text
}

// glyphs yields each character on screen, and whether it takes one column or two.
func glyphs(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for text = simplify(text); text != ""; {
			glyph, width := text[:1], 1
			if text[0] >= ' ' && text[0] <= '~' && (len(text) == 1 || text[1] < utf8.RuneSelf) {
				text = text[1:]
			} else {
				glyph, text, width, _ = uniseg.FirstGraphemeClusterInString(text, -1)
				glyph = Clean(glyph)
			}
			if width > 0 && glyph != "" && !yield(glyph, min(width, 2)) {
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
