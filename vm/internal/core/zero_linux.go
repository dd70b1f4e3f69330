package core

import (
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

// advising makes the calls take turns. If two overlap, Linux flushes the address caches of all the processors, even if
// it has found no page to drop.
var advising sync.Mutex

// zeroPages gives back the memory behind whole pages of data, which then read as zeros.
func zeroPages(pages []byte) error {
	for !advising.TryLock() { // to sleep and be woken takes longer than the wait
		runtime.Gosched()
	}
	defer advising.Unlock()
	return unix.Madvise(pages, unix.MADV_DONTNEED)
}
