package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/adrg/xdg"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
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
		Terminal: draw.DetectTerminal(os.Getenv),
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

// shield goes before a negative number, which would otherwise be taken for a
// flag. No real argument can hold it.
const shield = "\x00"

var negativeNumber = regexp.MustCompile(`^-\.?\d`)

// shieldNegatives lets a negative argument reach the check that can name it.
func shieldNegatives(root *cobra.Command, args []string) []string {
	takesValue := func(arg string) bool {
		name, isFlag := strings.CutPrefix(arg, "--")
		return isFlag && slices.ContainsFunc(append(root.Commands(), root), func(command *cobra.Command) bool {
			flag := command.Flags().Lookup(name)
			return flag != nil && flag.NoOptDefVal == ""
		})
	}
	shielded := append([]string{}, args...) // Given nil, cobra would read os.Args itself.
	for i, arg := range args {
		if negativeNumber.MatchString(arg) && (i == 0 || !takesValue(args[i-1])) {
			shielded[i] = shield + arg
		}
	}
	return shielded
}

// unshield takes the shields off, in place.
func unshield(args []string) {
	for i, arg := range args {
		args[i] = strings.TrimPrefix(arg, shield)
	}
}

// countArgs checks that args has one of the allowed lengths, of which the last is
// the number of names.
func countArgs(args, names []string, allowed ...int) error {
	switch {
	case slices.Contains(allowed, len(args)):
		return nil
	case len(names) == 0:
		return fmt.Errorf("extra argument %q: this command takes none", args[0])
	case len(args) > len(names):
		return fmt.Errorf("extra argument %q: the arguments are %s", args[len(names)], strings.Join(names, " "))
	default:
		return fmt.Errorf("%s is missing: the arguments are %s", names[len(args)], strings.Join(names, " "))
	}
}

// parseNumber reads the argument called name. A most of math.MaxInt is no limit.
func parseNumber(name, text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	switch {
	case err == nil && n >= least && n <= most:
		return n, nil
	case most == math.MaxInt && !errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is %q, but must be a whole number of at least %d", name, text, least)
	default:
		return 0, fmt.Errorf("%s is %q, but must be a whole number from %d to %d", name, text, least, most)
	}
}

// parseShape reads rows, columns and N from the first three texts.
func parseShape(names, texts []string) (shape board.Shape, err error) {
	shape.Rows, err = parseNumber(names[0], texts[0], 1, board.MaxCells)
	if err != nil {
		return shape, err
	}
	shape.Cols, err = parseNumber(names[1], texts[1], 1, board.MaxCells)
	if err != nil {
		return shape, err
	}
	shape.N, err = parseNumber(names[2], texts[2], 1, math.MaxInt)
	if err != nil {
		return shape, err
	}
	return shape, shape.Validate()
}

// suggest returns a question about the choice that is nearest to a mistyped one,
// or "" if none is near.
func suggest(typed string, choices []string) string {
	const slips = 2
	for distance := range slips + 1 {
		speller := cobra.Command{SuggestionsMinimumDistance: distance}
		for _, choice := range choices {
			speller.AddCommand(&cobra.Command{Use: choice, Run: func(*cobra.Command, []string) {}})
		}
		if near := speller.SuggestionsFor(typed); len(near) > 0 && typed != "" {
			return fmt.Sprintf(". Did you mean %q?", near[0])
		}
	}
	return ""
}

func explainFlagError(command *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var flags []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, "--"+flag.Name) })
	return fmt.Errorf("%w%s", err, suggest("--"+unknown.GetSpecifiedName(), flags))
}
