package ui_test

import (
	"reflect"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/ui/internal/screen"
)

// fruits runs commands without handing on their answers, and counts those that bring a
// move or a job's result. Work that was called off brings neither.
func fruits(cmds ...tea.Cmd) (count int) {
	for _, cmd := range cmds {
		switch msg := cmd().(type) {
		case tea.BatchMsg:
			count += fruits(msg...)
		case connectn.ComputerMoveMsg:
			count++
		case nil:
		default:
			if result := reflect.ValueOf(msg).FieldByName("result"); result.IsValid() && !result.IsNil() {
				count++
			}
		}
	}
	return count
}

func TestLeavingAPageCallsOffItsSearches(t *testing.T) {
	for name, visit := range map[string]struct {
		first               start
		before, asks, leave string
		searches            int
	}{
		"the computer's move": {atBoard(6, 7, 4, "", "easy"), "", "4", "⎋", 1},
		"a hint and verdicts": {atBoard(4, 4, 4), "", "hv", "⎋", 2},
		"a closed study":      {atBoard(4, 4, 4), "1212131", "v", "⎋", 1},
		"a variation":         {atBoard(4, 4, 4), "1212131vv", "4", "⎋", 2},
		"a covered study":     {atBoard(4, 4, 4), "1212131vv", "4", "g", 2},
		"the next puzzle":     {atPuzzles(doubleThreats), strings.Repeat("hhh ", 4), "\n", "⎋", 1},
	} {
		for leave, want := range map[string]int{"": visit.searches, visit.leave: 0} {
			p := play(t, screen.Options{Seed: seven.Seed}, visit.first).press(visit.before).rush(visit.asks)
			asked := p.pending
			p.pending = nil
			p.rush(leave)
			if fruits(asked...) != want {
				t.Errorf("%s, then %q: want %d searches to finish", name, leave, want)
			}
		}
	}
}

func TestAStudyGoesOnWhenItIsUncovered(t *testing.T) {
	play(t, screen.Options{}, atBoard(4, 4, 4)).press("1212131").rush("v").paste("12").wait().press("⎋").sees("Player 2 50%")
}
