package threaded

import (
	"encoding/binary"
	"math"

	"github.com/neonforth/neonforth/vm/internal/core"
)

// valid reports whether size bytes at address are in memory, and returns their offset in s.Valid.
func valid(s *core.State, address int32, size uint64) (uint64, bool) {
	offset := uint64(uint32(address - core.FirstAddress))
	return offset, offset+size <= uint64(len(s.Valid))
}

// span returns length bytes at address, and whether they are in memory. An empty range is valid anywhere.
func span(s *core.State, address, length int32) ([]byte, bool) {
	size := uint64(uint32(length))
	if offset, ok := valid(s, address, size); ok {
		return s.Valid[offset : offset+size], true
	}
	return nil, length == 0
}

func cell(s *core.State, at uint64) int32 {
	return int32(binary.LittleEndian.Uint32(s.Valid[at : at+4 : at+4]))
}

func setCell(s *core.State, at uint64, x int32) {
	binary.LittleEndian.PutUint32(s.Valid[at:at+4:at+4], uint32(x))
}

func float(s *core.State, at uint64) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(s.Valid[at : at+8 : at+8]))
}

func setFloat(s *core.State, at uint64, r float64) {
	binary.LittleEndian.PutUint64(s.Valid[at:at+8:at+8], math.Float64bits(r))
}

const headerSize = -core.HeaderCount

// element returns the address of an element, given the offset of its object's header, and whether there is such a one.
func element(s *core.State, at uint64, object, index int32) (int32, bool) {
	header := (*[headerSize]byte)(s.Valid[at : at+headerSize : at+headerSize])
	return object + int32(binary.LittleEndian.Uint32(header[headerSize+core.HeaderElements:])) +
			index*int32(binary.LittleEndian.Uint32(header[headerSize+core.HeaderWidth:])),
		uint32(index) < binary.LittleEndian.Uint32(header[:])
}
