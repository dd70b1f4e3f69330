package words

import (
	"bytes"
	"iter"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// A range of memory may be a gibibyte long, so work on one looks for an interrupt after each stride of bytes.
const stride = 1 << 20

// strides yields the parts of a range, with their offsets.
func strides(m *inside.Machine, memory []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for at := 0; at < len(memory); at += stride {
			if m.Poll(); !yield(at, memory[at:min(at+stride, len(memory))]) {
				return
			}
		}
	}
}

// moveBytes is copy, for a target that lies distance bytes above its source.
func moveBytes(m *inside.Machine, target, source []byte, distance int) {
	for distance > 0 && len(source) > stride {
		last := len(source) - stride
		copy(target[last:], source[last:])
		source = source[:last]
		m.Poll()
	}
	for at, part := range strides(m, source) {
		copy(target[at:], part)
	}
}

// fillBlock copies text to a block that was just allocated, and frees the block if that is interrupted.
func fillBlock(m *inside.Machine, address vm.Cell, text []byte) {
	filled := false
	defer func() {
		if !filled {
			m.Free(address)
		}
	}()
	moveBytes(m, m.Bytes(address, vm.Cell(len(text))), text, 0)
	filled = true
}

func fillBytes(m *inside.Machine, memory []byte, c byte) {
	if len(memory) > 0 {
		memory[0] = c
		repeatPrefix(m, memory, 1)
	}
}

// repeatPrefix fills memory with copies of its first n bytes.
func repeatPrefix(m *inside.Machine, memory []byte, n int) {
	for n < min(len(memory), stride) {
		n += copy(memory[n:], memory[:n])
	}
	for at, part := range strides(m, memory[n:]) {
		copy(part, memory[at:])
	}
}

func compareBytes(m *inside.Machine, a, b []byte) int {
	for min(len(a), len(b)) > stride && bytes.Equal(a[:stride], b[:stride]) {
		a, b = a[stride:], b[stride:]
		m.Poll()
	}
	return bytes.Compare(a, b)
}

// lengthBefore returns how much of text comes before the first c, which is all of it if there is none.
func lengthBefore(m *inside.Machine, text []byte, c byte) int {
	for at, part := range strides(m, text) {
		if i := bytes.IndexByte(part, c); i >= 0 {
			return at + i
		}
	}
	return len(text)
}

// indexOf is bytes.Index, which at worst takes as long as the product of the two lengths.
func indexOf(m *inside.Machine, text, wanted []byte) int {
	const longestPlain = 1 << 12
	if len(wanted) > longestPlain {
		return indexByHash(m, text, wanted)
	}
	for at := 0; at <= len(text); at += stride {
		m.Poll()
		if i := bytes.Index(text[at:min(at+stride+len(wanted), len(text))], wanted); i >= 0 {
			return at + i
		}
	}
	return -1
}

// indexByHash is Rabin and Karp's search.
func indexByHash(m *inside.Machine, text, wanted []byte) int {
	const base = 0x100000001B3
	goal, weight, hash := uint64(0), uint64(1), uint64(0)
	for _, part := range strides(m, wanted) {
		for _, c := range part {
			goal, weight = goal*base+uint64(c), weight*base
		}
	}
	for at, part := range strides(m, text) {
		for i, c := range part {
			end := at + i + 1
			start := end - len(wanted)
			if hash = hash*base + uint64(c); start > 0 {
				hash -= weight * uint64(text[start-1])
			}
			if hash == goal && start >= 0 {
				if m.Poll(); compareBytes(m, text[start:end], wanted) == 0 {
					return start
				}
			}
		}
	}
	return -1
}
