package draw_test

import (
	"strings"
	"testing"

	"dropline/ui/internal/draw"
)

func TestDetect(t *testing.T) {
	full, grey := draw.Terminal{Colour: true}, draw.Terminal{}
	console, vintage := draw.Terminal{Colour: true, ASCII: true}, draw.Terminal{ASCII: true}
	for settings, want := range map[string]draw.Terminal{
		"TERM=tmux-256color": full, "TERM=vte-256color": full, "TERM=rxvt-unicode": full, "TERM=ms-terminal": full,
		"TERM=linux": console, "TERM=linux-16color": console, "TERM=screen.linux": console, "LC_ALL=C": console,
		"TERM=vt220": vintage, "TERM=putty-vt100": vintage, "TERM=screen.linux-m1": vintage,
		"TERM=xterm-mono": grey, "TERM=putty-m": grey, "NO_COLOR=1": grey, "CLICOLOR=0": grey, "CLICOLOR=1": full,
		"CLICOLOR=0 CLICOLOR_FORCE=1": full, "CLICOLOR=0 CLICOLOR_FORCE=0": grey, "NO_COLOR=1 CLICOLOR_FORCE=1": grey,
	} {
		env := map[string]string{"TERM": "xterm-256color", "LANG": "en_GB.UTF-8"}
		for setting := range strings.FieldsSeq(settings) {
			name, value, _ := strings.Cut(setting, "=")
			env[name] = value
		}
		got := draw.DetectTerminal(func(name string) string { return env[name] })
		if got.Colour != want.Colour || got.ASCII != want.ASCII {
			t.Errorf("%s gives %+v, want %+v", settings, got, want)
		}
	}
}
