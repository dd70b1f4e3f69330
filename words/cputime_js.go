package words

import (
	"syscall/js"
	"time"
)

// A browser does not tell processor time, so this is the time since the worker began.
func processorTime() (user, system time.Duration) {
	milliseconds := js.Global().Get("performance").Call("now").Float()
	return time.Duration(milliseconds * float64(time.Millisecond)), 0
}
