//go:build unix

package cli_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// sideBySide times two things turn by turn, and reports both and their ratio.
func sideBySide(b *testing.B, ours, baseline func() time.Duration) {
	b.Helper()
	var ourTime, baselineTime time.Duration
	for b.Loop() {
		ourTime += ours()
		baselineTime += baseline()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ourTime.Seconds()*1000/float64(b.N), "ms")
	b.ReportMetric(baselineTime.Seconds()*1000/float64(b.N), "baseline-ms")
	b.ReportMetric(float64(ourTime)/float64(baselineTime), "x-baseline")
}

// BenchmarkLog pipes 200,000 keys into a logged game, against dd writing the same
// 14.6 MB in large blocks.
func BenchmarkLog(b *testing.B) {
	timed := func(cmd *exec.Cmd) time.Duration {
		started := time.Now()
		if err := cmd.Run(); err != nil {
			b.Fatal(err)
		}
		return time.Since(started)
	}
	keys := strings.Repeat("sazk", 50_000)
	sideBySide(b, func() time.Duration {
		cmd := command(b, "dropline", "6", "7", "4", "out.log")
		cmd.Stdin = strings.NewReader(keys)
		return timed(cmd)
	}, func() time.Duration {
		return timed(exec.Command("dd", "if=/dev/zero", "of="+filepath.Join(b.TempDir(), "out"), "bs=73000", "count=200"))
	})
}

// emptyProgram is the least that a Bubble Tea program can be.
const emptyProgram = `package main

import (
	"log"

	tea "github.com/charmbracelet/bubbletea"

	_ "dropline/ui/internal/noquery" // Without it the baseline is five seconds.
)

type model struct{}

func (model) Init() tea.Cmd                         { return nil }
func (m model) Update(tea.Msg) (tea.Model, tea.Cmd) { return m, nil }
func (model) View() string                          { return "quit" }

func main() {
	if _, err := tea.NewProgram(model{}, tea.WithAltScreen()).Run(); err != nil {
		log.Fatal(err)
	}
}
`

// buildEmpty builds it as if it lay in this folder, from where it may import noquery.
func buildEmpty(b *testing.B) {
	b.Helper()
	source, overlay := filepath.Join(b.TempDir(), "main.go"), filepath.Join(b.TempDir(), "overlay.json")
	replace := fmt.Appendf(nil, `{"Replace": {"empty/main.go": %q}}`, source)
	if err := errors.Join(os.WriteFile(source, []byte(emptyProgram), 0o600), os.WriteFile(overlay, replace, 0o600)); err != nil {
		b.Fatal(err)
	}
	if out, err := exec.Command("go", "build", "-overlay", overlay, "-o", binDir, "./empty").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
}

// BenchmarkFirstFrame times the menu's first frame against an empty Bubble Tea
// program's.
func BenchmarkFirstFrame(b *testing.B) {
	buildEmpty(b)
	firstFrame := func(program string) func() time.Duration {
		return func() time.Duration {
			t := newTerminal(b, command(b, program), 80, 24)
			started := time.Now()
			t.start().until("a frame", func() bool { return strings.Contains(t.output(), "quit") })
			defer func() { _, _ = t.cmd.Process.Kill(), t.cmd.Wait() }()
			return time.Since(started)
		}
	}
	sideBySide(b, firstFrame("dropline"), firstFrame("empty"))
}
