package draw

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/coach"
)

// Marks holds what a coach points at.
type Marks map[board.Cell]Mark

// Mark is what is said of one cell.
type Mark struct {
	// Ghost is the piece that an empty cell is to get, and Number its place in a line of
	// play, from 1, if it has one.
	Ghost  board.Piece
	Number int
	// Pair is a capital that names two empty cells.
	Pair string
	// Group marks a cell, filled or not, of a group that matters.
	Group bool
}

// ClaimsOf returns the cells that a plan claims, and its pairs.
func ClaimsOf(plan *coach.Plan) Marks {
	marks := Marks{}
	for i, pair := range plan.Pairs {
		if pair.Upright() {
			marks[pair[1]] = Mark{Ghost: plan.Owner()}
			continue
		}
		for _, cell := range pair {
			marks[cell] = Mark{Pair: string(rune('A' + i))}
		}
	}
	return marks
}

// WithGroup returns the marks, which may be nil, with those of a group that matters.
func (m Marks) WithGroup(cells []board.Cell) Marks {
	marks := Marks{}
	maps.Copy(marks, m)
	for _, cell := range cells {
		mark := marks[cell]
		mark.Group = true
		marks[cell] = mark
	}
	return marks
}

// MarksOf returns the whole of an explanation in one picture, for print.
func MarksOf(position *board.Board, why coach.Explanation) Marks {
	marks := Marks{}
	if why.Plan != nil {
		marks = ClaimsOf(why.Plan)
	}
	added, mover := map[int]int{}, position.Turn()
	for i, col := range why.Line {
		marks[board.Cell{Row: position.Height(col) + added[col], Col: col}] = Mark{Ghost: mover, Number: i + 1}
		added[col]++
		mover = mover.Opponent()
	}
	return marks.WithGroup(why.Cells)
}

// Legend says what the marks of a plan mean. It is empty for nil.
func Legend(plan *coach.Plan) string {
	if plan == nil {
		return ""
	}
	legend := fmt.Sprintf("%s marks the cells that %v claims.", strings.ToLower(plan.Owner().String()), plan.Owner())
	if len(plan.Pairs) > 0 && !plan.Pairs[0].Upright() {
		legend += " A and A are a pair."
	}
	return legend
}

// Text returns what an empty cell shows.
func (m Mark) Text() string {
	switch letter := strings.ToLower(m.Ghost.String()); {
	case m.Number > 0:
		return letter + strconv.Itoa(m.Number)
	case m.Ghost != board.Empty:
		return letter
	default:
		return m.Pair
	}
}

// drawGhost writes the mark of an empty cell into it, and reports whether it has one.
func (p painter) drawGhost(c Canvas, cell board.Cell) bool {
	mark, style := p.scene.Marks[cell], Selected
	if mark.Ghost != board.Empty {
		style = pieceStyles[mark.Ghost].colour
	}
	c.Put(p.x(cell.Col), p.y(cell.Row), style, mark.Text())
	return mark.Text() != ""
}

// drawBrackets marks a piece of the winning group as *X*, a cell of a group that matters
// as (X), and the last move as [X].
func (p painter) drawBrackets(c Canvas, cell board.Cell) {
	piece, mark := p.scene.At(cell.Row, cell.Col), p.scene.Marks[cell]
	var pair string
	switch {
	case p.scene.Winning[cell]:
		pair = "**"
	case mark.Group && piece == board.Empty && p.manner == solid:
		return // The square around the hole sets it off.
	case mark.Group:
		pair = "()"
	case cell == p.scene.Last:
		pair = "[]"
	default:
		return
	}
	style := pieceStyles[piece].face
	if pair != "[]" && p.manner != solid {
		style = Good
	}
	c.Put(p.x(cell.Col)-1, p.y(cell.Row), style, pair[:1])
	c.Put(p.x(cell.Col)+1, p.y(cell.Row), style, pair[1:])
}
