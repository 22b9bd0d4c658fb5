//go:build unix

package arena

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// guardName is the name under which this program runs as a bot's guard.
const guardName = "dropline: bot guard"

// A dropline that is killed cannot end its bots. So each has a guard, which is
// told the bot's process group and kills it when its own input closes, as that
// does however dropline ends. This is an init so that any program that can start
// a bot, a test too, can also be its guard.
func init() {
	if len(os.Args) != 1 || os.Args[0] != guardName {
		return
	}
	var group int
	if _, err := fmt.Scanln(&group); err == nil && group > 1 {
		_, _ = io.Copy(io.Discard, os.Stdin)
		_ = syscall.Kill(-group, syscall.SIGKILL)
	}
	os.Exit(0)
}

// startConfined starts cmd in a session of its own, which has no terminal and so
// gets no ctrl+c. kill ends it and all that it started.
func startConfined(cmd *exec.Cmd) (kill func(), err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	apart := &syscall.SysProcAttr{Setsid: true}
	guard := &exec.Cmd{Path: self, Args: []string{guardName}, SysProcAttr: apart}
	lifeline, err := guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		return nil, err
	}
	dismiss := func() {
		_ = guard.Process.Kill()
		_ = guard.Wait()
	}
	cmd.SysProcAttr = apart
	if err := cmd.Start(); err != nil {
		dismiss()
		return nil, err
	}
	group := cmd.Process.Pid
	fmt.Fprintln(lifeline, group)
	return func() {
		_ = syscall.Kill(-group, syscall.SIGKILL) // It fails if they have all gone.
		dismiss()
	}, nil
}
