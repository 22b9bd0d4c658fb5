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

// upTo returns a game after its first moves.
func upTo(game *board.Board, moves int) *board.Board {
	b := game.Clone()
	for b.Played() > moves {
		b.Undo()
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
	before := upTo(game, game.Played()-1)
	ply, err := newCoach().Move(t.Context(), before, game.Move(before.Played()))
	if err != nil {
		t.Fatal(err)
	}
	return claim{ply, before}
}

func ExampleCoach_Review() {
	game, _ := board.Parse(board.Standard(), "4157312")
	review, _ := coach.New(judge.New(judge.Options{})).Review(context.Background(), game, 0, nil)
	for _, line := range review.Summary(game, board.O) {
		fmt.Println(line)
	}
	lesson, _ := review.Lesson(board.O)
	fmt.Println(lesson.Grade, lesson.Idea)
	// Output:
	// The game turned at move 4, where O's chances fell from 38% to 1%.
	// X won with a double threat in columns 2 and 6.
	// For O to practise: double threat (move 4).
	// blunder double-threat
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
	for moves := len(c.Line) - 2; moves > 0 && len(c.at(moves).wins(c.Explanation.Side)) > 0; moves -= 2 {
		count++
	}
	return count
}

// tacticHolds reports whether the line ends in a win that its idea describes.
func (c claim) tacticHolds() bool {
	winner := c.Explanation.Side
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
func (c claim) check(t *testing.T) {
	t.Helper()
	fail := func(what string) {
		t.Helper()
		t.Errorf("%v %q, column %d: %s: %+v", c.before.Shape(), c.before.Notation(), c.Played.Col+1, what, c.Ply)
	}
	end := c.before.Clone()
	if slices.ContainsFunc(c.Line, func(col int) bool { return end.Drop(col) != nil }) {
		fail("the line is illegal")
		return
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
	case !planHolds(c.Plan, nil):
		fail("the plan does not hold")
	case c.Plan.Groups != nil && !planHolds(c.Plan, c.Plan.Groups):
		fail("the groups that are named do not win")
	case len(c.Line) > 2 && !strings.Contains(c.Reason, "One line"):
		fail("best play is not called one line")
	case c.Idea == coach.OddThreat && c.Plan.Owner() != board.X, c.Idea == coach.EvenThreat && c.Plan.Owner() != board.O:
		fail("the threat is of the other side's parity")
	}
}

// checkScores compares a ply with the scores of every column.
func (c claim) checkScores(t *testing.T, s *solver.Solver) {
	t.Helper()
	scores, best, winInOne, avoidable := map[int]int{}, -board.MaxCells, false, false
	allowsWin := func(col int) bool {
		return !c.before.WouldWin(col, c.Side()) && len(sketchOf(c.before, col).wins(c.Side().Opponent())) > 0
	}
	for _, cell := range sketchOf(c.before).playable() {
		scores[cell.Col], _ = s.SolveMove(t.Context(), c.before, cell.Col)
		best = max(best, scores[cell.Col])
		winInOne = winInOne || c.before.WouldWin(cell.Col, c.Side())
		avoidable = avoidable || !allowsWin(cell.Col)
	}
	score := scores[c.Played.Col]
	changes := best > 0 && score <= 0 || best == 0 && score < 0
	marked := changes || winInOne && score < best || avoidable && allowsWin(c.Played.Col)
	punished := score < best && score < 0 && solver.Plies(c.before, score) <= 4
	if !c.Exact || c.Played.Score != score || c.Best.Score != best || scores[c.Best.Col] != best ||
		marked != (c.Mark != coach.NoMark) || punished && c.Idea == coach.NoIdea ||
		c.Costly() != (c.Cost >= 20) || (c.Grade == coach.Theory) != (changes && c.Cost < 20) {
		t.Errorf("%v %q has the scores %v, but: %+v", c.before.Shape(), c.before.Notation(), scores, c.Ply)
	}
}

func TestAllThatTheCoachSaysHolds(t *testing.T) {
	c, s, named := newCoach(), solver.New(solver.Options{Threads: 1}), map[coach.Idea]int{}
	for _, set := range []struct {
		shape       board.Shape
		skip, games int
	}{
		{board.Standard(), 16, 50}, {board.Standard(), 0, 1}, {board.Shape{Rows: 5, Cols: 5, N: 4}, 4, 15}, {board.Shape{Rows: 4, Cols: 5, N: 3}, 0, 15},
		{board.Shape{Rows: 1, Cols: 9, N: 3}, 0, 5}, {board.Shape{Rows: 3, Cols: 3, N: 2}, 0, 5}, {board.Shape{Rows: 2, Cols: 2, N: 1}, 0, 1},
		{board.Shape{Rows: 4, Cols: 1, N: 2}, 0, 1}, {board.Shape{Rows: 2, Cols: 3, N: 9}, 0, 1},
	} {
		for seed := range uint64(set.games) {
			game := playGame(t, set.shape, engine.Medium, engine.Medium, 12, seed)
			for _, ply := range review(t, c, game, set.skip) {
				before := upTo(game, ply.Index)
				hint, err := c.Hint(t.Context(), before)
				if err != nil || hint.Best.Score != ply.Best.Score || hint.Reason == "" {
					t.Fatalf("%q: %v, and the hint is %+v", before.Notation(), err, hint)
				}
				claim{ply, before}.checkScores(t, s)
				claim{ply, before}.check(t)
				claim{hint, before}.check(t)
				named[ply.Idea]++
			}
		}
	}
	for _, idea := range coach.Ideas() {
		if named[idea] == 0 || idea.Title() == "" || idea.Meaning() == "" {
			t.Errorf("%s was named %d times, and is %q: %q", idea, named[idea], idea.Title(), idea.Meaning())
		}
	}
}

func TestPlansHoldWhereNothingElseIsProven(t *testing.T) {
	shape := board.Shape{Rows: 6, Cols: 9, N: 4}
	c, plans := newCoach(), 0
	for seed := range uint64(4) {
		game := playGame(t, shape, engine.Medium, engine.Medium, 0, seed)
		for _, ply := range review(t, c, game, 24) {
			claim{ply, upTo(game, ply.Index)}.check(t)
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
	if planHolds(&plan, nil) {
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
		{"4157", coach.Blunder, coach.DoubleThreat, "3 in a row with both ends open", "anyway"},
		{"54445", coach.Theory, coach.FollowUp, "O plays 4, then answers every move on top. O gets the even rows", "line"},
		{"4455337", coach.NoGrade, coach.WinInOne, "X could have won at once in column 2.", "loses"},
		{"4542343452527", coach.NoGrade, coach.Block, "Column 7 loses: it ignores O's threat in column 2.", "anyway"},
		{"4141", coach.Mistake, coach.FollowUp, "After column 4, X would have needed 16 good moves.", "anyway"},
		{"4254765355433", coach.Mistake, coach.QuietMove, "Column 4 would have won.", "Column 3 would"},
		{"1", coach.Theory, coach.Centre, "lies in 7 groups, and column 1's in only 3", "line"},
		{"3444333444", coach.Mistake, coach.FollowUp, "row 4", "row 2"},
		{"233433554", coach.Mistake, coach.Pairing, "Column 4 loses. O plays 4", "threat in"},
		{"555444466742", coach.Mistake, coach.Zugzwang, "X runs out of safe moves first", "threat"},
		{"42547", coach.Blunder, coach.DoubleThreat, "Column 7 loses.", "long way"},
		{"5444421522153", coach.NoGrade, coach.StackedThreats, "sets off the two threats that stand", "stacks"},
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
	game := parse(t, board.Shape{Rows: 1, Cols: 23, N: 3}, "23,")
	if ply := review(t, newCoach(), game, 0)[0]; ply.Mark == coach.NoMark || !strings.Contains(ply.Reason, "by estimate") {
		t.Errorf("the move is %+v", ply)
	}
}

func TestAHintSpeaksToThePlayer(t *testing.T) {
	for moves, want := range map[string]string{
		"":      "Its cell lies in 7 groups, and column 1's in 3. The rest is theory.",
		"54445": "Play 4, then answer every move on top. You get the even rows, so X cannot stop a group in row 4.",
		"415":   "stops an attack",
	} {
		hint, err := newCoach().Hint(t.Context(), parse(t, board.Standard(), moves))
		if err != nil || !strings.Contains(hint.Reason, want) {
			t.Errorf("after %q: %q, %v", moves, hint.Reason, err)
		}
	}
}

func TestAPlanBeatsEveryGameOfChanceAndNamesItsRules(t *testing.T) {
	plan, luck, rules := lastMove(t, "233433554").Plan, rand.New(rand.NewPCG(1, 1)), map[coach.Rule]bool{}
	for range 200 {
		b := plan.Start.Clone()
		for !b.Over() {
			if b.Drop(luck.IntN(7)) == nil && !b.Over() {
				col, rule := plan.Reply(b)
				rules[rule] = true
				if b.Drop(col) != nil || (rule == coach.WinAtOnce) != (b.Winner() == plan.Owner()) {
					t.Fatalf("%s: column %d by rule %d", b.Notation(), col+1, rule)
				}
			}
		}
		if b.Winner() != plan.Owner() {
			t.Fatalf("%s beats the plan", b.Notation())
		}
	}
	if !rules[coach.WinAtOnce] || !rules[coach.TakePartner] || !rules[coach.PlaySafe] {
		t.Errorf("the rules that were named are %v", rules)
	}
}

func TestEveryOpenGroupOfTheOtherSideIsSaidToBeDead(t *testing.T) {
	plan := lastMove(t, "54445").Plan
	dead := plan.DeadGroups()
	for _, group := range dead {
		if slices.ContainsFunc(group.Cells, plan.Claims) != strings.Contains(group.Reason, "claims") {
			t.Errorf("%v: %s", group.Cells, group.Reason)
		}
	}
	open := 0
	for group := range board.Standard().Groups() {
		if !slices.ContainsFunc(group, func(c board.Cell) bool { return plan.Start.At(c.Row, c.Col) == board.O }) {
			open++
		}
	}
	if len(dead) != open {
		t.Errorf("%d groups of %d are dead", len(dead), open)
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

func TestStories(t *testing.T) {
	for moves, want := range map[string]string{
		"54445455514233": "X was ground down: from move 6, O had a plan that wins. O won with two threats stacked in column 3. For X to practise: answering on top (move 7).",
		"64532445355":    "X won when O played below a threat in column 5.",
		"423334244176643633747766677121122251155":  "turned at move 14, where O's chances fell from 80% to 16%. X won when O ran out of safe moves",
		"5255433434127614435435653662211226677171": "O won in column 1, which X did not block.",
		"44":              "Neither side made a costly move. The game stops with X to move",
		"416741474":       "For O to practise: block (move 8).",
		"633334223553446": "For O to practise: double threat (move 12).",
	} {
		game := parse(t, board.Standard(), moves)
		judged := review(t, newCoach(), game, 0)
		story := judged.Summary(game, judged.Learner())
		if got := strings.Join(story[:], " "); !strings.Contains(got, want) {
			t.Errorf("%s: %s", moves, got)
		}
	}
}

func TestALessonIsTheCostliestMoveAndNeverTheory(t *testing.T) {
	c := newCoach()
	for seed := range uint64(8) {
		game := playGame(t, board.Standard(), engine.Easy, engine.Medium, 0, seed)
		judged, loser := review(t, c, game, 0), game.Winner().Opponent()
		lesson, ok := judged.Lesson(loser)
		outdone := slices.ContainsFunc(judged, func(p coach.Ply) bool {
			return p.Side() == loser && p.Costly() && p.Plan != nil && p.Cost > lesson.Cost
		})
		if game.Winner() != board.Empty && (!ok || lesson.Grade == coach.Theory || lesson.Idea == coach.NoIdea || outdone) {
			t.Errorf("%s has the lesson %+v", game.Notation(), lesson)
		}
	}
}

func TestAMissedBlockIsABetterLessonThanALongLine(t *testing.T) {
	lesson, _ := review(t, newCoach(), parse(t, board.Standard(), "4141424"), 0).Lesson(board.O)
	if lesson.Index != 5 || lesson.Idea != coach.Block {
		t.Errorf("the lesson is %+v", lesson)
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
