package coach_test

import (
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/solver"
)

// claim is an explanation, and what is needed to check it.
type claim struct {
	coach.Ply
	before *board.Board
}

// at returns the board after so many ghosts, counted from the end if negative.
func (c claim) at(ghosts int) sketch {
	if ghosts < 0 {
		ghosts += len(c.Line)
	}
	return sketchOf(c.before, c.Line[:ghosts]...)
}

func (c claim) last() coach.Ghost { return c.Line[len(c.Line)-1] }

// attack returns the number of ghosts after each move of the winner's but the last.
func (c claim) attack() (stages []int) {
	for i, ghost := range c.Line[:len(c.Line)-1] {
		if ghost.Piece == c.last().Piece {
			stages = append(stages, i+1)
		}
	}
	return stages
}

func (c claim) wins() bool { return c.at(-1).threat(c.last().Cell, c.last().Piece) }

func (c claim) double() bool { return c.wins() && len(c.at(-2).wins(c.last().Piece)) > 1 }

func (c claim) stacked() bool {
	end, winner := c.at(-2), c.last().Piece
	live := end.wins(winner)
	return c.wins() && len(live) == 1 && end.threat(above(live[0]), winner)
}

// forced reports whether each of the stages leaves the loser a block to make, and no win.
func (c claim) forced(stages []int) bool {
	return (c.double() || c.stacked()) && !slices.ContainsFunc(stages, func(ghosts int) bool {
		return len(c.at(ghosts).wins(c.last().Piece)) == 0 || len(c.at(ghosts).wins(c.last().Piece.Opponent())) > 0
	})
}

// zugzwang reports whether the loser ends with no move but under a threat.
func (c claim) zugzwang() bool {
	end, winner := c.at(-2), c.last().Piece
	for col := range end.shape.Cols {
		if cell := end.landing(col); cell.Row < end.shape.Rows && !end.threat(above(cell), winner) {
			return false
		}
	}
	early := c.attack()[min(3, len(c.attack()))-1]
	return c.wins() && len(end.wins(winner)) == 0 && c.at(early).threat(c.last().Cell, winner)
}

var predicates = map[coach.Idea]func(claim) bool{
	coach.WinInOne: func(c claim) bool { return len(c.Line) == 1 && c.wins() && c.last().Piece == c.Side() },
	coach.Block: func(c claim) bool {
		threats := c.at(0).wins(c.Side().Opponent())
		return len(threats) == 1 && (threats[0].Col == c.Played.Col) == (c.Mark == coach.NoMark)
	},
	coach.UnderThreat: func(c claim) bool {
		return c.at(0).threat(above(c.at(0).landing(c.Played.Col)), c.Side().Opponent())
	},
	coach.SpoiledThreat: func(c claim) bool {
		return c.Mark != coach.NoMark && c.at(0).threat(above(c.at(0).landing(c.Played.Col)), c.Side())
	},
	coach.DoubleThreat:   func(c claim) bool { return len(c.attack()) <= 1 && c.double() && c.forced(c.attack()) },
	coach.StackedThreats: func(c claim) bool { return len(c.attack()) <= 1 && c.stacked() && c.forced(c.attack()) },
	coach.ForcedRun:      func(c claim) bool { return len(c.attack()) > 1 && c.forced(c.attack()) },
	coach.QuietMove: func(c claim) bool {
		return len(c.at(c.attack()[0]).wins(c.last().Piece)) == 0 && c.forced(c.attack()[1:])
	},
	coach.OddThreat:  func(c claim) bool { return c.zugzwang() && (c.last().Row+1)%2 == 1 },
	coach.EvenThreat: func(c claim) bool { return c.zugzwang() && (c.last().Row+1)%2 == 0 },
}

// check tests all that an explanation says about the board.
func (c claim) check(t *testing.T) {
	t.Helper()
	fail := func(what string) {
		t.Helper()
		t.Errorf("%v %q, column %d: %s: %+v", c.before.Shape(), c.before.Notation(), c.Played.Col+1, what, c.Ply)
	}
	if c.Idea != coach.NoIdea && !predicates[c.Idea](c) {
		fail("the idea does not hold")
	}
	if !strings.HasSuffix(c.Reason, ".") || strings.Contains(c.Reason, "%!") || len(c.Line) == 0 {
		fail("no sentence or no line")
	}
	for i, ghost := range c.Line {
		s := c.at(i)
		if ghost.Cell != s.landing(ghost.Col) || ghost.Row >= s.shape.Rows || i > 0 && ghost.Piece == c.Line[i-1].Piece ||
			i < len(c.Line)-1 && s.threat(ghost.Cell, ghost.Piece) {
			fail("the line is illegal")
		}
	}
	seen := map[board.Cell]bool{}
	for _, h := range c.Cells {
		holds := map[coach.Role]bool{
			coach.Threat:  c.at(max(0, len(c.Line)-2)).threat(h.Cell, h.Piece),
			coach.Support: c.at(len(c.Line)).pieces[h.Cell] == h.Piece,
			coach.Better:  h.Cell == c.at(0).landing(c.Best.Col),
		}
		if !holds[h.Role] || seen[h.Cell] {
			fail("a cell is wrongly highlighted")
		}
		seen[h.Cell] = true
	}
}

// checkScores compares a ply with the scores of every column.
func (c claim) checkScores(t *testing.T, s *solver.Solver) {
	t.Helper()
	scores, best, winInOne, avoidable := map[int]int{}, -board.MaxCells, false, false
	for col := range c.before.Shape().Cols {
		if c.before.CanDrop(col) {
			scores[col], _ = s.SolveMove(t.Context(), c.before, col)
			best = max(best, scores[col])
			winInOne = winInOne || c.before.WouldWin(col, c.Side())
			avoidable = avoidable || !allowsWin(c.before, col)
		}
	}
	score := scores[c.Played.Col]
	mistake := best > 0 && score <= 0 || best == 0 && score < 0 ||
		winInOne && score < best || avoidable && allowsWin(c.before, c.Played.Col)
	punished := mistake && score < 0 && solver.Plies(c.before, score) <= 6
	if !c.Exact || c.Score != score || c.BestScore != best || scores[c.Best.Col] != best ||
		mistake != (c.Mark != coach.NoMark) || punished && c.Idea == coach.NoIdea {
		t.Errorf("%v %q has the scores %v, but: %+v", c.before.Shape(), c.before.Notation(), scores, c.Ply)
	}
}

func TestAllThatTheCoachSaysHolds(t *testing.T) {
	c, s, named := newCoach(), solver.New(solver.Options{Threads: 1}), map[coach.Idea]int{}
	for _, set := range []struct {
		shape       board.Shape
		skip, games int
	}{
		{board.Standard(), 16, 40}, {board.Shape{Rows: 5, Cols: 5, N: 4}, 6, 15}, {board.Shape{Rows: 4, Cols: 5, N: 3}, 0, 15},
		{board.Shape{Rows: 1, Cols: 9, N: 3}, 0, 5}, {board.Shape{Rows: 3, Cols: 3, N: 2}, 0, 5}, {board.Shape{Rows: 2, Cols: 2, N: 1}, 0, 1},
		{board.Shape{Rows: 4, Cols: 1, N: 2}, 0, 1}, {board.Shape{Rows: 2, Cols: 3, N: 9}, 0, 1},
	} {
		for seed := range uint64(set.games) {
			game := playGame(t, set.shape, engine.Medium, engine.Medium, 12, seed)
			for ply, err := range c.Plies(t.Context(), game, set.skip) {
				before := upTo(game, ply.Index)
				hint, hintErr := c.Hint(t.Context(), before)
				if err != nil || hintErr != nil || hint.Score != ply.BestScore {
					t.Fatalf("%q: %v, %v, and the hint is %+v", before.Notation(), err, hintErr, hint)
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
