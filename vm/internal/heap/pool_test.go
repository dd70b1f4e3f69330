package heap

import (
	"testing"

	"github.com/neonforth/neonforth/vm/internal/core"
)

func TestMoreBlocksAreFreedThanCanBeSpare(t *testing.T) {
	const top = 4 << 20
	spares := &core.Spares{Marks: make([]byte, top/grain)}
	pool, blocks := PoolOf(New(top), spares), make([]int, 2*core.SpareRoom)
	for i := range blocks {
		blocks[i], _ = pool.Allocate(grain, 0)
	}
	declined := 0
	for _, address := range blocks {
		if spares.Give(uint64(address)) { // as an engine does first
			continue
		}
		if declined++; !pool.Free(address) || pool.Free(address) {
			t.Fatalf("the block at %d cannot be freed exactly once", address)
		}
	}
	if pool.Drain(); declined == 0 || declined > len(blocks)/100 || pool.Bottom() < top-64*pageSize {
		t.Errorf("the engine declined %d blocks, and the heap has kept %d bytes", declined, top-pool.Bottom())
	}
}
