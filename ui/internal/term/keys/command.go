package keys

import (
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/text/width"
)

// latinKeys gives each letter of another layout the Latin key in the same place.
var latinKeys = func() map[rune]rune {
	keys := map[rune]rune{}
	for _, layout := range []struct{ letters, latin string }{
		{"ёйцукенгшщзхъфывапролджэячсмитьбю", "`qwertyuiop[]asdfghjkl;'zxcvbnm,."}, // Russian
		{"іїєў", "s]'o"}, // where Ukrainian and Belarusian differ
		{"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"}, // Greek
	} {
		for i, letter := range []rune(layout.letters) {
			keys[letter] = rune(layout.latin[i])
		}
	}
	return keys
}()

// Command returns a single key as a page that is not taking text should see it:
// in lower case, and as the Latin key in its place. A foreign key is a letter
// whose place is not known.
func Command(msg tea.KeyMsg) (key tea.KeyMsg, foreign bool) {
	if msg.Type != tea.KeyRunes || len(msg.Runes) != 1 || msg.Paste {
		return msg, false
	}
	r := unicode.ToLower(msg.Runes[0])
	if latin, known := latinKeys[r]; known {
		return Of(latin), false
	}
	if form := width.LookupRune(r); form.Kind() == width.EastAsianFullwidth { // from an input method
		return Of(form.Narrow()), false
	}
	return Of(r), r > unicode.MaxASCII && unicode.In(r, unicode.Letter, unicode.Mark)
}
