package driver

import (
	"cmp"
	"context"
	"os"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/term"

	"dropline/ui/internal/term/keys"
)

// Full runs the model on a terminal, with the mouse, until it quits or ctx ends.
func Full(ctx context.Context, model tea.Model, in, out *os.File) error {
	return run(ctx, newProgram(model, out, tea.WithInput(&keys.Terminal{File: in}), tea.WithMouseAllMotion()))
}

// Classic runs the model on a terminal until it quits or ctx ends. The keys go
// through the decoder of headless play, so that the same keys give the same log.
func Classic(ctx context.Context, model tea.Model, in, out *os.File) error {
	cooked, err := term.MakeRaw(in.Fd())
	if err != nil {
		return err
	}
	defer term.Restore(in.Fd(), cooked) //nolint:errcheck // It fails only if the terminal is gone.

	program := newProgram(model, out, tea.WithInput(nil), tea.WithoutBracketedPaste())
	go func() {
		defer program.Quit()
		for decoder := keys.NewDecoder(in, true); ; {
			msg, err := decoder.Next()
			if err != nil {
				return
			}
			program.Send(msg)
		}
	}()
	return run(ctx, program)
}

func newProgram(model tea.Model, out *os.File, options ...tea.ProgramOption) *tea.Program {
	return tea.NewProgram(model, append(options, tea.WithOutput(out), tea.WithAltScreen(), tea.WithoutSignalHandler())...)
}

// run ends the program as a quit would, which restores the terminal. Bubble Tea's
// own tea.WithContext can hang instead.
func run(ctx context.Context, program *tea.Program) error {
	defer context.AfterFunc(ctx, program.Quit)()
	_, err := program.Run()
	return cmp.Or(context.Cause(ctx), err)
}
