package heap

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
)

// A Pool is a Heap whose smallest blocks come from and go to a core's spares, as the engines take and give them.
// To the Heap a spare block is in use, until Drain.
type Pool struct {
	*Heap
	spares *core.Spares
}

// PoolOf returns the pool of a heap that has no spare blocks yet.
func PoolOf(h *Heap, spares *core.Spares) Pool { return Pool{h, spares} }

// Allocate returns a block of at least size bytes that lies at or above floor.
func (p Pool) Allocate(size, floor int) (int, bool) {
	address, ok := p.allocate(max(size, 1), floor)
	if !ok && p.Drain() {
		return p.allocate(max(size, 1), floor)
	}
	return address, ok
}

func (p Pool) allocate(size, floor int) (int, bool) {
	if size > core.MaxSpare {
		return p.Heap.Allocate(size, floor)
	}
	sort := (size - 1) / core.Grain
	if count, blocks := &p.spares.Counts[sort], &p.spares.Blocks[sort]; *count == 0 { // take the rest of one slab
		for *count == 0 || p.slabs[sort+1] != nil && *count < pageSize/grain {
			address, ok := p.Heap.Allocate(size, floor)
			if !ok {
				return 0, false
			}
			blocks[*count] = uint32(address)
			*count++
		}
		slices.Reverse(blocks[:*count])
	}
	return int(p.spares.Take(uint64(size))), true
}

// Size returns the size of the block in use that starts at address, or 0 if none does.
func (p Pool) Size(address int) int {
	if size := p.Heap.Size(address); size > core.MaxSpare || size > 0 && p.spares.Sort(uint64(address)) != 0 {
		return size
	}
	return 0
}

// Free takes back the block in use that starts at address, and reports whether there was one.
func (p Pool) Free(address int) bool {
	sort := p.spares.Sort(uint64(address)) - 1
	if sort < 0 {
		return p.Size(address) > 0 && p.Heap.Free(address)
	}
	if p.spares.Counts[sort] == core.SpareRoom { // make room for many, or the engine would come back with each
		p.giveBack(sort, core.SpareRoom-pageSize/grain)
	}
	return p.spares.Give(uint64(address))
}

// giveBack returns the spare blocks of a sort to the Heap, but for the oldest that are to be kept.
func (p Pool) giveBack(sort int, kept uint32) {
	for _, address := range p.spares.Blocks[sort][kept:p.spares.Counts[sort]] {
		p.Heap.Free(int(address))
	}
	p.spares.Counts[sort] = kept
}

// Drain gives the spare blocks back to the Heap, so that its bottom may rise. It reports whether there were any.
func (p Pool) Drain() (some bool) {
	for sort, count := range p.spares.Counts {
		p.giveBack(sort, 0)
		some = some || count > 0
	}
	return some
}
