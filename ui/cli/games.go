package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"dropline/connectn/board"
	"dropline/linesweeper"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

var connectNArgs = []string{"ROWS", "COLS", "N", "LOG"}

func runRoot(cmd *cobra.Command, flags *playFlags, args []string) error {
	if len(args) == 0 {
		return playConnectN(cmd, flags, args, func(*sitting.Sitting, board.Shape) screen.Route { return screen.Menu{} })
	}
	if err := checkCommand(cmd, args); err != nil {
		return err
	}
	if err := countArgs(args, connectNArgs, len(connectNArgs)); err != nil {
		return err
	}
	return playConnectN(cmd, flags, args, startConnectN)
}

// checkCommand tells a mistyped command from a wrong ROWS.
func checkCommand(root *cobra.Command, args []string) error {
	var commands []string
	for _, command := range root.Commands() {
		commands = append(commands, command.Name())
	}
	suggestion := suggest(args[0], commands)
	if suggestion == "" && (strings.ContainsAny(args[0], "0123456789") || len(args) == len(connectNArgs)) {
		return nil
	}
	return fmt.Errorf("unknown command %q: the commands are %s%s", args[0], strings.Join(commands, ", "), suggestion)
}

func newConnectNCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "connectn [ROWS COLS N [LOG]]",
		Short: "Play Connect Four on any board",
		Long: `Play ConnectN on ROWS x COLS cells, 1,000,000 at most, with N in a row to win.
The default is 6 7 4. With LOG, the game is classic and every frame goes to LOG.

In a pipe, a digit drops into that column, u undoes and r redoes, and the last
frame is printed.`,
		Example: `  dropline connectn                        two players, the standard board
  dropline connectn 9 9 5 --p2 master      five in a row, against the computer
  dropline connectn --moves 4453           start from a position
  echo 4455667 | dropline connectn --log -  print every frame of a game`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(unshield(args), connectNArgs, 0, 3, 4); err != nil {
				return err
			}
			return playConnectN(cmd, &flags, args, startConnectN)
		},
	}
	flags.addCommon(cmd)
	flags.addConnectN(cmd)
	return cmd
}

func startConnectN(s *sitting.Sitting, shape board.Shape) screen.Route {
	return screen.Play{Game: s.NewConnectN(shape)}
}

// playConnectN checks none, three or four arguments, and plays from the route
// that first gives.
func playConnectN(cmd *cobra.Command, flags *playFlags, args []string, first func(*sitting.Sitting, board.Shape) screen.Route) (err error) {
	shape := board.Standard()
	if len(args) > 0 {
		if shape, err = parseShape(connectNArgs, args); err != nil {
			return err
		}
	}
	if len(args) == len(connectNArgs) {
		if err := flags.setClassicLog(args[3]); err != nil {
			return err
		}
	}
	options, err := flags.options(cmd)
	if err != nil {
		return err
	}
	if _, err := board.Parse(shape, options.Moves); err != nil {
		return fmt.Errorf("--moves is %.60q: %w", options.Moves, err)
	}
	return play(cmd.Context(), options, flags.log, func(s *sitting.Sitting) screen.Route { return first(s, shape) })
}

func (f *playFlags) setClassicLog(path string) error {
	switch {
	case path == "":
		return fmt.Errorf("LOG is %q, but must name a file", path)
	case f.log != "":
		return fmt.Errorf("LOG is %q and --log is %q, but there can be only one log", path, f.log)
	}
	f.log, f.classic = path, true
	return nil
}

func newLinesweeperCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "linesweeper [LENGTH MINES]",
		Short: "Play Minesweeper on a line",
		Long: `Play Linesweeper on a line of 1 to 100,000 positions. A safe position earns a
point and shows how many of its neighbours are mines. Bank your points, or risk
them: a mine ends the round with 0. What is not given here is asked.

In a pipe the game is a typed dialogue, printed as it goes.`,
		Example: `  dropline linesweeper
  dropline linesweeper 16 4 --name Ada --safe-start
  echo '2 n n' | dropline linesweeper 5 1 --name Ada --seed 7`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			length, mines, err := parseLine(unshield(args))
			if err != nil {
				return err
			}
			options, err := flags.options(cmd)
			if err != nil {
				return err
			}
			return play(cmd.Context(), options, flags.log, func(s *sitting.Sitting) screen.Route {
				return screen.Play{Game: s.NewLinesweeper(length, mines)}
			})
		},
	}
	flags.addCommon(cmd)
	flags.addLinesweeper(cmd)
	return cmd
}

// parseLine reads LENGTH and MINES. Without them, the length is 0.
func parseLine(args []string) (length, mines int, err error) {
	if err := countArgs(args, []string{"LENGTH", "MINES"}, 0, 2); err != nil || len(args) == 0 {
		return 0, 0, err
	}
	if length, err = parseNumber("LENGTH", args[0], 1, linesweeper.MaxLength); err != nil {
		return 0, 0, err
	}
	mines, err = parseNumber("MINES", args[1], 0, length)
	return length, mines, err
}
