package canvas

import (
	"fmt"
	"slices"
	"strings"

	"dropline/ui/internal/draw/theme"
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
	return append(slices.Clip(t), Span{style, text})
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

// Paragraph wraps text into lines of at most width columns.
func Paragraph(style theme.Style, text string, width int) []Text {
	var lines []Text
	for _, line := range Wrap(text, width) {
		lines = append(lines, Styled(style, line))
	}
	return lines
}
