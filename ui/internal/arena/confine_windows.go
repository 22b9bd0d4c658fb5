package arena

import (
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startConfined starts cmd away from the console, and so from its ctrl+c, in a
// job that Windows ends when its handle closes: at kill, or however dropline ends.
// wait returns how it ended.
func startConfined(cmd *exec.Cmd) (kill func(), wait func() string, err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
		err = cmd.Start()
	}
	if err != nil {
		_ = windows.CloseHandle(job)
		return nil, nil, err
	}
	// This fails for a program that has ended already, which its output shows.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	kill = func() {
		_ = windows.CloseHandle(job)
		_ = cmd.Process.Kill()
	}
	return kill, func() string {
		_ = cmd.Wait() // The state says as much.
		return cmd.ProcessState.String()
	}, nil
}
