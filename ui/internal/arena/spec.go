// Package arena runs other people's ConnectN bots: Kaggle agents, which are Python
// files, and engines that speak the Universal Game Interface (UGI).
//
// A bot runs apart from the terminal, and ends, with all that it started, when it
// is closed or when dropline dies. Nothing goes through a shell. Only text from
// dropline's own command line may be given to Parse: what is stored, pasted or
// piped must never start a program.
package arena

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"dropline/connectn/engine"
	"dropline/ui/internal/draw"
)

// Spec is a player that is known to exist: a level, an agent or an engine.
type Spec struct {
	// Level is 0 for an outside program.
	Level engine.Level

	typed, name string
	argv        []string
	isAgent     bool
}

// ErrUnknown reports a word that names no level, file or program.
var ErrUnknown = fmt.Errorf("must be %s, a .py file or the command line of a UGI engine", strings.Join(LevelNames(), ", "))

// Parse reads a player, and runs nothing. Its error ends a sentence that begins
// `A is "word", but`.
func Parse(word string) (Spec, error) {
	if level, err := ParseLevel(word); err == nil {
		return Spec{Level: level, typed: level.String(), name: level.String()}, nil
	}
	argv, err := []string{word}, error(nil)
	if !isFile(word) { // A file's name needs no quotes around its spaces.
		argv, err = split(word)
	}
	switch {
	case err != nil:
		return Spec{}, err
	case len(argv) == 0:
		return Spec{}, ErrUnknown
	case strings.EqualFold(filepath.Ext(argv[0]), ".py"):
		return parseAgent(word, argv)
	default:
		return parseEngine(word, argv)
	}
}

// LevelNames returns the names of the levels.
func LevelNames() (names []string) {
	for level := engine.Easy; level <= engine.Adaptive; level++ {
		names = append(names, level.String())
	}
	return names
}

// ParseLevel is engine.ParseLevel with an error that is worded like that of Parse.
func ParseLevel(name string) (engine.Level, error) {
	level, err := engine.ParseLevel(name)
	if err != nil {
		return 0, fmt.Errorf("must be one of %s", strings.Join(LevelNames(), ", "))
	}
	return level, nil
}

func parseAgent(word string, argv []string) (Spec, error) {
	if !isFile(argv[0]) {
		return Spec{}, errors.New("there is no such file")
	}
	if len(argv) > 1 {
		return Spec{}, fmt.Errorf("a Kaggle agent takes no arguments: for a UGI engine in Python, write %q", "python3 "+word)
	}
	python, err := exec.LookPath("python3")
	if err != nil && runtime.GOOS == "windows" {
		python, err = exec.LookPath("python")
	}
	if err != nil {
		return Spec{}, errors.New("a Kaggle agent needs python3, which is not on the PATH")
	}
	return Spec{typed: word, name: filepath.Base(argv[0]), argv: []string{python, "-c", agentHost, argv[0]}, isAgent: true}, nil
}

func parseEngine(word string, argv []string) (Spec, error) {
	program, hasFolder := argv[0], filepath.Base(argv[0]) != argv[0]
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

// split breaks a command line at the spaces that are outside quotes. No other
// character is special, not even the backslash, which Windows has in its paths.
func split(line string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range line + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("its %c is not closed", quote)
	}
	return words, nil
}

// Outside reports whether the player is another program, which Start can run.
func (s Spec) Outside() bool { return s.argv != nil }

// Name returns a short name, without folders, that is safe to print.
func (s Spec) Name() string { return oneLine(s.name) }

// String returns the player as it was typed, but safe to print.
func (s Spec) String() string { return oneLine(s.typed) }

func oneLine(text string) string { return draw.Clean(strings.ReplaceAll(text, "\n", " ")) }
