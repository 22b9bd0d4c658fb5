package notation

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// fen matches the cells, who moves, the move number and the rest.
var fen = regexp.MustCompile(`^(?i)([\dryxo]+(?:/[\dryxo]+)*)(?:[ \t]+([ryxo])(?: +\d+)?)?($|[ \t;,].*)`)

// isFEN tells FEN from columns with slashes between them.
func (o Options) isFEN(text string) bool {
	shape := o.Shape()
	if shape.Rows > 1 && !strings.Contains(text, "/") {
		return false
	}
	parts := fen.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	cells, hasSide := parts[1], parts[2] != ""
	if !strings.Contains(cells, "/") {
		return shape.Rows == 1 && hasSide
	}
	return hasSide || strings.ContainsFunc(cells, isLetter) || cells+"/" == strings.Repeat(strconv.Itoa(shape.Cols)+"/", shape.Rows)
}

func (o Options) readFEN(text string) (Position, error) {
	parts := fen.FindStringSubmatch(text)
	var rows [][]symbol
	room := board.MaxCells
	for rank := range strings.SplitSeq(strings.ToLower(parts[1]), "/") {
		var row []symbol
		for rank != "" {
			cell, count, length := symbol(rank[0]), 1, 1
			if digits := len(rank) - len(strings.TrimLeftFunc(rank, isDigit)); digits > 0 {
				cell, length = '.', digits
				count, _ = strconv.Atoi(rank[:digits]) // Too large a number becomes the largest.
			}
			room -= max(count, 1)
			if room < 0 {
				return Position{}, errTooLarge
			}
			for range count {
				row = append(row, cell)
			}
			rank = rank[length:]
		}
		rows = append(rows, row)
	}
	position, err := o.readRows(rows, drawing{starter: 'r'})
	if err != nil {
		return position, err
	}
	position.Rest = trimRest(parts[3])
	b, side := position.Board, strings.ToLower(parts[2])
	if side != "" && !b.Over() && (side == "r" || side == "x") != (b.Turn() == board.X) {
		return position, fmt.Errorf("it says that %s moves, but r starts, so after %d pieces %s does", side, b.Played(), fenPiece(b.Turn()))
	}
	return position, nil
}

// FEN returns the cells, top row first, and who moves: "7/7/7/7/3y3/2yrr2 r".
func FEN(b *board.Board) string { return fenCells(b) + " " + fenPiece(b.Turn()) }

func fenPiece(piece board.Piece) string { return ".ry"[piece : piece+1] }

func fenCells(b *board.Board) string {
	shape := b.Shape()
	var text []byte
	for row := shape.Rows - 1; row >= 0; row-- {
		for col := 0; col < shape.Cols; {
			from := col
			for col < shape.Cols && b.At(row, col) == board.Empty {
				col++
			}
			if col > from {
				text = strconv.AppendInt(text, int64(col-from), 10)
				continue
			}
			text = append(text, fenPiece(b.At(row, col))...)
			col++
		}
		text = append(text, '/')
	}
	return string(text[:len(text)-1])
}
