package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"dropline/connectn/notation"
	"dropline/logs/records"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/mode/linesweeper"
	"dropline/ui/internal/screen"
)

var connectNArgs = []string{"ROWS", "COLS", "N", "LOG"}

func runRoot(cmd *cobra.Command, flags *playFlags, args []string) error {
	if len(args) == 0 {
		return playConnectN(cmd, flags, args, true)
	}
	if err := checkCommand(cmd, args); err != nil {
		return err
	}
	if err := countArgs(args, connectNArgs, len(connectNArgs)); err != nil {
		return err
	}
	return playConnectN(cmd, flags, args, false)
}

// checkCommand tells a mistyped command from a wrong ROWS.
func checkCommand(root *cobra.Command, args []string) error {
	mayBeRows := strings.ContainsAny(args[0], "0123456789") || len(args) == len(connectNArgs)
	if mayBeRows && suggest(args[0], commandNames(root)) == "" {
		return nil
	}
	return unknownCommand(root, args[0])
}

func newConnectNCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "connectn [ROWS COLS N [LOG]]",
		Short: "Play Connect Four on any board",
		Long: `Play ConnectN on ROWS x COLS cells, 1,000,000 at most, with N in a row to win.
The default is 6 7 4. With LOG, the game is classic and every frame goes to LOG.

In a pipe, a digit drops into that column, and white space and commas between
digits only separate moves. u undoes, r redoes and # starts a comment. The last
frame is printed.`,
		Example: `  dropline connectn                         two players, the standard board
  dropline connectn 9 9 5 --p2 master       five in a row, against the computer
  dropline connectn --p2 agent.py           play your own bot
  dropline connectn --moves 4453            start from a position
  echo 4455667 | dropline connectn --log -  print every frame of a game`,
		ValidArgsFunction: completeLog,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(args, connectNArgs, 0, 3, 4); err != nil {
				return err
			}
			return playConnectN(cmd, &flags, args, false)
		},
	}
	flags.addCommon(cmd)
	flags.addConnectN(cmd)
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the game as JSON, in place of its last frame")
	return cmd
}

// playConnectN checks none, three or four arguments, and opens the game or the menu.
func playConnectN(cmd *cobra.Command, flags *playFlags, args []string, atMenu bool) error {
	given, err := flags.connectN(args)
	if err != nil {
		return err
	}
	options, err := flags.options(cmd)
	if err != nil {
		return err
	}
	if flags.json && (flags.log == "-" || isStream(flags.log, os.Stdout)) {
		return errors.New("--json and the log both want standard output: log to a file")
	}
	var piped io.Reader = os.Stdin
	if unseen := isScreen(os.Stdin) && flags.log == "" && !flags.classic; unseen && flags.moves != "" && !atMenu {
		piped = strings.NewReader("") // The position is on its way to another program: nobody is going to type.
	}
	return play(cmd.Context(), options, flags.log, piped, func(_ *screen.Env, modes mode.Table) screen.Route {
		game := mode.Of[*connectn.Mode](modes)
		game.Given, mode.Of[*linesweeper.Mode](modes).Given.Line.SafeStart = given, flags.safeStart
		if atMenu {
			return nil
		}
		return game.Start()
	})
}

// connectN checks what the arguments and the flags say about ConnectN.
func (f *playFlags) connectN(args []string) (given connectn.Given, err error) {
	reading := notation.Options{ZeroBased: f.zeroBased}
	if len(args) > 0 {
		if reading.Given, err = parseShape(connectNArgs, args); err != nil {
			return given, err
		}
	}
	if len(args) == len(connectNArgs) {
		if err := f.setClassicLog(args[3]); err != nil {
			return given, err
		}
	}
	for seat, player := range f.players {
		if given.Players[seat], err = parsePlayer(player); err != nil {
			return given, fmt.Errorf("--p%d is %q, but %w", seat+1, player, err)
		}
	}
	start, err := notation.Parse(f.moves, reading)
	if err != nil {
		return given, fmt.Errorf("--moves is %.60q: %w", f.moves, err)
	}
	if start.Assumed != "" {
		complain("--moves: " + start.Assumed)
	}
	given.Start, given.Unordered, given.JSON = start.Board, start.Invented > 0, f.json
	return given, nil
}

// parsePlayer returns nil for a person.
func parsePlayer(text string) (*arena.Spec, error) {
	if strings.EqualFold(text, records.Human) {
		return nil, nil
	}
	spec, err := arena.Parse(text)
	if players := connectn.Players(); errors.Is(err, arena.ErrUnknown) {
		return nil, fmt.Errorf("must be one of %s, a .py file or the command line of a UGI engine%s", strings.Join(players, ", "), suggest(text, players))
	}
	return &spec, err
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
