// Package narrow makes every library count a character of ambiguous width, such as
// a border's, as one column. With RUNEWIDTH_EASTASIAN=1 the renderer would count
// two, and cut the rows short.
//
// The libraries read that variable in their inits. Go runs inits in order of import
// path once their imports are done, so this one runs first, as long as this package
// imports only what they do.
package narrow

import (
	"os"
	"strconv"
)

const variable = "RUNEWIDTH_EASTASIAN"

var disputed bool

func init() {
	disputed, _ = strconv.ParseBool(os.Getenv(variable))
	_ = os.Setenv(variable, "0")
}

// Disputed reports whether the user said that the terminal draws them wide.
func Disputed() bool { return disputed }
