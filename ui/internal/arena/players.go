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

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/ui/internal/draw"
)

// Spec is a player that is known to exist.
type Spec struct {
	// Level is 0 for any player but one of the levels.
	Level engine.Level

	typed, name string
	argv        []string // an engine's command line, the Python of an agent, or nil if built in
	agent       string   // an agent's file or archive
}

// ErrUnknown reports a word that names no level, file or program.
var ErrUnknown = fmt.Errorf("must be %s, an agent's .py or .tar.gz file, or the command line of a UGI engine", strings.Join(BuiltIn(), ", "))

// Parse reads a player, and runs nothing. Its error ends a sentence that begins
// `A is "word", but`.
func Parse(word string) (Spec, error) {
	if name := strings.ToLower(strings.TrimSpace(word)); slices.Contains(BuiltIn(), name) {
		level, _ := engine.ParseLevel(name) // Kaggle's two have none.
		return Spec{Level: level, typed: name, name: name}, nil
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
func (s Spec) BuiltIn() bool { return s.argv == nil }

// Name returns a short name, without folders, that is safe to print.
func (s Spec) Name() string { return oneLine(s.name) }

// String returns the player as it was typed, but safe to print.
func (s Spec) String() string { return oneLine(s.typed) }

// oneLine keeps the indentation of a traceback.
func oneLine(text string) string { return draw.OneLine(strings.ReplaceAll(text, "\t", "    ")) }

// LevelNames returns the names of the levels.
func LevelNames() (names []string) {
	for level := engine.Easy; level <= engine.Adaptive; level++ {
		names = append(names, level.String())
	}
	return names
}

// BuiltIn returns the names of the levels, and of the opponents that Kaggle provides.
func BuiltIn() []string { return append(LevelNames(), "random", "negamax") }

// builtIn is a player that needs no process. Its move depends only on the board and
// the game's seed.
type builtIn struct {
	spec   Spec
	engine *engine.Engine
	limits engine.Limits
	seed   uint64
}

func (p *builtIn) newGame(_ context.Context, _ board.Shape, seed uint64) error {
	p.seed = seed
	return nil
}

func (p *builtIn) move(ctx context.Context, b *board.Board, _ clock) (int, error) {
	source := rand.NewPCG(p.seed, uint64(b.Played()))
	switch p.spec.name {
	case "random":
		for {
			if col := int(source.Uint64() % uint64(b.Shape().Cols)); b.CanDrop(col) {
				return col, nil
			}
		}
	case "negamax":
		const plies = 4
		_, col := negamax(ctx, b.Clone(), plies, source)
		return col, context.Cause(ctx)
	default:
		thought, err := p.engine.Think(ctx, b, p.spec.Level, p.seed, p.limits, nil)
		return thought.Col, cmp.Or(ctx.Err(), err)
	}
}

// negamax returns the best value for the side to move, and its column. A win is worth
// the room that is left, and so is a move at the horizon, with more for its neighbours.
// The flaws of Kaggle's are kept, since authors compare their results against it.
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
	for _, cell := range [...]board.Cell{{Row: row, Col: col - 1}, {Row: row, Col: col + 1}, {Row: row - 1, Col: col}} {
		missed := cell.Row == 0 && cell.Col == col
		if !missed && b.Shape().Contains(cell) && b.At(cell.Row, cell.Col) == b.Turn() {
			count++
		}
	}
	return count
}
