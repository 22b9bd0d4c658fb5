package arena

import (
	"context"
	_ "embed"
	"encoding/json"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

//go:embed host.py
var agentHost string

// kaggleAgent is a Kaggle ConnectX agent, behind host.py.
type kaggleAgent struct{ *process }

type object = map[string]any

func (a kaggleAgent) newGame(ctx context.Context, _ board.Shape, seed uint64) error {
	_, _, err := a.ask(ctx, object{"seed": seed})
	return err
}

func (a kaggleAgent) move(ctx context.Context, b *board.Board, left clock) (int, error) {
	shape := b.Shape()
	cells := make([]int, 0, shape.Cells())
	for row := shape.Rows - 1; row >= 0; row-- {
		for col := range shape.Cols {
			cells = append(cells, int(b.At(row, col)))
		}
	}
	kind, text, err := a.ask(ctx, object{
		"observation": object{
			"board": cells, "mark": int(b.Turn()), "step": b.Played(),
			"remainingOverageTime": max(left.spare, grace).Seconds(),
		},
		"configuration": object{
			"rows": shape.Rows, "columns": shape.Cols, "inarow": shape.N, "episodeSteps": shape.Cells() + 1,
			"actTimeout": left.move.Seconds(), "timeout": left.move.Seconds(), // The second is its older name.
		},
	})
	if err != nil {
		return 0, err
	}
	col, err := strconv.Atoi(text)
	if kind != "column" || err != nil {
		return 0, faultf(Illegal, "returned %.60s, which is not a column's number", text)
	}
	return checkColumn(b, col, "returned "+text)
}

// ask returns the first word of the host's answer, and the rest.
func (a kaggleAgent) ask(ctx context.Context, request object) (kind, text string, err error) {
	line, err := json.Marshal(request)
	if err != nil {
		return "", "", err
	}
	a.send(string(line))
	answer, err := a.receive(ctx)
	kind, text, _ = strings.Cut(answer, " ")
	if kind == "raised" {
		return "", "", faultf(Crash, "raised %.60s", text)
	}
	return kind, text, err
}
