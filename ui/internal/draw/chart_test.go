package draw_test

import (
	"testing"

	"dropline/ui/internal/draw"
)

func TestALineRunsFromTheFirstValueToTheLast(t *testing.T) {
	for _, c := range []struct {
		values []float64
		ascii  bool
		want   string
	}{
		{[]float64{0, 10}, false, "  ⡠⠊\n⡠⠊"},
		{[]float64{10}, false, "⠉⠉⠉⠉"},
		{[]float64{-5, -5}, true, "\n****"},
		{nil, false, ""},
	} {
		window := draw.NewCanvas(4, 2, draw.Terminal{ASCII: c.ascii})
		draw.Chart(window, draw.Plain, c.values, 0, 10)
		if window.String() != c.want {
			t.Errorf("%v is drawn as %q, want %q", c.values, window.String(), c.want)
		}
	}
}
