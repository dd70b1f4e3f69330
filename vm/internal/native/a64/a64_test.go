package a64

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
	"testing"

	dis "golang.org/x/arch/arm64/arm64asm"

	"github.com/neonforth/neonforth/vm/internal/native/cpu"
)

// disassemble leaves out the no-ops if there are many.
func disassemble(code []byte) string {
	var lines []string
	for many := len(code) > 64; len(code) > 0; code = code[4:] {
		if many && string(code[:4]) == "\x1F\x20\x03\xD5" {
			continue
		}
		if in, err := dis.Decode(code); err != nil {
			lines = append(lines, err.Error())
		} else {
			lines = append(lines, strings.TrimSpace(dis.GNUSyntax(in)))
		}
	}
	return strings.Join(lines, "; ")
}

func check(t *testing.T, in Instr, format string, args ...any) {
	t.Helper()
	var a Asm
	a.Put(in)
	if got, want := disassemble(a.Finish()), fmt.Sprintf(format, args...); got != want {
		t.Fatalf("%08x is %s, not %s", in, got, want)
	}
}

// widths has the letter of a register of each width.
func widths() map[Instr]string { return map[Instr]string{0: "w", Wide: "x"} }

func conditions() map[cpu.Cond]string {
	return map[cpu.Cond]string{
		Equal: "eq", NotEqual: "ne", HigherOrSame: "cs", Lower: "cc", Minus: "mi", Plus: "pl", Overflow: "vs", NoOverflow: "vc",
		Higher: "hi", LowerOrSame: "ls", GreaterOrEqual: "ge", Less: "lt", Greater: "gt", LessOrEqual: "le",
	}
}

func TestRegisters(t *testing.T) {
	for d := range ZR {
		n, m, k := (d+7)%ZR, (d+19)%ZR, (d+3)%ZR
		spell := strings.NewReplacer("D", fmt.Sprint(d), "N", fmt.Sprint(n), "M", fmt.Sprint(m), "K", fmt.Sprint(k)).Replace
		for width, letter := range widths() {
			both := func(in Instr, want string) { check(t, in, "%s", spell(strings.ReplaceAll(want, "R", letter))) }
			for op, name := range map[Instr]string{
				Add: "add", Adds: "adds", Sub: "sub", Subs: "subs", And: "and", Orr: "orr", Eor: "eor", Ands: "ands",
			} {
				both((op|width).Of(d, n, m), name+" RD, RN, RM")
				both((op|width).Of(d, n, m).Shifted(uint8(d+1)), name+" RD, RN, RM, lsl #"+fmt.Sprint(d+1))
			}
			for op, name := range map[Instr]string{
				Adc: "adc", Sbc: "sbc", Udiv: "udiv", Sdiv: "sdiv", Lsl: "lsl", Lsr: "lsr", Asr: "asr", Madd.Onto(ZR): "mul",
			} {
				both((op|width).Of(d, n, m), name+" RD, RN, RM")
			}
			for cond, name := range conditions() {
				both((Csel|width).Of(d, n, m).If(cond), "csel RD, RN, RM, "+name)
				both((Csinv|width).Of(d, ZR, ZR).If(cond.Not()), "csetm RD, "+name)
			}
			both((Madd|width).Of(d, n, m).Onto(k), "madd RD, RN, RM, RK")
			both((Msub|width).Of(d, n, m).Onto(k), "msub RD, RN, RM, RK")
			both((Clz|width).From(d, n), "clz RD, RN")
			both((Ubfm|width).From(d, n).Field(3, 12), "ubfx RD, RN, #3, #10")
			both((Sbfm|width).From(d, n).Field(0, 15), "sxth RD, wN")
			for part := range 2 + 2*int(width>>31) {
				const x = 0x1234_5678_9ABC_DEF1
				shift := strings.TrimSuffix(fmt.Sprint(", lsl #", 16*part), ", lsl #0")
				both((Movk|width).Part(d, x, part), fmt.Sprintf("movk RD, #%#x%s", uint64(x)>>(16*part)&0xFFFF, shift))
			}
		}
		for in, want := range map[Instr]string{
			Smulh.Of(d, n, m): "smulh xD, xN, xM", Umulh.Of(d, n, m): "umulh xD, xN, xM",
			(Sbfm|Wide).From(d, n).Field(45, 63): "asr xD, xN, #45",
			Movz.Part(d, 0xABCD0000, 1):          "mov wD, #0xabcd0000",
			(Movn | Wide).Part(d, 0xABCD<<32, 2): "mov xD, #0xffff5432ffffffff",

			Fadd.Of(V0+d, V0+n, V0+m): "fadd dD, dN, dM", Fsub.Of(V0+d, V0+n, V0+m): "fsub dD, dN, dM",
			Fmul.Of(V0+d, V0+n, V0+m): "fmul dD, dN, dM", Fdiv.Of(V0+d, V0+n, V0+m): "fdiv dD, dN, dM",
			Vorr.Of(V0+d, V0+n, V0+n): "mov vD.16b, vN.16b", Fcmp.Of(0, V0+n, V0+m): "fcmp dN, dM",
			Fabs.From(V0+d, V0+n): "fabs dD, dN", Fneg.From(V0+d, V0+n): "fneg dD, dN", Fsqrt.From(V0+d, V0+n): "fsqrt dD, dN",
			Scvtf.From(V0+d, n): "scvtf dD, xN", Fcvtzs.From(d, V0+n): "fcvtzs xD, dN",
			FOfBits.From(V0+d, n): "fmov dD, xN", FToBits.From(d, V0+n): "fmov xD, dN", Dup.From(V0+d, n): "dup vD.2d, xN",

			Br.From(0, n): "br xN", Blr.From(0, n): "blr xN", Ret.From(0, LR): "ret",
			Push(d, n): "str xD, [xN,#-8]!", Pop(d, n): "ldr xD, [xN],#8",
		} {
			check(t, in, "%s", spell(want))
		}
	}
}

func TestConstantsOfSums(t *testing.T) {
	for op, names := range map[Instr][2]string{Add: {"add", "sub"}, Adds: {"adds", "subs"}, Sub: {"sub", "add"}, Subs: {"subs", "adds"}} {
		for width, letter := range widths() {
			for x, want := range map[int64]string{
				1: "0x1", 4095: "0xfff", 4096: "0x1, lsl #12", 0xFFF000: "0xfff, lsl #12",
				4097: "", 1 << 24: "", 1 << 32: "", math.MinInt64: "",
			} {
				for i, sign := range []int64{1, -1} {
					if in, ok := (op | width).Constant(3, 29, sign*x); ok != (want != "") {
						t.Errorf("%s with %d: %v", names[0], sign*x, ok)
					} else if ok {
						check(t, in, "%s %s3, %[2]s29, #%s", names[i], letter, want)
					}
				}
			}
		}
	}
}

func TestEveryPatternOfBitsAndNoOther(t *testing.T) {
	patterns := map[uint64]bool{}
	for period := 2; period <= 64; period *= 2 {
		for ones := 1; ones < period; ones++ {
			for turn := range period {
				patterns[bits.RotateLeft64(math.MaxUint64/(uint64(1)<<period-1)*(1<<ones-1), turn)] = true
			}
		}
	}
	if len(patterns) != 5334 {
		t.Fatal(len(patterns))
	}
	try := func(op Instr, name string, x uint64) {
		for width, letter := range widths() {
			operand, repeated := x, x
			if width != Wide {
				operand, repeated = x&math.MaxUint32, x<<32|x&math.MaxUint32
			}
			if in, ok := (op | width).Constant(3, 29, int64(x)); ok != patterns[repeated] {
				t.Fatalf("%s %s with %#x: %v", name, letter, x, ok)
			} else if ok {
				check(t, in, "%s %s3, %[2]s29, #%#x", name, letter, operand)
			}
		}
	}
	for x := range patterns {
		try(And, "and", x)
		try(Orr, "orr", x^1)
		try(Eor, "eor", x^1<<40)
		try(Ands, "ands", x+x>>7)
	}
}

func TestAccesses(t *testing.T) {
	for access, spelling := range map[Access]string{
		Load(1, false): "ldrb w", Load(2, false): "ldrh w", Load(4, false): "ldr w", Load(8, false): "ldr x",
		Store(1, false): "strb w", Store(2, false): "strh w", Store(4, false): "str w", Store(8, false): "str x",
		Load(8, true): "ldr d", Load(16, true): "ldr q", Store(8, true): "str d", Store(16, true): "str q",
		LoadSigned(4, 2): "ldrsh w", LoadSigned(8, 2): "ldrsh x", LoadSigned(8, 4): "ldrsw x",
	} {
		size := int32(access.size)
		for _, n := range []int32{-257, -256, -8, -1, 1, 8, 16, 255, 256, 257, 4095 * size, 4096 * size, math.MinInt32} {
			switch place := cpu.At(29, n); {
			case n > 0 && n%size == 0 && n < 4096*size:
				check(t, access.At(17, place), "%s17, [x29,#%d]", spelling, n)
			case n >= -256 && n < 256:
				check(t, access.At(17, place), "%s17, [x29,#%d]", spelling[:2]+"u"+spelling[2:], n)
			case access.Reaches(place):
				t.Errorf("%s reaches %d", spelling, n)
			}
		}
		check(t, access.At(2, cpu.Indexed(29, 30, 0, 0)), "%s2, [x29,x30]", spelling)
		for shift := uint8(1); shift <= 3; shift++ {
			if place := cpu.Indexed(5, 6, shift, 0); 1<<shift == size {
				check(t, access.At(2, place), "%s2, [x5,x6,lsl #%d]", spelling, shift)
			} else if access.Reaches(place) {
				t.Errorf("%s takes a shift of %d", spelling, shift)
			}
		}
		if access.Reaches(cpu.Indexed(5, 6, 0, size)) {
			t.Errorf("%s takes an index and an offset", spelling)
		}
	}
}

const origin = 0x7000_0FF0

// assemble emits a routine, twice if the first try is refused.
func assemble(t *testing.T, a *Asm, tries int, emit func(), want string) {
	t.Helper()
	var code []byte
	for ; code == nil && tries > 0; tries-- {
		a.Start(origin)
		emit()
		code = a.Finish()
	}
	if got := strings.ReplaceAll(disassemble(code), "0xffffffffff", "~"); got != want || tries != 0 {
		t.Errorf("with %d tries left, got\n%s, want\n%s", tries, got, want)
	}
}

func TestLabelsReachAcrossSections(t *testing.T) {
	a := new(Asm)
	for cond, name := range conditions() {
		assemble(t, a, 1, func() { a.JumpIf(cond, a.Mark()) }, "b."+name+" .+0x0")
	}
	assemble(t, a, 1, func() {
		hot, cold := a.Mark(), a.NewLabel()
		a.JumpIfZero(true, 0, 7, cold)
		a.In(cpu.Cold)
		a.AddressAhead(LR, 3)
		a.Bind(cold)
		a.Jump(hot)
		a.JumpIfZero(false, Wide, 8, hot)
		a.In(cpu.Hot)
		a.AddressOf(9, cold)
		a.Align(16)
		a.JumpAndLink(a.Absolute(origin - 0x100))
	}, "cbz w7, .+0x18; adr x9, .+0x14; nop; nop; bl .+~fffef0; adr x30, .+0xc; b .+~ffffe8; cbnz x8, .+~ffffe4")
}

func TestFarLabels(t *testing.T) {
	a := new(Asm)
	across := func(bytes int) func() {
		return func() {
			end := a.NewLabel()
			a.JumpIf(Less, end)
			a.JumpIfZero(true, Wide, 1, end)
			a.AddressOf(2, end)
			for range bytes / 4 {
				a.Put(nop)
			}
			a.Bind(end)
		}
	}
	assemble(t, a, 2, across(shortReach-12),
		"b.ge .+0x8; b .+0x100008; cbnz x1, .+0x8; b .+0x100000; adrp x2, .+0xff000; add x2, x2, #0xffc")
	assemble(t, a, 1, across(shortReach-16), "b.lt .+0xffffc; cbz x1, .+0xffff8; adr x2, .+0xffff4")
	assemble(t, a, 1, func() {
		runtime := a.Absolute(origin - Reach + 4)
		a.JumpIf(Higher, runtime)
		a.AddressOf(2, runtime)
	}, "b.ls .+0x8; b .+0xfffffffff8000000; adrp x2, .+0xfffffffff8000000; add x2, x2, #0xff4")
}

func TestLastIsOnlyWhatNothingJumpsPast(t *testing.T) {
	var a Asm
	if a.Put(nop); a.Last() != nop {
		t.Error("the last instruction is not known")
	}
	if a.Mark(); a.Last() != 0 {
		t.Error("it is known past a label")
	}
	a.Put(nop)
	if a.In(cpu.Cold); a.Last() != 0 {
		t.Error("it is known in the other section")
	}
}
