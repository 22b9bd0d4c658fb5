package draw

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Write draws styled text, as theme and Lip Gloss make it, from column x of row y
// down. It returns the column after the last line. A line that does not fit ends
// in an ellipsis.
func (c Canvas) Write(x, y int, text string) (end int) {
	for line := range strings.SplitSeq(text, "\n") {
		end = c.writeLine(x, y, line)
		y++
	}
	return end
}

func (c Canvas) writeLine(x, y int, line string) int {
	for style := Plain; line != ""; {
		text, sequence, _ := strings.Cut(line, "\x1b[")
		end, whole := c.put(x, y, style, text)
		x = end
		if !whole {
			c.Put(c.Width()-1, y, Faint, "…")
			break
		}
		var parameters string
		parameters, line, _ = strings.Cut(sequence, "m")
		style = style.After(parameters)
	}
	return x
}

// WriteCentred draws each line of styled text in the middle of a row, from y down,
// and returns the row after them.
func (c Canvas) WriteCentred(y int, text string) int {
	for line := range strings.SplitSeq(text, "\n") {
		c.writeLine(max(0, c.Width()-lipgloss.Width(line))/2, y, line)
		y++
	}
	return y
}

// WriteRight draws styled text at the end of row y.
func (c Canvas) WriteRight(y int, text string) {
	c.Write(max(0, c.Width()-lipgloss.Width(text)), y, text)
}

// WriteEnd draws plain text wrapped, and only its end if it is too long.
func (c Canvas) WriteEnd(text string) {
	lines := Wrap(text, c.Width())
	for y, line := range lines[max(0, len(lines)-c.Height()):] {
		c.Put(0, y, Plain, line)
	}
}

// Panel draws a titled border around styled text, and returns what
// is inside the border.
func (c Canvas) Panel(title, text string) Canvas {
	inside := c.Box(Blue, lipgloss.RoundedBorder())
	c.Put(2, 0, Faint, " "+Shorten(title, c.Width()-5)+" ")
	inside.Write(0, 0, text)
	return inside
}

// Spread returns two styled texts at the ends of width columns.
func Spread(left, right string, width int) string {
	return left + lipgloss.PlaceHorizontal(width-lipgloss.Width(left), lipgloss.Right, right)
}

// Paragraph returns plain text in a style, wrapped to width columns.
func Paragraph(style Style, text string, width int) string {
	return style.Render(strings.Join(Wrap(text, width), "\n"))
}

// Some terminals, and Bubble Tea's renderer, measure a cluster of characters as one.
// Others add up its characters, and so make रा two columns wide. A word with such a
// cluster is drawn whole, in the room that the wider way needs: padding before it brings
// the renderer's count up to that, and the canvas then places the cursor itself.
const padding = "\u00a0"

// settle returns clean text that takes the same room however it is measured.
func settle(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !plain(r) }) {
		return text
	}
	var settled, word strings.Builder
	owed := 0 // to the word, less the padding that it has
	endWord := func() {
		settled.WriteString(strings.Repeat(padding, max(0, owed)) + word.String())
		word.Reset()
		owed = 0
	}
	for cluster := range clusters(visible(text)) {
		if cluster == " " || cluster == "\n" {
			word.WriteString(cluster)
			endWord()
			continue
		}
		if cluster == padding {
			owed--
		}
		for each, columns := range clusters(drawable(cluster)) {
			owed += sumOfWidths(each) - columns
			word.WriteString(each)
		}
	}
	endWord()
	return settled.String()
}

// drawable returns a cluster as it is if it is agreed or a syllable. Any other gives
// way to its usual form (ｶﾞ to ガ), to its letters without their marks, or at worst to "?".
func drawable(cluster string) string {
	if agreed(cluster) || isSyllable(cluster) {
		return cluster
	}
	var text strings.Builder
	for usual := range clusters(norm.NFKC.String(cluster)) {
		if agreed(usual) {
			text.WriteString(usual)
		} else {
			text.WriteString(letters(usual))
		}
	}
	return text.String()
}

// isSyllable reports whether a cluster is letters and their signs, in a script of India
// or South-East Asia.
func isSyllable(cluster string) bool {
	first, _ := utf8.DecodeRuneInString(cluster)
	foreign := func(r rune) bool {
		inScript := r >= '\u0900' && r <= '\u109f' || unicode.Is(unicode.Khmer, r) // Devanagari to Myanmar
		return !inScript || !unicode.In(r, unicode.Letter, unicode.Mark)
	}
	return unicode.IsLetter(first) && agreed(string(first)) && !strings.ContainsFunc(cluster, foreign)
}

// plain reports whether r is sure to be a cluster of one column among its like. That
// covers what the screens are made of, which so need no look-up.
func plain(r rune) bool {
	const softHyphen = '\u00ad'
	return r >= ' ' && r <= '~' ||
		r >= '¡' && r <= 'ɏ' && r != softHyphen || // Latin letters and signs
		r >= '‐' && r <= '‧' || r >= '←' && r <= '⇿' || // punctuation, arrows
		r >= '─' && r <= '◼' // borders, blocks, shapes
}

// visible drops what Clean does, and what only changes the look of a neighbour:
// joiners, variation selectors, keycaps, skin tones and a joined emoji's later parts.
func visible(text string) string {
	const joiner = '\u200d'
	var last rune
	return strings.Map(func(r rune) rune {
		joined := last == joiner && unicode.Is(unicode.So, r)
		last = r
		if joined || r >= '🏻' && r <= '🏿' || unicode.In(r, unicode.Cf, unicode.Me, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, Clean(text))
}

func clusters(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for text != "" {
			cluster, columns := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
			text = text[len(cluster):]
			if !yield(cluster, columns) {
				return
			}
		}
	}
}

// sumOfWidths measures a cluster character by character.
func sumOfWidths(cluster string) (sum int) {
	for _, r := range cluster {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			sum += 2
		default:
			sum++
		}
	}
	return sum
}

// agreed reports whether both ways of measuring give a cluster the same width,
// whatever stands beside it.
func agreed(cluster string) bool {
	if strings.ContainsFunc(cluster, func(r rune) bool {
		return !unicode.IsGraphic(r) || unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
	}) {
		return false
	}
	sum := sumOfWidths(cluster)
	first, columns := ansi.FirstGraphemeCluster(cluster+cluster, ansi.GraphemeWidth)
	return sum > 0 && columns == sum && first == cluster && ansi.StringWidth("a"+cluster+"a") == sum+2
}

// letters returns a cluster without its marks.
func letters(cluster string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Mark, unicode.Other_Grapheme_Extend):
			return -1
		case agreed(string(r)):
			return r
		default:
			return '?'
		}
	}, cluster)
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

// Safe returns a user's text as one line that steers nothing, and that Lip Gloss,
// the renderer and the terminal all give the same width. A canvas does this to
// whatever is drawn on it; text that is laid out beforehand needs it first.
func Safe(text string) string { return settle(OneLine(text)) }

// OneLine returns a user's text as one line that steers nothing.
func OneLine(text string) string { return Clean(breaks.Replace(text)) }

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
func Printable(text string, terminal Terminal) string {
	return strings.Map(func(r rune) rune {
		shown, _ := utf8.DecodeRuneInString(terminal.Glyph(string(r)))
		return shown
	}, Clean(text))
}
