// Package arena seats ConnectN bots: Kaggle agents, which are Python files, engines
// that speak the Universal Game Interface (UGI), and those that are built in.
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
	"regexp"
	"runtime"
	"slices"
	"strings"

	"dropline/connectn/engine"
	"dropline/ui/internal/draw"
)

// Spec is a player that is known to exist.
type Spec struct {
	// Level is 0 for any player but one of the levels.
	Level engine.Level

	typed, name string
	builtIn     string   // one of BuiltIn, or ""
	argv        []string // an engine's command line, the Python of an agent, or nil if built in
	agent       string   // an agent's file or archive
	own         ownSettings
}

// ErrUnknown reports a word that names no level, file or program.
var ErrUnknown = fmt.Errorf("must be %s, an agent's .py or .tar.gz file, or the command line of a UGI engine", strings.Join(BuiltIn(), ", "))

// Parse reads a player, and runs nothing. Its error ends a sentence that begins
// `A is "word", but`.
func Parse(word string) (Spec, error) {
	words, err := split(word)
	if err != nil {
		return Spec{}, err
	}
	own, argv, err := parseSettings(words)
	if err != nil {
		return Spec{}, err
	}
	spec, err := parsePlayer(argv)
	if err != nil {
		return Spec{}, err
	}
	// Two players may differ in nothing but their settings.
	settings := words[:len(words)-len(argv)]
	spec.name = strings.Join(append(slices.Clone(settings), spec.name), " ")
	spec.typed = word
	if spec.BuiltIn() {
		spec.typed = spec.name
	}
	spec.own = own
	return spec, own.suit(spec)
}

func parsePlayer(argv []string) (Spec, error) {
	switch name := strings.ToLower(strings.Join(argv, " ")); {
	case name == "":
		return Spec{}, ErrUnknown
	case slices.Contains(BuiltIn(), name):
		level, _ := engine.ParseLevel(name) // Kaggle's two have none.
		return Spec{Level: level, name: name, builtIn: name}, nil
	case strings.EqualFold(filepath.Ext(argv[0]), ".py") || isArchive(argv[0]):
		return parseAgent(argv)
	default:
		return parseEngine(argv)
	}
}

func parseAgent(argv []string) (Spec, error) {
	if !isFile(argv[0]) {
		return Spec{}, errors.New("there is no such file")
	}
	if len(argv) > 1 {
		return Spec{}, fmt.Errorf("a Kaggle agent takes no arguments: put NAME=VALUE before it, or for a UGI engine in Python, write %q", "python3 "+strings.Join(argv, " "))
	}
	python, err := findPython(runtime.GOOS)
	return Spec{name: filepath.Base(argv[0]), argv: []string{python}, agent: argv[0]}, err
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

func parseEngine(argv []string) (Spec, error) {
	program := argv[0]
	hasFolder := filepath.Base(program) != program
	_, err := exec.LookPath(program)
	switch {
	case err == nil:
		name := strings.Join(append([]string{filepath.Base(program)}, argv[1:]...), " ")
		return Spec{name: name, argv: argv}, nil
	case strings.EqualFold(filepath.Ext(program), ".ipynb"):
		return Spec{}, errors.New("a notebook cannot be run: save its agent as a .py file")
	case isFile(program) && hasFolder:
		return Spec{}, errors.New("that file is not executable")
	case isFile(program):
		return Spec{}, fmt.Errorf("a program in this folder must be written %q", "./"+strings.Join(argv, " "))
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

// Outside reports whether the player is anything but one of the levels as it usually plays.
func (s Spec) Outside() bool { return s.Level == 0 || s.own.hasLimit() }

// IsAgent reports whether the player is a Kaggle agent.
func (s Spec) IsAgent() bool { return s.agent != "" }

// HasSpareTime reports whether the player is on Kaggle's clock, unless a match sets another.
func (s Spec) HasSpareTime() bool { return !s.BuiltIn() && s.own.moveTime == 0 }

// BuiltIn reports whether the player is part of dropline.
func (s Spec) BuiltIn() bool { return s.builtIn != "" }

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
