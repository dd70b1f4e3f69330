package core

// Small heap blocks are a whole number of grains, and are sorted by that number.
const (
	GrainBits  = 4
	Grain      = 1 << GrainBits
	SpareSorts = 32
	MaxSpare   = SpareSorts * Grain // bytes
	SpareBits  = stackBits - 4
	SpareRoom  = 1<<SpareBits - 1 // blocks of each sort
)

// Spares are small heap blocks that are free, kept where an engine can take and give them without the allocator.
// Like its other books they are out of a program's reach.
type Spares struct {
	// Marks has a byte for each grain of memory: the sort, from 1, of the small block in use that starts there, or 0.
	Marks  []byte
	Counts [SpareSorts]uint32
	Blocks [SpareSorts][SpareRoom + 1]uint32
}

// Take returns a spare block for a size from 1 to MaxSpare, or 0.
func (s *Spares) Take(size uint64) uint32 {
	sort := (size - 1) / Grain
	if sort >= SpareSorts || s.Counts[sort] == 0 {
		return 0
	}
	s.Counts[sort]--
	address := s.Blocks[sort][s.Counts[sort]]
	s.Marks[address/Grain] = byte(sort + 1)
	return address
}

// Sort returns the mark of the block that starts at an address, or 0.
func (s *Spares) Sort(address uint64) int {
	if address%Grain != 0 || address/Grain >= uint64(len(s.Marks)) {
		return 0
	}
	return int(s.Marks[address/Grain])
}

// Give makes a small block in use a spare one. It reports false for any other address, and if there is no room.
func (s *Spares) Give(address uint64) bool {
	sort := s.Sort(address) - 1
	if sort < 0 || s.Counts[sort] == SpareRoom {
		return false
	}
	s.Marks[address/Grain], s.Blocks[sort][s.Counts[sort]] = 0, uint32(address)
	s.Counts[sort]++
	return true
}
