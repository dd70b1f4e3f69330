package words

import (
	"syscall"
	"time"
)

func processorTime() (user, system time.Duration) {
	var created, exited, inKernel, inUser syscall.Filetime
	process, _ := syscall.GetCurrentProcess()
	syscall.GetProcessTimes(process, &created, &exited, &inKernel, &inUser) // fails only for a bad handle
	length := func(t syscall.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 + time.Duration(t.LowDateTime)) * 100 * time.Nanosecond
	}
	return length(inUser), length(inKernel)
}
