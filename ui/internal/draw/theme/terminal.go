package theme

import (
	"cmp"
	"runtime"
	"strings"
)

// Terminal is what a terminal can show.
type Terminal struct {
	Colour bool
	ASCII  bool
}

// Detect reads the terminal's abilities from the environment, and asks the
// terminal nothing.
func Detect(getenv func(string) string) Terminal {
	name := getenv("TERM")
	vintage := strings.HasPrefix(name, "vt") && !strings.HasPrefix(name, "vte")
	locale := strings.ToLower(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG")))
	unicode := strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8") ||
		locale == "" && runtime.GOOS == "windows"
	return Terminal{
		Colour: getenv("NO_COLOR") == "" && !vintage,
		ASCII:  vintage || !unicode || name == "linux", // The console's font lacks the blocks.
	}
}

// Solid reports whether shapes can be painted with coloured blocks. Otherwise
// they are drawn in outline.
func (t Terminal) Solid() bool { return t.Colour && !t.ASCII }
