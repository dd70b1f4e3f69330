package core

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"
)

// The manual says that untouched memory counts against the commit limit, and takes no RAM.
func TestUntouchedPagesAreCommittedAndNotResident(t *testing.T) {
	pages, err := mapData(64 << 20)
	if err != nil {
		t.Fatal(err)
	}
	defer Unmap(pages)
	pages[0] = 1
	untouched := pages[len(pages)-os.Getpagesize():]
	var region windows.MemoryBasicInformation
	if err := windows.VirtualQuery(uintptr(Start(untouched)), &region, unsafe.Sizeof(region)); err != nil || region.State != windows.MEM_COMMIT {
		t.Errorf("the pages are in state %#x: %v", region.State, err)
	}
	set := [...]windows.PSAPI_WORKING_SET_EX_INFORMATION{
		{VirtualAddress: windows.Pointer(unsafe.Pointer(&pages[0]))}, {VirtualAddress: windows.Pointer(unsafe.Pointer(&untouched[0]))},
	}
	if err := windows.QueryWorkingSetEx(windows.CurrentProcess(), uintptr(unsafe.Pointer(&set)), uint32(unsafe.Sizeof(set))); err != nil {
		t.Fatal(err)
	}
	if first, last := set[0].VirtualAttributes.Valid(), set[1].VirtualAttributes.Valid(); !first || last {
		t.Errorf("in RAM: the touched page %v, the untouched page %v", first, last)
	}
}
