package x86

import (
	"encoding/binary"
	"slices"
)

// A Section is one of the two parts of a routine's code. The cold part follows the hot, out of its way.
type Section uint8

const (
	Hot Section = iota
	Cold
)

// A Label is a place in the code, which may be used before it is bound.
type Label int32

type place struct {
	section Section
	offset  int
}

type reference struct {
	place // of the end of a 32-bit distance
	to    Label
}

// An Asm collects the code of one routine.
type Asm struct {
	origin     uint64
	text       [2][]byte
	section    Section
	labels     []place
	references []reference
	fusible    int // where the hot section's last instruction starts, if a conditional jump may be fused with it
}

// Start begins a routine that will stand at an address.
func (a *Asm) Start(origin uint64) {
	*a = Asm{origin, [2][]byte{a.text[Hot][:0], a.text[Cold][:0]}, Hot, a.labels[:0], a.references[:0], 0}
}

// Finish returns the code, which is good until the next Start.
func (a *Asm) Finish() []byte {
	starts := [2]int{Cold: len(a.text[Hot])}
	code := append(a.text[Hot], a.text[Cold]...)
	for _, r := range a.references {
		from, to := starts[r.section]+r.offset, starts[a.labels[r.to].section]+a.labels[r.to].offset
		binary.LittleEndian.PutUint32(code[from-4:], uint32(to-from))
	}
	a.text[Hot] = code
	return code
}

// Address returns where a label is. One in the cold section has its place only once the hot one is complete.
func (a *Asm) Address(l Label) uint64 {
	if p := a.labels[l]; p.section == Cold {
		return a.Here() + uint64(p.offset)
	}
	return a.origin + uint64(a.labels[l].offset)
}

// In chooses the section that is written.
func (a *Asm) In(s Section) { a.section = s }

// Size returns the length of the current section.
func (a *Asm) Size() int { return len(a.text[a.section]) }

// Here returns the address of the hot section's next instruction.
func (a *Asm) Here() uint64 { return a.origin + uint64(len(a.text[Hot])) }

// NewLabel returns a label that is not bound yet.
func (a *Asm) NewLabel() Label {
	a.labels = append(a.labels, place{})
	return Label(len(a.labels) - 1)
}

// Absolute returns a label for an address within 2 GiB of the routine.
func (a *Asm) Absolute(address uint64) Label {
	l := a.NewLabel()
	a.labels[l].offset = int(address - a.origin)
	return l
}

// Bind puts a label at the next instruction.
func (a *Asm) Bind(l Label) {
	a.labels[l] = place{a.section, a.Size()}
	a.begin()
}

// Mark returns a new label for the next instruction.
func (a *Asm) Mark() Label {
	l := a.NewLabel()
	a.Bind(l)
	return l
}

// Jump emits a jump.
func (a *Asm) Jump(to Label) { a.branch(to, 0xE9) }

// JumpIf emits a conditional jump.
func (a *Asm) JumpIf(c Cond, to Label) {
	a.keepWithinLine(6)
	a.refer(to, 0x0F, 0x80|byte(c))
}

// Call emits a call.
func (a *Asm) Call(to Label) { a.branch(to, 0xE8) }

// Return emits ret.
func (a *Asm) Return() {
	a.begin()
	a.keepWithinLine(1)
	a.emit(0xC3)
}

func (a *Asm) branch(to Label, opcode byte) {
	a.begin()
	a.keepWithinLine(5)
	a.refer(to, opcode)
}

// begin notes that what has been emitted so far may not move.
func (a *Asm) begin() {
	if a.section == Hot {
		a.fusible = a.Size()
	}
}

// keepWithinLine pads so that a jump of some length, with the comparison before it, does not reach the end of a
// 32-byte line. Intel's Skylake family decodes such a line afresh every time it is run.
func (a *Asm) keepWithinLine(length int) {
	const line = 32
	start := int(a.origin%line) + a.fusible
	if end := start + a.Size() - a.fusible + length; a.section == Hot && start/line != end/line {
		a.text[Hot] = slices.Insert(a.text[Hot], a.fusible, noOps(-start&(line-1))...)
	}
}

// AddressOf emits reg = the label's address.
func (a *Asm) AddressOf(reg Reg, l Label) { a.refer(l, 0x48|byte(reg>>3)<<2, 0x8D, byte(reg&7)<<3|5) }

// Align pads the hot section to a multiple of a power of two, with as few no-ops as will do.
func (a *Asm) Align(unit int) {
	a.text[Hot] = append(a.text[Hot], noOps(int(-a.Here())&(unit-1))...)
	a.begin()
}

func noOps(length int) (code []byte) {
	forms := [...]string{
		1: "\x90", 2: "\x66\x90", 3: "\x0F\x1F\x00", 4: "\x0F\x1F\x40\x00", 5: "\x0F\x1F\x44\x00\x00",
		6: "\x66\x0F\x1F\x44\x00\x00", 7: "\x0F\x1F\x80\x00\x00\x00\x00", 8: "\x0F\x1F\x84\x00\x00\x00\x00\x00",
	}
	for ; length > 0; length -= 8 {
		code = append(code, forms[min(length, 8)]...)
	}
	return code
}

func (a *Asm) refer(to Label, opcode ...byte) {
	a.emit(opcode...)
	a.emit32(0)
	a.references = append(a.references, reference{place{a.section, a.Size()}, to})
	a.begin()
}

func (a *Asm) emit(bytes ...byte) { a.text[a.section] = append(a.text[a.section], bytes...) }

func (a *Asm) emit32(x int32) {
	a.text[a.section] = binary.LittleEndian.AppendUint32(a.text[a.section], uint32(x))
}
