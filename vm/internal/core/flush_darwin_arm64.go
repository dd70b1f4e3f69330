package core

import (
	"syscall"
	_ "unsafe" // for linkname
)

// FlushCode makes the processor see code that has just been written. Package arm64 has the reasoning.
func FlushCode(text []byte) error {
	callLibrary(icacheInvalidate(), uintptr(Start(text)), uintptr(len(text)), 0) // which has no result
	return nil
}

// The system's library is reached without cgo in the way that x/sys/unix reaches it.
//
//go:linkname callLibrary syscall.syscall
func callLibrary(function, a1, a2, a3 uintptr) (r1, r2 uintptr, err syscall.Errno)

//go:cgo_import_dynamic libc_sys_icache_invalidate sys_icache_invalidate "/usr/lib/libSystem.B.dylib"

// icacheInvalidate returns the address of a jump to sys_icache_invalidate.
func icacheInvalidate() uintptr
