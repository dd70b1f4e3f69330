//go:build unix && !linux

package core

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// zeroPages maps new pages over old ones, since only Linux promises zeros after madvise.
func zeroPages(pages []byte) error {
	const flags = unix.MAP_PRIVATE | unix.MAP_ANON | unix.MAP_FIXED
	_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&pages[0]), uintptr(len(pages)), unix.PROT_READ|unix.PROT_WRITE, flags)
	return err
}
