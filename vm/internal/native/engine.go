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
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/translate"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/ssa"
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
	detours []detour     // the oldest first
}

// A detour is a jump that has been written over the start of a routine, to the one that replaced it.
type detour struct {
	at, to core.Address
	was    []byte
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

// Middle returns what makes the SSA form.
func (e *Engine) Middle() *ssa.Compiler { return &e.back.Middle }

// Compile adds a routine, or a piece of one.
func (e *Engine) Compile(job optimise.Job, unit int) (core.Compiled, error) {
	if arenaSize == 0 { // which lets the linker leave the translator out of a page's download
		return core.Compiled{}, errors.ErrUnsupported
	}
	start := e.next()
	text, compiled := e.back.Routine(job, unit, start)
	if text == nil {
		return core.Compiled{}, errors.New("it has too many values")
	}
	if err := e.append(text); err != nil {
		return core.Compiled{}, err
	}
	compiled.Start, compiled.End, compiled.Size = start, e.next(), compiled.Size+int(e.next()-start)
	if job.Replaces != 0 {
		at, jump := e.back.Detour(job.Replaces, start)
		e.detours = append(e.detours, detour{at, start, slices.Clone(e.arena[e.offset(at):][:len(jump)])})
		e.patch(at, jump)
	}
	return compiled, nil
}

func (e *Engine) offset(a core.Address) int { return int(a - core.Start(e.arena)) }

func (e *Engine) patch(at core.Address, text []byte) {
	if err := e.write(e.offset(at), text); err != nil {
		panic(fmt.Sprintf("native: the system has stopped allowing code to be written: %v", err))
	}
}

func (e *Engine) next() core.Address { return core.Start(e.arena) + core.Address(e.used) }

func roundUp(n, unit int) int { return (n + unit - 1) &^ (unit - 1) }

func (e *Engine) append(text []byte) error {
	end := roundUp(e.used+len(text), alignment)
	if end > len(e.arena) {
		return errors.New("there is no room for more code")
	}
	if err := e.write(e.used, text); err != nil {
		return err
	}
	e.used = end
	return nil
}

func (e *Engine) write(offset int, text []byte) error {
	end := offset + len(text)
	pages := e.arena[offset&^(os.Getpagesize()-1) : roundUp(end, os.Getpagesize())]
	if err := core.MakeWritable(pages); err != nil {
		return err
	}
	copy(e.arena[offset:], text)
	if err := core.MakeExecutable(pages); err != nil {
		if e.used > 0 {
			// Older routines share the first page, and jumping to them now would be a fault with no explanation.
			panic(fmt.Sprintf("native: the system has stopped allowing executable memory: %v", err))
		}
		return err
	}
	return core.FlushCode(e.arena[offset:end])
}

// Run runs from an address until it has a reason to stop.
func (e *Engine) Run(from core.Address) {
	e.core.Resume = from
	e.Resume(e.core.State)
	e.Settle()
}

// Resume is the first half of Run, from the State's Resume. It is short enough for Go to inline.
func (e *Engine) Resume(s *core.State) { enter(s, e.runtime) }

// Settle is the second, which a stop for a call does not need.
func (e *Engine) Settle() {
	if e.core.Reason == core.Declined {
		e.back.HandBack()
	}
}

// Truncate discards the code from an address on, and gives back its pages.
func (e *Engine) Truncate(from core.Address) {
	for n := len(e.detours) - 1; n >= 0 && e.detours[n].to >= from; n-- {
		if d := e.detours[n]; d.at < from {
			e.patch(d.at, d.was)
		}
		e.detours = e.detours[:n]
	}
	end := roundUp(e.used, os.Getpagesize())
	e.used = e.offset(from)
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
