package narrow_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"dropline/ui/internal/narrow"
)

// The variable is read as a process starts, so the test starts itself again.
func TestTheRendererCountsABorderAsOneColumn(t *testing.T) {
	if os.Getenv("NARROW_TEST_CHILD") != "" {
		if width := ansi.StringWidth("─"); width != 1 || !narrow.Disputed() {
			t.Errorf("the width is %d, and disputed is %v", width, narrow.Disputed())
		}
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), "NARROW_TEST_CHILD=1", "RUNEWIDTH_EASTASIAN=1")
	if out, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
