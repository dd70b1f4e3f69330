//go:build !js

package core

// turns is what Yield remembers.
type turns struct{}

// Yield lets the host's timers and events through. Go's scheduler sees to that by itself wherever it has threads.
func (c *Core) Yield() {}

// YieldAtTimes has nothing to do either.
func (c *Core) YieldAtTimes() {}
