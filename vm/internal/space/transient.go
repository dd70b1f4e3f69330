package space

import "slices"

// A transient string is a heap block that nobody has to free. The newest are kept, up to a share of the memory.
const (
	transientShare = 256
	minTransients  = 4 // however long they are
)

type block struct{ address, size Cell }

type transients struct {
	blocks []block // the oldest first
	bytes  int

	lent      []block // by the host, and kept whatever their number
	stillLent int     // after the latest Reclaim
}

// Transient copies text to a transient string, and returns its address.
func (m *Memory) Transient(text string) Cell {
	t := &m.transients
	for len(t.blocks) >= minTransients && (t.bytes+len(text) > m.Size()/transientShare || m.gap() < len(text)+m.Size()/transientShare) {
		m.dropTransient()
	}
	b := m.newBlock(text)
	t.keep(b)
	return b.address
}

func (m *Memory) newBlock(text string) block {
	address := m.NewString(text, 1)
	return block{address, m.BlockSize(address)}
}

func (t *transients) keep(b block) { t.blocks, t.bytes = append(t.blocks, b), t.bytes+int(b.size) }

func (m *Memory) dropTransient() {
	t := &m.transients
	m.Free(t.blocks[0].address)
	t.bytes, t.blocks = t.bytes-int(t.blocks[0].size), t.blocks[1:]
}

// PushTransient pushes a transient copy of text.
func (s *Stacks) PushTransient(text string) { s.Push2(s.memory.Transient(text), Cell(len(text))) }

// Lend pushes a copy of text that lasts until Reclaim.
func (s *Stacks) Lend(text string) {
	t, b := &s.memory.transients, s.memory.newBlock(text)
	t.lent = append(t.lent, b)
	s.Push2(b.address, Cell(len(text)))
}

// Reclaim makes the lent strings transient, but for those that the data stack points into.
func (s *Stacks) Reclaim() {
	t := &s.memory.transients
	if len(t.lent) == 0 || len(t.lent) < 2*t.stillLent && s.Depth() > t.stillLent { // so that pushing them one by one is not quadratic
		return
	}
	stack := s.Top(s.Depth())
	slices.Sort(stack)
	var kept []block
	for _, b := range t.lent {
		i, _ := slices.BinarySearch(stack, int64(b.address))
		if i < len(stack) && stack[i] < int64(b.address+b.size) {
			kept = append(kept, b)
		} else {
			t.keep(b)
		}
	}
	t.lent, t.stillLent = kept, len(kept)
	for len(t.blocks) > minTransients && t.bytes > s.memory.Size()/transientShare {
		s.memory.dropTransient()
	}
}
