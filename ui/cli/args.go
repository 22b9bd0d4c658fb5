package cli

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"dropline/connectn/board"
)

// shield goes before a negative number, which would otherwise be taken for a
// flag. No real argument can hold it.
const shield = "\x00"

var negativeNumber = regexp.MustCompile(`^-\.?\d`)

// shieldNegatives lets a negative argument reach the check that can name it.
func shieldNegatives(root *cobra.Command, args []string) []string {
	takesValue := func(arg string) bool {
		name, isFlag := strings.CutPrefix(arg, "--")
		return isFlag && slices.ContainsFunc(append(root.Commands(), root), func(command *cobra.Command) bool {
			flag := command.Flags().Lookup(name)
			return flag != nil && flag.NoOptDefVal == ""
		})
	}
	shielded := append([]string{}, args...) // Given nil, cobra would read os.Args itself.
	for i, arg := range args {
		if negativeNumber.MatchString(arg) && (i == 0 || !takesValue(args[i-1])) {
			shielded[i] = shield + arg
		}
	}
	return shielded
}

// unshield takes the shields off, in place.
func unshield(args []string) {
	for i, arg := range args {
		args[i] = strings.TrimPrefix(arg, shield)
	}
}

// countArgs checks that args has one of the allowed lengths, of which the last is
// the number of names.
func countArgs(args, names []string, allowed ...int) error {
	switch {
	case slices.Contains(allowed, len(args)):
		return nil
	case len(names) == 0:
		return fmt.Errorf("extra argument %q: this command takes none", args[0])
	case len(args) > len(names):
		return fmt.Errorf("extra argument %q: the arguments are %s", args[len(names)], strings.Join(names, " "))
	default:
		return fmt.Errorf("%s is missing: the arguments are %s", names[len(args)], strings.Join(names, " "))
	}
}

// parseNumber reads the argument called name. A most of math.MaxInt is no limit.
func parseNumber(name, text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	switch {
	case err == nil && n >= least && n <= most:
		return n, nil
	case most == math.MaxInt && !errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is %q, but must be a whole number of at least %d", name, text, least)
	default:
		return 0, fmt.Errorf("%s is %q, but must be a whole number from %d to %d", name, text, least, most)
	}
}

// parseShape reads rows, columns and N from the first three texts.
func parseShape(names, texts []string) (shape board.Shape, err error) {
	if shape.Rows, err = parseNumber(names[0], texts[0], 1, board.MaxCells); err != nil {
		return shape, err
	}
	if shape.Cols, err = parseNumber(names[1], texts[1], 1, board.MaxCells); err != nil {
		return shape, err
	}
	if shape.N, err = parseNumber(names[2], texts[2], 1, math.MaxInt); err != nil {
		return shape, err
	}
	return shape, shape.Validate()
}

// suggest returns a question about the choice that is nearest to a mistyped one,
// or "" if none is near.
func suggest(typed string, choices []string) string {
	const slips = 2
	for distance := range slips + 1 {
		speller := cobra.Command{SuggestionsMinimumDistance: distance}
		for _, choice := range choices {
			speller.AddCommand(&cobra.Command{Use: choice, Run: func(*cobra.Command, []string) {}})
		}
		if near := speller.SuggestionsFor(typed); len(near) > 0 && typed != "" {
			return fmt.Sprintf(". Did you mean %q?", near[0])
		}
	}
	return ""
}

func explainFlagError(command *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var flags []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, "--"+flag.Name) })
	return fmt.Errorf("%w%s", err, suggest("--"+unknown.GetSpecifiedName(), flags))
}
