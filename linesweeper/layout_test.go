package linesweeper_test

import (
	"slices"
	"strings"
	"testing"

	"dropline/linesweeper"
)

func TestGivenMinesStayPutInEveryRound(t *testing.T) {
	layout, err := linesweeper.NewLayout(6, []int{5, 2})
	if err != nil {
		t.Fatal(err)
	}
	config := linesweeper.Config{Name: "Ada", Length: 9, Mines: 1, SafeStart: true, Layout: layout}
	for keys, want := range map[string]string{
		"3 n ":       "_____ __*__ __1__ _____ __*__ _____\n",
		"3 n y 6 n ": "_____ __*__ _____ _____ __*__ __1__\n",
		"2 ":         "You scored 0",
	} {
		if m := play(config, keys); !strings.Contains(m.View(), want) || m.Line().Mines() != 2 {
			t.Errorf("after %q the frame is\n%s\nwant it to have %q", keys, m.View(), want)
		}
	}
}

func TestALayoutWithoutALengthIsAskedForOneThatFits(t *testing.T) {
	layout, err := linesweeper.NewLayout(0, []int{5, 2})
	if err != nil {
		t.Fatal(err)
	}
	for keys, want := range map[string]string{
		"4 ":       "That is out of range: enter a number from 5 to 100000.\nHow long",
		"6 3 ":     "That is not the number of mines that were given: enter 2.\nHow many",
		"6 2 1 n ": "__1__ __*__ _____ _____ __*__ _____\n",
	} {
		if got := play(linesweeper.Config{Name: "Ada", Layout: layout}, keys).View(); !strings.Contains(got, want) {
			t.Errorf("after %q the frame is\n%s\nwant %q in it", keys, got, want)
		}
	}
}

func TestIllegalLayoutsAreRefused(t *testing.T) {
	for _, test := range []struct {
		length int
		mines  []int
		want   string
	}{
		{-1, nil, "the length is -1"},
		{0, []int{100_001}, "position 100001 is not on the line"},
		{5, []int{0}, "position 0 is not on the line"},
		{5, []int{6, 1}, "position 6 is not on the line"},
		{5, []int{2, 4, 2}, "position 2 is given twice"},
	} {
		if _, err := linesweeper.NewLayout(test.length, test.mines); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("NewLayout(%d, %v) gives %v, want %q", test.length, test.mines, err, test.want)
		}
	}
}

func TestOnlyTheEndOfARoundIsAnnouncedBeforeTheDisplay(t *testing.T) {
	for keys, want := range map[string][2][]string{
		"3 y 3 ": {nil, {"Position 3 is already revealed."}},
		"3 n ":   {{"The mine positions are now revealed:"}, {"You have a new high score of 1!"}},
	} {
		before, after := play(linesweeper.Config{Name: "Ada", Length: 5, Mines: 1, Seed: 7}, keys).MessagesAround()
		if !slices.Equal(before, want[0]) || !slices.Equal(after, want[1]) {
			t.Errorf("after %q the messages are %q and %q, want %q", keys, before, after, want)
		}
	}
}
