package notation

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// word is a run of letters and digits in a line, with its sign if it has one.
type word struct {
	text       string
	start, end int
	// after is the separator before it, without the spaces around that.
	after string
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r)
}

// splitWords returns the words of a line, up to a comment.
func splitWords(text string) (words []word) {
	text, _, _ = strings.Cut(text, "#")
	for end := 0; len(words) <= mostWords; {
		gap := strings.IndexFunc(text[end:], inWord)
		if gap < 0 {
			break
		}
		next := word{start: end + gap, end: len(text)}
		if length := strings.IndexFunc(text[next.start:], func(r rune) bool { return !inWord(r) }); length >= 0 {
			next.end = next.start + length
		}
		// A dash alone between two words separates them. After anything else it is a sign.
		if (gap > 1 || gap == 1 && end == 0) && strings.ContainsAny(text[next.start-1:next.start], "+-") {
			next.start--
		}
		next.text, next.after = text[next.start:next.end], strings.Trim(text[end:next.start], " ")
		words, end = append(words, next), next.end
	}
	return words
}

// mostWords is more than any game has moves.
const mostWords = 1<<20 + 1

func (w word) isNumber() bool {
	return !strings.ContainsFunc(w.text, func(r rune) bool { return !isDigit(r) })
}

// leadingList returns the first words that are moves and have one separator.
func leadingList(words []word, isMove func(word) bool) []word {
	n := 1
	for n < len(words) && isMove(words[n]) && words[n].after == words[1].after {
		n++
	}
	return words[:n]
}

// endList checks that what follows the first n words is not more of their list
// gone wrong, and keeps it as the rest.
func (p *Position) endList(text string, words []word, n int, isMove func(word) bool) error {
	p.Rest = trimRest(text[words[n-1].end:])
	if n == len(words) {
		return nil
	}
	next, separator := words[n], words[1].after
	goesOn := n+1 < len(words) && isMove(words[n+1]) && words[n+1].after == separator
	switch signed := !inWord(rune(next.text[0])); {
	case isMove(next) && (len(next.after) > 1 && strings.Trim(next.after, separator+" ") == "" || goesOn && next.after != "\t"):
		return fmt.Errorf("move %d: the separator changes, or a move is missing: put the same one between all moves", n+1)
	case isMove(next) && (next.after == "\t" || next.after == "" && !strings.Contains(text[:words[n-1].end], " ")):
	case isMove(next):
		p.assume("%.20q is taken for a score or a note, since the separator changes before it", p.Rest)
	case next.after != separator && !signed && n+1 < len(words) && isMove(words[n+1]) && next.after == "":
		p.assume("%.20q is taken for a note, and not for moves", p.Rest)
	case next.after != separator:
	case !signed && isDigit(rune(next.text[0])), goesOn && separator != "":
		return errNotMove
	case !signed && separator == "", goesOn:
		p.assume("%.20q is taken for a note, and not for moves", p.Rest)
	}
	return nil
}

// errNotMove says that the word after a list stands where a move must.
var errNotMove = errors.New("not a move")
