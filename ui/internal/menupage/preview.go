package menupage

import (
	"strings"

	"dropline/connectn/board"
	"dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui/internal/boardview"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/lineview"
)

// preview is a picture of what an entry leads to, and a few words under it.
type preview struct {
	// picture, unless nil, returns its height in the room that it has, and how to
	// draw it.
	picture func(room canvas.Canvas) (height int, draw func(canvas.Canvas))
	caption []string
}

func boardPreview(position *board.Board, caption ...string) preview {
	scene := boardview.SceneOf(position, boardview.LastMove(position).Col)
	scene.Piece, scene.Landing = board.Empty, boardview.Nowhere // A picture has no turn to show.
	return preview{caption: caption, picture: func(room canvas.Canvas) (int, func(canvas.Canvas)) {
		layout := boardview.Fit(scene.Shape, room.Width(), room.Height(), room.Terminal())
		return layout.Height, func(c canvas.Canvas) { new(boardview.View).DrawCentred(c, scene) }
	}}
}

func linePreview(cells string, caption ...string) preview {
	scene := lineview.Scene{
		Length: len(cells), Focus: 1 + max(0, strings.IndexAny(cells, "012")),
		At: func(position int) linesweeper.Cell { return linesweeper.Cell(cells[position-1]) },
	}
	return preview{caption: caption, picture: func(room canvas.Canvas) (int, func(canvas.Canvas)) {
		layout := lineview.Fit(scene, room.Width(), room.Height())
		return layout.Height, func(c canvas.Canvas) { new(lineview.View).DrawCentred(c, scene) }
	}}
}

func sampleBoard(shape board.Shape, moves string, caption ...string) func() preview {
	return func() preview {
		position, err := board.Parse(shape, moves)
		if err != nil || position.Played() == 0 {
			return preview{caption: caption}
		}
		return boardPreview(position, caption...)
	}
}

func sampleLine(cells string, caption ...string) func() preview {
	return func() preview { return linePreview(cells, caption...) }
}

func savedPreview(saved records.Game) preview {
	if played := saved.ConnectN; played != nil {
		caption := "Two players"
		if played.Players != [2]string{records.Human, records.Human} {
			caption = strings.Replace(played.Players[0]+" against "+played.Players[1], records.Human, saved.Player, 1)
		}
		return sampleBoard(board.Shape(played.Board), played.Moves, caption)()
	}
	line := game.Linesweeper(saved, 0, nil).Line()
	return linePreview(lineview.Compact(line), saved.Player, game.DescribeLine(saved.Linesweeper.Line))
}

func (p preview) draw(c canvas.Canvas) {
	var caption []canvas.Text
	for _, text := range p.caption {
		caption = append(caption, canvas.Paragraph(theme.Plain, text, c.Width())...)
	}
	height, drawPicture := 0, func(canvas.Canvas) {}
	if p.picture != nil {
		height, drawPicture = p.picture(c.Below(len(caption)))
	}
	gap := min(1, height, max(0, c.Height()-height-len(caption)))
	c = c.Centre(c.Width(), height+gap+len(caption))
	drawPicture(c.Sub(0, 0, c.Width(), height))
	for y, line := range caption {
		c.WriteCentred(height+gap+y, line)
	}
}
