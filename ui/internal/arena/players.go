// Package arena seats ConnectN bots: Kaggle agents, which are Python files, engines
// that speak the Universal Game Interface (UGI), and those that are built in.
//
// A bot runs apart from the terminal, and ends, with all that it started, when it
// is closed or when dropline dies. Nothing goes through a shell. Only text from
// dropline's own command line may be given to Parse: what is stored, pasted or
// piped must never start a program.
package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/ui/internal/draw"
)

// Spec is a player that is known to exist.
type Spec struct {
	// Level is 0 for any player but one of the levels.
	Level engine.Level

	typed, name string
	// builtIn makes a player that needs no process, and is nil for a program.
	builtIn func(Settings) player
	argv    []string // an engine's command line, or the Python of an agent
	agent   string   // an agent's file or archive
}

// ErrUnknown reports a word that names no level, file or program.
var ErrUnknown = fmt.Errorf("must be %s, an agent's .py or .tar.gz file, or the command line of a UGI engine", strings.Join(BuiltIn(), ", "))

// Parse reads a player, and runs nothing. Its error ends a sentence that begins
// `A is "word", but`.
func Parse(word string) (Spec, error) {
	if spec, ok := parseBuiltIn(strings.ToLower(word)); ok {
		return spec, nil
	}
	argv, err := split(word)
	switch {
	case err != nil:
		return Spec{}, err
	case len(argv) == 0:
		return Spec{}, ErrUnknown
	case strings.EqualFold(filepath.Ext(argv[0]), ".py") || isArchive(argv[0]):
		return parseAgent(word, argv)
	default:
		return parseEngine(word, argv)
	}
}

func parseAgent(word string, argv []string) (Spec, error) {
	if !isFile(argv[0]) {
		return Spec{}, errors.New("there is no such file")
	}
	if len(argv) > 1 {
		return Spec{}, fmt.Errorf("a Kaggle agent takes no arguments: for a UGI engine in Python, write %q", "python3 "+word)
	}
	python, err := findPython(runtime.GOOS)
	return Spec{typed: word, name: filepath.Base(argv[0]), argv: []string{python}, agent: argv[0]}, err
}

// findPython takes the Python of the PATH. On Windows, those in WindowsApps are the
// last resort: unless Python came from the Store, they only offer to install it.
func findPython(system string) (string, error) {
	names := []string{"python3"}
	if system == "windows" {
		names = []string{"python", "py", "python3"}
	}
	var found []string
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			found = append(found, path)
		}
	}
	if len(found) == 0 {
		return "", fmt.Errorf("a Kaggle agent needs %s, which is not on the PATH", names[0])
	}
	installed := slices.IndexFunc(found, func(path string) bool { return filepath.Base(filepath.Dir(path)) != "WindowsApps" })
	return found[max(installed, 0)], nil
}

func parseEngine(word string, argv []string) (Spec, error) {
	program := argv[0]
	hasFolder := filepath.Base(program) != program
	_, err := exec.LookPath(program)
	switch {
	case err == nil:
		name := strings.Join(append([]string{filepath.Base(program)}, argv[1:]...), " ")
		return Spec{typed: word, name: name, argv: argv}, nil
	case strings.EqualFold(filepath.Ext(program), ".ipynb"):
		return Spec{}, errors.New("a notebook cannot be run: save its agent as a .py file")
	case isFile(program) && hasFolder:
		return Spec{}, errors.New("that file is not executable")
	case isFile(program):
		return Spec{}, fmt.Errorf("a program in this folder must be written %q", "./"+word)
	case hasFolder:
		return Spec{}, fmt.Errorf("there is no program %q", program)
	default:
		return Spec{}, fmt.Errorf("%w, and there is no program %q on the PATH", ErrUnknown, program)
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

var (
	quoted = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	// wordPattern is a word of a command line, or else a quote that is never closed.
	wordPattern = regexp.MustCompile(`(` + quoted.String() + `|[^\s"'])+|["']`)
)

// split breaks a command line at the spaces that are outside quotes. No other
// character is special, not even the backslash, which Windows has in its paths.
func split(line string) ([]string, error) {
	if isFile(line) {
		return []string{line}, nil // A file's name needs no quotes around its spaces.
	}
	words := wordPattern.FindAllString(line, -1)
	for i, word := range words {
		if word == `"` || word == "'" {
			return nil, fmt.Errorf("its %s is not closed", word)
		}
		words[i] = quoted.ReplaceAllStringFunc(word, func(part string) string { return part[1 : len(part)-1] })
	}
	return words, nil
}

// Outside reports whether the player is anything but one of the levels.
func (s Spec) Outside() bool { return s.Level == 0 }

// BuiltIn reports whether the player is part of dropline.
func (s Spec) BuiltIn() bool { return s.builtIn != nil }

// Name returns a short name, without folders, that is safe to print.
func (s Spec) Name() string { return oneLine(s.name) }

// String returns the player as it was typed, but safe to print.
func (s Spec) String() string { return oneLine(s.typed) }

var spaces = strings.NewReplacer("\n", " ", "\t", "    ")

func oneLine(text string) string { return draw.Clean(spaces.Replace(text)) }

// LevelNames returns the names of the levels.
func LevelNames() (names []string) {
	for level := engine.Easy; level <= engine.Adaptive; level++ {
		names = append(names, level.String())
	}
	return names
}

// BuiltIn returns the names of the levels, and of the opponents that Kaggle provides.
func BuiltIn() []string { return append(LevelNames(), "random", "negamax") }

func parseBuiltIn(name string) (Spec, bool) {
	spec := Spec{typed: name, name: name}
	switch level, err := engine.ParseLevel(name); {
	case err == nil:
		spec.Level = level
		spec.builtIn = func(s Settings) player { return levelPlayer(level, s.MoveTime) }
	case name == "random":
		spec.builtIn = func(Settings) player { return &seededPlayer{choose: randomMove} }
	case name == "negamax":
		spec.builtIn = func(Settings) player { return &seededPlayer{choose: negamaxMove} }
	}
	return spec, spec.BuiltIn()
}

// seededPlayer is a player whose move depends only on the board and the game's seed.
type seededPlayer struct {
	choose func(ctx context.Context, b *board.Board, seed uint64) (col int, err error)
	seed   uint64
}

func (p *seededPlayer) newGame(_ context.Context, _ board.Shape, seed uint64) error {
	p.seed = seed
	return nil
}

func (p *seededPlayer) move(ctx context.Context, b *board.Board, _ clock) (int, error) {
	col, err := p.choose(ctx, b, p.seed)
	return col, cmp.Or(context.Cause(ctx), err)
}

func levelPlayer(level engine.Level, moveTime time.Duration) player {
	e := engine.New()
	return &seededPlayer{choose: func(ctx context.Context, b *board.Board, seed uint64) (int, error) {
		thought, err := e.Think(ctx, b, level, seed, engine.Limits{Time: moveTime}, nil)
		return thought.Col, err
	}}
}

// randomMove is Kaggle's "random", which plays any column that has room.
func randomMove(_ context.Context, b *board.Board, seed uint64) (int, error) {
	source := rand.NewPCG(seed, uint64(b.Played()))
	for {
		if col := int(source.Uint64() % uint64(b.Shape().Cols)); b.CanDrop(col) {
			return col, nil
		}
	}
}

// negamaxMove plays as Kaggle's "negamax" does. Its flaws are kept, since authors
// compare their results against it.
func negamaxMove(ctx context.Context, b *board.Board, seed uint64) (int, error) {
	const plies = 4
	_, col := negamax(ctx, b.Clone(), plies, rand.NewPCG(seed, uint64(b.Played())))
	return col, nil
}

// negamax returns the best value for the side to move, and its column. A win is worth
// the room that is left, and so is a move at the horizon, with more for its neighbours.
func negamax(ctx context.Context, b *board.Board, plies int, coin *rand.PCG) (best, bestCol int) {
	if b.Over() || plies > 0 && ctx.Err() != nil {
		return 0, 0
	}
	room := b.Shape().Cells() - b.Played() + 1
	for col := range b.Shape().Cols {
		if b.WouldWin(col, b.Turn()) {
			return room, col
		}
	}
	best = math.MinInt
	for col := range b.Shape().Cols {
		var value int
		switch {
		case !b.CanDrop(col):
			continue
		case plies == 0:
			value = room + 2*neighbours(b, col)
		default:
			_ = b.Drop(col) // It has room.
			reply, _ := negamax(ctx, b, plies-1, coin)
			value = -reply
			b.Undo()
		}
		if value > best || value == best && coin.Uint64()%2 == 0 {
			best, bestCol = value, col
		}
	}
	return best, bestCol
}

// neighbours counts the mover's pieces beside and below the next cell of col. Like
// Kaggle's count, it misses one that is below it in the bottom row.
func neighbours(b *board.Board, col int) (count int) {
	row := b.Height(col)
	for _, own := range [...]bool{
		col > 0 && b.At(row, col-1) == b.Turn(),
		col+1 < b.Shape().Cols && b.At(row, col+1) == b.Turn(),
		row > 1 && b.At(row-1, col) == b.Turn(),
	} {
		if own {
			count++
		}
	}
	return count
}
