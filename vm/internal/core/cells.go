package core

import (
	"unsafe"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A Cell is a cell as it lies in memory, which must be of the State's Width.
type Cell interface{ int32 | int64 }

// Data returns the data stack.
func Data[C Cell](s *State) *[DataSize]C { return (*[DataSize]C)(unsafe.Pointer(&s.Data)) }

// Aux returns the >r stack of routines that do not keep it in their frames.
func Aux[C Cell](s *State) *[AuxSize]C { return (*[AuxSize]C)(unsafe.Pointer(&s.Aux)) }

// Cell returns an item of the data stack. The deepest is 1 and the top is SP.
func (s *State) Cell(depth uint32) int64 {
	if s.Width == code.Narrow {
		return int64(s.Data[depth])
	}
	return (*[DataSize]int64)(unsafe.Pointer(&s.Data))[depth]
}

// SetCell changes one, wrapping x to the width.
func (s *State) SetCell(depth uint32, x int64) {
	if s.Width == code.Narrow {
		s.Data[depth] = int32(x)
	} else {
		(*[DataSize]int64)(unsafe.Pointer(&s.Data))[depth] = x
	}
}

// AuxCell is Cell for the >r stack.
func (s *State) AuxCell(depth uint32) int64 {
	if s.Width == code.Narrow {
		return int64(s.Aux[depth])
	}
	return Aux[int64](s)[depth]
}

// SetAuxCell is SetCell for the >r stack.
func (s *State) SetAuxCell(depth uint32, x int64) {
	if s.Width == code.Narrow {
		s.Aux[depth] = int32(x)
	} else {
		Aux[int64](s)[depth] = x
	}
}

// Header returns the offset of a cell of an object's header, such as HeaderClass, in the State's width.
func (s *State) Header(offset int32) int32 { return offset / int32(code.Narrow) * int32(s.Width) }

// At returns the place at an offset in s.Valid, and whether all of it is in there. If not, it must not be used.
//
//go:nocheckptr
func At[T any](s *State, offset uint64) (place *T, valid bool) {
	return (*T)(unsafe.Add(unsafe.Pointer(s), uint64(ValidOffset)+offset)), offset <= uint64(len(s.Valid))-uint64(unsafe.Sizeof(*place))
}
