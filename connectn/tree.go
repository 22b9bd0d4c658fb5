package connectn

import (
	"slices"

	"dropline/connectn/board"
)

// Tree holds a game with its variations, and a board that shows one place in it.
// A move that is taken back stays in the tree.
type Tree struct {
	board *board.Board
	at    *Node
}

// Node is a position in a Tree, and the move that led to it.
type Node struct {
	col, played int
	parent      *Node
	children    []*Node
	undone      *Node // the child that was last taken back
}

// Col returns the 0-based column of the move. The root has none, and gives -1.
func (n *Node) Col() int { return n.col }

// Played returns the number of moves from the root to here.
func (n *Node) Played() int { return n.played }

// Parent returns the position before the move, or nil for the root.
func (n *Node) Parent() *Node { return n.parent }

// Children returns the moves that were tried from here, oldest first. The slice
// is for reading.
func (n *Node) Children() []*Node { return n.children }

// Next returns the move that goes on from here: the one last taken back, or else
// the oldest. It is nil at the end of a line.
func (n *Node) Next() *Node {
	if n.undone == nil && len(n.children) > 0 {
		return n.children[0]
	}
	return n.undone
}

// NewTree returns the moves of a game, which it takes over, and stands after them.
func NewTree(game *board.Board) *Tree {
	t := &Tree{board: game, at: &Node{col: -1}}
	for i := range game.Played() {
		t.descend(game.Move(i))
	}
	return t
}

// Board returns the position at At. It is for reading, and follows the tree.
func (t *Tree) Board() *board.Board { return t.board }

// At returns the node that the board shows.
func (t *Tree) At() *Node { return t.at }

// Play makes a move, in a new variation unless it was tried before. An illegal
// move changes nothing.
func (t *Tree) Play(col int) error {
	if err := t.board.Drop(col); err != nil {
		return err
	}
	t.descend(col)
	t.at.undone = nil // A move that is chosen afresh leaves nothing to redo.
	return nil
}

func (t *Tree) descend(col int) {
	from := t.at
	i := slices.IndexFunc(from.children, func(child *Node) bool { return child.col == col })
	if i < 0 {
		i = len(from.children)
		from.children = append(from.children, &Node{col: col, played: from.played + 1, parent: from})
	}
	t.at = from.children[i]
}

// GoTo takes back and replays moves until the board shows a node of this tree.
func (t *Tree) GoTo(node *Node) {
	var replay []*Node
	for t.at != node {
		if node.played > t.at.played {
			replay = append(replay, node)
			node = node.parent
			continue
		}
		t.board.Undo()
		t.at.parent.undone = t.at
		t.at = t.at.parent
	}
	for _, next := range slices.Backward(replay) {
		_ = t.board.Drop(next.col) // It was legal here before.
		t.at = next
	}
}
