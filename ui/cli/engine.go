package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"dropline/ui/cli/internal/ugi"
	"dropline/ui/internal/arena"
)

type engineFlags struct {
	board       boardFlags
	level, seed string
}

func newEngineCommand() *cobra.Command {
	var flags engineFlags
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
			settings, err := flags.settings(cmd)
			if err != nil {
				return err
			}
			server, err := ugi.NewServer(version, settings, os.Stdout)
			if err != nil {
				return err
			}
			if isScreen(os.Stdin) {
				complain("this is a UGI engine: try ugi, position startpos moves d d, go and quit")
			}
			return failure(server.Serve(cmd.Context(), standardInput(cmd.Context())))
		},
	}
	flags.board.addShape(cmd)
	cmd.Flags().StringVar(&flags.level, "level", "master", "play at `LEVEL`: easy, medium, hard, master or adaptive")
	cmd.Flags().StringVar(&flags.seed, "seed", "0", "choose among equal moves by the whole number `N`")
	complete(cmd, "level", arena.LevelNames()...)
	complete(cmd, "seed")
	return cmd
}

func (f *engineFlags) settings(cmd *cobra.Command) (ugi.Settings, error) {
	settings := ugi.DefaultSettings()
	options, err := f.board.options(cmd)
	if err != nil {
		return settings, err
	}
	seed, err := parseSeed(f.seed)
	if err != nil {
		return settings, err
	}
	settings.Shape, settings.Seed = options.Shape(), *seed
	settings.Level, err = arena.ParseLevel(f.level)
	if err != nil {
		return settings, fmt.Errorf("--level is %q, but %w%s", f.level, err, suggest(f.level, arena.LevelNames()))
	}
	return settings, nil
}
