package cli

import (
	"os"

	"github.com/spf13/cobra"

	"dropline/connectn/engine"
	"dropline/ui/cli/internal/ugi"
	"dropline/ui/internal/arena"
)

func newEngineCommand() *cobra.Command {
	var shape boardFlags
	var seed *uint64
	settings := ugi.DefaultSettings()
	level := settings.Level.String()
	cmd := &cobra.Command{
		Use:   "engine",
		Short: "Play ConnectN for a match runner, as a UGI engine",
		Long: `Speak the Universal Game Interface (UGI) on standard input and output. A move is
a letter from a, or a number from 1. The options are Level, Rows, Cols, N, Seed,
Threads, Hash and MoveOverhead; the flags set their defaults.

It keeps to the clock that go gives it. Without one, the same moves and seed
always get the same reply.`,
		Example: `  printf 'position startpos moves d d e\ngo movetime 100\n' | dropline engine
  dropline engine --level hard --rows 9 --cols 9 --n 5`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(args, nil, 0); err != nil {
				return err
			}
			settings.Shape = shape.reading.Shape()
			settings.Level, _ = engine.ParseLevel(level) // The flag takes no other word.
			if seed != nil {
				settings.Seed = *seed
			}
			if isScreen(os.Stdin) {
				complain("this is a UGI engine: try ugi, position startpos moves d d, go and quit")
			}
			return failure(ugi.Serve(cmd.Context(), version, settings, standardInput(cmd.Context()), os.Stdout))
		},
	}
	shape.addShape(cmd)
	addChoice(cmd, &level, "level", "play at `LEVEL`: easy, medium, hard, master or adaptive", arena.LevelNames())
	addFlag(cmd, &seed, "seed", "choose among equal moves by the whole number `N` (default 0)", seedNumber)
	return cmd
}
