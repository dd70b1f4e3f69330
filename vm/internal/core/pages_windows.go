package core

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func allocate(size int, kind, protection uint32) ([]byte, error) {
	start, err := windows.VirtualAlloc(0, uintptr(size), kind, protection)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, start)), size), nil
}

func mapData(size int) ([]byte, error) {
	return allocate(size, windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
}

// Reserve sets aside addresses for code, with no access to them yet.
func Reserve(size int) ([]byte, error) {
	return allocate(size, windows.MEM_RESERVE, windows.PAGE_NOACCESS)
}

// MakeWritable lets reserved pages be written, and not executed.
func MakeWritable(pages []byte) error {
	start, size := uintptr(Start(pages)), uintptr(len(pages))
	if _, err := windows.VirtualAlloc(start, size, windows.MEM_COMMIT, windows.PAGE_READWRITE); err != nil {
		return err
	}
	return windows.VirtualProtect(start, size, windows.PAGE_READWRITE, new(uint32))
}

// MakeExecutable lets reserved pages be executed, and not written.
func MakeExecutable(pages []byte) error {
	return windows.VirtualProtect(uintptr(Start(pages)), uintptr(len(pages)), windows.PAGE_EXECUTE_READ, new(uint32))
}

// Discard gives back the memory behind reserved pages and keeps their addresses.
func Discard(pages []byte) error {
	return windows.VirtualFree(uintptr(Start(pages)), uintptr(len(pages)), windows.MEM_DECOMMIT)
}

// Unmap gives back a whole mapping.
func Unmap(pages []byte) error {
	return windows.VirtualFree(uintptr(Start(pages)), 0, windows.MEM_RELEASE)
}

// zeroPages gives back the memory behind whole pages of data, which then read as zeros.
func zeroPages(pages []byte) error {
	if err := Discard(pages); err != nil {
		return err
	}
	_, err := windows.VirtualAlloc(uintptr(Start(pages)), uintptr(len(pages)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}
