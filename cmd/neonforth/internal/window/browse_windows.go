package window

import "golang.org/x/sys/windows"

// Browse asks the user's browser to open the page, and returns at once. It fails quietly, so print the URL too.
func (w *Window) Browse() {
	go windows.ShellExecute(0, nil, windows.StringToUTF16Ptr(w.URL()), nil, nil, windows.SW_SHOWNORMAL)
}
