package webapp

import (
	"strings"
	"testing"
)

func TestTheDataIsOneSegment(t *testing.T) {
	const before, after = magic + "\x01\x01\x00", "\x00\x02\x01x" // no types, and a custom section
	const segments = "\x03" + "\x00\x41\x02\x0b\x02ab" + "\x00\x41\xc0\x00\x0b\x01z" + "\x00\x41\x06\x0b\x01c"
	memory := "\x00\x00ab\x00\x00c" + strings.Repeat("\x00", 57) + "z"
	want := before + "\x0b\x47" + "\x01\x00\x41\x00\x0b\x41" + memory + after
	if got := NewRuntime([]byte(before+"\x0b\x15"+segments+after), nil, nil).File(); !strings.HasPrefix(string(got), want) {
		t.Errorf("the module is %q, want %q at its start", got, want)
	}
}
