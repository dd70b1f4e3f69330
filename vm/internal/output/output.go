// Package output is what a machine prints. It is buffered, and a failed write throws.
//
// The word emit puts bytes in a buffer in the program's memory, which saves it a trip to Go. Those come before
// anything else is printed or flushed.
package output

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// A Printer buffers a machine's output.
type Printer struct {
	redirect io.Writer
	before   func()

	memory  *space.Memory
	faults  *fault.Thrower
	sink    io.Writer
	buffer  *bufio.Writer // nil until something is printed
	midLine bool          // the last byte printed was no newline
	flushed time.Time
	taken   int64 // bytes of emit's buffer that have been printed already
}

// New returns a printer that writes to sink.
func New(sink io.Writer, memory *space.Memory, faults *fault.Thrower) *Printer {
	return &Printer{memory: memory, faults: faults, sink: sink}
}

func (p *Printer) buffered() *bufio.Writer {
	if p.buffer == nil {
		p.buffer = bufio.NewWriter(p.sink)
	}
	return p.buffer
}

// Redirect has w, unless it is nil, get what the program prints, unbuffered. The tools' lines do not go there.
func (p *Printer) Redirect(w io.Writer) {
	p.redirect = w
	p.check(p.collect())
}

// Redirected reports whether that is so.
func (p *Printer) Redirected() bool { return p.redirect != nil }

// Watch has before, unless it is nil, called before the program prints. It returns the one that it replaces.
func (p *Printer) Watch(before func()) (old func()) {
	old, p.before = p.before, before
	p.collect() // the buffer keeps a failure for the next write
	return old
}

// collect takes what emit has put by, and lets it go on doing so unless each byte has to be seen at once.
func (p *Printer) collect() error {
	err, next := p.take(), int64(0)
	if p.redirect != nil || p.before != nil {
		next = -1
	}
	p.memory.Store64(space.Emitted, next)
	p.taken = 0
	return err
}

// take prints what is new in emit's buffer, and leaves its count alone.
func (p *Printer) take() (err error) {
	if count := p.memory.Fetch64(space.Emitted); count > p.taken && count <= space.EmitSize {
		text := p.memory.Range(int64(space.EmitBuffer), count)[p.taken:]
		p.midLine, p.taken = text[len(text)-1] != '\n', count
		_, err = p.buffered().Write(text)
	}
	return err
}

// Type prints the program's text.
func (p *Printer) Type(text []byte) {
	if p.check(p.collect()); p.before != nil {
		p.before()
	}
	var w io.Writer = p.buffered()
	if p.redirect != nil {
		w = p.redirect
	} else if len(text) > 0 {
		p.midLine = text[len(text)-1] != '\n'
	}
	_, err := w.Write(text)
	p.check(err)
}

// Print is Type for a string.
func (p *Printer) Print(text string) {
	if p.redirect != nil {
		p.Type([]byte(text))
	} else if text != "" {
		if p.check(p.collect()); p.before != nil {
			p.before()
		}
		p.write(text)
	}
}

// Printf is Print with a format.
func (p *Printer) Printf(format string, values ...any) { p.Print(fmt.Sprintf(format, values...)) }

func (p *Printer) write(text string) {
	p.midLine = text[len(text)-1] != '\n'
	_, err := p.buffered().WriteString(text)
	p.check(err)
}

// FreshLine ends the line that the program has begun to print, if it has.
func (p *Printer) FreshLine() {
	if p.check(p.collect()); p.midLine {
		p.write("\n")
	}
}

// Tell prints a tool's line, wherever the program's own text is going.
func (p *Printer) Tell(line string) {
	p.FreshLine()
	p.write(line + "\n")
}

// Flush writes out what has been printed.
func (p *Printer) Flush() { p.check(p.flush()) }

func (p *Printer) flush() error {
	err := p.collect()
	if p.buffer == nil {
		return nil
	}
	return cmp.Or(err, p.buffer.Flush())
}

// FlushIfStale lets a long computation's output show as it goes. The program may be in the middle of emit,
// with the count on its stack, so emit's buffer is not emptied.
func (p *Printer) FlushIfStale() {
	const maxDelay = 50 * time.Millisecond
	if p.check(p.take()); p.buffer != nil && p.buffer.Buffered() > 0 && time.Since(p.flushed) > maxDelay {
		p.flushed = time.Now()
		p.check(p.buffer.Flush())
	}
}

// Start begins a run, which the host does on a new line.
func (p *Printer) Start() { p.midLine = false }

// Recover is Flush after a fault, which is what the host needs to hear of. So it drops what cannot be written.
func (p *Printer) Recover() {
	if p.flush() != nil {
		p.buffer.Reset(p.sink)
	}
}

func (p *Printer) check(err error) {
	if err != nil {
		p.faults.Fail(fault.Output, fmt.Errorf("cannot write the output: %w", err))
	}
}
