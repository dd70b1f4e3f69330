package wasm

import "github.com/neonforth/neonforth/vm/internal/ssa"

// A signature is the index of a function's type, which is the same in every module.
type signature byte

const (
	ofRoutine  signature = 0 // at sp rp top -- top sp. Each of the next few takes one more cell.
	ofRun      signature = ssa.MaxPassed + iota - 1
	ofFunction           // of a float
	ofBytes              // three operands, as code.Move and code.Fill have them
	ofCompare
	ofLong // three i64s, to make one
	signatures
)

func (s signature) kinds(cell kind) (params, results []kind) {
	switch s {
	case ofRun:
		return nil, nil
	case ofFunction:
		return []kind{f64}, []kind{f64}
	case ofBytes:
		return []kind{i32, i32, i32}, nil
	case ofCompare:
		return []kind{i32, i32, i32}, []kind{i32}
	case ofLong:
		return []kind{i64, i64, i64}, []kind{i64}
	}
	return []kind{i32, i32, i32, cell, cell, cell, cell}[:4+s], []kind{cell, i32}
}

// A module is a batch of functions. It imports the memory and the engine's table, and fills a run of the table's slots.
type module struct {
	cell      kind
	functions []*function
	first     int   // slot
	slots     []int // the index of the function for each
}

// add returns a function's index.
func (m *module) add(f *function) int {
	m.functions = append(m.functions, f)
	return len(m.functions) - 1
}

// offer adds a function, and gives it the next slot.
func (m *module) offer(f *function) { m.slots = append(m.slots, m.add(f)) }

func (m *module) end() int { return m.first + len(m.slots) }

// truncate drops the functions for the slots from one on.
func (m *module) truncate(slot int) {
	if slot <= m.first {
		m.restart(slot)
		return
	}
	m.slots = m.slots[:slot-m.first]
	m.functions = m.functions[:m.slots[len(m.slots)-1]+1]
}

func (m *module) restart(slot int) { *m = module{cell: m.cell, first: slot} }

func appendSized[B ~byte](b []byte, content []B) []byte {
	b = appendNumber(b, len(content))
	for _, x := range content {
		b = append(b, byte(x))
	}
	return b
}

func appendSection(b []byte, id byte, content []byte) []byte {
	return append(appendNumber(append(b, id), len(content)), content...)
}

// encode returns the module in WebAssembly's binary format.
func (m *module) encode() []byte {
	const (
		customSection, typeSection, importSection, functionSection, elementSection, codeSection = 0, 1, 2, 3, 9, 10

		imports = "\x02" + "\x06engine\x06memory\x02\x00\x00" + "\x06engine\x05table\x01\x70\x00\x00"
	)
	types := []byte{byte(signatures)}
	for s := range signatures {
		params, results := s.kinds(m.cell)
		types = appendSized(appendSized(append(types, 0x60), params), results)
	}
	elements := appendNumber(append(appendSigned([]byte{1, 0, 0x41}, int64(m.first)), 0x0B), len(m.slots))
	for _, index := range m.slots {
		elements = appendNumber(elements, index)
	}
	declarations, bodies := appendNumber(nil, len(m.functions)), appendNumber(nil, len(m.functions))
	hints := appendNumber(appendSized(nil, []byte("metadata.code.branch_hint")), len(m.functions))
	for i, f := range m.functions {
		locals := appendNumber(nil, len(f.locals))
		for _, k := range f.locals {
			locals = append(locals, 1, byte(k))
		}
		declarations = append(declarations, byte(f.signature))
		bodies = append(append(append(appendNumber(bodies, len(locals)+len(f.code)+1), locals...), f.code...), 0x0B)
		hints = appendNumber(appendNumber(hints, i), len(f.hints))
		for _, h := range f.hints {
			hints = append(appendNumber(hints, len(locals)+h.offset), 1, byte(h.chance))
		}
	}
	b := append(make([]byte, 0, len(bodies)+len(hints)+256), "\x00asm\x01\x00\x00\x00"...)
	b = appendSection(b, typeSection, types)
	b = appendSection(b, importSection, []byte(imports))
	b = appendSection(b, functionSection, declarations)
	b = appendSection(b, elementSection, elements)
	b = appendSection(b, customSection, hints)
	return appendSection(b, codeSection, bodies)
}
