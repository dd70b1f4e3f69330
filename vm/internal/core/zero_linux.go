package core

import "golang.org/x/sys/unix"

// zeroPages gives back the memory behind whole pages of data, which then read as zeros.
func zeroPages(pages []byte) error { return unix.Madvise(pages, unix.MADV_DONTNEED) }
