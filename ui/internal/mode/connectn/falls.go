package connectn

import (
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

// falls shows pieces on their way down. It is only a picture: the model has them
// in place already, and the next key never waits for it.
type falls struct {
	ticker screen.Ticker
	queue  []fall // only the first is moving
}

type fall struct {
	to  board.Cell
	row int
}

func (f *falls) add(to board.Cell, rows int) tea.Cmd {
	from := min(rows-1, to.Row+longestFall)
	if from == to.Row {
		return nil
	}
	f.queue = append(f.queue, fall{to, from})
	if f.ticker.Running() {
		return nil
	}
	return f.ticker.Next(fallStep)
}

func (f *falls) update(msg tea.Msg) tea.Cmd {
	if !f.ticker.Fired(msg) {
		return nil
	}
	f.queue[0].row--
	if f.queue[0].row == f.queue[0].to.Row {
		f.queue = f.queue[1:]
	}
	if len(f.queue) == 0 {
		return nil
	}
	return f.ticker.Next(fallStep)
}

// land puts every piece in its place at once.
func (f *falls) land() {
	f.queue = nil
	f.ticker.Stop()
}

// apply lifts the falling pieces out of a scene, and holds back its marks.
func (f *falls) apply(scene *draw.BoardScene) {
	if len(f.queue) == 0 {
		return
	}
	settled, moving := scene.At, f.queue[0]
	scene.Last = draw.Nowhere
	scene.Landing = draw.Nowhere
	scene.Winning = nil
	scene.At = func(row, col int) board.Piece {
		if row == moving.row && col == moving.to.Col {
			return settled(moving.to.Row, col)
		}
		for _, waiting := range f.queue {
			if waiting.to == (board.Cell{Row: row, Col: col}) {
				return board.Empty
			}
		}
		return settled(row, col)
	}
}
