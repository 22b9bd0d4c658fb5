package canvas

import (
	"iter"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Some terminals, and Bubble Tea's renderer, measure a cluster of characters as
// one. Others add up its characters. Where the two differ, a row would come out too
// wide or too narrow on one of them, so such a cluster is never drawn.

// settle returns clean text in which every cluster has an agreed width. One that
// has none gives way to its usual form (ｶﾞ to ガ), to its letters without their
// marks, or at worst to "?".
func settle(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !plain(r) }) {
		return text
	}
	var settled strings.Builder
	for cluster := range clusters(visible(text)) {
		if cluster == "\n" || agreed(cluster) {
			settled.WriteString(cluster)
			continue
		}
		for usual := range clusters(norm.NFKC.String(cluster)) {
			if agreed(usual) {
				settled.WriteString(usual)
			} else {
				settled.WriteString(letters(usual))
			}
		}
	}
	return settled.String()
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
			if text = text[len(cluster):]; !yield(cluster, columns) {
				return
			}
		}
	}
}

// agreed reports whether both ways of measuring give a cluster the same width,
// whatever stands beside it.
func agreed(cluster string) bool {
	sum := 0
	for _, r := range cluster {
		switch kind := width.LookupRune(r).Kind(); {
		case !unicode.IsGraphic(r), unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r):
			return false
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			sum += 2
		default:
			sum++
		}
	}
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
