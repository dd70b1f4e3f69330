package words

import (
	"bytes"
	"fmt"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

func defineStrings(m *inside.Machine) {
	m.SetCurrent(inside.PrivateList)
	inside.Define(m, "long-scan", "( addr1 len1 char -- addr2 len2 )", "Scan.", func(m *inside.Machine) {
		c := byte(m.Pop64())
		address, text := popSpan(m)
		pushTail(m, address, text, lengthBefore(m, text, c))
	})
	m.SetCurrent(inside.ForthList)
	defineAll(m, []goWord{
		{"search", "( addr1 len1 addr2 len2 -- addr3 len3 flag )", "Find the second string in the first, and give the first from there on.", func(m *inside.Machine) {
			wanted := m.PopBytes()
			address, text := popSpan(m)
			at := indexOf(m, text, wanted)
			pushTail(m, address, text, max(at, 0))
			m.PushFlag(at >= 0)
		}},
		{"replaces", "( addr1 len1 addr2 len2 -- )", "Make the first string what substitute puts for the name in the second.", with(func(s *Set, m *inside.Machine) { s.macros.replace(m) })},
		{"substitute", "( addr1 len1 addr2 len2 -- addr2 len3 n )", "Copy a string to a buffer with each %name% replaced; n counts them, or is negative if there is no room.", with(func(s *Set, m *inside.Machine) { s.macros.substitute(m) })},
		{"unescape", "( addr1 len1 addr2 -- addr2 len2 )", "Copy a string with each % doubled, so that substitute gives it back.", doublePercents},
	})
}

// substitutions holds what replaces has defined, by name in upper case. The texts are in the heap.
type substitutions map[string]struct{ address, length vm.Cell }

func substitutionKey(name []byte) string {
	key := make([]byte, len(name))
	for i, c := range name {
		key[i] = upperCase(c)
	}
	return string(key)
}

func (table *substitutions) replace(m *inside.Machine) {
	if *table == nil {
		*table = substitutions{}
	}
	const entryCost = 96
	name, text := m.PopBytes(), m.PopBytes()
	if len(name) > maxCounted || bytes.IndexByte(name, '%') >= 0 {
		m.Throw(codeReplaces, fmt.Sprintf("the name of a substitution has at most %d bytes, and no %%", maxCounted))
	}
	key := substitutionKey(name)
	entry, known := (*table)[key]
	address, ok := m.Allocate(vm.Cell(len(text)))
	if ok {
		fillBlock(m, address, text)
	}
	if !ok || !known && !m.Hold(entryCost+len(key)) {
		m.Free(address)
		m.Throw(codeReplaces, noRoomFor(uint64(len(text)+len(key)+entryCost)))
	}
	m.Free(entry.address)
	entry.address, entry.length = address, vm.Cell(len(text))
	(*table)[key] = entry
}

// next splits off the start of a template, and returns what stands for it.
func (table substitutions) next(m *inside.Machine, template []byte) (piece, rest []byte, replaced bool) {
	if n := lengthBefore(m, template, '%'); n > 0 {
		return template[:n], template[n:], false
	}
	end := 1 + lengthBefore(m, template[1:], '%')
	name, rest, closed := template[1:end], template[min(end+1, len(template)):], end < len(template)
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

func (table substitutions) substitute(m *inside.Machine) {
	address, buffer := popSpan(m)
	from, template := popSpan(m)
	if int(from) < int(address)+len(buffer) && int(address) < int(from)+len(template) { // they overlap
		copied, ok := m.Allocate(vm.Cell(len(template)))
		if !ok {
			pushSpan(m, address, 0)
			pushFailure(m, codeSubstitute, noRoomFor(uint64(len(template))))
			return
		}
		fillBlock(m, copied, template)
		defer m.Free(copied)
		template = m.Bytes(copied, vm.Cell(len(template)))
	}
	length, count := 0, vm.Cell(0)
	for len(template) > 0 {
		piece, rest, replaced := table.next(m, template)
		if len(piece) > len(buffer)-length {
			pushSpan(m, address, 0)
			pushFailure(m, codeSubstitute, fmt.Sprintf("the result of substitute does not fit in %d bytes", len(buffer)))
			return
		}
		moveBytes(m, buffer[length:], piece, 0)
		length, template = length+len(piece), rest
		if replaced {
			count++
		}
	}
	pushSpan(m, address, length)
	m.Push(count)
}

// doublePercents puts the text at the end of the buffer and spreads it from there, so the two may overlap.
func doublePercents(m *inside.Machine) {
	address := m.Pop64()
	from, text := popSpan(m)
	extra := 0
	for _, part := range strides(m, text) {
		extra += bytes.Count(part, []byte("%"))
	}
	buffer := m.Range(address, int64(len(text)+extra))
	moveBytes(m, buffer[extra:], text, int(address)+extra-int(from))
	spread := buffer[:0]
	for _, part := range strides(m, buffer[extra:]) {
		for _, c := range part {
			if spread = append(spread, c); c == '%' {
				spread = append(spread, c)
			}
		}
	}
	pushSpan(m, address, len(buffer))
}
