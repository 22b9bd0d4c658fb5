package connectn

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/ui/internal/screen"
)

// analyst has the coach go through a study's tree in the background: the position
// on show first, and meanwhile the whole game.
type analyst struct {
	mode *Mode
	// judged holds what the coach makes of the move that leads to a node, and best
	// its own move from there.
	judged, best map[*connectn.Node]coach.Ply

	verdicts        surveyor
	focus, sweeping screen.Job[finding]
}

// finding is one judged move, and where it is filed.
type finding struct {
	coach.Ply
	node   *connectn.Node
	isBest bool
}

func newAnalyst(m *Mode) analyst {
	return analyst{mode: m, judged: map[*connectn.Node]coach.Ply{}, best: map[*connectn.Node]coach.Ply{}}
}

// look starts on the position that the tree shows.
func (a *analyst) look(tree *connectn.Tree, floor *connectn.Node) tea.Cmd {
	a.verdicts.Drop()
	if tree.Board().Over() {
		return a.nextInFocus(tree, floor)
	}
	return tea.Batch(a.verdicts.ask(a.mode.engine, tree.Board()), a.nextInFocus(tree, floor))
}

// nextInFocus asks for what is still unknown of the move from here, of the move that
// led here, and of the best move.
func (a *analyst) nextInFocus(tree *connectn.Tree, floor *connectn.Node) tea.Cmd {
	a.focus.Drop()
	at, teacher := tree.At(), a.mode.coach
	for _, node := range []*connectn.Node{at.Next(), at} {
		if _, known := a.judged[node]; node != nil && node != floor && !known {
			return a.focus.Start(a.judge(node, tree.Board().Shape()))
		}
	}
	if _, known := a.best[at]; known || tree.Board().Over() {
		return nil
	}
	position := tree.Board().Clone()
	return a.focus.Start(func(ctx context.Context) (finding, error) {
		ply, err := teacher.Hint(ctx, position)
		return finding{ply, at, true}, err
	})
}

// sweep judges the latest move of a line that has not been: late moves are quick, and
// what is learnt from them speeds up the earlier ones.
func (a *analyst) sweep(line []*connectn.Node, shape board.Shape) tea.Cmd {
	for _, move := range slices.Backward(line) {
		if _, known := a.judged[move]; !known {
			return a.sweeping.Start(a.judge(move, shape))
		}
	}
	return nil
}

// judge returns the work of judging the move that leads to a node. It reads only a
// node's move and parent, which never change.
func (a *analyst) judge(node *connectn.Node, shape board.Shape) func(context.Context) (finding, error) {
	teacher := a.mode.coach
	return func(ctx context.Context) (finding, error) {
		ply, err := teacher.Judge(ctx, boardAt(node.Parent(), shape), node.Col())
		return finding{Ply: ply, node: node}, err
	}
}

// boardAt returns the position of a node, on a board of its own.
func boardAt(node *connectn.Node, shape board.Shape) *board.Board {
	cols := make([]int, node.Played())
	for ; node.Parent() != nil; node = node.Parent() {
		cols[node.Played()-1] = node.Col()
	}
	position := sample(shape, "")
	for _, col := range cols {
		_ = position.Drop(col) // It was legal in the tree.
	}
	return position
}

// file keeps the answer that msg brings for a job, and reports whether it brought one.
func (a *analyst) file(job *screen.Job[finding], msg tea.Msg) bool {
	found := job.Accept(msg)
	switch {
	case found == nil:
		return false
	case found.isBest:
		a.best[found.node] = found.Ply
	default:
		a.judged[found.node] = found.Ply
	}
	return true
}

func (a *analyst) isMistake(move *connectn.Node) bool { return a.judged[move].Mark != coach.NoMark }

// review returns what is known of a line.
func (a *analyst) review(line []*connectn.Node) (review coach.Review) {
	for _, node := range line {
		if ply, known := a.judged[node]; known {
			review = append(review, ply)
		}
	}
	return review
}

func (a *analyst) stop() {
	a.verdicts.Drop()
	a.focus.Drop()
	a.sweeping.Drop()
}
