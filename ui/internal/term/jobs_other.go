//go:build !unix

package term

import (
	"io"
	"os"
)

// Resumable reports false: this system has no job control.
func Resumable() bool { return false }

// StopJob does nothing.
func StopJob() {}

// StopProcess does nothing.
func StopProcess() {}

// OnStop never calls handle.
func OnStop(func()) (cancel func()) { return func() {} }

// Keyboard returns the terminal.
func Keyboard(terminal *os.File) io.Reader { return terminal }

func inBackground(*os.File) bool { return false }
