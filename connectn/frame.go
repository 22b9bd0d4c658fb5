package connectn

import "dropline/connectn/board"

// View returns the classic frame: the play area, the board and the
// announcement, with no newline at the end.
func (m *Model) View() string { return string(m.AppendFrame(nil)) }

// AppendFrame appends the classic frame to dst, which spares a log an
// allocation for every key.
func (m *Model) AppendFrame(dst []byte) []byte {
	shape := m.board.Shape()
	playArea := len(dst)
	for range shape.Cols {
		dst = append(dst, ' ')
	}
	dst[playArea+m.cursor] = m.PlayPiece().String()[0]
	dst = append(dst, '\n')
	for row := shape.Rows - 1; row >= 0; row-- {
		for col := range shape.Cols {
			dst = append(dst, m.board.At(row, col).String()[0])
		}
		dst = append(dst, '\n')
	}
	return append(dst, m.Announcement()...)
}

// PlayPiece returns the piece above the board: that of the player to move or,
// at the end, of the player who moved last.
func (m *Model) PlayPiece() board.Piece {
	if m.board.Over() {
		return m.board.Turn().Opponent()
	}
	return m.board.Turn()
}

// Announcement returns the last line of the classic frame, which is always 15
// characters long.
func (m *Model) Announcement() string {
	switch {
	case m.board.Winner() == board.X:
		return "Player 1 won!  "
	case m.board.Winner() == board.O:
		return "Player 2 won!  "
	case m.board.Over():
		return "Tie Game       "
	default:
		return "               "
	}
}
