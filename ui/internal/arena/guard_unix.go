//go:build unix

package arena

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
)

// guardName is the name under which this program runs as a bot's guard.
const guardName = "dropline: bot guard"

// The guard's pipes. Nothing is written to the lifeline, which closes however
// dropline ends. The report gets a line with the bot's process group or with why it
// could not start, and then how it ended.
const lifelineFD, reportFD = 3, 4

// This is an init so that any program that can start a bot, a test too, can also be
// its guard.
func init() {
	if len(os.Args) > 2 && os.Args[0] == guardName {
		guard(os.Args[1], os.Args[2:])
		os.Exit(0)
	}
}

// guard runs a bot on its own standard streams, and leaves nothing of it behind. A
// dropline that is killed could not see to that.
func guard(path string, argv []string) {
	syscall.CloseOnExec(lifelineFD)
	syscall.CloseOnExec(reportFD)
	lifeline, report := os.NewFile(lifelineFD, "lifeline"), os.NewFile(reportFD, "report")
	adoptOrphans()
	bot, err := syscall.ForkExec(path, argv, &syscall.ProcAttr{
		Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		fmt.Fprint(report, err)
		return
	}
	fmt.Fprintln(report, bot)
	_, _ = os.Stdin.Close(), os.Stdout.Close() // So that it shows when the bot closes them.
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		killGroup(bot)
	}()
	status := reap(bot)
	killGroup(bot)
	killOrphans()
	if status.Signaled() {
		fmt.Fprint(report, "signal: ", status.Signal())
	} else {
		fmt.Fprint(report, "exit status ", status.ExitStatus())
	}
}

// reap waits for a child, and meanwhile clears away any other that ends.
func reap(child int) (status syscall.WaitStatus) {
	for {
		ended, err := syscall.Wait4(-1, &status, 0, nil)
		if ended == child || err != nil && !errors.Is(err, syscall.EINTR) {
			return status
		}
	}
}
