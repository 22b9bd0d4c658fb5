package arena

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ownSettings is what one player was given in the words before its name.
type ownSettings struct {
	moveTime  time.Duration
	nodes     int64
	options   []option // of a UGI engine
	variables []string // of the environment, as NAME=VALUE
}

type option struct{ name, value string }

// setting matches NAME=VALUE, but no path with a folder.
var setting = regexp.MustCompile(`^(\w+|option\.[^=]+)=(.*)$`)

// parseSettings reads the settings that words begin with, and returns the other words.
func parseSettings(words []string) (own ownSettings, rest []string, err error) {
	for ; len(words) > 1 && setting.MatchString(words[0]); words = words[1:] {
		if err := own.set(words[0]); err != nil {
			return own, nil, err
		}
	}
	return own, words, nil
}

func (own *ownSettings) set(word string) (err error) {
	name, value, _ := strings.Cut(word, "=")
	optionName, isOption := strings.CutPrefix(name, "option.")
	switch {
	case name == "movetime":
		own.moveTime, err = ParseMoveTime(value)
		if err != nil {
			return fmt.Errorf("its movetime %w", err)
		}
	case name == "nodes":
		own.nodes, err = strconv.ParseInt(value, 10, 64)
		if err != nil || own.nodes < 1 {
			return errors.New("its nodes must be a whole number of at least 1")
		}
	case isOption:
		own.options = append(own.options, option{optionName, value})
	case name == strings.ToUpper(name):
		own.variables = append(own.variables, word)
	default:
		return fmt.Errorf("%q is no setting: write movetime, nodes, option.NAME, or a variable of the environment in capitals", name)
	}
	return nil
}

// ParseMoveTime reads the time for a move. Its error ends a sentence that names the text.
func ParseMoveTime(text string) (time.Duration, error) {
	moveTime, err := time.ParseDuration(text)
	if err != nil || moveTime < time.Millisecond || moveTime > 24*time.Hour {
		return 0, errors.New("must be a time from 1ms to 24h, such as 100ms or 2s")
	}
	return moveTime, nil
}

// suit fails for a setting that the player would not obey.
func (own ownSettings) suit(player Spec) error {
	isEngine := !player.BuiltIn() && !player.IsAgent()
	switch {
	case own.options != nil && !isEngine:
		return errors.New("only a UGI engine has options")
	case slices.ContainsFunc([]string{"Rows", "Cols", "N"}, own.hasOption):
		return errors.New("both players have the same board, which no option sets")
	case own.variables != nil && player.BuiltIn():
		return errors.New("a built-in player has no environment")
	case own.nodes > 0 && player.IsAgent():
		return errors.New("a Kaggle agent has no limit of nodes")
	case own.hasLimit() && player.BuiltIn() && player.Level == 0:
		return errors.New("random and negamax always think alike, and take no limit")
	}
	return nil
}

func (own ownSettings) hasLimit() bool { return own.moveTime > 0 || own.nodes > 0 }

func (own ownSettings) hasOption(name string) bool {
	return slices.ContainsFunc(own.options, func(o option) bool { return strings.EqualFold(o.name, name) })
}
