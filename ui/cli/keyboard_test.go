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

func TestDisputedWidthsLeaveTheScreenInShape(t *testing.T) {
	screen := func(name, shown string, settings ...string) string {
		cmd := command(t, "dropline", "connectn", "--p2", "easy", "--name", name)
		cmd.Env = append(cmd.Env, settings...)
		program := newTerminal(t, cmd, 80, 24).start().sees(shown).sees("? help")
		defer func() { program.press("\x03").exits(0) }()
		return program.screen()
	}
	if got, want := screen("ｶﾞｷﾞｸﾞ", "ガギグ"), screen("ガギグ", "ガギグ"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	got := screen("山田", "山田", "RUNEWIDTH_EASTASIAN=1")
	if !strings.Contains(got, "7") || strings.ContainsAny(got, "─│█▄▀•←") {
		t.Errorf("got\n%s", got)
	}
}

func TestANameOfDisputedWidthIsWholeAndMovesNoBorder(t *testing.T) {
	borders := func(name string) (columns []int) {
		program := run(t, "connectn", "--p2", "easy", "--name", name).sees(name).sees("? help")
		defer func() { program.press("\x03").exits(0) }()
		for row := range strings.Lines(program.screen()) {
			columns = append(columns, ansi.StringWidth(row[:max(0, strings.LastIndex(row, "│"))]))
		}
		return columns
	}
	if got, want := borders("रीमा"), borders("Rima"); !slices.Equal(got, want) {
		t.Errorf("the last borders are in the columns %v, want %v", got, want)
	}
}
