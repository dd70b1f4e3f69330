package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// grace is how long a run has to notice that it was cancelled, before another signal ends the session.
const grace = time.Second

// interrupts turns signals into the cancelling of whatever runs at the time.
type interrupts struct {
	mu        sync.Mutex
	parent    context.Context
	cancel    context.CancelFunc
	cancelled time.Time // zero unless the current run has been
	signal    syscall.Signal
	final     bool          // no more of the user's input is to be run
	insisted  chan struct{} // closed once the current run has had a second Ctrl-C, or any other signal
}

// listen starts to take signals. Abandon ends the process, if the session cannot end by itself.
func (i *interrupts) listen(abandon func(status int)) {
	// A write then fails, and the frames are still written. Other programs would inherit a signal.Ignore.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		for s := range signals {
			if i.raise(s.(syscall.Signal)); i.ended() { // whoever sent it may not send another
				time.AfterFunc(5*grace, func() { abandon(i.status()) })
			}
		}
	}()
}

// within makes the runs that follow end with parent, too.
func (i *interrupts) within(parent context.Context) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.parent = parent
}

// next returns the context for the next run.
func (i *interrupts) next() context.Context {
	i.mu.Lock()
	defer i.mu.Unlock()
	ctx, cancel := context.WithCancel(i.parent)
	i.cancel, i.cancelled = cancel, time.Time{}
	if !i.final {
		i.insisted = make(chan struct{})
	}
	return ctx
}

// raise cancels the current run. It ends the session too, unless it is a Ctrl-C for a run that has not had its grace.
func (i *interrupts) raise(s syscall.Signal) {
	i.mu.Lock()
	defer i.mu.Unlock()
	again := !i.cancelled.IsZero()
	if !again {
		i.cancelled = time.Now()
	}
	if !i.final {
		i.signal, i.final = s, s != syscall.SIGINT || time.Since(i.cancelled) > grace
	}
	if i.cancel != nil {
		i.cancel()
	}
	if s == syscall.SIGPIPE || s == syscall.SIGINT && !again || i.insisted == nil {
		return
	}
	select {
	case <-i.insisted:
	default:
		close(i.insisted)
	}
}

// insisting returns a channel that is closed when the user will wait no longer.
func (i *interrupts) insisting() <-chan struct{} {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.insisted
}

// end makes the current run the last.
func (i *interrupts) end() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.final = true
}

// raised reports whether there has ever been a signal.
func (i *interrupts) raised() bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.signal != 0
}

// ended reports whether the session is to end, and not only the run.
func (i *interrupts) ended() bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.final
}

// status is the exit status for a run that was cancelled. A reader that has had enough is no failure.
func (i *interrupts) status() int {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.signal == syscall.SIGPIPE {
		return statusOK
	}
	return statusSignal + int(i.signal)
}

// isClosedPipe reports whether a write failed because its reader has gone. Windows has three ways to say so.
func isClosedPipe(err error) bool {
	const brokenPipe, noData, pipeNotConnected = 109, 232, 233
	code, _ := errors.AsType[syscall.Errno](err)
	return code == syscall.EPIPE || runtime.GOOS == "windows" && (code == brokenPipe || code == noData || code == pipeNotConnected)
}
