package vm

import (
	"fmt"
	"io"
	"time"
)

// Type prints text. Output is buffered, and a failed write throws.
func (m *Machine) Type(text []byte) {
	m.beforeOutput()
	var w io.Writer = m.output
	if m.redirect != nil {
		w = m.redirect
	} else if len(text) > 0 {
		m.midLine = text[len(text)-1] != '\n'
	}
	if _, err := w.Write(text); err != nil {
		m.outputFailed(err)
	}
}

// Print is Type for a string.
func (m *Machine) Print(text string) {
	if m.redirect != nil {
		m.Type([]byte(text))
	} else if text != "" {
		m.beforeOutput()
		m.write(text)
	}
}

func (m *Machine) write(text string) {
	m.midLine = text[len(text)-1] != '\n'
	if _, err := m.output.WriteString(text); err != nil {
		m.outputFailed(err)
	}
}

// freshLine ends the line that the program has begun to print, if it has.
func (m *Machine) freshLine() {
	if m.midLine {
		m.write("\n")
	}
}

// tell prints a tool's line on the machine's output, wherever the program's own text is going.
func (m *Machine) tell(line string) {
	m.freshLine()
	m.write(line + "\n")
}

// Flush writes out what has been printed. A word calls it before it waits.
func (m *Machine) Flush() {
	if err := m.output.Flush(); err != nil {
		m.outputFailed(err)
	}
}

// flushIfStale lets a long computation's output show as it goes.
func (m *Machine) flushIfStale() {
	const patience = 50 * time.Millisecond
	if m.output.Buffered() > 0 && time.Since(m.flushed) > patience {
		m.flushed = time.Now()
		m.Flush()
	}
}

// Redirect sends what is printed to w, unbuffered, or with nil to the machine's output again.
func (m *Machine) Redirect(w io.Writer) { m.redirect = w }

func (m *Machine) outputFailed(err error) {
	m.Fail(codeOutput, fmt.Errorf("cannot write the output: %w", err))
}

// notice reports something that is no error, at the token being interpreted.
func (m *Machine) notice(text string) {
	if m.options.Notice == nil || m.Fetch(warningsAddress) == 0 {
		return
	}
	m.Flush()
	if s := m.reader.source; s != nil && !s.Prompt {
		text = positionOf(s.token).String() + ": " + text
	}
	m.options.Notice(printable(text))
}
