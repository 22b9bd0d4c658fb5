//go:build unix

package arena

import (
	"bufio"
	"cmp"
	"errors"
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
	lifeline, report, err := startGuard(cmd)
	if err != nil {
		return nil, nil, err
	}
	said := bufio.NewReader(report)
	wait = func() string {
		_ = cmd.Wait() // The report says as much.
		ending, _ := io.ReadAll(said)
		_, _ = lifeline.Close(), report.Close()
		return cmp.Or(string(ending), cmd.ProcessState.String())
	}
	first, _ := said.ReadString('\n')
	group, err := strconv.Atoi(strings.TrimSpace(first))
	if err != nil {
		return nil, nil, errors.New(cmp.Or(first, wait()))
	}
	return func() { killGroup(group) }, wait, nil
}

// startGuard starts cmd's guard in its place, and returns this end of their pipes.
func startGuard(cmd *exec.Cmd) (lifeline, report *os.File, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	lifelineEnd, lifeline, lifelineErr := os.Pipe()
	report, reportEnd, reportErr := os.Pipe()
	cmd.Path, cmd.Args = self, append([]string{guardName, cmd.Path}, cmd.Args...)
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{lifelineEnd, reportEnd}, &syscall.SysProcAttr{Setsid: true}
	err = cmp.Or(lifelineErr, reportErr)
	if err == nil {
		err = cmd.Start()
	}
	_, _ = lifelineEnd.Close(), reportEnd.Close()
	if err != nil {
		_, _ = lifeline.Close(), report.Close()
		return nil, nil, err
	}
	return lifeline, report, nil
}

func killGroup(group int) {
	_ = syscall.Kill(-group, syscall.SIGKILL) // It fails if they have all gone.
}
