// Package heap keeps the books of allocate and free. It deals in addresses only
// and stores nothing in the memory it manages, so no program can corrupt it.
//
// The heap grows down from its top in runs of pages. A large block has a run to
// itself; small blocks of one size share a run of one page. Free runs merge with
// their neighbours, and the lowest goes back to the dictionary.
package heap

import "math/bits"

const (
	pageSize = 4096
	grain    = 16
	maxSmall = pageSize / 2
)

// A run is free, one large block, or a slab of small ones.
type run struct {
	start, pages int
	blockSize    int // zero if the run is free
	inUse        [pageSize / grain / 64]uint64
	used         int
	next, prev   *run // in a list of free runs, or of slabs with room
}

// A Heap hands out blocks below its top.
type Heap struct {
	top, bottom int
	owners      []*run                   // by page, from the top down; right for a run's first and last page
	free        [bits.UintSize]*run      // by the bit length of their size
	slabs       [maxSmall/grain + 1]*run // by block size
	unused      *run                     // the last that went back to the dictionary, for the next that comes from there
}

// New returns an empty heap that ends at top.
func New(top int) *Heap {
	top &^= pageSize - 1
	return &Heap{top: top, bottom: top}
}

// Bottom returns the lowest address that the heap uses.
func (h *Heap) Bottom() int { return h.bottom }

// Allocate returns a block of at least size bytes that lies at or above floor.
func (h *Heap) Allocate(size, floor int) (int, bool) {
	if size > maxSmall {
		r := h.take((size+pageSize-1)/pageSize, floor)
		if r == nil {
			return 0, false
		}
		r.blockSize, r.used, r.inUse[0] = r.pages*pageSize, 1, 1
		return r.start, true
	}
	class := max(1, (size+grain-1)/grain)
	slab := h.slabs[class]
	if slab == nil {
		if slab = h.take(1, floor); slab == nil {
			return 0, false
		}
		slab.blockSize = class * grain
		slab.link(&h.slabs[class])
	}
	word := 0
	for slab.inUse[word] == 1<<64-1 {
		word++
	}
	bit := bits.TrailingZeros64(^slab.inUse[word])
	slab.inUse[word] |= 1 << bit
	if slab.used++; slab.full() {
		slab.unlink(&h.slabs[class])
	}
	return slab.start + (word*64+bit)*slab.blockSize, true
}

// Size returns the size of the block that starts at address, or 0 if none does.
func (h *Heap) Size(address int) int {
	if r, _ := h.block(address); r != nil {
		return r.blockSize
	}
	return 0
}

// Free takes back the block that starts at address, and reports whether there was one.
func (h *Heap) Free(address int) bool {
	r, index := h.block(address)
	if r == nil {
		return false
	}
	r.inUse[index/64] &^= 1 << (index % 64)
	if r.blockSize > maxSmall {
		h.release(r)
		return true
	}
	list := &h.slabs[r.blockSize/grain]
	if r.full() {
		r.link(list)
	}
	// Keeping a size's last slab saves making one for every allocate that follows a free.
	if r.used--; r.used == 0 && (r.next != nil || r.prev != nil || r.start < h.top-64*pageSize) {
		r.unlink(list)
		h.release(r)
	}
	return true
}

func (h *Heap) block(address int) (*run, int) {
	r := h.owner(address)
	if r == nil || r.blockSize == 0 {
		return nil, 0
	}
	offset := address - r.start
	index := int(uint32(offset) / uint32(r.blockSize))
	if index*r.blockSize != offset || r.inUse[index/64]&(1<<(index%64)) == 0 {
		return nil, 0
	}
	return r, index
}

func (h *Heap) owner(address int) *run {
	if address < h.bottom || address >= h.top {
		return nil
	}
	return h.owners[(h.top-1-address)/pageSize]
}

// mark makes owner the owner of r's first and last page.
func (h *Heap) mark(r, owner *run) {
	first := (h.top - 1 - r.start) / pageSize
	h.owners[first], h.owners[first-r.pages+1] = owner, owner
}

// take finds a run of the given length among the free ones, or else below the heap.
func (h *Heap) take(pages, floor int) *run {
	r := h.findFree(pages)
	if r == nil {
		if h.bottom-pages*pageSize < floor {
			return nil
		}
		h.bottom -= pages * pageSize
		h.owners = append(h.owners, make([]*run, pages)...)
		if r, h.unused = h.unused, nil; r == nil {
			r = new(run)
		}
		*r = run{start: h.bottom, pages: pages}
	} else if h.removeFree(r); r.pages > pages {
		rest := &run{start: r.start, pages: r.pages - pages}
		r.start, r.pages = rest.end(), pages
		h.addFree(rest)
	}
	h.mark(r, r)
	return r
}

func (h *Heap) findFree(pages int) *run {
	const maxLooks = 64 // runs of the right magnitude to look at, so that a search takes constant time
	magnitude := bits.Len(uint(pages))
	for r, n := h.free[magnitude], 0; r != nil && n < maxLooks; r, n = r.next, n+1 {
		if r.pages >= pages {
			return r
		}
	}
	for _, r := range h.free[magnitude+1:] {
		if r != nil {
			return r
		}
	}
	return nil
}

func (h *Heap) release(r *run) {
	h.mark(r, nil)
	r.blockSize, r.used = 0, 0
	for _, neighbour := range [...]*run{h.owner(r.start - 1), h.owner(r.end())} {
		if neighbour != nil && neighbour.blockSize == 0 {
			h.removeFree(neighbour)
			r.start, r.pages = min(r.start, neighbour.start), r.pages+neighbour.pages
		}
	}
	if r.start == h.bottom {
		h.bottom = r.end()
		h.owners, h.unused = h.owners[:len(h.owners)-r.pages], r
		return
	}
	h.addFree(r)
}

func (h *Heap) addFree(r *run) {
	h.mark(r, r)
	r.link(&h.free[bits.Len(uint(r.pages))])
}

func (h *Heap) removeFree(r *run) {
	h.mark(r, nil)
	r.unlink(&h.free[bits.Len(uint(r.pages))])
}

func (r *run) end() int   { return r.start + r.pages*pageSize }
func (r *run) full() bool { return (r.used+1)*r.blockSize > pageSize }

func (r *run) link(head **run) {
	if r.next, r.prev = *head, nil; r.next != nil {
		r.next.prev = r
	}
	*head = r
}

func (r *run) unlink(head **run) {
	if r.prev != nil {
		head = &r.prev.next
	}
	if *head = r.next; r.next != nil {
		r.next.prev = r.prev
	}
	r.next, r.prev = nil, nil
}
