package draw_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"dropline/ui/internal/draw"
)

func TestSafeChangesOnlyWhatTerminalsDisagreeOn(t *testing.T) {
	for _, text := range []string{"Zoë", "e\u0301", "Пётр", "山田", "ｶｷ", "한글", "สมชาย", "محمد", "🇫🇷😀", "✓ ─●"} {
		if got := draw.Safe(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
	for text, want := range map[string]string{
		"ｶﾞｷﾞｸﾞ":                    "ガギグ",
		"தமிழ் நாடு":                "\u00a0தமிழ் \u00a0\u00a0நாடு",
		"বাংলা":                     "\u00a0\u00a0\u00a0বাংলা",
		"राम रमा रीमा":              "\u00a0राम \u00a0रमा \u00a0\u00a0रीमा",
		"लक्ष्मी":                   "\u00a0\u00a0\u00a0लक्ष्मी",
		"\u0301a\u00adb\u200bc":     "abc",
		"1\ufe0f\u20e3":             "1",
		"\ue000\U000e0fff🇫":         "???",
		"a\r\nb\tc\x1b\u009b\u202e": "a b c",
	} {
		if got := draw.Safe(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestEveryoneMeasuresSafeTextAlike(t *testing.T) {
	blocks := [][2]rune{
		{0, 0x36f}, {0x600, 0x6ff}, {0x900, 0x97f}, {0x980, 0xeff}, {0x1100, 0x11ff}, {0x2000, 0x27ff}, {0x200c, 0x200d},
		{0x3000, 0x31ff}, {0xac00, 0xac20}, {0xfe00, 0xffff}, {0x1f1e6, 0x1f1ff}, {0x1f300, 0x1faff}, {0, 0x10ffff},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		pair := [2]int{random.IntN(len(blocks)), random.IntN(len(blocks))}
		for range 1 + random.IntN(6) {
			block := blocks[pair[random.IntN(2)]]
			text.WriteRune(block[0] + random.Int32N(block[1]-block[0]+1))
		}
		safe := draw.Safe(text.String())
		row := "│" + safe + "│"
		want := draw.Width(safe) + 2
		if ansi.StringWidth(row) != want || lipgloss.Width(row) != want || draw.Safe(safe) != safe {
			t.Fatalf("%+q became %+q, of %d columns for the canvas and %d for the renderer", text.String(), safe, want-2, ansi.StringWidth(row)-2)
		}
	}
}
