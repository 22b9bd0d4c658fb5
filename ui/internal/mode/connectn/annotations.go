package connectn

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/ui/internal/screen"
)

// annotations is what the coach has said of a study's tree, and its work in the background:
// on the game that the study opened with, and meanwhile on the position on show.
type annotations struct {
	mode *Mode
	// judged holds what the coach makes of the move that leads to a node, and hints its own
	// move from there.
	judged, hints map[*connectn.Node]coach.Ply

	// end is where the study opened.
	end *connectn.Node
	// game holds the moves to review, and review is nil until all of them are judged.
	game   []*connectn.Node
	review coach.Review

	reviewing screen.Job[coach.Review]
	focus     screen.Job[annotation]
	verdicts  columnVerdicts
}

// annotation is one judged move, and where it is filed.
type annotation struct {
	coach.Ply
	node   *connectn.Node
	isHint bool
}

func newAnnotations(m *Mode, end *connectn.Node, unjudged int) annotations {
	return annotations{
		mode: m, end: end, game: lineTo(end, unjudged),
		judged: map[*connectn.Node]coach.Ply{}, hints: map[*connectn.Node]coach.Ply{},
	}
}

func (a *annotations) startReview(shape board.Shape) tea.Cmd {
	if len(a.game) == 0 || a.review != nil || a.reviewing.Running() {
		return nil
	}
	first, last := a.game[0], a.game[len(a.game)-1]
	return a.reviewing.Stream(func(ctx context.Context, report func(coach.Review)) (coach.Review, error) {
		return a.mode.coach.Review(ctx, boardAt(last, shape), first.Played()-1, report)
	})
}

// next asks for the first thing that is unknown: of the move from here, of the coach's own,
// or of the move that led here.
func (a *annotations) next(tree *connectn.Tree) tea.Cmd {
	a.focus.Drop()
	at, shape := tree.At(), tree.Board().Shape()
	_, hinted := a.hints[at]
	switch {
	case a.lacks(at.Next()):
		return a.askOfMove(at.Next(), shape)
	case !hinted && !tree.Board().Over():
		return a.focus.Start(func(ctx context.Context) (annotation, error) {
			advice, err := a.mode.teacher.Advise(ctx, boardAt(at, shape), nil)
			taught := judge.Judgement{Index: at.Played(), Played: advice.Verdict, Best: advice.Verdict}
			return annotation{Ply: coach.Ply{Judgement: taught, Explanation: advice.Explanation}, node: at, isHint: true}, err
		})
	case a.lacks(at) && a.isTried(at):
		return a.askOfMove(at, shape)
	default:
		return nil
	}
}

// isTried reports whether a move is none of those that the study opened with.
func (a *annotations) isTried(move *connectn.Node) bool {
	return ancestor(a.end, move.Played()) != move
}

func (a *annotations) lacks(move *connectn.Node) bool {
	_, known := a.judged[move]
	return move != nil && !known
}

func (a *annotations) askOfMove(move *connectn.Node, shape board.Shape) tea.Cmd {
	return a.focus.Start(func(ctx context.Context) (annotation, error) {
		ply, err := a.mode.coach.Move(ctx, boardAt(move.Parent(), shape), move.Col())
		return annotation{Ply: ply, node: move}, err
	})
}

// boardAt returns the position of a node, on a board of its own. It reads only the nodes'
// moves and parents, which never change, so a command may call it.
func boardAt(node *connectn.Node, shape board.Shape) *board.Board {
	return sample(shape, "").After(movesTo(node)...)
}

func movesTo(node *connectn.Node) (cols []int) {
	for _, move := range lineTo(node, 0) {
		cols = append(cols, move.Col())
	}
	return cols
}

// accept files what msg brings, and reports whether that ended a piece of work.
func (a *annotations) accept(msg tea.Msg) (ended bool, more tea.Cmd) {
	if found := a.focus.Accept(msg); found != nil {
		if found.isHint {
			a.hints[found.node] = found.Ply
		} else if _, reviewed := a.judged[found.node]; !reviewed {
			a.judged[found.node] = found.Ply
		}
		return true, nil
	}
	if review := a.reviewing.Accept(msg); review != nil {
		for i, node := range a.game[len(a.game)-len(*review):] {
			a.judged[node] = (*review)[i]
		}
		if a.reviewing.Running() {
			return false, a.reviewing.More()
		}
		a.review = *review
		return true, nil
	}
	a.verdicts.Accept(msg)
	return false, a.verdicts.More()
}

func (a *annotations) stop() {
	a.verdicts.Drop()
	a.focus.Drop()
	a.reviewing.Drop()
}
