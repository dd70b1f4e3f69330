package core

import (
	"syscall/js"
	"time"
)

const (
	// timeSlice is how long the host's timers and events may be kept waiting.
	timeSlice = 10 * time.Millisecond
	// Reading the clock takes as long as a quick word in Go does, and a slow word takes milliseconds.
	callsPerLook = 8
)

// turns is what Yield remembers.
type turns struct {
	yielded time.Time
	calls   int
}

// Yield lets the host's timers and events through if they are due, which in a browser happens only while all of Go waits.
func (c *Core) Yield() {
	if c.turns.calls = 0; time.Since(c.turns.yielded) >= timeSlice {
		awaitEventLoop()
		c.turns.yielded = time.Now()
	}
}

// YieldAtTimes comes before each call to or from Go, whose time the Fuel does not measure.
func (c *Core) YieldAtTimes() {
	if c.turns.calls++; c.turns.calls == callsPerLook {
		c.Yield()
	}
}

// awaitEventLoop waits for a message to itself. A timer would do, but browsers hold one back for 4 ms.
func awaitEventLoop() {
	arrived := make(chan struct{})
	listener := js.FuncOf(func(js.Value, []js.Value) any {
		close(arrived)
		return nil
	})
	defer listener.Release()
	channel := js.Global().Get("MessageChannel").New()
	defer channel.Get("port1").Call("close")
	channel.Get("port1").Set("onmessage", listener)
	channel.Get("port2").Call("postMessage", nil)
	<-arrived
}
