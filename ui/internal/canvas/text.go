package canvas

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

	"dropline/ui/internal/theme"
)

// Span is text in one style.
type Span struct {
	Style theme.Style
	Text  string
}

// Text is a line of spans.
type Text []Span

// Styled returns a line in one style.
func Styled(style theme.Style, text string) Text { return Text{{style, text}} }

// Styledf returns a formatted line in one style.
func Styledf(style theme.Style, format string, args ...any) Text {
	return Styled(style, fmt.Sprintf(format, args...))
}

// Then returns the line with a span added.
func (t Text) Then(style theme.Style, text string) Text {
	return append(t[:len(t):len(t)], Span{style, text})
}

// Width returns the number of columns that the line takes.
func (t Text) Width() int {
	width := 0
	for _, span := range t {
		width += Width(span.Text)
	}
	return width
}

// String returns the line without its styles, safe to print.
func (t Text) String() string {
	var text strings.Builder
	for _, span := range t {
		text.WriteString(span.Text)
	}
	return Clean(text.String())
}

// Centred returns the line indented to the middle of width columns.
func (t Text) Centred(width int) Text {
	return append(Styled(theme.Plain, strings.Repeat(" ", max(0, width-t.Width())/2)), t...)
}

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
func Shorten(text string, width int) string { return ansi.Truncate(Clean(text), width, "…") }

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
	return strings.Split(ansi.Wrap(Clean(text), max(1, width), ""), "\n")
}

// glyphs yields each character on screen, and whether it takes one column or two.
func glyphs(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for text != "" {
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

// Put draws text from column x of row y, and returns the column after it.
func (c Canvas) Put(x, y int, style theme.Style, text string) int {
	terminal := c.Terminal()
	for glyph, width := range glyphs(text) {
		if x >= c.Width() {
			break
		}
		shown := cell{glyph: terminal.Glyph(glyph), style: style}
		if terminal.ASCII && width == 2 { // Keep the columns that were measured.
			c.set(x+1, y, shown, 1)
			c.set(x, y, shown, 1)
		} else {
			c.set(x, y, shown, width)
		}
		x += width
	}
	return x
}

// Write draws a line from column x of row y, and returns the column after it. A
// line that does not fit ends in an ellipsis.
func (c Canvas) Write(x, y int, line Text) int {
	cut := x+line.Width() > c.Width()
	for _, span := range line {
		x = c.Put(x, y, span.Style, span.Text)
	}
	if cut {
		c.Put(c.Width()-1, y, theme.Faint, "…")
	}
	return x
}

// WriteCentred draws a line in the middle of row y.
func (c Canvas) WriteCentred(y int, line Text) { c.Write(max(0, c.Width()-line.Width())/2, y, line) }

// WriteRight draws a line at the end of row y.
func (c Canvas) WriteRight(y int, line Text) { c.Write(max(0, c.Width()-line.Width()), y, line) }

// Paragraph wraps text into lines of at most width columns.
func Paragraph(style theme.Style, text string, width int) []Text {
	var lines []Text
	for _, line := range Wrap(text, width) {
		lines = append(lines, Styled(style, line))
	}
	return lines
}

// Box draws a border on the canvas's edge and returns what is inside it.
func (c Canvas) Box(style theme.Style, border lipgloss.Border) Canvas {
	width, bottom := max(0, c.Width()-2), c.Height()-1
	c.Sub(0, 0, 1, bottom).Fill(style, border.Left)
	c.Sub(width+1, 0, 1, bottom).Fill(style, border.Right)
	c.Put(0, 0, style, border.TopLeft+strings.Repeat(border.Top, width)+border.TopRight)
	c.Put(0, bottom, style, border.BottomLeft+strings.Repeat(border.Bottom, width)+border.BottomRight)
	return c.Sub(1, 1, width, bottom-1)
}

// Printable returns lines of text that are printed outside a canvas, with the
// same promises about control sequences and ASCII.
func Printable(text string, terminal theme.Terminal) string {
	return strings.Map(func(r rune) rune {
		shown, _ := utf8.DecodeRuneInString(terminal.Glyph(string(r)))
		return shown
	}, Clean(text))
}
