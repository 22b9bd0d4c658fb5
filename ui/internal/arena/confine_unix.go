//go:build unix

package arena

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

// startConfined starts cmd under a guard, in a session that has no terminal and so
// gets no ctrl+c. kill ends it and all that it started. wait returns how it ended.
func startConfined(cmd *exec.Cmd) (kill func(), wait func() string, err error) {
	self, selfErr := os.Executable()
	lifelineEnd, lifeline, lifelineErr := os.Pipe()
	report, reportEnd, reportErr := os.Pipe()
	cmd.Args = append([]string{guardName, cmd.Path}, cmd.Args...)
	cmd.Path = self
	cmd.ExtraFiles = []*os.File{lifelineEnd, reportEnd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmp.Or(selfErr, lifelineErr, reportErr); err != nil {
		return nil, nil, err // The pipes close when they are collected.
	}
	err = cmd.Start()
	lifelineEnd.Close()
	reportEnd.Close()
	if err != nil {
		return nil, nil, err
	}
	said := bufio.NewReader(report)
	wait = func() string {
		_ = cmd.Wait() // The report says as much.
		ending, _ := io.ReadAll(said)
		lifeline.Close()
		report.Close()
		return cmp.Or(string(ending), cmd.ProcessState.String())
	}
	first, _ := said.ReadString('\n')
	group, err := strconv.Atoi(strings.TrimSpace(first))
	if err != nil {
		return nil, nil, errors.New(cmp.Or(first, wait()))
	}
	return func() { killGroup(group) }, wait, nil
}

func killGroup(group int) {
	_ = syscall.Kill(-group, syscall.SIGKILL) // It fails if they have all gone.
}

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
	report := os.NewFile(reportFD, "report")
	adoptOrphans()
	bot, err := syscall.ForkExec(path, argv, &syscall.ProcAttr{
		Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		fmt.Fprint(report, err)
		return
	}
	fmt.Fprintln(report, bot)
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFD, "lifeline"))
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
