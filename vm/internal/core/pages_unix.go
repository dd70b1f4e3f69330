//go:build unix

package core

import "golang.org/x/sys/unix"

func mapData(size int) ([]byte, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
}

// Reserve sets aside addresses for code, with no access to them yet.
func Reserve(size int) ([]byte, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
}

// MakeWritable lets reserved pages be written, and not executed.
func MakeWritable(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE) }

// MakeExecutable lets reserved pages be executed, and not written.
func MakeExecutable(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC) }

// Discard gives back the memory behind reserved pages and keeps their addresses.
func Discard(pages []byte) error {
	if err := unix.Mprotect(pages, unix.PROT_NONE); err != nil {
		return err
	}
	return unix.Madvise(pages, unix.MADV_DONTNEED)
}

// Unmap gives back a whole mapping.
func Unmap(pages []byte) error { return unix.Munmap(pages) }
