package connectn

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

const (
	fallStep = 30 * time.Millisecond
	// longestFall, in rows, keeps a fall short on a tall board.
	longestFall = 7
)

// falls shows pieces on their way down. It is only a picture: the model has them in place
// already, and the next key never waits for it. In the zero value all have landed.
type falls struct {
	ticker screen.Ticker
	queue  []board.Cell // where they land; only the first is moving
	fallen int          // the rows that it has come down
}

func (f *falls) add(to board.Cell) tea.Cmd {
	f.queue = append(f.queue, to)
	return f.ticker.Next(fallStep)
}

// lift returns how far the moving piece is above its cell, on a board of so many rows.
func (f *falls) lift(rows int) int { return min(longestFall, rows-1-f.queue[0].Row) - f.fallen }

func (f *falls) update(msg tea.Msg, rows int) tea.Cmd {
	if !f.ticker.Fired(msg) {
		return nil
	}
	f.fallen++
	if f.lift(rows) <= 0 {
		*f = falls{queue: f.queue[1:]}
	}
	if len(f.queue) == 0 {
		return nil
	}
	return f.ticker.Next(fallStep)
}

// apply lifts the falling pieces out of a scene, and holds back its marks.
func (f *falls) apply(scene *draw.BoardScene) {
	if len(f.queue) == 0 {
		return
	}
	settled, to, lift := scene.At, f.queue[0], f.lift(scene.Shape.Rows)
	scene.Last = draw.Nowhere
	scene.Landing = draw.Nowhere
	scene.Winning = nil
	scene.At = func(row, col int) board.Piece {
		switch {
		case row == to.Row+lift && col == to.Col:
			return settled(to.Row, col)
		case slices.Contains(f.queue, board.Cell{Row: row, Col: col}):
			return board.Empty
		default:
			return settled(row, col)
		}
	}
}
