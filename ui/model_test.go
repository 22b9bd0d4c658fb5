package ui_test

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/screen"
)

func TestABurstIsSingleKeysAndMaySwitchScreens(t *testing.T) {
	p := play(t, screen.Options{}, atMenu)
	p.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("1\ns\nleft")}).send(tea.KeyMsg{Type: tea.KeyCtrlJ})
	frames := p.frames()
	if last := frames[len(frames)-1]; len(frames) != 10 || !strings.HasPrefix(last, "O      \n") || !strings.Contains(last, "X******") {
		t.Errorf("the log is\n%s", &p.log)
	}
}

func TestKeysClicksAndComputerMovesAreLoggedAndNothingElse(t *testing.T) {
	p := play(t, screen.Options{Animate: true}, atBoard(6, 7, 4, "", "easy"))
	for _, step := range []struct {
		name   string
		do     func()
		frames int
	}{
		{"opening", func() {}, 1},
		{"an ignored key", func() { p.press("z") }, 2},
		{"a resize and motion", func() { p.resize(90, 30).mouse(tea.MouseButtonNone, " 3 ") }, 2},
		{"a click, the reply and ticks", func() { p.click(" 3 ") }, 4},
		{"a hint's key but not its answer", func() { p.press("?z") }, 6},
		{"two keys and a search that they cancel", func() { p.rush("1u").wait() }, 8},
	} {
		step.do()
		if len(p.frames()) != step.frames {
			t.Fatalf("after %s the log has %d frames, want %d", step.name, len(p.frames()), step.frames)
		}
	}
}

func TestKeysAfterTheEndAreNotLogged(t *testing.T) {
	p := play(t, screen.Options{Classic: true}, atBoard(1, 1, 1)).rush("  ss")
	if want := []string{"X\n*\n               ", "X\nX\nPlayer 1 won!  "}; !p.model.Done() || !slices.Equal(p.frames(), want) {
		t.Errorf("the frames are %q, want %q", p.frames(), want)
	}
}

func TestClassicKeysWaitForTheComputer(t *testing.T) {
	options := screen.Options{Classic: true, Seed: new(uint64(1))}
	game := atBoard(6, 7, 4, "", "easy")
	const typed = " s s aa "
	rushed, patient := play(t, options, game).rush(typed).wait(), play(t, options, game).press(typed)
	if rushed.log.String() != patient.log.String() {
		t.Errorf("typed ahead, the log is\n%s\nwant\n%s", &rushed.log, &patient.log)
	}
}

func TestNoTimerRunsWhileNothingMoves(t *testing.T) {
	p := play(t, screen.Options{Animate: true}, atMenu).press(twoPlayers).rush("→←?⎋")
	if len(p.pending) != 0 {
		t.Fatalf("%d commands are running in a still game", len(p.pending))
	}
	p.rush("4")
	if len(p.pending) == 0 || p.shows("[X]") || !p.wait().shows("[X]") { // wait returns only once the ticks stop.
		t.Errorf("the piece did not fall and land:\n%s", p.screen())
	}
	play(t, screen.Options{}, atBoard(6, 7, 4)).rush("4").sees("[X]")
}

func TestTheAnimationHoldsNoKeyBack(t *testing.T) {
	play(t, screen.Options{Animate: true}, atBoard(6, 7, 4)).rush("4455667").sees("Player 1 Won!").wait().sees("*X*")
}

func TestAWindowTooSmallSaysSoAndRecovers(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 7, 4)).press("4").
		resize(20, 5).sees("Window too small").
		resize(40, 12).sees("[X]", "Player 2 to move", "? help").
		resize(0, 0).sees("space drop", "Moves")
}

func TestClassicModeScrollsWhileItsLogStaysWhole(t *testing.T) {
	p := play(t, screen.Options{Classic: true}, atBoard(200, 301, 4)).press("a ").sees("column 301 of 301, rows 1-21 of 200", "**X")
	if last := p.frames()[2]; len(last) != 201*302+15 {
		t.Errorf("the last frame has %d bytes", len(last))
	}
	play(t, screen.Options{Classic: true, Name: "Ada"}, atLine(500, 0)).press("321\n").sees("320 321 322", "__0__", "more")
}

func TestHelpOpensAndClosesEverywhere(t *testing.T) {
	for typed, rule := range map[string]string{
		"": "Connect Four on any board", "1\n\n": "along a diagonal", "2\n\n": "there is no undo", "1\n": "has a default", toStudy: "Chances are", "8\n": "counted apart",
	} {
		play(t, screen.Options{}, atMenu).press(typed + "?").sees(rule).press("⎋").seesNo(rule).press("⎋").sees("Menu").quit()
	}
}
