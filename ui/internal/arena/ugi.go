package arena

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// ugiEngine is a program that speaks the Universal Game Interface.
type ugiEngine struct {
	*process
	own    ownSettings
	offers map[string]bool // its options, in lower case; nil before the greeting
	shape  board.Shape     // the board that it has been set to
}

func (e *ugiEngine) newGame(ctx context.Context, shape board.Shape, seed uint64) error {
	if e.offers == nil {
		if err := e.greet(ctx); err != nil {
			return err
		}
	}
	var commands []string
	standard := board.Standard()
	for _, option := range []struct {
		name         string
		value, usual int
	}{{"Rows", shape.Rows, standard.Rows}, {"Cols", shape.Cols, standard.Cols}, {"N", shape.N, standard.N}} {
		switch offered := e.offers[strings.ToLower(option.name)]; {
		case !offered && option.value != option.usual:
			return faultf(Crash, "offers no option %s, and so cannot be set to %v", option.name, shape)
		case offered && e.shape != shape:
			commands = append(commands, setOption(option.name, option.value))
		}
	}
	e.shape = shape
	if e.offers["seed"] && !e.own.hasOption("Seed") {
		commands = append(commands, setOption("Seed", seed%(1<<31))) // Most keep an option in an int.
	}
	if err := e.sync(ctx, commands...); err != nil {
		return err
	}
	return e.sync(ctx, "uginewgame")
}

// greet learns the engine's options, and sets those that it was given.
func (e *ugiEngine) greet(ctx context.Context) error {
	e.offers = map[string]bool{}
	e.send("ugi")
	if _, err := e.await(ctx, "ugiok"); err != nil {
		return err
	}
	var commands []string
	for _, option := range e.own.options {
		if !e.offers[strings.ToLower(option.name)] {
			return faultf(Crash, "offers no option %s", option.name)
		}
		commands = append(commands, setOption(option.name, option.value))
	}
	return e.sync(ctx, commands...)
}

func setOption(name string, value any) string {
	return fmt.Sprintf("setoption name %s value %v", name, value)
}

func (e *ugiEngine) move(ctx context.Context, b *board.Board, left clock) (int, error) {
	position := []string{"position startpos"}
	if b.Played() > 0 {
		position = append(position, "moves")
	}
	for _, col := range b.Moves() {
		position = append(position, ColumnName(b.Shape(), col))
	}
	if err := e.sync(ctx, strings.Join(position, " ")); err != nil {
		return 0, err
	}
	if e.own.nodes > 0 {
		e.send(fmt.Sprint("go nodes ", e.own.nodes))
	} else {
		e.send(fmt.Sprint("go movetime ", max(1, left.move.Milliseconds())))
	}
	words, err := e.await(ctx, "bestmove")
	if err != nil {
		return 0, err
	}
	if len(words) == 0 {
		return 0, faultf(Illegal, "sent bestmove without a move")
	}
	return checkColumn(b, ParseColumn(words[0]), fmt.Sprintf("played %.20q", words[0]))
}

// sync sends commands and waits until the engine has dealt with them.
func (e *ugiEngine) sync(ctx context.Context, commands ...string) error {
	e.send(append(commands, "isready")...)
	_, err := e.await(ctx, "readyok")
	return err
}

// await skips to the line that begins with keyword, and returns its other words in
// lower case. On the way it notes the options that are offered.
func (e *ugiEngine) await(ctx context.Context, keyword string) ([]string, error) {
	for {
		line, err := e.receive(ctx)
		if err != nil {
			return nil, err
		}
		switch words := strings.Fields(strings.ToLower(line)); {
		case len(words) > 0 && words[0] == keyword:
			return words[1:], nil
		case slices.Index(words, "type") > 2 && words[0] == "option":
			name := words[2:slices.Index(words, "type")]
			e.offers[strings.Join(name, " ")] = true
		default:
			e.show(oneLine(line))
		}
	}
}

// ColumnName returns a move as UGI has it: a letter, or on a board too wide for
// those, a number from 1.
func ColumnName(shape board.Shape, col int) string {
	if shape.Cols > 26 {
		return strconv.Itoa(col + 1)
	}
	return string(rune('a' + col))
}

// ParseColumn reads a letter or a number from 1. Anything else is no column of any
// board.
func ParseColumn(word string) int {
	word = strings.ToLower(word)
	if len(word) == 1 && word[0] >= 'a' && word[0] <= 'z' {
		return int(word[0] - 'a')
	}
	n, _ := strconv.Atoi(word)
	return n - 1
}
