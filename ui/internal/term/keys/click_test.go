package keys_test

import (
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/term/keys"
)

func TestADoubleClickIsQuickAndInOnePlace(t *testing.T) {
	press := func(button tea.MouseButton, x, y int) tea.MouseMsg {
		return tea.MouseMsg{Action: tea.MouseActionPress, Button: button, X: x, Y: y}
	}
	const quick, slow = 150 * time.Millisecond, 600 * time.Millisecond
	left, wheel := press(tea.MouseButtonLeft, 5, 5), press(tea.MouseButtonWheelDown, 5, 5)
	for name, test := range map[string]struct {
		first, second tea.MouseMsg
		pause         time.Duration
		double        bool
	}{
		"quick":          {left, left, quick, true},
		"with a slip":    {left, press(tea.MouseButtonLeft, 4, 5), quick, true},
		"slow":           {left, left, slow, false},
		"elsewhere":      {left, press(tea.MouseButtonLeft, 7, 5), quick, false},
		"on another row": {left, press(tea.MouseButtonLeft, 5, 6), quick, false},
		"another button": {left, press(tea.MouseButtonRight, 5, 5), quick, false},
		"the wheel":      {wheel, wheel, quick, false},
	} {
		var clicks keys.Clicks
		start, release := time.Now(), test.first
		release.Action = tea.MouseActionRelease
		if clicks.Hear(test.first, start) != test.first || clicks.Hear(release, start) != release {
			t.Errorf("%s: the first click was changed", name)
		}
		if _, double := clicks.Hear(test.second, start.Add(test.pause)).(keys.DoubleClickMsg); double != test.double {
			t.Errorf("%s: double is %v", name, double)
		}
	}
}
