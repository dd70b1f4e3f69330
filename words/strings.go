package words

import (
	"bytes"
	"fmt"

	"github.com/neonforth/neonforth/vm"
)

func (s *Set) defineStrings() {
	macros := substitutions{}
	s.defineAll([]goWord{
		{"search", "( addr1 len1 addr2 len2 -- addr3 len3 flag )", "Find the second string in the first, and give the first from there on.", func(m *vm.Machine) {
			m.Poll()
			wanted := m.PopBytes()
			address, text := popSpan(m)
			at := bytes.Index(text, wanted)
			pushTail(m, address, text, max(at, 0))
			m.PushFlag(at >= 0)
		}},
		{"scan", "( addr1 len1 char -- addr2 len2 )", "Drop what comes before the first char in a string.", func(m *vm.Machine) {
			m.Poll()
			c := byte(m.Pop())
			address, text := popSpan(m)
			before, _, _ := bytes.Cut(text, []byte{c})
			pushTail(m, address, text, len(before))
		}},
		{"replaces", "( addr1 len1 addr2 len2 -- )", "Make the first string what substitute puts for the name in the second.", macros.replace},
		{"substitute", "( addr1 len1 addr2 len2 -- addr2 len3 n )", "Copy a string to a buffer with each %name% replaced; n counts them, or is negative if there is no room.", macros.substitute},
		{"unescape", "( addr1 len1 addr2 -- addr2 len2 )", "Copy a string with each % doubled, so that substitute gives it back.", doublePercents},
	})
}

// substitutions holds what replaces has defined, by name in upper case. The texts are in the heap, so that they
// count against the memory limit; each block has room for its name too.
type substitutions map[string]struct{ address, length vm.Cell }

func substitutionKey(name []byte) string {
	key := make([]byte, len(name))
	for i, c := range name {
		key[i] = upperCase(c)
	}
	return string(key)
}

func (table substitutions) replace(m *vm.Machine) {
	const entryCost = 64
	m.Poll()
	name, text := m.PopBytes(), m.PopBytes()
	if len(name) > maxCounted || bytes.IndexByte(name, '%') >= 0 {
		m.Throw(codeReplaces, fmt.Sprintf("the name of a substitution has at most %d bytes, and no %%", maxCounted))
	}
	key, size := substitutionKey(name), vm.Cell(len(text)+len(name)+entryCost)
	address, ok := m.Allocate(size)
	if !ok {
		m.Throw(codeReplaces, noRoomFor(size))
	}
	entry := table[key]
	copy(m.Bytes(address, size), text)
	m.Free(entry.address)
	entry.address, entry.length = address, vm.Cell(len(text))
	table[key] = entry
}

// next splits off the start of a template, and returns what stands for it.
func (table substitutions) next(m *vm.Machine, template []byte) (piece, rest []byte, replaced bool) {
	if plain, _, _ := bytes.Cut(template, []byte("%")); len(plain) > 0 {
		return plain, template[len(plain):], false
	}
	name, rest, closed := bytes.Cut(template[1:], []byte("%"))
	if closed && len(name) == 0 {
		return template[:1], rest, false
	}
	if closed && len(name) <= maxCounted {
		if entry, ok := table[substitutionKey(name)]; ok {
			return m.Bytes(entry.address, entry.length), rest, true
		}
	}
	return template[:len(template)-len(rest)], rest, false
}

func (table substitutions) substitute(m *vm.Machine) {
	address, buffer := popSpan(m)
	template := bytes.Clone(m.PopBytes()) // it may overlap the buffer
	length, count := 0, vm.Cell(0)
	for len(template) > 0 {
		m.Poll()
		piece, rest, replaced := table.next(m, template)
		if len(piece) > len(buffer)-length {
			pushPair(m, address, 0)
			pushFailure(m, codeSubstitute, fmt.Sprintf("the result of substitute does not fit in %d bytes", len(buffer)))
			return
		}
		length, template = length+copy(buffer[length:], piece), rest
		if replaced {
			count++
		}
	}
	pushPair(m, address, vm.Cell(length))
	m.Push(count)
}

func doublePercents(m *vm.Machine) {
	m.Poll()
	address, text := m.Pop(), m.PopBytes()
	length := vm.Cell(len(text) + bytes.Count(text, []byte("%")))
	buffer := m.Bytes(address, length)
	copy(buffer, bytes.ReplaceAll(text, []byte("%"), []byte("%%")))
	pushPair(m, address, length)
}
