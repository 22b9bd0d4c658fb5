//go:build !unix

package term

import (
	"io"
	"os"
	"os/exec"
)

// resumable reports false: this system has no job control.
func resumable() bool { return false }

// detach does nothing.
func detach(*exec.Cmd) {}

// stopJob does nothing.
func stopJob() {}

// stopProcess does nothing.
func stopProcess() {}

// onStop never calls handle.
func onStop(func()) (cancel func()) { return func() {} }

// foregroundReader returns the terminal.
func foregroundReader(terminal *os.File) io.Reader { return terminal }

func inBackground(*os.File) bool { return false }
