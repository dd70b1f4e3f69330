//go:build unix

package words

import (
	"syscall"
	"time"
)

func processorTime() (user, system time.Duration) {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a bad argument
	return time.Duration(usage.Utime.Nano()), time.Duration(usage.Stime.Nano())
}
