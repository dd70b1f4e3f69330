// Package output is what a machine prints. It is buffered, and a failed write throws.
package output

import (
	"bufio"
	"fmt"
	"io"
	"time"

	"github.com/neonforth/neonforth/vm/internal/fault"
)

// A Printer buffers a machine's output.
type Printer struct {
	// Redirect, unless it is nil, gets what the program prints, unbuffered. The tools' lines do not go there.
	Redirect io.Writer
	// Before, unless it is nil, is called before the program prints.
	Before func()

	faults  *fault.Thrower
	sink    io.Writer
	buffer  *bufio.Writer
	midLine bool // the last byte printed was no newline
	flushed time.Time
}

// New returns a printer that writes to sink.
func New(sink io.Writer, faults *fault.Thrower) *Printer {
	return &Printer{faults: faults, sink: sink, buffer: bufio.NewWriter(sink)}
}

// Type prints the program's text.
func (p *Printer) Type(text []byte) {
	if p.Before != nil {
		p.Before()
	}
	var w io.Writer = p.buffer
	if p.Redirect != nil {
		w = p.Redirect
	} else if len(text) > 0 {
		p.midLine = text[len(text)-1] != '\n'
	}
	_, err := w.Write(text)
	p.check(err)
}

// Print is Type for a string.
func (p *Printer) Print(text string) {
	if p.Redirect != nil {
		p.Type([]byte(text))
	} else if text != "" {
		if p.Before != nil {
			p.Before()
		}
		p.write(text)
	}
}

// Printf is Print with a format.
func (p *Printer) Printf(format string, values ...any) { p.Print(fmt.Sprintf(format, values...)) }

func (p *Printer) write(text string) {
	p.midLine = text[len(text)-1] != '\n'
	_, err := p.buffer.WriteString(text)
	p.check(err)
}

// FreshLine ends the line that the program has begun to print, if it has.
func (p *Printer) FreshLine() {
	if p.midLine {
		p.write("\n")
	}
}

// Tell prints a tool's line, wherever the program's own text is going.
func (p *Printer) Tell(line string) {
	p.FreshLine()
	p.write(line + "\n")
}

// Flush writes out what has been printed.
func (p *Printer) Flush() { p.check(p.buffer.Flush()) }

// FlushIfStale lets a long computation's output show as it goes.
func (p *Printer) FlushIfStale() {
	const patience = 50 * time.Millisecond
	if p.buffer.Buffered() > 0 && time.Since(p.flushed) > patience {
		p.flushed = time.Now()
		p.Flush()
	}
}

// Start begins a run, which the host does on a new line.
func (p *Printer) Start() { p.midLine = false }

// Recover is Flush after a fault, which is what the host needs to hear of. So it drops what cannot be written.
func (p *Printer) Recover() {
	if p.buffer.Flush() != nil {
		p.buffer.Reset(p.sink)
	}
}

func (p *Printer) check(err error) {
	if err != nil {
		p.faults.Fail(fault.Output, fmt.Errorf("cannot write the output: %w", err))
	}
}
