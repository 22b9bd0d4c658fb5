package logs_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"dropline/logs"
)

func open(tb testing.TB, text string, visit func(logs.Frame)) *logs.Reader {
	tb.Helper()
	reader, err := logs.Read(logs.Text(strings.NewReader(text)), func(frame logs.Frame) error {
		visit(frame)
		return nil
	})
	if err != nil {
		tb.Fatal(err)
	}
	return reader
}

func TestEveryFrameOfASinkCanBeReadInAnyOrderAndEncoding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var written bytes.Buffer
	var frames []string
	sink := logs.NewSink(&written)
	for i := range 6000 {
		frames = append(frames, fmt.Sprintf("frame %d \né%s", i, strings.Repeat("*", random.IntN(1<<random.IntN(12)+1))))
		if err := sink.WriteFrame([]byte(frames[i])); err != nil {
			t.Fatal(err)
		}
	}
	if err := sink.Flush(); err != nil {
		t.Fatal(err)
	}
	clean := written.String()
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "CRLF": crlf, "CR": strings.ReplaceAll(clean, "\n", "\r"), "mark": "\ufeff" + clean,
		"UTF-16LE": little, "UTF-16BE": big,
	} {
		var lines []int
		reader := open(t, text, func(frame logs.Frame) { lines = append(lines, frame.Line) })
		for _, i := range append(random.Perm(len(frames))[:30], 0, len(frames)-1) {
			if frame := reader.Frame(i); string(frame) != frames[i] || lines[i] != 3*i+1 || len(lines) != len(frames) {
				t.Fatalf("%s: frame %d of %d is %.30q at line %d", name, i, len(lines), frame, lines[i])
			}
		}
	}
}

func TestBlankLinesAndAnOpenEnd(t *testing.T) {
	var got []string
	open(t, "\n\na\n   \n\nb\n\n\n\nc\nd", func(frame logs.Frame) {
		got = append(got, fmt.Sprintf("%d %q %v", frame.Line, frame.Text, frame.Closed))
	})
	if want := []string{`3 "a" true`, `6 "b" true`, `10 "c\nd" false`}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnEndlessFrameIsRefusedWithItsLine(t *testing.T) {
	_, err := logs.Read(strings.NewReader("a\n\n"+strings.Repeat("x", 9<<20)), func(logs.Frame) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("got %v", err)
	}
}

func TestALogIsNotHeldInMemory(t *testing.T) {
	const size = 20 << 20
	text := strings.Repeat("X      \n*******\n*******\n       \n\n", size/33)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	open(t, text, func(logs.Frame) {})
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > size/8 {
		t.Errorf("opening %d bytes allocated %d", size, allocated)
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestAFailedWriteIsReported(t *testing.T) {
	full := errors.New("disk full")
	sink := logs.NewSink(failingWriter{full})
	if err := sink.WriteFrame(make([]byte, 1<<20)); !errors.Is(err, full) {
		t.Errorf("WriteFrame gives %v", err)
	}
	if err := sink.Flush(); !errors.Is(err, full) {
		t.Errorf("Flush gives %v", err)
	}
}
