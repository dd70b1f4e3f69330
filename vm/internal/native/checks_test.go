package native

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// These tests go to each side of every limit that keeps a program inside its memory and its stacks.

// addresses are at each end of the memory, and at those ends plus bits that a narrow cell would lose.
func (r *rig) addresses() (all []int64) {
	for _, end := range []int64{0, core.FirstAddress, memorySize} {
		for _, near := range []int64{-32, -17, -16, -9, -8, -7, -5, -4, -3, -2, -1, 0, 1, 3, 4, 7, 8, 15, 16, 31, 32} {
			all = append(all, end+near)
		}
		all = append(all, end+1<<31, end+1<<32, end+64+1<<32, end-64+1<<32, end-1<<32, end+math.MinInt64)
	}
	return r.wrapped(all...)
}

func inMemory(address, size int64) bool {
	return size == 0 || size > 0 && address >= core.FirstAddress && address <= memorySize-size
}

// eachWayTo yields code that leaves an address on a stack that had one cell, x, above some zeros, in each way that an
// engine has a case for. Some first prove a range for x.
func (r *rig) eachWayTo(address int64, yield func(x int64, instrs ...code.Instr)) {
	lit, add, drop := func(x int64) code.Instr { return code.Literal(r.Width.Wrap(x)) }, op(code.Add), op(code.Drop)
	yield(address)
	yield(0, drop, lit(address))
	yield(0, lit(address), add)
	for _, field := range []int64{7, 240, 248, 252, 255, 256} {
		yield(address-field, lit(field), add)
	}
	yield(address-math.MaxInt32, lit(math.MaxInt32), add)
	yield(address-math.MinInt32, lit(math.MinInt32), add)
	yield(address, with(code.SetLocal, 0), with(code.Local, 0), with(code.Local, 0), with(code.SetLocal, 1))
	yield(address-4, with(code.SetLocal, 1), lit(0), with(code.SetLocal, 0), op(code.FDepth), drop, op(code.Depth), op(code.Negate), drop,
		with(code.Local, 1), lit(4), add)
	for _, x := range []int64{0, 255} {
		yield(x, lit(255), op(code.And), lit(4), op(code.Mul), lit(address-4*x), add)
		yield(x, lit(256), op(code.Bound), lit(address-x), add)
		yield(x<<(r.Width.Bits()-8), lit(int64(r.Width.Bits()-8)), op(code.Shr), lit(address-x), add)
		yield(x-2560, lit(256), op(code.FloorMod), lit(address-x), add)
	}
	yield(-1, lit(7), op(code.FloorMod), lit(address-6), add)
	yield(0, lit(7), op(code.FloorMod), lit(address), add)
	yield(0, drop, lit(0x7FFF), lit(8000), op(code.WStore), lit(8000), op(code.CFetch), lit(address-255), add)
	for _, x := range []int64{core.FirstAddress, memorySize - 257, memorySize - 256, memorySize - 255, memorySize - 1} {
		yield(x, op(code.Pick), op(code.CFetch), drop, lit(address-x), add)
	}
}

func (r routine) expectFault(want bool, cells ...int64) {
	r.Helper()
	if got := r.run(cells...) == nil; got != want {
		r.Fatalf("%v on %v: fault is %v, want %v", r.instrs, cells, got, want)
	}
}

func TestEveryAccessIsChecked(t *testing.T) {
	onEachRig(t, func(r *rig) {
		cell, start := int64(r.Width), r.compile().entry
		type access struct {
			instrs      []code.Instr
			before, len int64
		}
		is := func(ops ...code.Op) (instrs []code.Instr) {
			for _, o := range ops {
				instrs = append(instrs, op(o))
			}
			return instrs
		}
		for _, a := range []access{
			{is(code.Fetch), 0, cell}, {is(code.Store), 0, cell}, {is(code.PlusStore), 0, cell}, {is(code.Pick, code.Fetch), 0, cell},
			{is(code.Pick, code.Store), 0, cell}, {is(code.Pick, code.PlusStore), 0, cell}, {is(code.Pick, code.CFetch), 0, 1},
			{is(code.CFetch), 0, 1}, {is(code.CStore), 0, 1}, {is(code.Pick, code.CStore), 0, 1},
			{is(code.WFetch), 0, 2}, {is(code.SWFetch), 0, 2}, {is(code.WStore), 0, 2},
			{is(code.FFetch), 0, 8}, {is(code.FStore), 0, 8}, {is(code.FFetch, code.FAdd), 0, 8},
			{is(code.Class), cell, cell}, {is(code.Element), 4 * cell, 4 * cell},
		} {
			for _, address := range r.addresses() {
				if edge := address - a.before; min(abs(edge-core.FirstAddress), abs(edge+a.len-memorySize)) > 1 && abs(address) < 1<<30 && address != 0 {
					continue
				}
				r.eachWayTo(address, func(x int64, instrs ...code.Instr) {
					for i := range r.Memory[:core.FirstAddress+64] { // so that any header has an element 0
						r.Memory[i], r.Memory[memorySize-1-i] = 1, 1
					}
					r.FP = 1
					r.compile(slices.Concat(instrs, a.instrs)...).expectFault(!inMemory(address-a.before, a.len), 0, x)
					r.engine.Truncate(start)
				})
			}
		}
	})
}

func abs(x int64) int64 { return max(x, -x, -(x + 1)) }

func TestRangesAreChecked(t *testing.T) {
	onEachRig(t, func(r *rig) {
		move, fill, compare := r.compile(op(code.Move)), r.compile(op(code.Fill)), r.compile(op(code.Compare))
		const valid = memorySize - core.FirstAddress
		for _, address := range r.addresses() {
			for _, size := range r.wrapped(0, 1, 2, 16, 17, valid, valid+1, -1, -16, 1<<32, 1<<32+1, math.MinInt32, math.MinInt64, core.FirstAddress-address) {
				fault := !inMemory(address, size)
				fill.expectFault(fault, address, size, 0)
				for _, both := range []routine{move, compare} {
					both.expectFault(fault, address, core.FirstAddress, size)
					both.expectFault(fault, core.FirstAddress, address, size)
				}
			}
		}
	})
}

func (r *rig) store(address, x int64) { binary.LittleEndian.PutUint64(r.Memory[address:], uint64(x)) }

func TestIndicesAreChecked(t *testing.T) {
	onEachRig(t, func(r *rig) {
		const object = 8000
		for i, x := range []int64{3, 10, 100} {
			r.store(object+int64(r.Header(core.HeaderCount+4*int32(i))), x)
		}
		for _, i := range r.wrapped(-1, 0, 2, 3, 1<<32, 1<<32+1) {
			var element, same, picked []int64
			if 0 <= i && i < 3 {
				element, same, picked = []int64{object + 100 + 10*i}, []int64{i}, []int64{5, 6, 7, 7 - i}
			}
			r.compile(op(code.Element)).expect([]int64{i, object}, element)
			r.compile(code.Literal(object), op(code.Element)).expect([]int64{i}, element)
			r.compile(op(code.Bound)).expect([]int64{i, 3}, same)
			r.compile(op(code.PickN)).expect([]int64{5, 6, 7, i}, picked)
		}
	})
}

func TestTokensAndClassesAreChecked(t *testing.T) {
	onEachRig(t, func(r *rig) {
		const place = 8000
		r.Words, r.AddSelector().Methods = 3, []int32{0, 1, 2, 2}[:3]
		for i := range 5 {
			r.Entries[i] = r.engine.Stubs().Call
		}
		for _, index := range r.wrapped(-1, 0, 1, 2, 3, 1<<32+1, -1<<32+1) {
			try := func(x int64, instrs ...code.Instr) {
				r.setStack(x)
				want := index == 1 || index == 2
				if called := r.compile(instrs...).start() == core.Called; called != want || called && int64(r.Callee) != index {
					r.Errorf("%v with index %d: stopped for %v, calling %d", instrs, index, r.Reason, r.Callee)
				}
			}
			try(core.TokenBase+index, op(code.Execute))
			r.store(place, core.TokenBase+index)
			try(0, code.Literal(place), op(code.Fetch), op(code.Execute))
			r.store(place, core.ClassBase+index)
			try(place+int64(r.Width), op(code.Send))
		}
		r.store(core.FirstAddress-1, core.ClassBase+1)
		if r.setStack(core.FirstAddress - 1 + int64(r.Width)); r.compile(op(code.Send)).start() == core.Called {
			r.Error("a class was read from outside the memory")
		}
		r.store(core.FirstAddress-1, core.TokenBase+1)
		if r.compile(code.Literal(core.FirstAddress-1), op(code.Fetch), op(code.Execute)).start() != core.Declined {
			r.Error("a token was read from outside the memory")
		}
	})
}

func TestDepthsAreChecked(t *testing.T) {
	onEachRig(t, func(r *rig) {
		for _, stack := range []struct {
			depth      *uint32
			limit      int
			drop, push code.Instr
		}{{&r.SP, core.MaxDepth, op(code.Drop), op(code.Lit)}, {&r.FP, core.MaxFloatDepth, op(code.FDrop), op(code.FLit)}} {
			for _, c := range []struct{ need, grow int }{{1, 0}, {3, 0}, {0, 1}, {0, 3}, {2, 3}} {
				work := slices.Concat(slices.Repeat([]code.Instr{stack.drop}, c.need), slices.Repeat([]code.Instr{stack.push}, c.need+c.grow))
				r.Words, r.Entries[1] = 2, r.compile().entry
				call := with(code.Call, 1)
				for _, before := range [][]code.Instr{nil, {call}, {call, with(code.Branch, 2)}} {
					routine := r.compile(slices.Concat(before, work)...)
					for _, depth := range []int{max(0, c.need-1), c.need, stack.limit - c.grow, min(stack.limit, stack.limit-c.grow+1)} {
						r.SP, r.FP, r.RP, *stack.depth = 0, 0, core.ReturnTop, uint32(depth)
						if fits := depth >= c.need && depth+c.grow <= stack.limit; (routine.start() == core.Returned) != fits {
							r.Errorf("%v at depth %d stopped for %v", routine.instrs, depth, r.Reason)
						}
					}
				}
			}
		}
	})
}

func TestTheReturnStackIsChecked(t *testing.T) {
	onEachRig(t, func(r *rig) {
		r.Words, r.Entries[1] = 2, r.engine.Stubs().Call
		routine := r.compile(with(code.Call, 1))
		for room, want := range map[uint32]bool{3: true, 2: false} {
			if r.RP = core.ReturnFloor + room; (routine.start() == core.Called) != want {
				r.Errorf("with room for %d it stopped for %v", room, r.Reason)
			}
		}
	})
}

func TestTheAuxiliaryStackIsChecked(t *testing.T) {
	onEachRig(t, func(r *rig) {
		enter, push := op(code.REnter), op(code.RPush)
		for _, c := range []struct {
			depth  uint32
			instrs []code.Instr
			fault  bool
		}{
			{core.AuxSize - 2, []code.Instr{push}, false}, {core.AuxSize - 1, []code.Instr{push}, true},
			{5, []code.Instr{enter, push, with(code.RPick, 0)}, false}, {5, []code.Instr{enter, push, with(code.RPick, 1)}, true},
			{5, []code.Instr{enter, push, op(code.RDrop), op(code.RLeave)}, false}, {5, []code.Instr{enter, op(code.RDrop)}, true},
			{5, []code.Instr{enter, push, op(code.RLeave)}, true},
		} {
			r.AP = c.depth
			r.compile(c.instrs...).expectFault(c.fault, 7)
		}
	})
}

func TestOnlyBlocksInUseBecomeSpare(t *testing.T) {
	onEachRig(t, func(r *rig) {
		const block = 8192
		take, give := r.compile(op(code.Take)), r.compile(op(code.Give))
		last := core.SpareSorts - 1
		r.Spares.Counts[last], r.Spares.Blocks[last][0], r.Spares.Blocks[0][0] = 1, block, 1
		for _, size := range r.wrapped(0, -1, 1, core.MaxSpare-core.Grain, core.MaxSpare+1, 1<<40+core.MaxSpare<<(64-r.Width.Bits())) {
			take.expect([]int64{size}, []int64{0})
		}
		take.expect([]int64{core.MaxSpare}, []int64{block})
		take.expect([]int64{core.MaxSpare}, []int64{0})
		for _, address := range r.wrapped(0, block+1, block+core.Grain, memorySize, -core.Grain, 1<<40+block<<(64-r.Width.Bits())) {
			give.expect([]int64{address}, []int64{0})
		}
		r.Spares.Counts[last] = core.SpareRoom
		give.expect([]int64{block}, []int64{0})
		r.Spares.Counts[last]--
		give.expect([]int64{block}, []int64{-1})
		r.Spares.Counts[last]--
		give.expect([]int64{block}, []int64{0})
	})
}

func TestScratchMemoryIsChecked(t *testing.T) {
	onEachRig(t, func(r *rig) {
		cell := int32(r.Width)
		take, drop := r.compile(with(code.TakeScratch, 2*cell)), r.compile(with(code.DropScratch, 2*cell))
		r.Scratch = core.Scratch{Size: 8 * cell}
		take.expectFault(true)
		r.Scratch.Address, r.AP = 8000, 5
		take.expect(nil, []int64{8000 + 6*int64(cell)})
		for _, want := range []uint32{5, 3, 1, 0} {
			if drop.run(); r.AP != want {
				r.Errorf("the depth is %d, want %d", r.AP, want)
			}
		}
		r.AP = 6
		take.expectFault(true)
	})
}

func TestALiteralIsPushedOnlyIfThereIsRoom(t *testing.T) {
	onEachRig(t, func(r *rig) {
		if r.engine.Stubs().Literal == 0 {
			r.Skip("the driver pushes it")
		}
		r.Words, r.Entries[1], r.Literals[1] = 2, r.engine.Stubs().Literal, -7
		routine := r.compile(with(code.Call, 1))
		routine.expect([]int64{5}, []int64{5, -7})
		for depth, want := range map[uint32]core.Reason{core.MaxDepth - 1: core.Returned, core.MaxDepth: core.Called} {
			if r.SP, r.RP = depth, core.ReturnTop; routine.start() != want || r.SP != core.MaxDepth {
				r.Errorf("at depth %d it stopped for %v, at %d", depth, r.Reason, r.SP)
			}
		}
	})
}
