package coach_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/solver"
)

func newCoach() *coach.Coach { return coach.New(judge.New(judge.Options{})) }

func parse(tb testing.TB, shape board.Shape, moves string) *board.Board {
	tb.Helper()
	b, err := board.Parse(shape, moves)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// playGame returns a game between two levels, with one move in slips left to chance.
func playGame(tb testing.TB, shape board.Shape, x, o engine.Level, slips int, seed uint64) *board.Board {
	tb.Helper()
	b, e, luck := parse(tb, shape, ""), engine.New(), rand.New(rand.NewPCG(seed, 0))
	for !b.Over() {
		col, err := e.Move(tb.Context(), b, [...]engine.Level{x, o}[b.Played()%2], seed)
		if err != nil {
			tb.Fatal(err)
		}
		if slips > 0 && luck.IntN(slips) == 0 {
			col = luck.IntN(shape.Cols)
		}
		_ = b.Drop(col) // A slip into a full column is tried again.
	}
	return b
}

func review(tb testing.TB, c *coach.Coach, game *board.Board, skip int) coach.Review {
	tb.Helper()
	judged, err := c.Review(tb.Context(), game, skip, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return judged
}

// lastMove returns what the coach says of the last of some moves on the standard board.
func lastMove(t *testing.T, moves string) claim {
	t.Helper()
	game := parse(t, board.Standard(), moves)
	before := game.UpTo(game.Played() - 1)
	ply, err := newCoach().Move(t.Context(), before, game.Move(before.Played()))
	if err != nil {
		t.Fatal(err)
	}
	return claim{ply, before}
}

func ExampleCoach_Review() {
	game, _ := board.Parse(board.Standard(), "4157312")
	review, _ := coach.New(judge.New(judge.Options{})).Review(context.Background(), game, 0, nil)
	story := review.Story(game, game.Ending())
	for _, line := range story.Lines {
		fmt.Println(line)
	}
	fmt.Println(story.Lesson.Reason)
	// Output:
	// The game turned at move 4, where O's chances fell from 38% to 1%.
	// X won with a double threat in columns 2 and 6.
	// For O to practise: double threat (move 4).
	// Column 7 loses: X plays 3, threatening columns 2 and 6. Blocking 2 leaves row 1, columns 3 to 6. Column 6 lasts longer.
}

// claim is an explanation, and what is needed to check it.
type claim struct {
	coach.Ply
	before *board.Board
}

// at returns the position after so many moves of the line, counted from its end if negative.
func (c claim) at(moves int) sketch {
	if moves < 0 {
		moves += len(c.Line)
	}
	return sketchOf(c.before, c.Line[:moves]...)
}

// blocksForced counts the winner's last moves before the winning one that force a block.
func (c claim) blocksForced() (count int) {
	for moves := len(c.Line) - 2; moves > 0 && len(c.at(moves).wins(c.Side)) > 0; moves -= 2 {
		count++
	}
	return count
}

// tacticHolds reports whether the line ends in a win that its idea describes.
func (c claim) tacticHolds() bool {
	winner := c.Side
	if !c.at(-1).threat(c.at(-1).landing(c.Line[len(c.Line)-1]), winner) {
		return false
	}
	if len(c.Line) == 1 {
		return c.Idea == coach.WinInOne
	}
	end, moves := c.at(-2), (len(c.Line)-1)/2 // the winner's, but for the last
	live := end.wins(winner)
	double, stacked := len(live) > 1, len(live) == 1 && end.threat(above(live[0]), winner)
	return len(end.wins(winner.Opponent())) == 0 && map[coach.Idea]bool{
		coach.Block:          len(live) == 1 && !stacked,
		coach.UnderThreat:    len(live) == 0,
		coach.Zugzwang:       len(live) == 0 && !slices.ContainsFunc(end.playable(), func(cell board.Cell) bool { return !end.threat(above(cell), winner) }),
		coach.DoubleThreat:   double && moves <= 1,
		coach.StackedThreats: stacked && moves <= 1,
		coach.ForcedRun:      (double || stacked) && moves > 1 && c.blocksForced() == moves,
		coach.QuietMove:      (double || stacked) && c.blocksForced() < moves,
	}[c.Idea]
}

// check tests all that an explanation says about the board.
func (c claim) check(tb testing.TB) {
	tb.Helper()
	fail := func(what string) {
		tb.Helper()
		tb.Errorf("%v %q, column %d: %s: %+v", c.before.Shape(), c.before.Notation(), c.Played.Col+1, what, c.Ply)
	}
	end := c.before.Clone()
	if slices.ContainsFunc(c.Line, func(col int) bool { return end.Drop(col) != nil }) {
		fail("the line is illegal")
		return
	}
	c.checkWords(tb)
	if namesOneGroup := c.Idea == coach.ForcedRun || c.Idea == coach.QuietMove; namesOneGroup && len(c.Cells) != end.Shape().N {
		fail("other cells are marked than those of the group that it names")
	}
	if c.Plan != nil {
		checkAnswers(tb, c.Plan, 2)
	}
	graded := c.Grade != coach.NoGrade || c.Mark != coach.NoMark
	switch {
	case graded && !strings.HasSuffix(c.Reason, "."), strings.Contains(c.Reason, "%!"):
		fail("there is no sentence")
	case c.Reason != "" && c.Played.Proven && c.Played.Outcome == judge.Loss && !strings.Contains(c.Reason, "loses"):
		fail("it is not said to lose")
	case c.Plan == nil && len(c.Line) > 0 && !c.tacticHolds():
		fail("the tactic does not hold")
	case c.Plan == nil:
	case c.Plan.Start.Notation() != end.Notation():
		fail("the plan does not start where the line ends")
	case !planHolds(c.Plan):
		fail("the plan does not hold")
	case len(c.Line) > 2 && !strings.Contains(c.Reason, "preparing a plan"):
		fail("best play is taken for the only line")
	case c.Idea == coach.OddThreat && c.Plan.Owner() != board.X, c.Idea == coach.EvenThreat && c.Plan.Owner() != board.O:
		fail("the threat is of the other side's parity")
	}
}

// checkScores compares a ply with the scores of every column.
func (c claim) checkScores(t *testing.T, s *solver.Solver) {
	t.Helper()
	scores, best, winInOne, avoidable := map[int]int{}, -board.MaxCells, false, false
	allowsWin := func(col int) bool {
		return !c.before.WouldWin(col, c.Mover()) && len(sketchOf(c.before, col).wins(c.Mover().Opponent())) > 0
	}
	for _, cell := range sketchOf(c.before).playable() {
		scores[cell.Col], _ = s.SolveMove(t.Context(), c.before, cell.Col)
		best = max(best, scores[cell.Col])
		winInOne = winInOne || c.before.WouldWin(cell.Col, c.Mover())
		avoidable = avoidable || !allowsWin(cell.Col)
	}
	score := scores[c.Played.Col]
	changes := best > 0 && score <= 0 || best == 0 && score < 0
	marked := changes || winInOne && score < best || avoidable && allowsWin(c.Played.Col)
	punished := score < best && score < 0 && solver.Plies(c.before, score) <= 4
	putOff := best >= 0 || solver.Plies(c.before, best) >= 2*4
	costly := c.Cost >= 20 || !winInOne && allowsWin(c.Played.Col) && avoidable && putOff
	if !c.Exact || c.Played.Score != score || c.Best.Score != best || scores[c.Best.Col] != best ||
		marked != (c.Mark != coach.NoMark) || punished && c.Idea == coach.NoIdea ||
		c.Costly() != costly || (c.Grade == coach.Theory) != (changes && !costly) {
		t.Errorf("%v %q has the scores %v, but: %+v", c.before.Shape(), c.before.Notation(), scores, c.Ply)
	}
}

func TestAllThatTheCoachSaysHolds(t *testing.T) {
	c, s, named := newCoach(), solver.New(solver.Options{Threads: 1}), map[coach.Idea]int{}
	for _, set := range []struct {
		shape board.Shape
		// One move in slips is left to chance.
		skip, slips, games int
	}{
		{board.Standard(), 16, 12, 40}, {board.Standard(), 14, 2, 20}, {board.Standard(), 0, 12, 1},
		{board.Shape{Rows: 5, Cols: 5, N: 4}, 4, 4, 20}, {board.Shape{Rows: 4, Cols: 5, N: 3}, 0, 3, 30}, {board.Shape{Rows: 3, Cols: 7, N: 3}, 0, 2, 20},
		{board.Shape{Rows: 1, Cols: 9, N: 3}, 0, 3, 5}, {board.Shape{Rows: 3, Cols: 3, N: 2}, 0, 2, 5}, {board.Shape{Rows: 2, Cols: 2, N: 1}, 0, 12, 1},
		{board.Shape{Rows: 4, Cols: 1, N: 2}, 0, 12, 1}, {board.Shape{Rows: 2, Cols: 3, N: 9}, 0, 12, 1},
	} {
		for seed := range uint64(set.games) {
			game := playGame(t, set.shape, engine.Medium, engine.Medium, set.slips, seed)
			judged := review(t, c, game, set.skip)
			checkStory(t, game, judged.Story(game, board.Ending{}, board.X))
			checkStory(t, game, judged.Story(game, board.Ending{}, board.O))
			for _, ply := range judged {
				before := game.UpTo(ply.Index)
				hint, err := c.Hint(t.Context(), before)
				if err != nil || hint.Best.Score != ply.Best.Score || hint.Reason == "" {
					t.Fatalf("%q: %v, and the hint is %+v", before.Notation(), err, hint)
				}
				claim{ply, before}.checkScores(t, s)
				claim{ply, before}.check(t)
				claim{hint, before}.check(t)
				if ply.Cost > 0 {
					refutation(t, c, before, ply).checkWords(t)
				}
				named[ply.Idea]++
			}
		}
	}
	spoiling := lastMove(t, "443512354553434435356266717222776")
	spoiling.check(t)
	named[spoiling.Idea]++
	for _, idea := range coach.Ideas() {
		if named[idea] == 0 || idea.Title() == "" || idea.Meaning() == "" {
			t.Errorf("%s was named %d times, and is %q: %q", idea, named[idea], idea.Title(), idea.Meaning())
		}
	}
}

// refutation returns what Refute says of a move, which must begin with the move and have a line.
func refutation(t *testing.T, c *coach.Coach, before *board.Board, ply coach.Ply) claim {
	t.Helper()
	why, err := c.Refute(t.Context(), before, ply.Played)
	if err != nil || len(why.Line) < 2 || why.Line[0] != ply.Played.Col || !strings.HasPrefix(why.Reason, fmt.Sprint("Column ", ply.Played.Col+1)) {
		t.Fatalf("%q, column %d is refuted by %+v, %v", before.Notation(), ply.Played.Col+1, why, err)
	}
	ply.Explanation, ply.Best = why, ply.Played
	return claim{ply, before}
}

func TestARefutationSaysWhatTheMoveComesTo(t *testing.T) {
	for moves, want := range map[string]string{
		"64444644266632653": "Column 3 loses",
		"22244446342":       "Column 2 only draws",
		"4455337":           "Column 7 wins, but takes 2 moves",
	} {
		played := lastMove(t, moves)
		refuted := refutation(t, newCoach(), played.before, played.Ply)
		refuted.checkWords(t)
		if !strings.HasPrefix(refuted.Reason, want) {
			t.Errorf("%s: %s", moves, refuted.Reason)
		}
	}
}

func TestPlansHoldWhereNothingElseIsProven(t *testing.T) {
	shape := board.Shape{Rows: 6, Cols: 9, N: 4}
	c, plans := newCoach(), 0
	for seed := range uint64(4) {
		game := playGame(t, shape, engine.Medium, engine.Medium, 0, seed)
		for _, ply := range review(t, c, game, 24) {
			claim{ply, game.UpTo(ply.Index)}.check(t)
			if ply.Plan != nil {
				plans++
			}
		}
	}
	if plans == 0 {
		t.Error("there was no plan")
	}
}

func TestTheCheckerRefusesAPlanThatFails(t *testing.T) {
	plan := *lastMove(t, "54445").Plan
	plan.Start = parse(t, board.Standard(), "544451")
	if planHolds(&plan) {
		t.Error("a plan from another position holds")
	}
}

func TestReasons(t *testing.T) {
	for _, test := range []struct {
		moves   string
		grade   coach.Grade
		idea    coach.Idea
		says    string
		saysNot string
	}{
		{"4157", coach.Blunder, coach.DoubleThreat, "X plays 3, threatening columns 2 and 6.", "can end"},
		{"54445", coach.Theory, coach.FollowUp, "O plays 4, starting a plan. Its likeliest win is row 4, columns 1 to 4.", "on top"},
		{"4455337", coach.NoGrade, coach.WinInOne, "Column 2 wins at once, with row 1, columns 2 to 5.", "loses"},
		{"45435632", coach.Blunder, coach.Block, "Column 2 loses: it ignores X's threat in column 6", "anyway"},
		{"4141", coach.Mistake, coach.FollowUp, "Column 4 lasts longer.", "anyway"},
		{"4254765355433", coach.Mistake, coach.QuietMove, "Column 3 wins, but takes 14 moves. Column 4 wins", "loses"},
		{"1", coach.Theory, coach.Centre, "Column 4 wins. No move is more central: its cell lies in 7 groups", "line"},
		{"3444333444", coach.Mistake, coach.FollowUp, "row 4", "row 2"},
		{"233433554", coach.Mistake, coach.Pairing, "O need not play below X's threat in column 2. Column 3 wins.", "can end"},
		{"555444466742", coach.Mistake, coach.EvenThreat, "starting a plan that gets", "can end"},
		{"42547", coach.Blunder, coach.DoubleThreat, "Column 7 loses.", "takes"},
		{"22244446342", coach.Mistake, coach.Pairing, "Column 2 only draws", "such a cell"},
		{"4444443533325652117777331177112", coach.Blunder, coach.UnderThreat, "X's own threat in column 2 lies above O's.", "too late"},
	} {
		c := lastMove(t, test.moves)
		c.check(t)
		if c.Grade != test.grade || c.Idea != test.idea || !strings.Contains(c.Reason, test.says) || strings.Contains(c.Reason, test.saysNot) {
			t.Errorf("%s is a %s by %s: %s", test.moves, c.Grade, c.Idea, c.Reason)
		}
	}
}

func TestAHugeBoardGetsTacticsAndLabelledEstimates(t *testing.T) {
	c, huge := newCoach(), board.Shape{Rows: 1000, Cols: 1000, N: 4}
	ply, err := c.Move(t.Context(), parse(t, huge, "500,500,501"), 500)
	if err != nil || ply.Grade != coach.Blunder || ply.Idea != coach.DoubleThreat {
		t.Errorf("the move is %+v, %v", ply, err)
	}
	hint, err := c.Hint(t.Context(), parse(t, board.Shape{Rows: 30, Cols: 30, N: 5}, "15,15"))
	if err != nil || hint.Proven() || !strings.Contains(hint.Reason, "by estimate") {
		t.Errorf("the hint is %+v, %v", hint, err)
	}
}

func TestAMarkThatRestsOnAnEstimateHasAReasonThatSaysSo(t *testing.T) {
	game := parse(t, board.Shape{Rows: 1, Cols: 27, N: 3}, "27,")
	if ply := review(t, newCoach(), game, 0)[0]; ply.Mark == coach.NoMark || !strings.Contains(ply.Reason, "by estimate") {
		t.Errorf("the move is %+v", ply)
	}
}

func TestAHintSaysWhatTheMoveGets(t *testing.T) {
	for moves, want := range map[string]string{
		"":       "Column 4 wins. No move is more central: its cell lies in 7 groups.",
		"444442": "No short proof was found.",
		"54445":  "Column 4 wins by starting a plan. Its likeliest win is row 4",
		"415":    "stops an attack",
	} {
		hint, err := newCoach().Hint(t.Context(), parse(t, board.Standard(), moves))
		if err != nil || !strings.Contains(hint.Reason, want) {
			t.Errorf("after %q: %q, %v", moves, hint.Reason, err)
		}
	}
}

func TestAMoveThatStopsAnIdeaIsNotCalledByIt(t *testing.T) {
	if stop, made := lastMove(t, "4453").Title(), lastMove(t, "44553").Title(); stop != "Stops the double threat" || made != "Double threat" {
		t.Errorf("the titles are %q and %q", stop, made)
	}
}

func TestChancesFallWithTheDistance(t *testing.T) {
	for _, test := range []struct {
		outcome judge.Outcome
		moves   int
		want    float64
	}{{judge.Win, 1, 100}, {judge.Win, 11, 82.3}, {judge.Win, 21, 50}, {judge.Win, 40, 50}, {judge.Draw, 0, 50}, {judge.Loss, 19, 44.5}, {judge.Loss, 2, 1}} {
		if got := coach.Chances(judge.Verdict{Outcome: test.outcome, Proven: true, Moves: test.moves}); got != test.want {
			t.Errorf("%+v has chances of %v", test, got)
		}
	}
}

func TestAccuracyIsWhatTheCostsLeave(t *testing.T) {
	judged := coach.Review{{Cost: 50}, {Judgement: judge.Judgement{Index: 1}}, {Judgement: judge.Judgement{Index: 2}, Cost: 20}}
	x, _ := judged.Accuracy(board.X)
	o, _ := judged.Accuracy(board.O)
	if _, moved := judged[:1].Accuracy(board.O); math.Abs(x-40) > 1e-9 || o != 100 || moved {
		t.Errorf("X has %v and O %v; O moved first: %v", x, o, moved)
	}
}

func TestAReviewReportsBackwardsAndCanBeCalledOff(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reported []int
	_, err := newCoach().Review(ctx, parse(t, board.Standard(), "4157312"), 0, func(judged coach.Review) {
		reported = append(reported, judged[0].Index)
		if len(judged) == 2 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || !slices.Equal(reported, []int{6, 5}) {
		t.Errorf("it reported %v, and ended with %v", reported, err)
	}
}

func TestAFinishedGameAndAnIllegalMoveAreRefused(t *testing.T) {
	c := newCoach()
	if _, err := c.Hint(t.Context(), parse(t, board.Standard(), "1212121")); err == nil {
		t.Error("a finished game has a hint")
	}
	if _, err := c.Move(t.Context(), parse(t, board.Standard(), "111111"), 0); err == nil {
		t.Error("a move into a full column is judged")
	}
}
