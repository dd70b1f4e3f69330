//go:build unix

package window

import (
	"os/exec"
	"runtime"
	"syscall"
)

// Browse asks the user's browser to open the page, and returns at once. It fails quietly, so print the URL too.
func (w *Window) Browse() {
	openers := []string{"xdg-open", "x-www-browser", "www-browser"}
	if runtime.GOOS == "darwin" {
		openers = []string{"open"}
	}
	for _, opener := range openers {
		cmd := exec.Command(opener, w.URL())
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of Ctrl-C, and of the terminal's closing
		if cmd.Start() == nil {
			go cmd.Wait()
			return
		}
	}
}
