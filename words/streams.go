package words

import (
	"io"

	"github.com/neonforth/neonforth/vm/inside"
)

// machineOutput is stdout: the same buffer that type prints to.
type machineOutput struct{ *Set }

func (o machineOutput) Write(text []byte) (int, error) {
	o.undiverted(func() { typeAll(o.m, text) })
	return len(text), nil
}

func (o machineOutput) Flush() error {
	o.m.Flush()
	return nil
}

// errorOutput is stderr, which is not buffered and comes after what was printed before it.
type errorOutput struct {
	m *inside.Machine
	w io.Writer
}

func (o errorOutput) Write(text []byte) (int, error) {
	o.m.Flush()
	return o.w.Write(text)
}

func (errorOutput) Flush() error { return nil }
