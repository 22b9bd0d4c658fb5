package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/adrg/xdg"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"dropline/logs/records"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

// playFlags holds the flags of the commands that open a screen, as they were typed.
type playFlags struct {
	ascii, noAnimation, noMouse, noSave bool
	classic, safeStart, zeroBased, json bool
	log, seed, name, moves, minesAt     string
	players                             [2]string
}

func (f *playFlags) addScreen(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.ascii, "ascii", false, "draw with ASCII only")
	cmd.Flags().BoolVar(&f.noAnimation, "no-animation", false, "let pieces land at once")
	cmd.Flags().BoolVar(&f.noMouse, "no-mouse", false, "leave the mouse to the terminal, to select text")
	cmd.Flags().BoolVar(&f.noSave, "no-save", false, "read and write no records, settings or saved games")
}

func (f *playFlags) addPlayer(cmd *cobra.Command) {
	f.addScreen(cmd)
	cmd.Flags().StringVar(&f.name, "name", "", "the player's `NAME`")
	complete(cmd, "name")
}

func (f *playFlags) addCommon(cmd *cobra.Command) {
	f.addPlayer(cmd)
	cmd.Flags().StringVar(&f.log, "log", "", "write every frame to `FILE`; - is standard output, in a pipe")
	cmd.Flags().BoolVar(&f.classic, "classic", false, "show the classic frame and nothing more")
	cmd.Flags().StringVar(&f.seed, "seed", "", "fix all randomness with the whole number `N`")
	complete(cmd, "seed")
}

func (f *playFlags) addConnectN(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.moves, "moves", "", "start ConnectN at a `POSITION`, as 4453 or 4,4,12, or in any form that solve reads")
	cmd.Flags().BoolVar(&f.zeroBased, "zero-based", false, "read the columns of --moves as counting from 0")
	complete(cmd, "moves")
	for seat := range f.players {
		name := fmt.Sprint("p", seat+1)
		cmd.Flags().StringVar(&f.players[seat], name, records.Human,
			fmt.Sprintf("`WHO` is player %d: %s, a Kaggle agent's .py file or a UGI engine's command line", seat+1, strings.Join(connectn.Players(), ", ")))
		_ = cmd.RegisterFlagCompletionFunc(name, wordsOrFiles(connectn.Players()))
	}
}

func (f *playFlags) addLinesweeper(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.safeStart, "safe-start", false, "keep Linesweeper's first reveal off the mines")
}

// complete has the shell offer values for a flag, and never file names.
func complete(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// options checks the flags, and adds what the terminal says.
func (f *playFlags) options(cmd *cobra.Command) (screen.Options, error) {
	options := screen.Options{
		Classic:  f.classic,
		Headless: !onScreen(),
		Terminal: theme.Detect(os.Getenv),
		Animate:  !f.noAnimation,
		NoMouse:  f.noMouse,
		Watched:  term.IsTerminal(os.Stdin.Fd()) && term.IsTerminal(os.Stdout.Fd()),
		Warn:     complain,
	}
	options.Terminal.ASCII = options.Terminal.ASCII || f.ascii
	if options.Full() && !f.noSave {
		options.DataDir = dataDir()
	}
	var errs [2]error
	if cmd.Flags().Changed("seed") {
		options.Seed, errs[0] = parseSeed(f.seed)
	}
	if cmd.Flags().Changed("name") {
		options.Name, errs[1] = parseName(f.name)
	}
	if cmd.Flags().Changed("log") && f.log == "" {
		return options, errors.New(`--log is "", but must name a file`)
	}
	return options, cmp.Or(errs[:]...)
}

// isScreen reports whether a stream is a terminal that can be drawn on.
func isScreen(stream *os.File) bool {
	return term.IsTerminal(stream.Fd()) && os.Getenv("TERM") != "dumb"
}

// onScreen reports whether a person can play: both input and output are a screen.
func onScreen() bool { return isScreen(os.Stdin) && isScreen(os.Stdout) }

func dataDir() string { return filepath.Join(xdg.DataHome, "dropline") }

func parseSeed(text string) (*uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err == nil {
		return &seed, nil
	}
	signed, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return nil, fmt.Errorf("--seed is %q, but must be a whole number that fits in 64 bits", text)
	}
	return new(uint64(signed)), nil
}

// chooseSeed reads --seed. Without one it draws a seed that is short enough to type again.
func chooseSeed(cmd *cobra.Command, text string) (uint64, error) {
	if !cmd.Flags().Changed("seed") {
		return rand.Uint64N(1_000_000_000), nil
	}
	seed, err := parseSeed(text)
	if err != nil {
		return 0, err
	}
	return *seed, nil
}

func parseName(text string) (string, error) {
	if length := utf8.RuneCountInString(text); length > game.LongestName {
		return "", fmt.Errorf("--name has %d characters, but may have at most %d", length, game.LongestName)
	}
	return game.CleanName(text), nil
}
