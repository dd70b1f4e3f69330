package translate

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// access compiles a load or a store. Its index is not negative, so its register is the same number in all 8 bytes.
func (c *compiler) access(v *ssa.Value) {
	place, size := c.field(core.MemoryOffset+int32(v.N)), cpu.Size(c.f.Size(v.Op))
	if index := v.Args[0]; !index.Is(0) {
		place.Index, place.Shift = c.use(index), v.Shift
	}
	switch {
	case v.Op == code.SWFetch:
		c.LoadSigned(c.cell, c.result(v, v.Args[0]), size, place)
	case ssa.Loads(v.Op):
		c.Load(size, c.result(v, v.Args[0]), place)
	case v.Op == code.PlusStore:
		c.AddTo(size, place, c.source(v.Args[1]))
	default:
		c.Store(size, place, c.source(v.Args[1]))
	}
}
