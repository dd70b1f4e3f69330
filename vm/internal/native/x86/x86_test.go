package x86

import (
	"fmt"
	"math"
	"testing"

	dis "golang.org/x/arch/x86/x86asm"

	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// A kind of register is named by the disassembler's first register of that width.
const (
	byteKind  = dis.AL
	wordKind  = dis.AX
	cellKind  = dis.EAX
	wideKind  = dis.RAX
	floatKind = dis.X0
)

func register(kind dis.Reg, n Reg) dis.Reg {
	if kind == byteKind && n >= SP {
		return dis.SPB + dis.Reg(n-SP) // never AH to BH
	}
	return kind + dis.Reg(n&15)
}

func registers(kind dis.Reg) (all []Reg) {
	for n := range Reg(16) {
		if kind == floatKind {
			n += X0
		}
		all = append(all, n)
	}
	return all
}

var constants = []int32{0, 1, -1, 127, 128, -128, -129, math.MaxInt32, math.MinInt32}

// operands returns every register of a kind and every shape of address, each with what the disassembler should say.
func operands(kind dis.Reg) map[cpu.Operand]dis.Arg {
	all := map[cpu.Operand]dis.Arg{}
	for _, r := range registers(kind) {
		all[cpu.R(r)] = register(kind, r)
	}
	for base := range Reg(16) {
		for i, offset := range constants {
			all[cpu.At(base, offset)] = dis.Mem{Base: register(wideKind, base), Disp: int64(offset)}
			for index := range Reg(16) {
				if shift := uint8(i+int(index)) & 3; index != SP && i%4 == 0 {
					scaled := dis.Mem{Scale: 1 << shift, Index: register(wideKind, index), Disp: int64(offset)}
					all[cpu.Indexed(None, index, shift, offset)] = scaled
					scaled.Base = register(wideKind, base)
					all[cpu.Indexed(base, index, shift, offset)] = scaled
				}
			}
		}
	}
	return all
}

// disassemble returns some code's instructions, with what has more than one spelling made plain.
func disassemble(t *testing.T, code []byte) (instrs []dis.Inst) {
	t.Helper()
	for len(code) > 0 {
		in, err := dis.Decode(code, 64)
		if err != nil || in.Op == 0 {
			t.Fatalf("% x: %v", code, err)
		}
		for i, arg := range in.Args {
			if m, ok := arg.(dis.Mem); ok {
				if m.Disp = int64(int32(m.Disp)); m.Index == 0 {
					m.Scale = 0
				}
				in.Args[i] = m
			}
		}
		instrs, code = append(instrs, in), code[in.Len:]
	}
	return instrs
}

// check requires one instruction, whose operand in memory, if it has one, is as wide as size bytes.
func check(t *testing.T, emit func(*Asm), op dis.Op, size int, args ...dis.Arg) {
	t.Helper()
	var a Asm
	emit(&a)
	code := a.Finish()
	var want dis.Args
	copy(want[:], args)
	got := disassemble(t, code)
	if len(got) != 1 || got[0].Op != op || got[0].Args != want || got[0].MemBytes != 0 && got[0].MemBytes != size {
		t.Fatalf("% x is %v, not %v %v of %d bytes", code, got, op, args, size)
	}
}

var conditions = map[Cond]string{
	Overflow: "O", Overflow.Not(): "NO", Below: "B", AboveOrEqual: "AE", Equal: "E", NotEqual: "NE",
	BelowOrEqual: "BE", Above: "A", Negative: "S", NotNegative: "NS", Unordered: "P", Ordered: "NP",
	Less: "L", GreaterOrEqual: "GE", LessOrEqual: "LE", Greater: "G",
}

func named(name string) (op dis.Op) {
	for op = 1; op.String() != name; op++ {
	}
	return op
}

func TestRegisterAndOperand(t *testing.T) {
	type form struct {
		op      Op
		want    dis.Op
		reg, rm dis.Reg
		size    int
		stores  bool
	}
	forms := []form{
		{StoreByte, dis.MOV, byteKind, byteKind, 1, true},
		{LoadSigned | Wide, dis.MOVSX, wideKind, wordKind, 2, false},
		{StoreWord, dis.MOV, wordKind, wordKind, 2, true},
		{LoadByte, dis.MOVZX, cellKind, byteKind, 1, false},
		{LoadWord, dis.MOVZX, cellKind, wordKind, 2, false},
		{LoadSigned, dis.MOVSX, cellKind, wordKind, 2, false},
		{Widen, dis.MOVSXD, wideKind, cellKind, 4, false},
		{FStore, dis.MOVSD_XMM, floatKind, floatKind, 8, true},
		{LoadBlock, dis.MOVUPS, floatKind, floatKind, 16, false},
		{StoreBlock, dis.MOVUPS, floatKind, floatKind, 16, true},
		{Interleave, dis.UNPCKLPD, floatKind, floatKind, 16, false},
		{FMove, dis.MOVAPS, floatKind, floatKind, 16, false},
		{FAnd, dis.ANDPS, floatKind, floatKind, 16, false},
		{FXor, dis.XORPS, floatKind, floatKind, 16, false},
		{FFromInt, dis.CVTSI2SD, floatKind, wideKind, 8, false},
		{FTrunc, dis.CVTTSD2SI, wideKind, floatKind, 8, false},
		{FOfBits, dis.MOVQ, floatKind, wideKind, 8, false},
		{FBitsTo, dis.MOVQ, floatKind, wideKind, 8, true},
	}
	for op, want := range map[Op]dis.Op{
		Add: dis.ADD, Or: dis.OR, Sbb: dis.SBB, And: dis.AND, Sub: dis.SUB, Xor: dis.XOR, Cmp: dis.CMP,
		AddTo: dis.ADD, CmpTo: dis.CMP, Test: dis.TEST, Load: dis.MOV, Store: dis.MOV, Lea: dis.LEA, Mul: dis.IMUL,
	} {
		stores := op == AddTo || op == CmpTo || op == Test || op == Store
		forms = append(forms, form{op, want, cellKind, cellKind, 4, stores}, form{op | Wide, want, wideKind, wideKind, 8, stores})
	}
	for op, want := range map[Op]dis.Op{
		FLoad: dis.MOVSD_XMM, FSqrt: dis.SQRTSD, FAdd: dis.ADDSD, FMul: dis.MULSD, FSub: dis.SUBSD, FDiv: dis.DIVSD, FCmp: dis.UCOMISD,
	} {
		forms = append(forms, form{op, want, floatKind, floatKind, 8, false})
	}
	for cond, name := range conditions {
		forms = append(forms, form{MoveIf(cond), named("CMOV" + name), cellKind, cellKind, 4, false})
	}
	for _, f := range forms {
		for rm, arg := range operands(f.rm) {
			for _, reg := range registers(f.reg) {
				args := []dis.Arg{register(f.reg, reg), arg}
				if f.stores {
					args[0], args[1] = args[1], args[0]
				}
				if f.want != dis.LEA || rm.Kind == cpu.Memory {
					check(t, func(a *Asm) { a.RM(f.op, reg, rm) }, f.want, f.size, args...)
				}
			}
		}
	}
}

func TestOneOperand(t *testing.T) {
	type form struct {
		op   Op
		want dis.Op
		kind dis.Reg
		size int
		also dis.Arg
	}
	forms := []form{
		{CallAt, dis.CALL, wideKind, 8, nil}, {JumpAt, dis.JMP, wideKind, 8, nil},
		{Push, dis.PUSH, wideKind, 8, nil}, {Pop, dis.POP, wideKind, 8, nil},
	}
	for _, f := range []form{
		{op: Neg, want: dis.NEG}, {op: UDiv, want: dis.DIV}, {op: Div, want: dis.IDIV},
		{op: UMulLong, want: dis.MUL}, {op: MulLong, want: dis.IMUL},
		{op: ShlCL, want: dis.SHL, also: dis.CL}, {op: ShrCL, want: dis.SHR, also: dis.CL}, {op: SarCL, want: dis.SAR, also: dis.CL},
	} {
		forms = append(forms, form{f.op, f.want, cellKind, 4, f.also}, form{f.op | Wide, f.want, wideKind, 8, f.also})
	}
	for cond, name := range conditions {
		forms = append(forms, form{SetIf(cond), named("SET" + name), byteKind, 1, nil})
	}
	for _, f := range forms {
		for rm, arg := range operands(f.kind) {
			check(t, func(a *Asm) { a.M(f.op, rm) }, f.want, f.size, arg, f.also)
		}
	}
}

func TestOperandAndConstant(t *testing.T) {
	type form struct {
		op        Op
		want      dis.Op
		kind      dis.Reg
		size      int
		constants []int32
	}
	small := []int32{0, 1, 31, 63}
	forms := []form{
		{StoreByte, dis.MOV, byteKind, 1, small},
		{StoreWord, dis.MOV, wordKind, 2, []int32{0, 300, math.MaxInt16}},
	}
	for op, want := range map[Op]dis.Op{
		Add: dis.ADD, Or: dis.OR, And: dis.AND, Sub: dis.SUB, Xor: dis.XOR, Cmp: dis.CMP, Test: dis.TEST, Store: dis.MOV,
		Shl: dis.SHL, Shr: dis.SHR, Sar: dis.SAR,
	} {
		values := constants
		if op == Shl || op == Shr || op == Sar {
			values = small
		}
		forms = append(forms, form{op, want, cellKind, 4, values}, form{op | Wide, want, wideKind, 8, values})
	}
	for _, f := range forms {
		for rm, arg := range operands(f.kind) {
			for _, x := range f.constants {
				check(t, func(a *Asm) { a.MI(f.op, rm, x) }, f.want, f.size, arg, dis.Imm(x))
			}
		}
	}
}

func TestTheRest(t *testing.T) {
	for reg := range Reg(16) {
		for _, x := range constants {
			check(t, func(a *Asm) { a.MulI(0, reg, cpu.R(15-reg), x) }, dis.IMUL, 4, register(cellKind, reg), register(cellKind, 15-reg), dis.Imm(x))
			check(t, func(a *Asm) { a.Set(reg, uint64(uint32(x))) }, dis.MOV, 0, register(cellKind, reg), dis.Imm(x))
			check(t, func(a *Asm) { a.Set(reg, 1<<40+uint64(x)) }, dis.MOV, 0, register(wideKind, reg), dis.Imm(1<<40+int64(x)))
		}
		check(t, func(a *Asm) { a.AddressOf(reg, a.Mark()) }, dis.LEA, 0, register(wideKind, reg), dis.Mem{Base: dis.RIP, Disp: -7})
	}
	for cond, name := range conditions {
		check(t, func(a *Asm) { a.JumpIf(cond, a.Mark()) }, named("J"+name), 0, dis.Rel(-6))
	}
	check(t, func(a *Asm) { a.SignToDX(0) }, dis.CDQ, 0)
	check(t, func(a *Asm) { a.SignToDX(Wide) }, dis.CQO, 0)
	check(t, (*Asm).Return, dis.RET, 0)
}

func TestLabelsReachAcrossSections(t *testing.T) {
	var a Asm
	a.Start(0x10000)
	hot, cold := a.Mark(), a.NewLabel()
	a.Jump(cold)
	a.In(cpu.Cold)
	a.Return()
	a.Bind(cold)
	a.Jump(hot)
	a.In(cpu.Hot)
	a.Call(a.Absolute(0x8000))
	const want = "[JMP .+6 CALL .-32778 RET JMP .-16]"
	if got := fmt.Sprint(disassemble(t, a.Finish())); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAlignPadsWithNoOps(t *testing.T) {
	for origin := range uint64(33) {
		var a Asm
		a.Start(origin)
		a.Align(32)
		if a.Here()%32 != 0 || a.Size() >= 32 {
			t.Errorf("from %d it went to %d", origin, a.Here())
		}
		for _, in := range disassemble(t, a.Finish()) {
			if in.Op != dis.NOP {
				t.Errorf("from %d it pads with %v", origin, in)
			}
		}
	}
}
