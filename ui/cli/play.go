package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"dropline/connectn/notation"
	rules "dropline/linesweeper"
	"dropline/logs"
	"dropline/logs/records"
	"dropline/ui"
	"dropline/ui/internal/arena"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/mode/linesweeper"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// open opens a command's screen.
func (f *playFlags) open(cmd *cobra.Command, first mode.Opening) error {
	return play(cmd.Context(), f.screenOptions(), f.log, os.Stdin, first)
}

// play runs the root model from the route that first gives. It comes last, as it
// truncates the log: the rest of the command line must be valid by now.
func play(ctx context.Context, options screen.Options, logPath string, piped io.Reader, first mode.Opening) error {
	log, err := openLog(logPath, options.Headless)
	if err != nil {
		return err
	}
	out := newOutput()
	if log != nil {
		out.sink = logs.NewSink(log)
	}
	if options.Headless && log != os.Stdout {
		options.Transcript = out
	}
	model := ui.New(options, first, out.sink)

	var runErr error
	switch {
	case options.Headless:
		runErr = term.RunHeadless(ctx, model, term.Pipe{In: piped, Flush: out.flush}, options.Classic)
	case options.Classic:
		runErr = term.RunClassic(ctx, model, os.Stdin, os.Stdout)
	default:
		runErr = term.RunFull(ctx, model, os.Stdin, os.Stdout)
	}
	parting, playErr := model.Close()
	if parting != "" { // Only now: the alternate screen leaves nothing behind.
		fmt.Fprintln(out, parting)
	}
	err = cmp.Or(runErr, playErr, out.flush())
	if log != nil && log != os.Stdout {
		err = cmp.Or(err, log.Close())
	}
	return failure(err)
}

// openLog creates the log at path. It returns nil if there is none, and os.Stdout
// for any name of standard output.
func openLog(path string, headless bool) (*os.File, error) {
	switch toOutput := path == "-" || isStream(path, os.Stdout); {
	case path == "":
		return nil, nil
	case toOutput && headless:
		return os.Stdout, nil
	case toOutput:
		return nil, fmt.Errorf("the log is %q, standard output, which the screen needs: name a file", path)
	case isStream(path, os.Stdin):
		return nil, fmt.Errorf("the log is %q, the file being read as standard input: name another", path)
	case holdsOtherText(path):
		return nil, fmt.Errorf("the log is %q, a file that holds something other than a log: name another, or delete it first", path)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return nil, failure(fmt.Errorf("cannot create the log %q: %w", path, errors.Unwrap(err)))
	}
	return file, nil
}

// holdsOtherText reports whether path is a regular file that is not known to be empty or a log.
func holdsOtherText(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	return !replay.Begins(bufio.NewReader(logs.Text(file)))
}

// isStream reports whether path is the file or pipe behind a standard stream. A
// device such as /dev/null can serve as both without harm.
func isStream(path string, stream *os.File) bool {
	named, err := os.Stat(path)
	if err != nil || named.Mode()&os.ModeCharDevice != 0 {
		return false
	}
	open, err := stream.Stat()
	return err == nil && os.SameFile(named, open)
}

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
  dropline connectn --p2 friend --clock 3+2
                                            invite a friend, who needs only ssh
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
	if flags.json && (flags.log == "-" || isStream(flags.log, os.Stdout)) {
		return errors.New("--json and the log both want standard output: log to a file")
	}
	var piped io.Reader = os.Stdin
	unseen := isScreen(os.Stdin) && flags.log == "" && !flags.classic
	if unseen && flags.moves != "" && !atMenu {
		piped = strings.NewReader("") // The position is on its way to another program: nobody is going to type.
	}
	return play(cmd.Context(), flags.screenOptions(), flags.log, piped, func(_ *screen.Env, modes mode.Games) screen.Route {
		game := mode.Of[*connectn.Mode](modes)
		game.Given = given
		mode.Of[*linesweeper.Mode](modes).Given.Line.SafeStart = flags.safeStart
		if atMenu {
			return nil
		}
		return game.Start()
	})
}

// connectN checks what the arguments and the flags say about ConnectN.
func (f *playFlags) connectN(args []string) (given connectn.Given, err error) {
	reading := f.start.reading
	if len(args) > 0 {
		reading.Given, err = parseShape(connectNArgs, args)
		if err != nil {
			return given, err
		}
	}
	if len(args) == len(connectNArgs) {
		if err := f.setClassicLog(args[3]); err != nil {
			return given, err
		}
	}
	for seat, player := range f.players {
		given.Friend[seat] = strings.EqualFold(player, records.Friend)
		given.Players[seat], err = parsePlayer(player)
		if err != nil {
			return given, fmt.Errorf("--p%d is %q, but %w", seat+1, player, err)
		}
	}
	given.Clock = f.clock
	if err := f.checkLive(given); err != nil {
		return given, err
	}
	start, err := notation.Parse(f.moves, reading)
	if err != nil {
		return given, fmt.Errorf("--moves is %.60q: %w", f.moves, err)
	}
	if start.Assumed != "" {
		complain("--moves: " + start.Assumed)
	}
	given.Start = start.Board
	given.Unordered = start.Invented > 0
	given.JSON = f.json
	return given, nil
}

// checkLive checks a friend and a clock, which need a person at the full screen.
func (f *playFlags) checkLive(given connectn.Given) error {
	const needsScreen = "but classic and piped play have none: play on a terminal, without --classic or LOG"
	seat, full := slices.Index(given.Friend[:], true), f.screenOptions().Full()
	switch {
	case given.Clock.Seconds > 0 && !full:
		return errors.New("--clock asks for a clock, " + needsScreen)
	case seat < 0:
		return nil
	case !strings.EqualFold(f.players[1-seat], records.Human):
		return fmt.Errorf("--p%d is %q, but must be human: it is you whom a friend plays", 2-seat, f.players[1-seat])
	case !full:
		return fmt.Errorf("--p%d asks for a friend, %s", seat+1, needsScreen)
	default:
		return nil
	}
}

func playerNames() []string {
	return append([]string{records.Human, records.Friend}, arena.BuiltIn()...)
}

// parsePlayer returns nil for a person.
func parsePlayer(text string) (*arena.Spec, error) {
	if strings.EqualFold(text, records.Human) || strings.EqualFold(text, records.Friend) {
		return nil, nil
	}
	spec, err := arena.Parse(text)
	if players := playerNames(); errors.Is(err, arena.ErrUnknown) {
		return nil, fmt.Errorf("must be one of %s, a .py or .tar.gz file or the command line of a UGI engine%s", strings.Join(players, ", "), suggest(text, players))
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
	f.log = path
	f.classic = true
	return nil
}

func newLinesweeperCommand() *cobra.Command {
	var flags playFlags
	var run bool
	cmd := &cobra.Command{
		Use:   "linesweeper [LENGTH MINES]",
		Short: "Play Minesweeper on a line",
		Long: `Play Linesweeper on a line of 1 to 100,000 positions. A safe position earns a
point and shows how many of its neighbours are mines. Bank your points, or risk
them: a mine ends the round with 0. What is not given here is asked.

In a pipe the game is a typed dialogue, printed as it goes.`,
		Example: `  dropline linesweeper
  dropline linesweeper --run
  dropline linesweeper 16 4 --name Ada --safe-start
  echo '2 n n' | dropline linesweeper 5 1 --name Ada --seed 7
  dropline linesweeper 8 2 --mines-at 2,5`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			given, err := flags.linesweeper(cmd, args)
			given.Run = run
			if err := cmp.Or(err, flags.checkRun(given)); err != nil {
				return err
			}
			return flags.open(cmd, func(_ *screen.Env, modes mode.Games) screen.Route {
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
	cmd.Flags().BoolVar(&run, "run", false, "play five lines for one total, on a terminal")
	return cmd
}

func (f *playFlags) checkRun(given linesweeper.Given) error {
	switch {
	case !given.Run:
		return nil
	case given.Line.Length != 0 || len(given.MinesAt) > 0:
		return errors.New("--run has five lines of its own: give it no LENGTH, MINES or --mines-at")
	case !f.screenOptions().Full():
		return errors.New("--run needs a terminal, and no --classic: the typed dialogue plays single lines, as in dropline linesweeper 16 4")
	default:
		return nil
	}
}

// linesweeper checks what the arguments and the flags say about Linesweeper.
func (f *playFlags) linesweeper(cmd *cobra.Command, args []string) (given linesweeper.Given, err error) {
	if err := countArgs(args, []string{"LENGTH", "MINES"}, 0, 2); err != nil {
		return given, err
	}
	line := &given.Line
	line.SafeStart = f.safeStart
	if len(args) > 0 {
		line.Length, err = parseNumber("LENGTH", args[0], 1, rules.MaxLength)
		if err != nil {
			return given, err
		}
		line.Mines, err = parseNumber("MINES", args[1], 0, line.Length)
		if err != nil {
			return given, err
		}
	}
	if !cmd.Flags().Changed("mines-at") {
		return given, nil
	}
	given.MinesAt, err = parseMinesAt(f.minesAt, line.Length)
	switch {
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
