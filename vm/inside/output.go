package inside

import "io"

// Type prints text. Output is buffered, and a failed write throws.
func (m *Machine) Type(text []byte) { m.parts.Out.Type(text) }

// Flush writes out what has been printed. A word calls it before it waits.
func (m *Machine) Flush() { m.parts.Out.Flush() }

// Redirect sends what is printed to w, unbuffered, or with nil to the machine's output again.
func (m *Machine) Redirect(w io.Writer) { m.parts.Out.Redirect(w) }
