//go:build unix

package cli_test

import (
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

// BenchmarkFirstFrame times the menu's first frame against an empty Bubble Tea
// program's.
func BenchmarkFirstFrame(b *testing.B) {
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
