package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"dropline/connectn/notation"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/cli/internal/match"
	"dropline/ui/internal/arena"
)

const (
	maxPlayers     = 26  // one for each letter
	maxConcurrency = 256 // each game at once may take 300 MB
	// A file of openings or positions is held whole, and so is limited in each of these.
	maxFieldBytes    = 100 << 20
	maxPositions     = 100_000
	maxPositionCells = 20_000_000
	sprtGames        = 2000 // the default of --games beside --sprt
)

type matchFlags struct {
	match               match.Match
	board               boardFlags
	seed                *uint64
	openings, positions string
	asJSON, showOutput  bool
}

func newMatchCommand() *cobra.Command {
	flags := matchFlags{match: match.Match{Games: 20, Concurrency: 1}}
	cmd := &cobra.Command{
		Use:   "match A B [C...]",
		Short: "Play a ConnectN match between bots or levels, and judge it",
		Long: `Play A against B, or three or more in a round robin. Each is a level (such as
easy or master), Kaggle's random or negamax, a Kaggle ConnectX agent's .py or
.tar.gz file, or the command line of a UGI engine, in quotes. Each opening is
played from both sides.

Words before a player, in the same quotes, are settings of its own: movetime=1s,
nodes=5000, an engine's option.Hash=64, or NAME=VALUE for its environment.

An illegal move, a crash, silence or a flood of output loses that game. The
report has the score, the Elo difference, how many moves the solver finds good
and perfect, the mistakes and the times. ctrl+c reports the games so far.`,
		Example: `  dropline match agent.py medium
  dropline match new.py old.py --sprt             is the new one better?
  dropline match a.py b.py negamax                which is best?
  dropline match agent.py --positions refmoves.jsonl
  dropline match 'NET=new.pt agent.py' 'NET=old.pt agent.py'
  dropline match './mybot --fast' hard --games 200 --movetime 50ms
  dropline match easy hard --json | dropline review --json`,
		ValidArgsFunction: wordsOrFiles(arena.BuiltIn()),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.seatPlayers(cmd, args); err != nil {
				return err
			}
			if err := flags.setBoard(cmd); err != nil {
				return err
			}
			return failure(flags.run(cmd.Context()))
		},
	}
	m := &flags.match
	flags.board.add(cmd)
	addFlag(cmd, &m.Games, "games", "play `COUNT` games between each two players", wholeNumber(1, math.MaxInt32))
	addFlag(cmd, &m.Margin, "sprt", fmt.Sprintf("stop once a test has decided whether A is `ELO` (logistic) better than B, within --games (%d unless given)", sprtGames), wholeNumber(1, 1000))
	cmd.Flag("sprt").NoOptDefVal = "30"
	addFlag(cmd, &flags.seed, "seed", "fix the openings and all chance with the whole number `N`", seedNumber)
	addFlag(cmd, &m.MoveTime, "movetime", "allow `TIME` for a move, such as 100ms (default: 2s and 60s to spare a game; a level has no clock)", parseMoveTime)
	addFlag(cmd, &m.Concurrency, "concurrency", "play `COUNT` games at once", wholeNumber(1, maxConcurrency))
	cmd.Flags().StringVar(&flags.openings, "openings", "", "open with so many `MOVES` (default 4), or with each line of a file")
	cmd.Flags().StringVar(&flags.positions, "positions", "", "play no games, but ask each player for a move in each position of `FILE`")
	cmd.Flags().BoolVar(&flags.showOutput, "show-output", false, "copy what the bots print to standard error")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print a JSON object for each game, and one for the report")
	return cmd
}

// seatPlayers reads the players, and refuses flags that do not go with them.
func (f *matchFlags) seatPlayers(cmd *cobra.Command, players []string) error {
	given := cmd.Flags().Changed
	switch {
	case len(players) == 0 || len(players) == 1 && !given("positions"):
		return countArgs(players, []string{"A", "B"}, 2)
	case len(players) > maxPlayers:
		return fmt.Errorf("there are %d players, but a match has at most %d", len(players), maxPlayers)
	case given("positions") && (given("games") || given("openings") || given("sprt")):
		return errors.New("--positions plays no games, and so takes no --games, --openings or --sprt")
	case given("sprt") && len(players) > 2:
		return errors.New("--sprt compares two players, and takes its margin after an equals sign, as in --sprt=20")
	case given("sprt") && !given("games"):
		f.match.Games = sprtGames
	}
	for i, word := range players {
		spec, err := arena.Parse(word)
		if errors.Is(err, arena.ErrUnknown) {
			err = fmt.Errorf("%w%s", err, suggest(word, arena.BuiltIn()))
		}
		if err != nil {
			return fmt.Errorf("%s is %q, but %w", match.Letter(i), word, err)
		}
		f.match.Players = append(f.match.Players, spec)
	}
	return nil
}

// setBoard sets the board, and the openings or positions on it.
func (f *matchFlags) setBoard(cmd *cobra.Command) (err error) {
	options := f.board.reading
	m := &f.match
	m.Shape = options.Shape()
	longest := min(m.Shape.Cells()-1, 100)
	length, notLength := wholeNumber(0, longest)(f.openings)
	_, notFile := os.Stat(f.openings)
	switch {
	case cmd.Flags().Changed("positions"):
		m.Positions, err = readStarts(cmd.Context(), "--positions", f.positions, options)
	case !cmd.Flags().Changed("openings"):
		m.OpeningLength = min(4, m.Shape.Cells()/8) // This varies the games, and leaves most of each to the players.
	case notLength == nil:
		m.OpeningLength = length
	case notFile == nil || f.openings == "-":
		m.Openings, err = readStarts(cmd.Context(), "--openings", f.openings, options)
	default:
		err = fmt.Errorf("--openings is %q, but must be a number of moves from 0 to %d, or a file of openings (%w)", f.openings, longest, errors.Unwrap(notFile))
	}
	return err
}

// readStarts reads the positions that a flag names, all of which must have a move to make.
func readStarts(ctx context.Context, flag, path string, options notation.Options) (starts []notation.Position, err error) {
	refuse := func(err error) error { return failure(fmt.Errorf("%s %s: %w", flag, path, err)) }
	options.Given = options.Shape() // A match has one board.
	most := min(maxPositions, maxPositionCells/options.Shape().Cells())
	var doubts batch.Doubts
	fieldBytes := 0
	for in := range readFile(ctx, path, options) {
		if flag == "--openings" {
			in.Fields = nil // They describe a position, and not the games that follow from it.
		}
		fieldBytes += len(fmt.Sprintf("%s", in.Fields))
		switch {
		case in.Err != nil:
			return nil, refuse(in.Err)
		case in.Board.Over():
			return nil, refuse(in.Refuse(errors.New("the game is already over")))
		case len(starts) == most:
			return nil, refuse(fmt.Errorf("there are more than %d positions, which is the most for this board", most))
		case fieldBytes > maxFieldBytes:
			return nil, refuse(fmt.Errorf("its other fields come to more than %d MiB", maxFieldBytes>>20))
		}
		if doubt, ok := doubts.Message(in); ok {
			complain(doubt)
		}
		starts = append(starts, notation.Position{Board: in.Board, Invented: in.Invented, Fields: in.Fields})
	}
	if len(starts) == 0 {
		return nil, refuse(errors.New("there is no position in it: write one a line, as 4453"))
	}
	return starts, nil
}

// parseMoveTime reads a time. UGI counts milliseconds and Kaggle seconds, so a bare
// number is whichever suits its size, and the user is told.
func parseMoveTime(text string) (time.Duration, error) {
	const mostSeconds = 10
	withUnit := text
	if n, err := strconv.ParseFloat(text, 64); err == nil && n >= mostSeconds {
		withUnit += "ms"
	} else if err == nil {
		withUnit += "s"
	}
	moveTime, err := arena.ParseMoveTime(withUnit)
	if err != nil {
		return 0, err
	}
	if withUnit != text {
		complain(fmt.Sprintf("--movetime %s has no unit, and is taken for %s", text, withUnit))
	}
	return moveTime, nil
}

func (f *matchFlags) run(ctx context.Context) error {
	out := newOutput()
	m := f.match
	m.Seed = seedOrRandom(f.seed)
	if f.showOutput {
		m.Show = func(line string) { fmt.Fprintln(os.Stderr, line) }
	} else {
		m.Progress = statusLine()
	}
	if f.asJSON {
		m.Ended = func(game match.Game) error { return cmp.Or(batch.WriteJSON(out, game, game.Fields...), out.flush()) }
	}
	report, err := m.Run(ctx)
	switch {
	case report == nil:
		return err
	case f.asJSON:
		return cmp.Or(err, out.printJSON(map[string]*match.Report{"report": report}))
	}
	fmt.Fprint(out, report)
	return cmp.Or(err, out.flush())
}
