package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	rules "dropline/linesweeper"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/linesweeper"
	"dropline/ui/internal/screen"
)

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
  echo '2 n n' | dropline linesweeper 5 1 --name Ada --seed 7
  dropline linesweeper 8 2 --mines-at 2,5`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			given, err := flags.linesweeper(cmd, args)
			if err != nil {
				return err
			}
			options, err := flags.options(cmd)
			if err != nil {
				return err
			}
			return play(cmd.Context(), options, flags.log, os.Stdin, func(_ *screen.Env, modes mode.Table) screen.Route {
				game := mode.Of[*linesweeper.Mode](modes)
				game.Given = given
				return game.Start()
			})
		},
	}
	flags.addCommon(cmd)
	flags.addLinesweeper(cmd)
	cmd.Flags().StringVar(&flags.minesAt, "mines-at", "", "lay the mines at these `POSITIONS`, as 2,5; that sets no record")
	complete(cmd, "mines-at")
	return cmd
}

// linesweeper checks what the arguments and the flags say about Linesweeper.
func (f *playFlags) linesweeper(cmd *cobra.Command, args []string) (given linesweeper.Given, err error) {
	if err := countArgs(args, []string{"LENGTH", "MINES"}, 0, 2); err != nil {
		return given, err
	}
	line := &given.Line
	if line.SafeStart = f.safeStart; len(args) > 0 {
		if line.Length, err = parseNumber("LENGTH", args[0], 1, rules.MaxLength); err != nil {
			return given, err
		}
		if line.Mines, err = parseNumber("MINES", args[1], 0, line.Length); err != nil {
			return given, err
		}
	}
	if !cmd.Flags().Changed("mines-at") {
		return given, nil
	}
	switch given.MinesAt, err = parseMinesAt(f.minesAt, line.Length); {
	case err != nil:
		return given, fmt.Errorf("--mines-at is %.60q: %w", f.minesAt, err)
	case f.safeStart:
		return given, errors.New("--safe-start would move a mine of --mines-at: give only one of them")
	case line.Length == 0 && len(given.MinesAt) == 0:
		return given, errors.New("--mines-at names no position: give some, as 2,5")
	case line.Length != 0 && line.Mines != len(given.MinesAt):
		return given, fmt.Errorf("MINES is %d, but --mines-at lays %d", line.Mines, len(given.MinesAt))
	}
	return given, nil
}

func parseMinesAt(text string, length int) (positions []int, err error) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		position, err := parseNumber("a position", field, 1, cmp.Or(length, rules.MaxLength))
		if err != nil {
			return nil, err
		}
		positions = append(positions, position)
	}
	_, err = rules.NewLayout(length, positions)
	return positions, err
}
