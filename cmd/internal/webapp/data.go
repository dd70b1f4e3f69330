package webapp

import (
	"encoding/binary"
	"slices"
)

const dataSection = 11

// withDataJoined returns a module of Go's with its data as one segment. The linker leaves out runs of zeros, and so
// makes 100,000. Their headers do not compress, as the zeros do, and a browser is slow to read so many.
func withDataJoined(module []byte) []byte {
	for rest := module[len(magic):]; len(rest) > 0; {
		body, after, _ := cutSized(rest[1:])
		if rest[0] == dataSection {
			return slices.Concat(module[:len(module)-len(rest)], []byte{dataSection}, sized(joined(body)), after)
		}
		rest = after
	}
	return module
}

// joined takes a count and so many segments, each of which is: memory 0, i32.const, its address, end, and its bytes.
func joined(segments []byte) []byte {
	var memory, data []byte
	_, n := binary.Uvarint(segments)
	for rest := segments[n:]; len(rest) > 0; {
		address, n := binary.Uvarint(rest[2:])
		data, rest, _ = cutSized(rest[2+n+1:])
		memory = append(memory, make([]byte, max(int(address)+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	return append([]byte("\x01\x00\x41\x00\x0b"), sized(memory)...)
}
