//go:build unix

package cli_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestAMatchShowsItsScoreAndReportsAtCtrlC(t *testing.T) {
	t.Parallel()
	screen := run(t, "match", "dropline engine --level easy", "easy", "--games", "1000000", "--rows", "1", "--cols", "3").
		sees("/1000000  dropline engine").sees(", lost 0")
	screen.until("a game", func() bool { return regexp.MustCompile(`drawn [1-9]\d+,`).MatchString(screen.output()) })
	screen.press("\x03").exits(130).sees("of 1000000 games on 1x3x4").sees("Elo difference: +0")
	if text := screen.screen(); strings.Contains(text, "[..") || strings.Contains(text, "forfeit") {
		t.Errorf("the screen is left as\n%s", text)
	}
}
