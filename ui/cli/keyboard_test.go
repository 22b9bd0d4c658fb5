//go:build unix

package cli_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestNoStraySequenceOrPasteLeavesTheGame(t *testing.T) {
	const strays = "\x1bOH\x1bOF\x1bOd\x1bb\x1b\x1b[D\x1b[3~\x1bq\x1b[200~\x1b\x03q\x1b[201~"
	program := run(t, "connectn", "--log", "out.log").opened().press("4" + strays + "5\x1bOM\x03").exits(0)
	if log := readFile(t, program.cmd.Dir, "out.log"); !strings.Contains(log, "****X**\n***XO**\n") {
		t.Errorf("the log is\n%s", log)
	}
}

// playingAs starts a game under a name, and waits for the foot of its first frame.
func playingAs(t *testing.T, name string, settings ...string) *terminal {
	t.Helper()
	cmd := command(t, "dropline", "connectn", "--p2", "easy", "--name", name)
	cmd.Env = append(cmd.Env, settings...)
	return newTerminal(t, cmd, 80, 24).start().sees("? help")
}

func TestDisputedWidthsLeaveTheScreenInShape(t *testing.T) {
	halfWidth := playingAs(t, "ｶﾞｷﾞｸﾞ")
	fullWidth := playingAs(t, "ガギグ").sees("ガギグ")
	halfWidth.until(fullWidth.screen(), func() bool { return halfWidth.screen() == fullWidth.screen() })
	halfWidth.press("\x03").exits(0)
	fullWidth.press("\x03").exits(0)

	eastAsian := playingAs(t, "山田", "RUNEWIDTH_EASTASIAN=1").sees("山田").sees("7")
	if got := eastAsian.screen(); strings.ContainsAny(got, "─│█▄▀•←") {
		t.Errorf("got\n%s", got)
	}
	eastAsian.press("\x03").exits(0)
}

func TestANameOfDisputedWidthIsWholeAndMovesNoBorder(t *testing.T) {
	borders := func(program *terminal) (columns []int) {
		for row := range strings.Lines(program.screen()) {
			columns = append(columns, ansi.StringWidth(row[:max(0, strings.LastIndex(row, "│"))]))
		}
		return columns
	}
	disputed := playingAs(t, "रीमा").sees("रीमा")
	plain := playingAs(t, "Rima").sees("Rima")
	disputed.until("the borders of\n"+plain.screen(), func() bool { return slices.Equal(borders(disputed), borders(plain)) })
	disputed.press("\x03").exits(0)
	plain.press("\x03").exits(0)
}
