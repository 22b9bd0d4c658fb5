package match

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/connectn/solver"
	"dropline/ui/internal/arena"
)

var small = board.Shape{Rows: 4, Cols: 5, N: 4}

// TestMain lets the test program stand in for an engine.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "engine" {
		os.Exit(m.Run())
	}
	serve(os.Args[2])
}

// serve plays the leftmost column with room. A moody engine does not if it is second.
func serve(habit string) {
	rows := "6"
	var moves []string
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch words := strings.Fields(lines.Text()); words[0] {
		case "ugi":
			fmt.Println("option name Rows type spin\noption name Cols type spin\noption name N type spin\nugiok")
		case "isready":
			fmt.Println("readyok")
		case "setoption":
			if words[2] == "Rows" {
				rows = words[4]
			}
		case "position":
			moves = words[min(3, len(words)):]
		case "go":
			if habit == "moody" && len(moves)%2 == 1 {
				fmt.Fprintln(os.Stderr, "thinking\nstill thinking")
				os.Exit(1)
			}
			col := "a"
			for strconv.Itoa(strings.Count(strings.Join(moves, ""), col)) == rows {
				col = string(col[0] + 1)
			}
			fmt.Println("bestmove", col)
		}
	}
}

// players takes "left" and "moody" for the test's own engines.
func players(tb testing.TB, words ...string) (specs []arena.Spec) {
	tb.Helper()
	for _, word := range words {
		if word == "left" || word == "moody" {
			word = `"` + os.Args[0] + `" engine ` + word
		}
		spec, err := arena.Parse(word)
		if err != nil {
			tb.Skip(err)
		}
		specs = append(specs, spec)
	}
	return specs
}

func run(t *testing.T, m Match) (games []Game, _ *Report) {
	t.Helper()
	m.Concurrency = cmp.Or(m.Concurrency, 1)
	m.Ended = func(game Game) error {
		games = append(games, game)
		return nil
	}
	report, err := m.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return games, report
}

func wantText(t *testing.T, report *Report, want string) {
	t.Helper()
	if !regexp.MustCompile(want).MatchString(report.String()) {
		t.Errorf("%v\nlacks\n%s", report, want)
	}
}

// drawnPositions collects the positions that are a draw after so many more moves.
func drawnPositions(t *testing.T, s *solver.Solver, b *board.Board, moves int, found map[string]bool) {
	t.Helper()
	if moves == 0 {
		if score, _ := s.Solve(t.Context(), b); score == 0 {
			found[notation.FEN(b)] = true
		}
		return
	}
	for col := range b.Shape().Cols {
		_ = b.Drop(col)
		drawnPositions(t, s, b, moves-1, found)
		b.Undo()
	}
}

func TestEveryBalancedOpeningIsUsedOnceAndThenLongerOnes(t *testing.T) {
	d := newDealer(board.Standard(), 3, rand.NewPCG(1, 0))
	s := solver.New(solver.Options{})
	for length := 3; length <= 5; length++ {
		left := map[string]bool{}
		empty, _ := board.New(board.Standard())
		drawnPositions(t, s, empty, length, left)
		for len(left) > 0 {
			b := d.next(t.Context()).Board
			if !left[notation.FEN(b)] {
				t.Fatalf("%s is dealt while %d drawn openings of %d moves are left", b.Notation(), len(left), length)
			}
			delete(left, notation.FEN(b))
		}
	}
}

func TestEveryTinyBoardHasAnOpening(t *testing.T) {
	for i := range 27 {
		shape := board.Shape{Rows: 1 + i%3, Cols: 1 + i/3%3, N: 1 + i/9}
		d := newDealer(shape, 8, rand.NewPCG(1, 0))
		for range 30 {
			if b := d.next(t.Context()).Board; b.Over() {
				t.Errorf("%v gives %s", shape, b.Notation())
			}
		}
	}
}

func TestASeedGivesTheSameMatchAtAnyConcurrency(t *testing.T) {
	m := Match{Players: players(t, "easy", "left"), Shape: small, Games: 9, Seed: 5, OpeningLength: 2}
	play := func() (text string) {
		games, report := run(t, m)
		for _, game := range games {
			text += fmt.Sprintln(game.Number, game.Players, game.Moves)
		}
		untimed, _, _ := strings.Cut(report.String(), "Slowest move")
		return text + untimed
	}
	alone := play()
	m.Concurrency = 3
	if three := play(); three != alone {
		t.Errorf("one at a time:\n%v\nthree:\n%v", alone, three)
	}
	m.Seed++
	if play()[:200] == alone[:200] {
		t.Error("another seed gives the same games")
	}
}

func TestRepeatedGamesProveNothing(t *testing.T) {
	_, report := run(t, Match{Players: players(t, "left", "moody"), Shape: board.Shape{Rows: 1, Cols: 3, N: 1}, Games: 100, Margin: 30})
	wantText(t, report, `Elo difference: \+0 \(95% interval: -\d{4} to \+\d{4}\)
The interval rests on 1 distinct pair of games, not on the 49 that repeated them.
Sequential test: it is not yet known`)
}

func TestASequentialTestEndsTheMatchAtTheSameGameAtAnyConcurrency(t *testing.T) {
	for want, sides := range map[string][]string{"medium is better than random": {"medium", "random"}, "random is not 200 Elo better than medium": {"random", "medium"}} {
		m := Match{Players: players(t, sides...), Shape: small, Games: 1000, OpeningLength: 2, Margin: 200}
		games, report := run(t, m)
		wantText(t, report, `: \d+ of 1000 games(?s:.*)Sequential test: `+want)
		m.Concurrency = 4
		if again, _ := run(t, m); len(again) != len(games) || len(games)%2 != 0 {
			t.Errorf("it takes %d games, and then %d", len(games), len(again))
		}
	}
}

func TestARoundRobinRanksItsPlayers(t *testing.T) {
	games, report := run(t, Match{Players: players(t, "random", "hard", "negamax"), Shape: board.Standard(), Games: 6, OpeningLength: 4})
	met := map[string]int{}
	for _, game := range games {
		met[fmt.Sprint(game.Players, game.Moves[:4])]++
	}
	if len(games) != 18 || len(met) != 18 || games[0].Moves[:4] != games[5].Moves[:4] {
		t.Errorf("the players meet so: %v", met)
	}
	wantText(t, report, `\AA round robin of 3 players: 18 games.*\n\n.*
hard +12 +0 +0 +100.0%.*
negamax .*
random .*

Elo against the others:
  hard: \+\d+ or more .* on 6 distinct pairs of games
  negamax: .*
  random: -\d+ `)
}

func TestALastGameWithoutItsRematchMakesNoPair(t *testing.T) {
	_, report := run(t, Match{Players: players(t, "random", "easy", "negamax"), Shape: small, Games: 3, OpeningLength: 2})
	for _, side := range report.Sides {
		if side.games() != 6 || side.Pairs != 2 {
			t.Errorf("%s has %+v", side.Name, side.Results)
		}
	}
}

func TestOnlyTheFirstMistakesAreExplained(t *testing.T) {
	m := Match{Players: players(t, "left"), Shape: board.Standard(), Concurrency: 3}
	missedWin, _ := notation.Parse("232323", notation.Options{})
	m.Positions = slices.Repeat([]notation.Position{missedWin}, ideasTallied+5)
	_, report := run(t, m)
	wantText(t, report, `105 in the opening.*\nIts first 100 mistakes by idea:\n +100  Win in one\n\n`)
}

func TestPositionsGetOneMoveEach(t *testing.T) {
	m := Match{Players: players(t, "moody"), Shape: board.Standard()}
	for _, moves := range []string{"121212", "232323", "12121", "223344"} {
		position, _ := notation.Parse(moves, notation.Options{})
		m.Positions = append(m.Positions, position)
	}
	games, report := run(t, m)
	if len(games) != 4 || *games[0].Answer != (Answer{1, 18, 18}) || *games[1].Answer != (Answer{1, -18, 18}) || games[2].Ending != "crash" {
		t.Errorf("got %+v", games)
	}
	wantText(t, report, `: 4 positions on 6x7x4(?s:.*)moody +50.0% +50.0%(?s:.*)forfeited position 3 (?s:.*)
  position 2, move 7: column 1 turned a win into a loss
    dropline review 2323231
Its mistakes by stage: 1 in the opening, 0 in the middle game, 0 in the endgame
Its mistakes by idea:
     1  Win in one
`)
}

func TestAnAgentIsLoadedOnceForEachSideOfThePositions(t *testing.T) {
	agent := filepath.Join(t.TempDir(), "agent.py")
	source := `import random
print("load")
bias = random.randrange(7)
def act(obs):
    global mark
    print("call")
    if obs.step < 2:
        mark = obs.mark
    assert mark == obs.mark
    return (bias + random.randrange(7)) % 7
`
	if err := os.WriteFile(agent, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	m := Match{Players: players(t, agent), Shape: board.Standard(), Seed: 3}
	for i := range 10 {
		b, _ := board.Parse(m.Shape, "11226677447"[:2+i])
		m.Positions = append(m.Positions, notation.Position{Board: b})
	}
	var loads, calls atomic.Int64
	m.Show = func(line string) {
		if strings.HasSuffix(line, "load") {
			loads.Add(1)
		} else {
			calls.Add(1)
		}
	}
	games, report := run(t, m)
	if loads.Load() != 2 || calls.Load() != 12 || len(report.Sides[0].Forfeits) > 0 {
		t.Errorf("10 positions took %d loads and %d calls:\n%v", loads.Load(), calls.Load(), report)
	}
	m.Concurrency = 3
	again, _ := run(t, m)
	if !slices.EqualFunc(games, again, func(a, b Game) bool { return a.Moves == b.Moves }) {
		t.Errorf("one at a time:\n%v\nthree:\n%v", games, again)
	}
}

// scoresOf returns the score of a move, and those of the best and the worst in its place.
func scoresOf(t *testing.T, s *solver.Solver, b *board.Board, col int) (played, best, worst int) {
	t.Helper()
	scores := map[int]int{}
	for _, other := range b.Legal() {
		score, err := s.SolveMove(t.Context(), b, other)
		if err != nil {
			t.Fatal(err)
		}
		scores[other] = score
	}
	sorted := slices.Sorted(maps.Values(scores))
	return scores[col], sorted[len(sorted)-1], sorted[0]
}

func TestSharesAndMistakesAgreeWithEveryColumnsScore(t *testing.T) {
	games, report := run(t, Match{Players: players(t, "random", "left"), Shape: small, Games: 6, OpeningLength: 3})
	s := solver.New(solver.Options{})
	want := map[string][3]int{} // the moves judged, good and perfect
	bad := map[string]bool{}
	critical := map[string]int{}
	for _, game := range games {
		b, _ := board.Parse(small, game.Moves[:3])
		for _, col := range game.board.Moves()[3:] {
			played, best, worst := scoresOf(t, s, b, col)
			name := game.Players[b.Played()%2]
			counts := want[name]
			if cmp.Compare(worst, 0) < cmp.Compare(best, 0) {
				critical[name]++
			}
			_ = b.Drop(col)
			counts[0]++
			switch {
			case played == best:
				counts[1]++
				counts[2]++
			case played*best > 0:
				counts[1]++
			default:
				bad[name+"dropline review --rows 4 --cols 5 --n 4 "+b.Notation()] = true
			}
			want[name] = counts
		}
	}
	for _, side := range report.Sides {
		if got := [3]int{side.Judged, side.Good, side.Perfect}; got != want[side.Name] || side.Played != side.Judged || side.Good == side.Judged {
			t.Errorf("got %+v, want %v and mistakes", side, want[side.Name])
		}
	}
	if builtIn := report.Sides[0]; len(builtIn.Mistakes)+len(builtIn.Ideas) > 0 || builtIn.Stages != [3]int{} {
		t.Errorf("the mistakes of a built-in player are given: %+v", builtIn)
	}
	bot := report.Sides[1]
	byIdea := 0
	for _, count := range bot.Ideas {
		byIdea += count
	}
	all := bot.Judged - bot.Good
	if want := (Critical{critical[bot.Name], critical[bot.Name] - all}); *bot.Critical != want || want.Positions == bot.Judged {
		t.Errorf("got %+v, want %+v of %d", bot.Critical, want, bot.Judged)
	}
	if len(bot.Mistakes) != all || byIdea != all || bot.Stages[0]+bot.Stages[1]+bot.Stages[2] != all {
		t.Errorf("the tallies do not hold every mistake: %+v", bot)
	}
	for _, mistake := range bot.Mistakes {
		if !bad[bot.Name+mistake.Command] || !strings.HasSuffix(mistake.Command, fmt.Sprint(" ", mistake.Before, mistake.Column)) {
			t.Errorf("%+v is no mistake of %s", mistake, bot.Name)
		}
	}
}

func TestMistakesAreReadBackAsPositions(t *testing.T) {
	m := Match{Players: players(t, "left", "easy"), Shape: board.Standard(), Games: 6, OpeningLength: 8}
	_, report := run(t, m)
	mistakes := report.Sides[0].Mistakes
	worseFirst := func(a, b Mistake) int {
		return cmp.Or(b.outcomesLost()-a.outcomesLost(), (b.Best-b.Score)-(a.Best-a.Score))
	}
	if !slices.IsSortedFunc(mistakes, worseFirst) {
		t.Errorf("the worst are not first: %+v", mistakes)
	}
	m.Players = m.Players[:1]
	for _, mistake := range mistakes {
		line, _ := json.Marshal(mistake)
		position, err := notation.Parse(string(line), notation.Options{})
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		m.Positions = append(m.Positions, position)
	}
	games, _ := run(t, m)
	if len(games) <= mistakesShown || !slices.EqualFunc(games, mistakes, func(g Game, m Mistake) bool { return *g.Answer == m.Answer }) {
		t.Errorf("%+v come back as %+v", mistakes, games)
	}
}

func TestAForfeitLosesOneGameAndIsExplained(t *testing.T) {
	games, report := run(t, Match{Players: players(t, "moody", "left"), Shape: small, Games: 4})
	if got := fmt.Sprintln(games[1].Moves, games[1].Winner, games[1].Ending, len(games[1].Times), games[2].Ending, report.Won, report.Drawn, report.Lost); got != "1 X crash 1 row 2 0 2\n" {
		t.Errorf("got %s", got)
	}
	wantText(t, report, `moody forfeited game 2 and 1 more \(crash\): it ended without a move \(exit status 1\)\n  \| thinking\n  \| still thinking\n`)
}

func TestEachMoveIsTimed(t *testing.T) {
	games, report := run(t, Match{Players: players(t, "left", "easy"), Shape: small, Games: 1, OpeningLength: 3})
	var slowest [2]float64
	for i, ms := range games[0].Times {
		slowest[(3+i)%2] = max(slowest[(3+i)%2], ms)
	}
	if len(games[0].Times) != len(games[0].Moves)-3 || slowest != [2]float64{report.Sides[0].Slowest, report.Sides[1].Slowest} {
		t.Errorf("%+v gives %+v", games[0], report.Sides)
	}
	wantText(t, report, `Elo difference: unknown(?s:.*)left: [\d.]+ ms; it used at most [\d.]+ s of a game's 60 s to spare\n  easy: [\d.]+ ms\n`)
}

func TestTheReportHasTheMostSpareTimeThatOneGameTook(t *testing.T) {
	m := Match{Players: players(t, "left", "easy"), Shape: small, Games: 2}
	report := newReport(m)
	empty, _ := notation.Parse("", notation.Options{})
	for _, spare := range []time.Duration{7 * time.Second, time.Second} {
		game := m.newGame(1, empty, [2]int{0, 1}, rand.NewPCG(0, 0))
		game.timings = []arena.Timing{{Move: 2*time.Second + spare, Spare: spare}}
		report.add(game)
	}
	wantText(t, report, `left: 9000.0 ms; it used at most 7.0 s of`)
}

func TestAnInterruptedMatchReportsItsGames(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	m := Match{Players: players(t, "easy", "easy"), Shape: small, Games: 1000, Concurrency: 1}
	m.Ended = func(game Game) error {
		if game.Number == 3 {
			interrupt()
		}
		return nil
	}
	report, err := m.Run(ctx)
	if !errors.Is(err, context.Canceled) || !strings.HasPrefix(report.String(), "easy (A) against easy (B): 3 of 1000 games") {
		t.Errorf("got %v and\n%v", err, report)
	}
}

// BenchmarkReferee times a move of players that answer at once, with the pipes and
// without the solver's judging. Only the last case starts processes for each game.
func BenchmarkReferee(b *testing.B) {
	agent := filepath.Join(b.TempDir(), "agent.py")
	if err := os.WriteFile(agent, []byte("def act(obs): return obs.board.index(0)\n"), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, test := range []struct {
		name, word string
		keepLoaded bool
	}{{"engine", "left", false}, {"agent", agent, true}, {"agent-started-afresh", agent, false}} {
		b.Run(test.name, func(b *testing.B) {
			m := Match{Players: players(b, test.word, test.word), Shape: board.Standard(), Concurrency: 1}
			r := m.newReferee(newReport(m))
			for i, player := range m.Players {
				r.bots[i][i] = player.Start(arena.Settings{KeepLoaded: test.keepLoaded})
			}
			defer r.close()
			opening, _ := notation.Parse("1122", notation.Options{})
			play := func() (moves int) {
				game := m.newGame(1, opening, [2]int{0, 1}, rand.NewPCG(0, 0))
				if err := r.play(b.Context(), &game); err != nil || game.Ending != "row" {
					b.Fatal(game, err)
				}
				return len(game.Times)
			}
			moves := play() // The programs start in their first game.
			for b.Loop() {
				play()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1e6/float64(b.N*moves), "µs/move")
		})
	}
}
