package core

import "golang.org/x/sys/windows"

// FlushCode makes the processor see code that has just been written. Windows asks for this on every processor.
func FlushCode(text []byte) error {
	flush := windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")
	if ok, _, err := flush.Call(uintptr(windows.CurrentProcess()), uintptr(Start(text)), uintptr(len(text))); ok == 0 {
		return err
	}
	return nil
}
