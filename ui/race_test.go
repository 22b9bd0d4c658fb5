package ui_test

import (
	"io"
	"math/rand/v2"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui"
	"dropline/ui/internal/screen"
)

// Under Bubble Tea's own loop, searches really run beside Update and View, and are
// called off in mid-flight. The race detector watches.
func TestBackgroundWorkRunsBesidePlay(t *testing.T) {
	for typed, first := range map[string]start{"123456hvurn←": atBoard(5, 6, 4, "", "master"), "1234567hvu ": atBoard(9, 9, 5, "", "master"), "→→→ hoby": atLine(22, 5)} {
		model := ui.New(screen.Options{Name: "Ada", Animate: true, Seed: new(uint64(1)), DataDir: t.TempDir()}, first, nil)
		program := tea.NewProgram(model, tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithoutSignalHandler())
		go func() {
			random, choices := rand.New(rand.NewPCG(1, 1)), []rune(typed)
			for range 400 {
				program.Send(keyOf(choices[random.IntN(len(choices))]))
			}
			program.Send(keyOf('q'))
		}()
		if _, err := program.Run(); err != nil || !model.Done() {
			t.Fatalf("the program ended with %v", err)
		}
		if _, err := model.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
