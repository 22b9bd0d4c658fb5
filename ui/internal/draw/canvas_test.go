package draw_test

import (
	"testing"

	"dropline/ui/internal/draw"
)

func TestText(t *testing.T) {
	for _, test := range []struct {
		name, text string
		x          int
		ascii      bool
		want       string
	}{
		{name: "is cut at the right", text: "abcdefgh", x: 2, want: "  abcd"},
		{name: "is cut at the left", text: "abc", x: -1, want: "bc"},
		{name: "keeps a wide glyph whole", text: "山田太", x: 1, want: " 山田"},
		{name: "steers nothing", text: "a\x1b[2J\u009b\u202e\r", want: "a[2J"},
		{name: "keeps combining marks", text: "e\u0301x", want: "e\u0301x"},
		{name: "simplifies emoji", text: "\U0001f469\U0001f3fd\u200d💻❤\ufe0f", want: "\U0001f469❤"},
		{name: "keeps its columns in ASCII", text: "山é─x", ascii: true, want: "???-x"},
	} {
		c := draw.NewCanvas(6, 1, draw.Terminal{ASCII: test.ascii})
		c.Put(test.x, 0, draw.Plain, test.text)
		if c.String() != test.want {
			t.Errorf("text %s: got %q, want %q", test.name, c.String(), test.want)
		}
	}
}

func TestCoveringHalfAWideGlyphClearsTheOtherHalf(t *testing.T) {
	c := draw.NewCanvas(6, 1, draw.Terminal{})
	c.Put(0, 0, draw.Plain, "山田太")
	c.Put(1, 0, draw.Plain, "ab")
	if c.String() != " ab 太" {
		t.Errorf("got %q", c.String())
	}
}

func TestAPartOfACanvasIsClippedByTheWhole(t *testing.T) {
	c := draw.NewCanvas(6, 3, draw.Terminal{})
	part := c.Sub(1, 1, 3, 1).Sub(1, -1, 9, 9)
	part.Fill(draw.Plain, "#")
	part.Target("part")
	if c.String() != "\n  ##" || c.TargetAt(3, 1) != "part" || c.TargetAt(4, 1) != nil {
		t.Errorf("got %q, with the targets %v and %v", c.String(), c.TargetAt(3, 1), c.TargetAt(4, 1))
	}
}
