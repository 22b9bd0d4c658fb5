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
	"dropline/ui/internal/friend"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

// parsedFlag is a pflag.Value that checks its text as it is set.
type parsedFlag[T any] struct {
	target *T
	parse  func(string) (T, error)
	text   string
}

func (f *parsedFlag[T]) Set(text string) (err error) {
	f.text = text
	*f.target, err = f.parse(text)
	return err
}

func (f *parsedFlag[T]) String() string { return f.text }

func (*parsedFlag[T]) Type() string { return "value" }

// addFlag adds a flag whose default is what target holds. An error of parse ends the
// sentence `--name is "text", but`. The shell completes it with the choices.
func addFlag[T comparable](cmd *cobra.Command, target *T, name, usage string, parse func(string) (T, error), choices ...string) {
	flag := &parsedFlag[T]{target: target, parse: parse}
	if *target != *new(T) {
		flag.text = fmt.Sprint(*target)
	}
	cmd.Flags().Var(flag, name, usage)
	complete(cmd, name, choices...)
}

// addChoice adds a flag that takes one of a few words, in any letter case.
func addChoice[T ~string](cmd *cobra.Command, target *T, name, usage string, choices []T) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	addFlag(cmd, target, name, usage, func(text string) (T, error) {
		word := strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, "_", " "))), "-")
		if !slices.Contains(names, word) {
			return "", fmt.Errorf("must be one of %s%s", strings.Join(names, ", "), suggest(word, names))
		}
		return T(word), nil
	}, names...)
}

// wholeNumber returns a parser of numbers from least to most. A most of math.MaxInt is no limit.
func wholeNumber(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		switch {
		case err == nil && n >= least && n <= most:
			return n, nil
		case most == math.MaxInt && !errors.Is(err, strconv.ErrRange):
			return 0, fmt.Errorf("must be a whole number of at least %d", least)
		default:
			return 0, fmt.Errorf("must be a whole number from %d to %d", least, most)
		}
	}
}

// seedNumber parses a seed, which is nil until one is given.
func seedNumber(text string) (*uint64, error) {
	if seed, err := strconv.ParseUint(text, 10, 64); err == nil {
		return &seed, nil
	}
	signed, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return nil, errors.New("must be a whole number that fits in 64 bits")
	}
	return new(uint64(signed)), nil
}

// seedOrRandom returns the given seed, or else draws one that is short enough to type again.
func seedOrRandom(seed *uint64) uint64 {
	if seed == nil {
		return rand.Uint64N(1_000_000_000)
	}
	return *seed
}

func playerName(text string) (string, error) {
	if utf8.RuneCountInString(text) > game.LongestName {
		return "", fmt.Errorf("may have at most %d characters", game.LongestName)
	}
	return game.CleanName(text), nil
}

// playFlags holds the flags of the commands that open a screen.
type playFlags struct {
	ascii, noAnimation, noMouse, noSave bool
	classic, safeStart, json            bool
	start                               boardFlags // for --moves
	log, name, moves, minesAt           string
	seed                                *uint64
	players                             [2]string
	clock                               records.Clock
	listen                              friend.Place
}

func (f *playFlags) addScreen(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.ascii, "ascii", false, "draw with ASCII only")
	cmd.Flags().BoolVar(&f.noAnimation, "no-animation", false, "let pieces land at once")
	cmd.Flags().BoolVar(&f.noMouse, "no-mouse", false, "leave the mouse to the terminal, to select text")
	cmd.Flags().BoolVar(&f.noSave, "no-save", false, "read and write no records, settings or saved games")
}

func (f *playFlags) addPlayer(cmd *cobra.Command) {
	f.addScreen(cmd)
	addFlag(cmd, &f.name, "name", "the player's `NAME`", playerName)
}

func (f *playFlags) addCommon(cmd *cobra.Command) {
	f.addPlayer(cmd)
	cmd.Flags().Func("log", "write every frame to `FILE`; - is standard output, in a pipe", func(path string) error {
		if path == "" {
			return errors.New("must name a file")
		}
		f.log = path
		return nil
	})
	cmd.Flags().BoolVar(&f.classic, "classic", false, "show the classic frame and nothing more")
	addFlag(cmd, &f.seed, "seed", "fix all randomness with the whole number `N`", seedNumber)
}

func (f *playFlags) addConnectN(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.moves, "moves", "", "start ConnectN at a `POSITION`, as 4453 or 4,4,12, or in any form that solve reads")
	f.start.addZeroBased(cmd)
	complete(cmd, "moves")
	for seat := range f.players {
		name := fmt.Sprint("p", seat+1)
		cmd.Flags().StringVar(&f.players[seat], name, records.Human,
			fmt.Sprintf("`WHO` is player %d: %s, a Kaggle agent's .py or .tar.gz file or a UGI engine's command line", seat+1, strings.Join(playerNames(), ", ")))
		_ = cmd.RegisterFlagCompletionFunc(name, wordsOrFiles(playerNames()))
	}
	addFlag(cmd, &f.clock, "clock", "give each side of ConnectN `MINUTES+SECONDS`, as 3+2; each move adds the seconds", connectn.ParseClock)
	addFlag(cmd, &f.listen, "listen", "wait for a friend at `ADDRESS:PORT`; port 0 is any free one (default: every address)", friend.ParsePlace)
}

func (f *playFlags) addLinesweeper(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.safeStart, "safe-start", false, "keep Linesweeper's first reveal off the mines")
}

// complete has the shell offer values for a flag, and never file names.
func complete(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// screenOptions adds to the flags what the terminal says.
func (f *playFlags) screenOptions() screen.Options {
	options := screen.Options{
		Seed:     f.seed,
		Name:     f.name,
		Classic:  f.classic,
		Headless: !onScreen(),
		Terminal: draw.DetectTerminal(os.Getenv),
		Animate:  !f.noAnimation,
		NoMouse:  f.noMouse,
		Watched:  term.IsTerminal(os.Stdin.Fd()) && term.IsTerminal(os.Stdout.Fd()),
		Warn:     complain,
		Listen:   cmp.Or(f.listen, friend.Anywhere()),
	}
	options.Terminal.ASCII = options.Terminal.ASCII || f.ascii
	if options.Full() && !f.noSave {
		options.DataDir = dataDir()
	}
	return options
}

// isScreen reports whether a stream is a terminal that can be drawn on.
func isScreen(stream *os.File) bool {
	return term.IsTerminal(stream.Fd()) && os.Getenv("TERM") != "dumb"
}

// onScreen reports whether a person can play: both input and output are a screen.
func onScreen() bool { return isScreen(os.Stdin) && isScreen(os.Stdout) }

func dataDir() string { return filepath.Join(xdg.DataHome, "dropline") }

// negativeEscape goes before a negative number, which would otherwise be taken for a
// flag. No real argument can hold it.
const negativeEscape = "\x00"

var negativeNumber = regexp.MustCompile(`^-\.?\d`)

// escapeNegatives lets a negative argument reach the check that can name it.
func escapeNegatives(root *cobra.Command, args []string) []string {
	takesValue := func(arg string) bool {
		name, isFlag := strings.CutPrefix(arg, "--")
		return isFlag && slices.ContainsFunc(append(root.Commands(), root), func(command *cobra.Command) bool {
			flag := command.Flags().Lookup(name)
			return flag != nil && flag.NoOptDefVal == ""
		})
	}
	escaped := append([]string{}, args...) // Given nil, cobra would read os.Args itself.
	for i, arg := range args {
		if negativeNumber.MatchString(arg) && (i == 0 || !takesValue(args[i-1])) {
			escaped[i] = negativeEscape + arg
		}
	}
	return escaped
}

// unescapeNegatives undoes escapeNegatives, in place.
func unescapeNegatives(args []string) {
	for i, arg := range args {
		args[i] = strings.TrimPrefix(arg, negativeEscape)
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

// parseNumber reads the argument called name.
func parseNumber(name, text string, least, most int) (int, error) {
	n, err := wholeNumber(least, most)(text)
	if err != nil {
		return 0, fmt.Errorf("%s is %q, but %w", name, text, err)
	}
	return n, nil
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
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok && invalid.GetFlag().Value.Type() != "bool" {
		return fmt.Errorf("--%s is %.60q, but %w", invalid.GetFlag().Name, invalid.GetValue(), invalid.Unwrap())
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var flags []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, "--"+flag.Name) })
	return fmt.Errorf("%w%s", err, suggest("--"+unknown.GetSpecifiedName(), flags))
}
