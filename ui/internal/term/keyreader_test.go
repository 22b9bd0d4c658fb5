package term_test

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/term"
)

// listener notes what a root model would see, up to the key ctrl+d.
type listener struct{ heard []string }

func (*listener) Init() tea.Cmd { return nil }
func (*listener) View() string  { return "" }

func (l *listener) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.MouseMsg:
		l.heard = append(l.heard, "mouse")
	case tea.KeyMsg:
		if msg.Type == tea.KeyCtrlD {
			return l, tea.Quit
		}
		for _, key := range term.SplitKeys(msg) {
			l.heard = append(l.heard, key.String())
		}
	}
	return l, nil
}

func keyboard(t *testing.T) (terminal *term.KeyReader, press func(string)) {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = reader.Close(), writer.Close() })
	return &term.KeyReader{File: reader}, func(text string) { _, _ = writer.WriteString(text) }
}

// hear returns what Bubble Tea's own reader makes of input that is typed ahead.
func hear(t *testing.T, input string) string {
	t.Helper()
	terminal, press := keyboard(t)
	go press(input + "\x04")
	var model listener
	program := tea.NewProgram(&model, tea.WithInput(terminal), tea.WithoutRenderer(), tea.WithoutSignalHandler())
	if _, err := program.Run(); err != nil {
		t.Fatal(err)
	}
	return strings.Join(model.heard, "|")
}

func TestWhatATerminalSendsIsHeardAsMeant(t *testing.T) {
	for name, test := range map[string]struct{ input, want string }{
		"application mode":         {"\x1bOH\x1bOF\x1bOM\x1bOD\x1bOt", "home|end|enter|left|4"},
		"rxvt":                     {"\x1bOd4\x1b[3$5", "ctrl+@|4|ctrl+@|5"},
		"the Linux console":        {"\x1b[[A4", "ctrl+@|4"},
		"option+left":              {"\x1bb4\x1b\x1b[D\x1b\x1bOH", "ctrl+@|4|left|home"},
		"alt":                      {"\x1bq\x1b4\x1b\r\x1b\x7f\x1bł\x1b?", strings.Repeat("ctrl+@|", 5) + "ctrl+@"},
		"esc twice, then ctrl+c":   {"\x1b\x1b\x03", "esc|esc|ctrl+c"},
		"esc as the mouse moves":   {"\x1b\x1b[<35;12;7M\x1b\x1b[M#44", "esc|mouse|esc|mouse"},
		"a broken mouse report":    {"\x1b[<35;1M4\x1b[<35;12;7M", "ctrl+@|4|mouse"},
		"a paste":                  {"\x1b\x1b[200~a\x1bq\x03\x1bOH\x1b[201~\x1bOH", "esc|[a\x1bq\x03\x1bOH]|home"},
		"an answer about a colour": {"\x1b]11;rgb:1111/2222/3333\x1b\\4", "4"},
	} {
		if got := hear(t, test.input); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestNoKeyChangesAtTheEdgeOfARead(t *testing.T) {
	const unit, heard = "\x1b\x1b[<35;12;7M山\x1bOH\x1bł\x1b[200~\x1b\x1b[201~s", "|esc|mouse|山|home|ctrl+@|[\x1b]|s"
	for padding := range len(unit) {
		want := "a" + strings.Repeat("|a", padding) + strings.Repeat(heard, 9)
		if got := hear(t, strings.Repeat("a", 1+padding)+strings.Repeat(unit, 9)); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyAPauseEndsWhatIsLeftOpen(t *testing.T) {
	for _, test := range []struct {
		open  string
		pause time.Duration
		want  string
	}{
		{"\x1bO", time.Millisecond, "\x1b[H"},
		{"\x1bO", time.Second, "\x00H"},
		{"\x1b[200~a", time.Second, "\x1b[200~aH"},
		{"\x1b[200~a", time.Minute, "\x1b[200~a\x1b[201~H"},
	} {
		synctest.Test(t, func(t *testing.T) {
			terminal, press := keyboard(t)
			buffer, got := make([]byte, 256), ""
			for _, part := range []string{test.open, "H"} {
				press(part)
				n, _ := terminal.Read(buffer)
				got += string(buffer[:n])
				time.Sleep(test.pause)
			}
			if got != test.want {
				t.Errorf("with a pause of %v, got %q, want %q", test.pause, got, test.want)
			}
		})
	}
}
