package wasm

import (
	"encoding/binary"
	"math"
)

// A kind is one of WebAssembly's types of value.
type kind byte

const (
	i32 kind = 0x7F
	i64 kind = 0x7E
	f64 kind = 0x7C
)

// An op has a byte each for the opcodes that take an i32, an i64 and an f64. Those without a sign end in U.
type op uint32

const (
	add, sub, mul, div   op = 0x6A_7C_A0, 0x6B_7D_A1, 0x6C_7E_A2, 0x6D_7F_A3
	divU, rem, remU      op = 0x6E_80_00, 0x6F_81_00, 0x70_82_00
	and, or, xor         op = 0x71_83_00, 0x72_84_00, 0x73_85_00
	shl, sar, shr, clz   op = 0x74_86_00, 0x75_87_00, 0x76_88_00, 0x67_79_00
	abs, neg, sqrt       op = 0x00_00_99, 0x00_00_9A, 0x00_00_9F
	eqz, eq, ne          op = test | 0x45_50_00, test | 0x46_51_61, test | 0x47_52_62
	lt, gt, le, ge       op = test | 0x48_53_63, test | 0x4A_55_64, test | 0x4C_57_65, test | 0x4E_59_66
	ltU, gtU, leU, geU   op = test | 0x49_54_00, test | 0x4B_56_00, test | 0x4D_58_00, test | 0x4F_5A_00
	load, load8, load16  op = 0x28_29_2B, 0x2D_31_00, 0x2F_33_00
	loadSigned16, load32 op = 0x2E_32_00, 0x28_35_00
	store, store8        op = 0x36_37_39, 0x3A_3C_00
	store16, store32     op = 0x3B_3D_00, 0x36_3E_00

	test op = 1 << 24 // its result is an i32, 1 or 0
)

func (o op) code(k kind) byte { return byte(o >> (8 * max(0, int(k)-int(i64)+1))) }

// A chance says how often a branch is taken, which guides the browser's layout and its use of registers.
type chance byte

const (
	seldom chance = iota
	mostly
	unknown
)

type hint struct {
	offset int
	chance chance
}

// A local is a function's parameter or variable.
type local struct {
	index uint32
	kind  kind
}

// A label is the depth of a block or a loop that is open.
type label int

// A function is the code of one, while it is written.
type function struct {
	signature signature
	params    []local
	locals    []kind
	code      []byte
	hints     []hint
	depth     label
}

// An operand is what the code so far has left on WebAssembly's stack, so each is used once. Go evaluates calls from
// left to right, which makes an expression of these emit its own postfix form: f.get(a).do(add, f.get(b)).set(c).
type operand struct {
	f    *function
	kind kind
}

func newFunction(s signature, cell kind) *function {
	f := &function{signature: s}
	params, _ := s.kinds(cell)
	for i, k := range params {
		f.params = append(f.params, local{uint32(i), k})
	}
	return f
}

func (f *function) newLocal(k kind) local {
	f.locals = append(f.locals, k)
	return local{uint32(len(f.params) + len(f.locals) - 1), k}
}

func appendSigned(b []byte, n int64) []byte {
	for ; n < -64 || n >= 64; n >>= 7 {
		b = append(b, byte(n)|0x80)
	}
	return append(b, byte(n)&0x7F)
}

func appendNumber[N ~int | ~uint32](b []byte, n N) []byte { return binary.AppendUvarint(b, uint64(n)) }

func (f *function) emit(code ...byte) { f.code = append(f.code, code...) }

func (f *function) indexed(code byte, n uint32) { f.code = appendNumber(append(f.code, code), n) }

func (f *function) leaves(k kind, code ...byte) operand {
	f.emit(code...)
	return operand{f, k}
}

// constant takes the bits of a float.
func (f *function) constant(k kind, n int64) operand {
	switch k {
	case i32:
		f.code = appendSigned(append(f.code, 0x41), int64(int32(n)))
	case i64:
		f.code = appendSigned(append(f.code, 0x42), n)
	case f64:
		f.code = binary.LittleEndian.AppendUint64(append(f.code, 0x44), uint64(n))
	}
	return operand{f, k}
}

func (f *function) int(n int64) operand    { return f.constant(i32, n) }
func (f *function) real(x float64) operand { return f.constant(f64, int64(math.Float64bits(x))) }

func (f *function) get(l local) operand {
	f.indexed(0x20, l.index)
	return operand{f, l.kind}
}

// pop sets a local to what is on top of the stack.
func (f *function) pop(l local) { f.indexed(0x21, l.index) }
func (a operand) set(l local)   { a.f.pop(l) }

// tee sets a local, and leaves the operand.
func (a operand) tee(l local) operand {
	a.f.indexed(0x22, l.index)
	return a
}

// let gives the operand a new local.
func (a operand) let() local {
	l := a.f.newLocal(a.kind)
	a.set(l)
	return l
}

// do applies an operation to the operand, and to a second one if it takes two.
func (a operand) do(o op, _ ...operand) operand {
	if a.f.emit(o.code(a.kind)); o&test != 0 {
		a.kind = i32
	}
	return a
}

// with is do with a constant.
func (a operand) with(o op, n int64) operand { return a.do(o, a.f.constant(a.kind, n)) }

func (a operand) plus(n int64) operand {
	if n == 0 {
		return a
	}
	return a.with(add, n)
}

// as converts a number, which has a sign. A float must fit.
func (a operand) as(k kind) operand {
	switch [2]kind{a.kind, k} {
	case [2]kind{i64, i32}:
		a.f.emit(0xA7)
	case [2]kind{i32, i64}:
		a.f.emit(0xAC)
	case [2]kind{f64, i64}:
		a.f.emit(0xFC, 6)
	case [2]kind{i32, f64}:
		a.f.emit(0xB7)
	case [2]kind{i64, f64}:
		a.f.emit(0xB9)
	}
	return operand{a.f, k}
}

// unsigned is as for a whole number without a sign.
func (a operand) unsigned(k kind) operand {
	if a.kind == i32 && k == i64 {
		return a.f.leaves(i64, 0xAD)
	}
	return a.as(k)
}

// bits turns a float into its bits, and back.
func (a operand) bits() operand {
	if a.kind == f64 {
		return a.f.leaves(i64, 0xBD)
	}
	return a.f.leaves(f64, 0xBF)
}

// unless gives the operand or, if a condition holds, another.
func (a operand) unless(_, condition operand) operand {
	condition.do(eqz)
	return a.f.leaves(a.kind, 0x1B)
}

// load reads at the operand plus an offset.
func (a operand) load(o op, k kind, offset uint32) operand {
	a.f.code = appendNumber(append(a.f.code, o.code(k), 0), offset)
	return operand{a.f, k}
}

func (a operand) store(o op, offset uint32, x operand) { a.load(o, x.kind, offset) }

func (f *function) copyBytes(to, from, length operand)  { f.emit(0xFC, 10, 0, 0) }
func (f *function) fillBytes(to, value, length operand) { f.emit(0xFC, 11, 0) }

const noResult = 0x40

func (f *function) open(code byte) label {
	f.emit(code, noResult)
	f.depth++
	return f.depth
}

// block opens a label to which a jump goes forward, at its end.
func (f *function) block() label { return f.open(0x02) }

// loop opens a label to which a jump goes back.
func (f *function) loop() label { return f.open(0x03) }

func (f *function) end() {
	f.emit(0x0B)
	f.depth--
}

func (f *function) hint(c chance) {
	if c != unknown {
		f.hints = append(f.hints, hint{len(f.code), c})
	}
}

// then emits code that runs if the operand is not zero.
func (a operand) then(c chance, emit func()) {
	a.f.hint(c)
	a.f.open(0x04)
	emit()
	a.f.end()
}

// otherwise goes in the middle of that code.
func (f *function) otherwise() { f.emit(0x05) }

func (f *function) jump(to label) { f.indexed(0x0C, uint32(f.depth-to)) }

func (a operand) jumpIf(c chance, to label) {
	a.f.hint(c)
	a.f.indexed(0x0D, uint32(a.f.depth-to))
}

// jumpAmong takes the operand for an index into some labels.
func (a operand) jumpAmong(labels []label) {
	a.f.indexed(0x0E, uint32(len(labels)-1))
	for _, to := range labels {
		a.f.code = appendNumber(a.f.code, a.f.depth-to)
	}
}

func (f *function) finish(_ ...operand) { f.emit(0x0F) }

// call calls a function of the same module. Its arguments have been emitted, as they have for callSlot.
func (f *function) call(index int) { f.indexed(0x10, uint32(index)) }

// callSlot calls the function in the slot of the table that the operand gives.
func (a operand) callSlot(s signature) { a.f.emit(0x11, byte(s), 0) }
