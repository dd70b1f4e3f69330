package heap

// Clone returns a heap with the same blocks, which hands out the same addresses next.
func (h *Heap) Clone() *Heap {
	clone := &Heap{top: h.top, bottom: h.bottom, owners: make([]*run, len(h.owners))}
	for page := 0; page < len(h.owners); page += h.owners[page].pages {
		r := new(*h.owners[page])
		clone.mark(r, r)
	}
	twin := func(r *run) *run {
		if r == nil {
			return nil
		}
		return clone.owner(r.start)
	}
	for page := 0; page < len(clone.owners); page += clone.owners[page].pages {
		r := clone.owners[page]
		r.next, r.prev = twin(r.next), twin(r.prev)
	}
	for i, r := range h.free {
		clone.free[i] = twin(r)
	}
	for i, r := range h.slabs {
		clone.slabs[i] = twin(r)
	}
	return clone
}
