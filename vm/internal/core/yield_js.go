package core

import (
	"syscall/js"
	"time"
)

const (
	// timeSlice is how long the host's timers and events may be kept waiting.
	timeSlice = 10 * time.Millisecond
	// A turn is long enough that reading the clock costs little, unless the loop's words are slow ones.
	shortestTurn, longestTurn = 1 << 3, 1 << 17
)

// turns is what Yield remembers.
type turns struct {
	fuel           int32
	began, yielded time.Time
}

// Yield lets the host's timers and events through, which in a browser happens only while all of Go waits.
// It also cuts the Fuel down, so that it is called again soon.
func (c *Core) Yield() {
	t, now := &c.turns, time.Now()
	if now.Sub(t.began) < timeSlice/2 {
		t.fuel *= 2
	} else {
		t.fuel /= 8
	}
	t.fuel = min(max(t.fuel, shortestTurn), longestTurn)
	if now.Sub(t.yielded) >= timeSlice {
		awaitEventLoop()
		now = time.Now()
		t.yielded = now
	}
	c.Fuel, t.began = t.fuel, now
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
