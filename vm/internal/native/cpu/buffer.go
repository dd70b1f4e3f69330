package cpu

import "slices"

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
	place // of the end of the instruction
	to    Label
}

// A Buffer collects the code of one routine.
type Buffer struct {
	origin     uint64
	text       [2][]byte
	section    Section
	labels     []place
	references []reference
	fixed      int // how much of the hot section may no longer move
}

// Start begins a routine that will stand at an address.
func (b *Buffer) Start(origin uint64) {
	*b = Buffer{origin, [2][]byte{b.text[Hot][:0], b.text[Cold][:0]}, Hot, b.labels[:0], b.references[:0], 0}
}

// Link joins the sections. For each instruction that refers to a label, it calls patch with the code up to
// that instruction's end, and the distance from there to the label.
func (b *Buffer) Link(patch func(code []byte, distance int)) []byte {
	starts := [2]int{Cold: len(b.text[Hot])}
	code := append(b.text[Hot], b.text[Cold]...)
	for _, r := range b.references {
		from, to := starts[r.section]+r.offset, starts[b.labels[r.to].section]+b.labels[r.to].offset
		patch(code[:from], to-from)
	}
	b.text[Hot] = code
	return code
}

// Address returns where a label is. One in the cold section has its place only once the hot one is complete.
func (b *Buffer) Address(l Label) uint64 {
	if p := b.labels[l]; p.section == Cold {
		return b.Here() + uint64(p.offset)
	}
	return b.origin + uint64(b.labels[l].offset)
}

// In chooses the section that is written, and returns the one that was.
func (b *Buffer) In(s Section) (was Section) {
	was, b.section = b.section, s
	return was
}

// Section returns the one that is written.
func (b *Buffer) Section() Section { return b.section }

// Size returns the length of the current section.
func (b *Buffer) Size() int { return len(b.text[b.section]) }

// Here returns the address of the hot section's next instruction.
func (b *Buffer) Here() uint64 { return b.origin + uint64(len(b.text[Hot])) }

// NewLabel returns a label that is not bound yet.
func (b *Buffer) NewLabel() Label {
	b.labels = append(b.labels, place{})
	return Label(len(b.labels) - 1)
}

// Absolute returns a label for an address in the engine's code.
func (b *Buffer) Absolute(address uint64) Label {
	l := b.NewLabel()
	b.labels[l].offset = int(address - b.origin)
	return l
}

// Bind puts a label at the next instruction.
func (b *Buffer) Bind(l Label) {
	b.labels[l] = place{b.section, b.Size()}
	b.Fix()
}

// Mark returns a new label for the next instruction.
func (b *Buffer) Mark() Label {
	l := b.NewLabel()
	b.Bind(l)
	return l
}

// Emit adds bytes.
func (b *Buffer) Emit(bytes ...byte) { b.text[b.section] = append(b.text[b.section], bytes...) }

// Refer notes that the instruction just emitted refers to a label.
func (b *Buffer) Refer(to Label) {
	b.references = append(b.references, reference{place{b.section, b.Size()}, to})
	b.Fix()
}

// Fix notes that what has been emitted so far may not move.
func (b *Buffer) Fix() {
	if b.section == Hot {
		b.fixed = b.Size()
	}
}

// Loose returns the address of the hot code that may still move. It reports false in the cold section.
func (b *Buffer) Loose() (uint64, bool) { return b.origin + uint64(b.fixed), b.section == Hot }

// Tail returns the last n bytes if they are hot code that may still move, and otherwise nil.
func (b *Buffer) Tail(n int) []byte {
	if b.section != Hot || b.Size()-n < b.fixed {
		return nil
	}
	return b.text[Hot][b.Size()-n:]
}

// Retract takes back the bytes of a Tail.
func (b *Buffer) Retract(n int) { b.text[Hot] = b.text[Hot][:b.Size()-n] }

// Pad puts bytes in front of the hot code that may still move.
func (b *Buffer) Pad(bytes []byte) { b.text[Hot] = slices.Insert(b.text[Hot], b.fixed, bytes...) }
