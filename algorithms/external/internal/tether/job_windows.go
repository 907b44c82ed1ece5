package tether

import (
	"errors"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// start puts the program in a job that dies with its last handle, which is ours.
// The program is suspended until then, so that no child escapes.
func start(cmd *exec.Cmd) (kill func(), wait func() string, err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{
			CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP,
		}
		err = cmd.Start()
	}
	if err != nil {
		return nil, nil, errors.Join(err, windows.CloseHandle(job))
	}
	wait = func() string {
		_ = cmd.Wait() // ProcessState has it
		return cmd.ProcessState.String()
	}
	if err := join(job, cmd.Process.Pid); err != nil {
		err = errors.Join(err, cmd.Process.Kill(), windows.CloseHandle(job))
		wait()
		return nil, nil, err
	}
	return func() { _ = windows.CloseHandle(job) }, wait, nil
}

func join(job windows.Handle, pid int) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return err
	}
	resume := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	status, _, _ := resume.Call(uintptr(process))
	if status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}
