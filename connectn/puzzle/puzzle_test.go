package puzzle_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/puzzle"
	"dropline/connectn/solver"
)

func play(tb testing.TB, a puzzle.Attempt, cols ...int) puzzle.Attempt {
	tb.Helper()
	for _, col := range cols {
		var err error
		a, err = a.Play(tb.Context(), col)
		if err != nil {
			tb.Fatalf("%s: %v", describe(a.Puzzle), err)
		}
	}
	return a
}

// solveByHints plays the move of each last hint, and checks that the first two keep it back.
func solveByHints(tb testing.TB, p puzzle.Puzzle) puzzle.Attempt {
	tb.Helper()
	a := puzzle.Attempt{Puzzle: p}
	for a.State == puzzle.Open {
		steps, err := a.HintSteps(tb.Context())
		if err != nil || len(steps) != 3 {
			tb.Fatalf("%s: the hints are %+v, %v", describe(p), steps, err)
		}
		for i, step := range steps[:2] {
			if step.Reason == "" || strings.Contains(step.Reason, "olumn ") && step.Idea != coach.FollowUp || step.Line != nil || (step.Cells != nil || strings.Contains(step.Reason, "lands in row")) != (i == 1) {
				tb.Errorf("%s: hint %d is %+v", describe(p), i+1, step)
			}
		}
		a = play(tb, a, steps[2].Line[0])
	}
	if a.State != puzzle.Solved {
		tb.Errorf("%s: after %v the hint is wrong: %s", describe(p), a.Played, a.Remark.Reason)
	}
	return a
}

// meets reports by the solver whether a move does what a task says, in its own words. It also
// reports whether the move wins or loses just one move beyond the task's limit.
func meets(tb testing.TB, s *solver.Solver, a puzzle.Attempt, col int) (right, byOne bool) {
	tb.Helper()
	b, task := a.Board(), a.Task()
	score := scoreOf(tb, s, b, col)
	moves, limit := (solver.Plies(b, score)+1)/2, b.Shape().Cells()
	if digits := regexp.MustCompile(`\d+`).FindString(task); digits != "" {
		limit, _ = strconv.Atoi(digits)
	} else if strings.Contains(task, "at once") {
		limit = 1
	}
	if strings.Contains(task, "lose") {
		return score >= 0 || moves > limit, score < 0 && moves == limit+1
	}
	return score > 0 && moves <= limit, score > 0 && moves == limit+1
}

// audit tries every move at each turn of a puzzle, and checks the reply against the solver. It
// goes on by the last right move, and returns how many moves missed a limit by one.
func audit(t *testing.T, s *solver.Solver, p puzzle.Puzzle) (byOnes int) {
	t.Helper()
	for a := (puzzle.Attempt{Puzzle: p}); a.State != puzzle.Solved; {
		b, next := a.Board(), a
		for _, col := range b.Legal() {
			tried := play(t, a, col)
			right, byOne := meets(t, s, a, col)
			if right != (tried.State != puzzle.Refuted) {
				t.Fatalf("%s, %q: that column %d is right is %v", b.Notation(), a.Task(), col+1, !right)
			}
			if byOne {
				byOnes++
			}
			if right {
				next = tried
			}
			checkRemark(t, b, col, scoreOf(t, s, b, col), tried)
		}
		if len(next.Played) == len(a.Played) {
			t.Fatalf("%s, %q: no move is right", b.Notation(), a.Task())
		}
		a = next
	}
	return byOnes
}

// checkRemark checks that the reply to a move on b speaks of that move, and truly.
func checkRemark(t *testing.T, b *board.Board, col, score int, tried puzzle.Attempt) {
	t.Helper()
	why := tried.Remark
	verdict, _, _ := strings.Cut(why.Reason, ".")
	verdict, _, _ = strings.Cut(verdict, ":")
	isOfMove := strings.Contains(verdict, fmt.Sprint("Column ", col+1, " "))
	switch says := func(word string) bool { return strings.Contains(verdict, word) }; {
	case tried.State == puzzle.Solved && len(tried.Played) == 1 && !tried.Board().Over():
		if !isOfMove {
			t.Errorf("%s: column %d solves it, and gets %q", b.Notation(), col+1, why.Reason)
		}
	case tried.State != puzzle.Refuted:
	case !isOfMove || says("loses") != (score < 0) || says("draws") != (score == 0) || says("wins") != (score > 0):
		t.Errorf("%s: column %d scores %d, and gets %q", b.Notation(), col+1, score, why.Reason)
	case score < 0 && (len(why.Line) < 2 || why.Line[0] != col):
		t.Errorf("%s: column %d is refuted by the line %v", b.Notation(), col+1, why.Line)
	}
}

func TestAPuzzleAcceptsWhatItsTaskSaysAndIsSolvedByItsHints(t *testing.T) {
	t.Parallel()
	s := newSolver()
	for number := range uint64(6) {
		p := mustMake(t, puzzle.Request{Shape: board.Standard(), Seed: 5, Number: 2 * number})
		audit(t, s, p)
		solved := solveByHints(t, p)
		if won := solved.Board().Winner() == p.Start.Turn(); p.Goal == puzzle.Win && !won {
			t.Errorf("%s is solved by %v", describe(p), solved.Played)
		}
	}
}

func TestAGuessDoesNotSolveAPlan(t *testing.T) {
	t.Parallel()
	goals := map[puzzle.Goal]bool{}
	for number := range uint64(2) {
		p := mustMake(t, puzzle.Request{Shape: board.Standard(), Seed: 1, Number: number, Idea: coach.FollowUp})
		goals[p.Goal] = true
		if a := play(t, puzzle.Attempt{Puzzle: p}, p.Solution[0]); a.State != puzzle.Open {
			t.Errorf("%s is over after its first move", describe(p))
		}
		if end := obey(t, p).Board(); end.Winner() == p.Start.Turn().Opponent() {
			t.Errorf("%s ends at %s", describe(p), end.Notation())
		}
	}
	if len(goals) != 2 {
		t.Errorf("the goals were %v", goals)
	}
}

// obey finds a plan's first move, and then plays by its rules, trying every move that they allow.
func obey(t *testing.T, p puzzle.Puzzle) puzzle.Attempt {
	t.Helper()
	a := play(t, puzzle.Attempt{Puzzle: p}, p.Solution[0])
	for a.State != puzzle.Solved {
		rule, ok := a.Rule()
		if !ok {
			t.Fatalf("%s has no rule", a.Board().Notation())
		}
		before := a
		for _, col := range rule.Cols {
			a = play(t, before, col)
			if a.State == puzzle.Refuted || a.Plan != before.Plan {
				t.Fatalf("%s: %q, but column %d is not taken for the plan's", before.Board().Notation(), rule.Advice, col+1)
			}
		}
	}
	return a
}

func mistake(t *testing.T, moves string, column int) (puzzle.Puzzle, bool) {
	t.Helper()
	before, err := board.Parse(board.Standard(), moves)
	if err != nil {
		t.Fatal(err)
	}
	ply, err := coach.New(judge.New(judge.Options{})).Move(t.Context(), before, column-1)
	if err != nil {
		t.Fatal(err)
	}
	return puzzle.FromMistake(before, ply)
}

func TestAMistakeComesBackAsAPuzzle(t *testing.T) {
	for _, test := range []struct {
		moves  string
		column int
		task   string
		right  string // the first moves that are accepted
	}{
		{"414141", 5, "X to play and win in 1.", "4"},
		{"41414", 2, "O to play. Find a move that does not lose within 3 moves.", "4"},
		{"445", 5, "O to play. Find a move that does not lose within 3 moves.", "36"},
		{"4455", 1, "X to play and win in 2.", "36"},
		{"54454544455133332222522776", 1, "X to play. Find a move that wins.", "6"},
		{"43525655", 7, "X to play and win in 5.", "4"},
		{"54232543", 6, "X to play. Find a move that wins.", "23"},
	} {
		p, ok := mistake(t, test.moves, test.column)
		if !ok {
			t.Fatalf("%+v makes no puzzle", test)
		}
		right := slices.DeleteFunc(p.Start.Legal(), func(col int) bool { return play(t, puzzle.Attempt{Puzzle: p}, col).State == puzzle.Refuted })
		if got := board.Standard().Notation(right); p.Task() != test.task || got != test.right {
			t.Errorf("%+v gives %q, which accepts %s", test, p.Task(), got)
		}
	}
	if p, ok := mistake(t, "44", 4); ok {
		t.Errorf("a good move gives %s", describe(p))
	}
}

func TestTheMistakesOfCarelessGamesAcceptWhatTheirTasksSay(t *testing.T) {
	t.Parallel()
	const latestOpening = 14 // Earlier, the solver would take too long.
	s, teacher, seed := newSolver(), coach.New(judge.New(judge.Options{Threads: 1})), uint64(0)
	byOnes := map[puzzle.Goal]int{}
	for range 12 {
		game := lostGame(t, engine.Easy, &seed)
		review, _ := teacher.Review(t.Context(), game, min(latestOpening, game.Played()), nil)
		for _, ply := range review {
			if p, ok := puzzle.FromMistake(game.UpTo(ply.Index), ply); ok {
				byOnes[p.Goal] += audit(t, s, p)
			}
		}
	}
	if byOnes[puzzle.Win] == 0 || byOnes[puzzle.Defend] == 0 {
		t.Errorf("too few moves missed a limit by just one: %v", byOnes)
	}
}

func TestAWinMustComeInTime(t *testing.T) {
	p, _ := mistake(t, "4455", 1)
	a := play(t, puzzle.Attempt{Puzzle: p}, 5, 3)
	if a.State != puzzle.Refuted || a.Task() != "X to play and win in 1." {
		t.Errorf("%q: %+v", a.Task(), a)
	}
	a = play(t, a, a.Board().Wins(board.X)[0])
	if _, err := a.Play(t.Context(), 0); a.State != puzzle.Solved || err == nil {
		t.Errorf("%+v, and a further move gives %v", a, err)
	}
}

func TestTheHintsOfAMistakeEndInItsAnswer(t *testing.T) {
	p, _ := mistake(t, "445", 5)
	steps, err := puzzle.Attempt{Puzzle: p}.HintSteps(t.Context())
	if err != nil || !strings.HasPrefix(steps[0].Reason, "See what X could do") || !strings.HasPrefix(steps[2].Reason, "Play column 3.\n\nIn the game: Column 5 loses") {
		t.Errorf("%+v, %v", steps, err)
	}
}

// lostGame returns the next game that easy loses to a level, playing each colour in turn.
func lostGame(tb testing.TB, level engine.Level, seed *uint64) *board.Board {
	tb.Helper()
	for e := engine.New(); ; {
		*seed++
		game, _ := board.New(board.Standard())
		winner := []board.Piece{board.X, board.O}[*seed%2]
		for !game.Over() {
			mover := engine.Easy
			if game.Turn() == winner {
				mover = level
			}
			col, _ := e.Move(tb.Context(), game, mover, *seed)
			_ = game.Drop(col)
		}
		if game.Winner() == winner {
			return game
		}
	}
}
