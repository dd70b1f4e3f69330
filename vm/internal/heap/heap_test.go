package heap

import (
	"math/rand/v2"
	"testing"
)

const (
	testFloor = 1 << 16
	testTop   = 1 << 22
)

// The model notes which grains of memory are in a live block.
func TestRandomUseKeepsBlocksApartAndGivesAllBack(t *testing.T) {
	h, random := New(testTop), rand.New(rand.NewPCG(19, 85))
	taken, live, refusals := make([]bool, testTop/grain), []int{}, 0
	occupy := func(address int, now bool) {
		for at := address; at < address+h.Size(address); at += grain {
			if taken[at/grain] == now {
				t.Fatalf("the block at %d overlaps another at %d", address, at)
			}
			taken[at/grain] = now
		}
	}
	freeOne := func() {
		i := random.IntN(len(live))
		address := live[i]
		live[i], live = live[len(live)-1], live[:len(live)-1]
		if occupy(address, false); h.Free(address+1) || !h.Free(address) || h.Free(address) || h.Size(address) != 0 {
			t.Fatalf("the block at %d is not freed just once, from its start", address)
		}
	}
	for turn := range 100_000 {
		if filling := turn/5000%2 == 0; len(live) > 0 && (random.IntN(3) == 0) == filling {
			freeOne()
			continue
		}
		size := random.IntN(1 << random.IntN(17))
		address, ok := h.Allocate(size, testFloor)
		if !ok {
			refusals++
			continue
		}
		if address < max(testFloor, h.Bottom()) || address%grain != 0 || h.Size(address) < max(1, size) {
			t.Fatalf("for %d bytes it gave %d at %d", size, h.Size(address), address)
		}
		occupy(address, true)
		live = append(live, address)
	}
	if refusals == 0 {
		t.Error("the heap was never full")
	}
	for len(live) > 0 {
		freeOne()
	}
	if kept := testTop - h.Bottom(); kept > 64*pageSize {
		t.Errorf("the empty heap keeps %d bytes from the dictionary", kept)
	}
}

func TestFreeNeighboursMerge(t *testing.T) {
	h := New(testTop)
	var blocks [4]int
	for i := range blocks {
		blocks[i], _ = h.Allocate(2*pageSize, testFloor)
	}
	h.Free(blocks[0])
	h.Free(blocks[2])
	h.Free(blocks[1])
	if address, ok := h.Allocate(6*pageSize, h.Bottom()); !ok || address != blocks[2] {
		t.Errorf("the merged block is at %d, not %d", address, blocks[2])
	}
}

func TestStrayAddressesAreNoBlocks(t *testing.T) {
	h := New(testTop)
	block, _ := h.Allocate(3*pageSize, testFloor)
	for _, address := range []int{-1, 0, block - grain, block + grain, block + pageSize, block + 2*pageSize, testTop, 1 << 31} {
		if h.Free(address) {
			t.Errorf("%d was freed", address)
		}
	}
}
