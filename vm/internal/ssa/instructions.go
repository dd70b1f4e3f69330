package ssa

import (
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// instruction builds any but a jump.
func (b *builder) instruction(in code.Instr) {
	switch op := in.Op; op {
	case code.Lit, code.LongLit:
		n, _ := in.Literal()
		b.push(b.constant(n))
	case code.FLit:
		b.push(b.floatConstant(in.Float()))
	case code.Pick:
		b.push(b.top(int(in.A)))
	case code.FPick:
		b.push(b.float(int(in.A)))
	case code.Roll:
		b.roll(Cells, int(in.A))
	case code.FRoll:
		b.roll(Floats, int(in.A))
	case code.Drop:
		b.drop(Cells, 1)
	case code.FDrop:
		b.drop(Floats, 1)
	case code.Local, code.FLocal:
		b.push(b.load(Slots, int(in.A), op == code.FLocal))
	case code.SetLocal:
		b.setSlot(in.A, b.top(0))
		b.drop(Cells, 1)
	case code.FSetLocal:
		b.setSlot(in.A, b.float(0))
		b.drop(Floats, 1)
	case code.Call, code.Execute, code.Send:
		b.call(in)
	case code.Exit:
		b.exit()
	case code.Throw:
		b.throw()
	case code.Imbalance, code.Fail:
		b.leave(core.Declined)
	default:
		e := in.Effect()
		var room [4]*Value
		args := room[:0]
		for n := range e.In {
			args = append(args, b.top(e.In-1-n))
		}
		for n := range e.FIn {
			args = append(args, b.float(e.FIn-1-n))
		}
		first, second := b.operation(in, args)
		b.drop(Cells, e.In)
		b.drop(Floats, e.FIn)
		results := [2]*Value{first, second}
		b.push(results[:e.Out+e.FOut]...)
	}
}

// operation returns the results of an instruction whose operands are still on the stacks.
func (b *builder) operation(in code.Instr, args []*Value) (first, second *Value) {
	op := in.Op
	switch {
	case op.Divides():
		b.guard(code.UGt, b.binary(code.Add, args[1], b.constant(1)), b.constant(1)) // 0 and -1 are left to the driver
		fallthrough
	case op.IsBinary():
		return b.binary(op, args[0], args[1]), nil
	case op == code.PlusStore && args[1].Op == Const: // so that a variable's value can be followed
		b.checked(code.Store, args[1], b.binary(code.Add, b.checked(code.Fetch, args[1]), args[0]))
		return nil, nil
	case op == code.FStore || Loads(op):
		return b.checked(op, args...), nil
	case Stores(op):
		return b.checked(op, args[1], args[0]), nil
	}
	switch op {
	case code.Negate, code.Abs, code.FAdd, code.FSub, code.FMul, code.FDiv, code.FNegate, code.FAbs, code.FSqrt,
		code.FLt, code.FLe, code.FEq, code.BitsToF, code.Take, code.Give, code.EndTry:
		return b.add(op, args...), nil
	case code.FSin, code.FCos, code.FExp, code.FLn, code.Move, code.Fill, code.Compare:
		return b.checked(op, args...), nil
	case code.Depth, code.FDepth:
		first = b.add(op)
		first.N = int64(b.now.above[op-code.Depth])
		return first, nil
	case code.PickN:
		b.settle(1)
		return b.checked(op, args...), nil
	case code.Try:
		b.settle(1)
		b.add(op)
		return args[0], nil
	case code.RPush, code.RPick, code.RDrop, code.REnter, code.RLeave, code.TakeScratch, code.DropScratch:
		if op == code.REnter && int(in.B) < len(b.now.items[Slots]) {
			b.now.items[Slots][in.B] = item{}
		}
		first = b.checked(op, args...)
		first.N, first.M = int64(in.A), int64(in.B)
		return first, nil
	case code.Bound:
		b.guard(code.ULt, args[0], args[1])
		return args[0], nil
	case code.Element:
		index, object := args[0], args[1]
		b.header(object, core.HeaderClass) // for its check alone: the whole header must be in the memory
		b.guard(code.ULt, index, b.header(object, core.HeaderCount))
		offset := b.binary(code.Mul, index, b.header(object, core.HeaderWidth))
		return b.binary(code.Add, b.binary(code.Add, b.header(object, core.HeaderElements), object), offset), nil
	case code.Class:
		return args[0], b.header(args[0], core.HeaderClass)
	case code.Lookup:
		return args[0], b.binary(code.Add, b.method(in.A), b.constant(core.TokenBase))
	}
	return b.double(op, args)
}

// double is operation for those that take or give a double.
func (b *builder) double(op code.Op, args []*Value) (first, second *Value) {
	switch op {
	case code.UMul, code.MMul:
		return b.binary(code.Mul, args[0], args[1]), b.add(op, args...)
	case code.UMDiv, code.SMDiv:
		quotient := b.checked(op, args...)
		return b.binary(code.Sub, args[0], b.binary(code.Mul, quotient, args[2])), quotient
	case code.DAdd:
		low := b.binary(code.Add, args[0], args[2])
		return low, b.binary(code.Sub, b.binary(code.Add, args[1], args[3]), b.binary(code.ULt, low, args[2]))
	case code.DSub:
		return b.binary(code.Sub, args[0], args[2]), b.binary(code.Add, b.binary(code.Sub, args[1], args[3]), b.binary(code.ULt, args[0], args[2]))
	case code.DToF:
		low, high, top := args[0], args[1], int64(b.Width.Bits()-1)
		if high.withConstant(code.Sar) && high.Args[0] == low && high.Args[1].N == top {
			return b.add(op, low), nil
		} else if b.Width == code.Narrow {
			return b.add(op, low, high), nil
		}
		b.guard(code.Eq, b.binary(code.Sar, low, b.constant(top)), high)
		return b.add(op, low), nil
	case code.FToD, code.FToBits:
		if op == code.FToD {
			first = b.checked(op, args...)
		} else {
			first = b.add(op, args...)
		}
		if b.Width == code.Wide {
			return first, b.binary(code.Sar, first, b.constant(63))
		}
		second = b.add(op, args...)
		second.N, second.State, second.Reason = 1, first.State, first.Reason
		return first, second
	}
	panic(fmt.Sprintf("ssa: %v is left after lowering", op))
}

func (b *builder) guard(cond code.Op, left, right *Value) {
	if left.Op == Const && right.Op == Const {
		if holds, _ := b.Width.Fold(cond, left.N, right.N); holds != 0 {
			return
		}
	}
	b.checked(Guard, left, right).Cond = cond
}

func (b *builder) header(object *Value, offset int64) *Value {
	return b.checked(code.Fetch, b.binary(code.Add, object, b.constant(offset/int64(code.Narrow)*int64(b.Width))))
}

// method returns the index of the word that the top cell has for a selector.
func (b *builder) method(selector int32) *Value {
	v := b.checked(code.Lookup, b.header(b.top(0), core.HeaderClass))
	v.N = int64(selector)
	return v
}

func (b *builder) call(in code.Instr) {
	op, callee := code.Execute, Convention{1, 1}
	var room [MaxPassed + 1]*Value
	args := room[:0]
	switch {
	case in.Op == code.Execute:
		args = append(args, b.binary(code.Sub, b.top(0), b.constant(core.TokenBase)))
		b.checked(CheckWord, args...)
		b.drop(Cells, 1)
	case in.Op == code.Send:
		args = append(args, b.method(in.A))
	case in.A == b.job.Word && b.Whole:
		op, callee = code.Call, b.Convention
	case b.linking.Callee != nil:
		op, callee = code.Call, b.linking.Callee(in.A)
	default:
		op = code.Call
	}
	b.forgetDeadSlots(b.pc + 1)
	for slot, it := range b.now.items[Slots] {
		if b.store(Slots, slot); it.value != nil && it.value.Op != Const {
			b.now.items[Slots][slot] = item{}
		}
	}
	b.sendHome(Cells, callee.Arguments)
	for n := range callee.Arguments {
		args = append(args, b.top(n))
	}
	b.settle(callee.Arguments)
	v := b.add(op, args...)
	v.N, v.M = int64(in.A), int64(b.pc)
	b.receive(callee.Results, 1)
}

func (b *builder) exit() {
	passed := max(b.Results, 1)
	for n := min(b.Results, 1); n < passed; n++ {
		b.store(Cells, n)
	}
	b.sendHome(Cells, passed)
	var room [MaxPassed]*Value
	for n := range passed {
		room[n] = b.top(n)
	}
	b.settle(passed)
	b.end(Return, room[:passed]...)
}

func (b *builder) throw() {
	unwind := func() {
		b.forgetDeadSlots(b.pc)
		for slot := range b.now.items[Slots] {
			b.store(Slots, slot)
		}
		b.settle(0)
		b.leave(core.Declined)
		b.block.End.Op = Unwind
	}
	switch n := b.top(0); {
	case n.Is(0):
	case n.Op == Const:
		unwind()
	default:
		b.end(If, n, b.constant(0)).Cond = code.Eq
		b.aside(unwind)
	}
	b.drop(Cells, 1)
}
