package main

import (
	"errors"
	"io"
	"slices"
	"sync/atomic"
	"time"
)

var errStuck = errors.New("nothing is reading it")

// An outlet is a way out of the process that can keep a write waiting for ever, as a full pipe does, where no signal
// ends the wait. Once the user insists on leaving it is given up, so that the files and the exports are still finished.
type outlet struct {
	interrupts *interrupts
	patience   time.Duration
	stuck      atomic.Bool
}

// do returns the error of write, or errStuck if it has had to leave write behind.
func (o *outlet) do(write func() error) error {
	if o.stuck.Load() {
		return errStuck
	}
	done := make(chan error, 1)
	go func() { done <- write() }()
	select {
	case err := <-done:
		return err
	case <-o.interrupts.insisting():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(o.patience):
		o.stuck.Store(true)
		o.interrupts.end()
		return errStuck
	}
}

// An outletWriter writes through an outlet.
type outletWriter struct {
	*outlet
	to io.Writer
}

func (i *interrupts) outletTo(w io.Writer) outletWriter {
	return outletWriter{&outlet{interrupts: i, patience: grace / 2}, w}
}

func (w outletWriter) Write(text []byte) (written int, err error) {
	for part := range slices.Chunk(text, 1<<16) {
		part = slices.Clone(part) // a write that is left behind outlives the caller's memory
		err := w.do(func() error {
			_, err := w.to.Write(part)
			return err
		})
		if err != nil {
			return written, err
		}
		written += len(part)
	}
	return written, nil
}
