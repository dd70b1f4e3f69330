// Package native is the engine that runs planned bodies as subroutine-threaded machine code.
//
// The code runs on the core's return stack, not a goroutine's. It never calls Go and never relies on a signal:
// it checks what it must, and returns to Go with a core.Reason. All that depends on the processor is a cpu.Processor
// and the function enter.
package native

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/translate"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

const alignment = 64

// Proven is whether the engine may be chosen unasked. On arm64 it has been run only on Linux, and the other systems
// differ in just what an emulator does not show: their rules for executable memory, and the flushing of caches.
const Proven = runtime.GOARCH != "arm64" || runtime.GOOS == "linux"

// An Engine holds the code of all routines, one after another, in pages that are either writable or executable.
type Engine struct {
	core    *core.Core
	back    *translate.Translator
	stubs   core.Stubs
	arena   []byte
	used    int
	runtime core.Address // where Go comes in
}

// New returns an engine for a core, or says why there cannot be one.
func New(c *core.Core, link core.Linker) (*Engine, error) {
	processor := newProcessor()
	if processor == nil {
		return nil, fmt.Errorf("there is no back end for %s", runtime.GOARCH)
	}
	arena, err := core.Reserve(arenaSize)
	if err != nil {
		return nil, fmt.Errorf("the system refuses memory for code: %w", err)
	}
	e := &Engine{core: c, back: translate.New(processor, c, link), arena: arena, runtime: core.Start(arena)}
	var text []byte
	text, e.stubs = e.back.Runtime(e.next())
	if err := e.append(text); err != nil {
		return nil, errors.Join(fmt.Errorf("the system refuses executable memory: %w", err), e.Close())
	}
	return e, nil
}

// Stubs returns the addresses that lead back to the driver.
func (e *Engine) Stubs() core.Stubs { return e.stubs }

// Compile adds a routine.
func (e *Engine) Compile(plan *optimise.Plan, unit int) (core.Compiled, error) {
	start := e.next()
	text, compiled := e.back.Routine(plan, unit, start)
	if text == nil {
		return core.Compiled{}, errors.New("the code would be too large")
	}
	if err := e.append(text); err != nil {
		return core.Compiled{}, err
	}
	compiled.Start, compiled.End, compiled.Entry, compiled.Size = start, e.next(), start, int(e.next()-start)
	return compiled, nil
}

func (e *Engine) next() core.Address { return core.Start(e.arena) + core.Address(e.used) }

func roundUp(n, unit int) int { return (n + unit - 1) &^ (unit - 1) }

func (e *Engine) append(text []byte) error {
	end := roundUp(e.used+len(text), alignment)
	if end > len(e.arena) {
		return errors.New("there is no room for more code")
	}
	pages := e.arena[e.used&^(os.Getpagesize()-1) : roundUp(end, os.Getpagesize())]
	if err := core.MakeWritable(pages); err != nil {
		return err
	}
	copy(e.arena[e.used:], text)
	if err := core.MakeExecutable(pages); err != nil {
		if e.used > 0 {
			// Older routines share the first page, and jumping to them now would be a fault with no explanation.
			panic(fmt.Sprintf("native: the system has stopped allowing executable memory: %v", err))
		}
		return err
	}
	if err := core.FlushCode(e.arena[e.used:end]); err != nil {
		return err
	}
	e.used = end
	return nil
}

// Run runs from an address until it has a reason to stop.
func (e *Engine) Run(from core.Address) {
	e.core.Resume = from
	e.Resume()
}

// Resume is Run from the State's Resume.
func (e *Engine) Resume() { enter(e.core.State, e.runtime) }

// Truncate discards the code from an address on, and gives back its pages.
func (e *Engine) Truncate(from core.Address) {
	end := roundUp(e.used, os.Getpagesize())
	e.used = int(from - core.Start(e.arena))
	if start := roundUp(e.used, os.Getpagesize()); start < end {
		_ = core.Discard(e.arena[start:end]) // pages that cannot be given back are written over later
	}
}

// Close gives back all the code's memory.
func (e *Engine) Close() error {
	arena := e.arena
	e.arena = nil
	return core.Unmap(arena)
}
