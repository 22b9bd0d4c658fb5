package replay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/notation"
)

// Game is a game of ConnectN as far as its log can tell, without the moves that were taken back.
type Game struct {
	// Invented is how many of the first moves are in an order that was made up,
	// because the log shows their pieces arriving at once. They must not be judged.
	Invented int

	board   *board.Board // on which no row is long enough to win
	runs    []int        // for each move, the longest row that it made
	verdict string
	last    Place
	// passed holds ever longer rows that play went on from, or that the log ends on.
	passed []run
}

// run is a row of one player's pieces, as it stands in a frame.
type run struct {
	Place
	piece  board.Piece
	length int
}

// Place is where a frame is: its index from 0, and its first line from 1.
type Place struct{ Frame, Line int }

// RuleError is a frame that breaks a rule of ConnectN.
type RuleError struct {
	Place
	Reason string
}

func (e *RuleError) Error() string {
	return fmt.Sprintf("frame %d, at line %d, breaks the rules: %s", e.Frame+1, e.Line, e.Reason)
}

func (p Place) breaks(format string, args ...any) *RuleError {
	return &RuleError{p, fmt.Sprintf(format, args...)}
}

// Bounds returns the least and the most N that the game can have had. A log never says
// N, but a winning group that is just long enough gives it away.
func (g *Game) Bounds() (least, most int) {
	least, most = 1, math.MaxInt
	if len(g.passed) > 0 {
		least = g.passed[len(g.passed)-1].length + 1
	}
	if g.won() {
		most = g.runs[len(g.runs)-1]
	}
	return least, most
}

func (g *Game) won() bool { return strings.HasPrefix(g.verdict, "Player") }

// LikelyN returns the N within the bounds that is nearest to Connect Four's.
func (g *Game) LikelyN() int {
	least, most := g.Bounds()
	return max(least, min(board.Standard().N, most))
}

// Size returns the board's rows and columns.
func (g *Game) Size() (rows, cols int) { return g.board.Shape().Rows, g.board.Shape().Cols }

// check returns the first frame that breaks the rules if n in a row win, or nil. An n of
// 0 is one that fits the game, or where none does, the likeliest.
func (g *Game) check(n int) *RuleError {
	least, most := g.Bounds()
	if n == 0 && least <= most {
		return nil
	}
	n = cmp.Or(n, max(most, min(least, board.Standard().N)))
	if i := slices.IndexFunc(g.passed, func(r run) bool { return r.length >= n }); i >= 0 {
		missed := g.passed[i]
		return missed.breaks("%v has %d in a row, but no win is announced", missed.piece, missed.length)
	}
	if most < n {
		return g.last.breaks("it says %q, but the last move makes only %d in a row", g.verdict, most)
	}
	return nil
}

// Position returns the game as it goes if n in a row win.
func (g *Game) Position(n int) (notation.Position, error) {
	if g.Invented == g.board.Played() && g.won() {
		return notation.Position{}, errors.New("the log opens after this game was won, so it has no move to review")
	}
	if broken := g.check(n); broken != nil {
		return notation.Position{}, broken
	}
	shape := g.board.Shape()
	shape.N = n
	b, err := board.Parse(shape, g.board.Notation())
	return notation.Position{Board: b, Invented: g.Invented}, err
}

func (g *Game) drop(col int) {
	piece := g.board.Turn()
	row := g.board.Height(col)
	_ = g.board.Drop(col) // The frame has room for it.
	shape, longest := g.board.Shape(), 0
	for _, step := range []board.Cell{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}} {
		length := -1
		for _, way := range []int{1, -1} {
			for r, c := row, col; r >= 0 && r < shape.Rows && c >= 0 && c < shape.Cols && g.board.At(r, c) == piece; length++ {
				r += way * step.Row
				c += way * step.Col
			}
		}
		longest = max(longest, length)
	}
	g.runs = append(g.runs, longest)
}

// pass notes that the moves from one index up to another did not end the game.
func (g *Game) pass(from, to int) {
	for i := max(from, 0); i < to; i++ {
		if least, _ := g.Bounds(); g.runs[i] >= least {
			g.passed = append(g.passed, run{g.last, board.X + board.Piece(i%2), g.runs[i]})
		}
	}
}

// referee follows the games of a log from frame to frame, up to the first that breaks a rule.
type referee struct {
	games  []*Game
	broken *RuleError
	// interrupted says that another screen has come since the last frame of a game.
	interrupted bool
}

// see takes a frame of a game that differs from the one before.
func (r *referee) see(at Place, frame Frame) {
	if r.broken == nil {
		r.broken = r.follow(at, frame)
	}
	r.interrupted = false
}

func (r *referee) follow(at Place, frame Frame) *RuleError {
	game, broken := r.advance(at, frame)
	if broken != nil {
		return broken
	}
	b, verdict := game.board, frame.Announcement()
	if game.verdict != verdict || game.last == (Place{}) {
		game.last = at
	}
	game.verdict = verdict
	mover := b.Turn().Opponent()
	switch piece, _ := frame.PlayPiece(); {
	case verdict == "" && b.Over():
		return at.breaks("the board is full, but there is no verdict")
	case verdict == "" && piece != b.Turn():
		return at.breaks("it is %v's turn, but the play piece is %v", b.Turn(), piece)
	case game.won() && (b.Played() == 0 || !strings.Contains(verdict, fmt.Sprint(int(mover)))):
		game.verdict = ""
		return at.breaks("it says %q, but that player did not move last", verdict)
	case verdict != "" && !game.won() && !b.Over():
		return at.breaks("it says %q, but the board is not full", verdict)
	}
	return nil
}

// advance returns the game of a frame, with its board brought up to date. A frame may
// drop two pieces or take two back, since a person's key can stand for the computer's move too.
func (r *referee) advance(at Place, frame Frame) (*Game, *RuleError) {
	if len(r.games) == 0 {
		return r.start(at, frame)
	}
	game := r.games[len(r.games)-1]
	if rows, cols := game.Size(); rows != frame.Shape().Rows || cols != frame.Shape().Cols {
		return r.start(at, frame)
	}
	gone, come := frame.changesFrom(game.board)
	over := game.verdict != ""
	turn := game.board.Turn()
	switch {
	case over && len(gone) == 0 && !r.interrupted && (len(come) > 0 || frame.Announcement() != game.verdict):
		return nil, at.breaks("play goes on after %q", game.verdict)
	case len(gone)+len(come) == 0 && (!over || frame.Announcement() == game.verdict):
		return game, nil
	case !over && len(gone)+len(come) <= 2 && (len(gone) == 0 || len(come) == 0):
		game.pass(game.board.Played()-1, game.board.Played())
		if game.change(frame, gone, come) {
			game.last = at
			game.pass(game.board.Played()-len(come), game.board.Played()-1)
			return game, nil
		}
	case over && len(come) == 0 && len(gone) <= 2: // The end is taken back, and the game that it ended stands.
		next := &Game{Invented: game.Invented, board: game.board.Clone(), runs: slices.Clone(game.runs), passed: slices.Clone(game.passed)}
		if next.change(frame, gone, come) {
			r.games = append(r.games, next)
			return next, nil
		}
	}
	if over || r.interrupted || len(come) == 0 && len(gone) > 2 {
		return r.start(at, frame)
	}
	return nil, at.breaks("no move of %v leads to it from the frame before", turn)
}

// change takes back the last moves or plays the next, and reports whether they are those cells.
func (g *Game) change(frame Frame, gone, come []board.Cell) bool {
	for range gone {
		col := g.board.Move(g.board.Played() - 1)
		if !slices.Contains(gone, board.Cell{Row: g.board.Height(col) - 1, Col: col}) {
			return false
		}
		g.board.Undo()
		g.runs = g.runs[:g.board.Played()]
		g.Invented = min(g.Invented, g.board.Played())
	}
	for range come {
		i := slices.IndexFunc(come, func(cell board.Cell) bool {
			return cell.Row == g.board.Height(cell.Col) && frame.At(cell.Row, cell.Col) == g.board.Turn()
		})
		if i < 0 {
			return false
		}
		g.drop(come[i].Col)
	}
	return true
}

// start begins a game on any board that moves lead to.
func (r *referee) start(at Place, frame Frame) (*Game, *RuleError) {
	r.finish()
	shape := frame.Shape()
	shape.N = math.MaxInt
	found, err := board.FromGrid(shape, frame.At)
	if err != nil {
		return nil, at.breaks("%v", err)
	}
	game := &Game{last: at}
	game.board, _ = board.New(shape)
	for _, col := range found.Moves() {
		game.drop(col)
	}
	if played := len(game.runs); played > 2 { // Turns tell the order of two.
		game.Invented = played
	}
	if frame.Announcement() == "" {
		game.pass(0, len(game.runs))
	} else if len(game.runs) > 0 { // Any piece may have been the last.
		game.runs[len(game.runs)-1] = slices.Max(game.runs)
	}
	r.games = append(r.games, game)
	return game, nil
}

// finish ends the latest game. The course's program calls a win in the last cell a tie,
// so the last move of a tie is not held against it.
func (r *referee) finish() {
	if len(r.games) > 0 {
		if game := r.games[len(r.games)-1]; game.verdict == "" {
			game.pass(len(game.runs)-1, len(game.runs))
		}
	}
}

// Games returns the games of ConnectN that have a move, up to the first frame that breaks a rule.
func (l *Log) Games() []*Game {
	return slices.DeleteFunc(slices.Clone(l.referee.games), func(g *Game) bool { return g.board.Played() == 0 })
}

// GameAt returns the game that a frame belongs to.
func (l *Log) GameAt(frame int) (*Game, error) {
	if broken := l.Check(0); broken != nil {
		return nil, broken
	}
	games := l.Games()
	if len(games) == 0 {
		return nil, errors.New("this game has no move to review")
	}
	i := slices.IndexFunc(games, func(g *Game) bool { return g.last.Frame >= frame })
	if i < 0 {
		i = len(games) - 1
	}
	return games[i], nil
}

// Check returns the first frame that breaks the rules of ConnectN if n in a row win, or
// nil. With an n of 0 it returns only what is wrong whatever N was.
func (l *Log) Check(n int) *RuleError {
	for _, game := range l.referee.games {
		// Of two faults in one frame, the one that does not depend on N is the cause.
		if broken := game.check(n); broken != nil && (l.referee.broken == nil || broken.Frame < l.referee.broken.Frame) {
			return broken
		}
	}
	return l.referee.broken
}
