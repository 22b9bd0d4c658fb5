package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/ui/internal/arena"
)

var small = board.Shape{Rows: 4, Cols: 5, N: 4}

// stub is a player that is only a function.
type stub func(b *board.Board) (int, error)

func (s stub) Move(_ context.Context, b *board.Board) (int, error) { return s(b) }
func (stub) NewGame(uint64)                                        {}
func (stub) Close()                                                {}

func (s stub) named(name string) Side { return Side{name, name, func() Player { return s }} }

var leftmost stub = func(b *board.Board) (col int, _ error) {
	for !b.CanDrop(col) {
		col++
	}
	return col, nil
}

func parseSide(tb testing.TB, word string) Side {
	tb.Helper()
	spec, err := arena.Parse(word)
	if err != nil {
		tb.Skip(err)
	}
	return NewSide(spec, 0)
}

// run returns the games in the order of their numbers.
func run(t *testing.T, m Match) (games []Game, _ Report) {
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
	slices.SortFunc(games, func(a, b Game) int { return a.Number - b.Number })
	return games, report
}

func TestOpeningsAreDrawnVariedAndPlayedFromBothSides(t *testing.T) {
	fails := stub(func(*board.Board) (int, error) { return 0, &arena.Fault{Kind: arena.Crash, Cause: "fell"} })
	games, _ := run(t, Match{Sides: [2]Side{fails.named("a"), fails.named("b")}, Shape: board.Standard(), Games: 100, Openings: Openings{Length: 4}})
	s, seen := solver.New(solver.Options{}), map[string]bool{}
	for pair := range slices.Chunk(games, 2) {
		score, err := s.Solve(t.Context(), pair[0].board)
		if score != 0 || err != nil || len(pair[0].Moves) != 4 || pair[0].Moves != pair[1].Moves ||
			pair[0].Players != [2]string{"a", "b"} || pair[1].Players != [2]string{"b", "a"} {
			t.Errorf("%+v scores %d, %v", pair, score, err)
		}
		seen[positionKey(pair[0].board)] = true
	}
	if len(seen) != 50 {
		t.Errorf("100 games have %d openings", len(seen))
	}
}

func TestEveryTinyBoardHasAnOpening(t *testing.T) {
	for i := range 27 {
		shape := board.Shape{Rows: 1 + i%3, Cols: 1 + i/3%3, N: 1 + i/9}
		games, _ := run(t, Match{Sides: [2]Side{leftmost.named("a"), leftmost.named("b")}, Shape: shape, Games: 3, Openings: Openings{Length: 8}})
		if len(games) != 3 || games[0].Opening >= len(games[0].Moves) {
			t.Errorf("%v gives %+v", shape, games)
		}
	}
}

func TestASeedGivesTheSameMatchAtAnyConcurrency(t *testing.T) {
	m := Match{Sides: [2]Side{parseSide(t, "easy"), leftmost.named("left")}, Shape: small, Games: 9, Seed: 5, Openings: Openings{Length: 2}}
	games, report := run(t, m)
	m.Concurrency = 3
	again, reportAgain := run(t, m)
	if !reflect.DeepEqual(games, again) || report.String() != reportAgain.String() {
		t.Errorf("one at a time:\n%v\nthree:\n%v", report, reportAgain)
	}
	m.Seed++
	if other, _ := run(t, m); reflect.DeepEqual(games, other) {
		t.Error("another seed gives the same games")
	}
}

func TestSharesAndMistakesAgreeWithEveryColumnsScore(t *testing.T) {
	games, report := run(t, Match{Sides: [2]Side{parseSide(t, "easy"), leftmost.named("left")}, Shape: small, Games: 6, Openings: Openings{Length: 3}})
	s, want, bad := solver.New(solver.Options{}), map[string][3]int{}, map[string]string{}
	for _, game := range games {
		b, _ := board.Parse(small, game.Moves[:3])
		for _, col := range game.board.Moves()[3:] {
			played, best := 0, -99
			for other := range small.Cols {
				if score, err := s.SolveMove(t.Context(), b, other); err == nil {
					best = max(best, score)
					if other == col {
						played = score
					}
				}
			}
			name := game.Players[b.Played()%2]
			counts := want[name]
			_ = b.Drop(col)
			counts[0]++
			switch {
			case played == best:
				counts[1], counts[2] = counts[1]+1, counts[2]+1
			case played*best > 0:
				counts[1]++
			default:
				bad["dropline review --rows 4 --cols 5 --n 4 "+b.Notation()] = name
			}
			want[name] = counts
		}
	}
	for _, side := range report.Sides {
		if got := [3]int{side.Judged, side.Good, side.Perfect}; got != want[side.Name] || side.Played != side.Judged || len(side.Mistakes) == 0 {
			t.Errorf("got %+v, want %v and mistakes", side, want[side.Name])
		}
		for _, mistake := range side.Mistakes {
			if bad[mistake.Command] != side.Name {
				t.Errorf("%+v is no mistake of %s", mistake, side.Name)
			}
		}
	}
}

func TestAForfeitLosesOneGameAndIsExplained(t *testing.T) {
	moody := stub(func(b *board.Board) (int, error) {
		if b.Turn() == board.O {
			return 0, &arena.Fault{Kind: arena.Timeout, Cause: "gave no move in 1s", Tail: "thinking\nstill thinking"}
		}
		return 4, nil
	})
	games, report := run(t, Match{Sides: [2]Side{moody.named("moody"), leftmost.named("left")}, Shape: small, Games: 4})
	if got := fmt.Sprintln(games[1].Moves, games[1].Winner, games[1].Ending, games[2].Ending, report.Score); got != "1 X timeout row {2 0 2}\n" {
		t.Errorf("got %s", got)
	}
	if want := "moody forfeited game 2 and 1 more (timeout): it gave no move in 1s\n  | thinking\n  | still thinking\n"; !strings.Contains(report.String(), want) {
		t.Errorf("%v\nlacks\n%s", report, want)
	}
}

func TestAnInterruptedMatchReportsItsGames(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	m := Match{Sides: [2]Side{parseSide(t, "easy"), parseSide(t, "easy")}, Shape: small, Games: 1000, Concurrency: 1}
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

func TestElo(t *testing.T) {
	for score, want := range map[Score]string{
		{75, 0, 25}:     "+191 (95% interval: +113 to +269)", // Wilson's interval is 65.7% to 82.5%.
		{600, 800, 600}: "+0 (95% interval: -12 to +12)",     // The normal one is 0 +- 11.8.
		{0, 10, 0}:      "+0 (95% interval: -204 to +204)",
		{20, 0, 0}:      "+287 or more (95% interval)",
		{0, 0, 20}:      "-287 or less (95% interval)",
		{0, 1, 1}:       "-191 (95% interval: -478 to +96)",
	} {
		report := Report{Score: score}
		report.rate()
		if report.describeElo() != want {
			t.Errorf("%v gives %s, want %s", score, report.describeElo(), want)
		}
	}
}
