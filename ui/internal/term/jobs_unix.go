//go:build unix

package term

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// resumable reports whether anything could continue this process once it stopped.
// A shell with job control gives each job a process group of its own, while what
// tmux or ssh starts directly stays in the group that began the session.
func resumable() bool {
	session, err := unix.Getsid(0)
	return err == nil && session != group()
}

// detach puts a program out of reach of this terminal's signals.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// stopJob stops this process and the rest of its job, such as a wrapper script,
// as ctrl+z does. It returns when the process is continued.
func stopJob() { stop(-group()) }

// stopProcess is stopJob for this process alone.
func stopProcess() { stop(os.Getpid()) }

// stop sends SIGSTOP, as Go cannot give SIGTSTP its default action back. The
// thread that sends it may run on for a moment, so it waits to be continued.
func stop(target int) {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	if unix.Kill(target, unix.SIGSTOP) == nil {
		<-continued
	}
}

// onStop calls handle in place of stopping at each SIGTSTP, until cancel is called.
func onStop(handle func()) (cancel func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, unix.SIGTSTP)
	go func() {
		for range signals {
			handle()
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

// foregroundReader returns a reader of the terminal that, in the background, waits for
// the foreground without being stopped.
func foregroundReader(terminal *os.File) io.Reader {
	signal.Ignore(unix.SIGTTIN) // Such a read now fails with EIO.
	return keyboard{terminal}
}

type keyboard struct{ terminal *os.File }

func (k keyboard) Read(p []byte) (int, error) {
	for ; ; time.Sleep(foregroundPoll) {
		n, err := k.terminal.Read(p)
		if !errors.Is(err, unix.EIO) {
			return n, err
		}
		if _, present := foreground(k.terminal); !present {
			return n, err
		}
	}
}

func inBackground(terminal *os.File) bool {
	owner, present := foreground(terminal)
	return present && owner != group()
}

// foreground returns the process group that has the terminal, unless the terminal
// has hung up or controls no job of this session.
func foreground(terminal *os.File) (owner int, present bool) {
	owner, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	return owner, err == nil && owner > 0
}

func group() int {
	id, _ := unix.Getpgid(0) // It cannot fail for the caller.
	return id
}
