package threaded

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// The checks have made sure of every stack index. These masks only spare Go from testing them again.
const (
	dataMask   = core.DataSize - 1
	floatMask  = core.FloatSize - 1
	auxMask    = core.AuxSize - 1
	returnMask = core.ReturnSize - 1
)

// Run runs from an address until it has a reason to stop.
//
// The top cell is in top, and the cell under it is Data[sp-1]: Data[sp] is stale until the loop stops.
// The float stack is kept likewise. It is one long function because a call would spill those registers,
// and anything that needs more registers than are left is in seldom, or Go would spill them at every dispatch.
func (e *Engine) Run(from core.Address) {
	var (
		s      = e.core.State
		text   = e.code
		ip     = int(from) // the instruction being run
		sp, rp = s.SP, s.RP
		top    = s.Data[sp&dataMask]
		ftop   = s.Floats[s.FP&floatMask]
		in     *instr
	)
	for ; uint(ip) < uint(len(text)); ip++ {
		in = &text[ip]
		switch in.op {
		case code.Lit:
			s.Data[sp&dataMask] = top
			sp, top = sp+1, in.a
		case dup:
			s.Data[sp&dataMask] = top
			sp++
		case code.Pick:
			s.Data[sp&dataMask] = top
			sp, top = sp+1, s.Data[(sp-uint32(in.a))&dataMask]
		case twoDup:
			s.Data[sp&dataMask], s.Data[(sp+1)&dataMask] = top, s.Data[(sp-1)&dataMask]
			sp += 2
		case swap:
			second := &s.Data[(sp-1)&dataMask]
			top, *second = *second, top
		case rot:
			second, third := &s.Data[(sp-1)&dataMask], &s.Data[(sp-2)&dataMask]
			top, *second, *third = *third, top, *second
		case code.Drop:
			sp--
			top = s.Data[sp&dataMask]
		case twoDrop:
			sp -= 2
			top = s.Data[sp&dataMask]
		case nip:
			sp--
		case code.PickN:
			if uint32(top) >= sp-1 {
				goto decline
			}
			top = s.Data[(sp-1-uint32(top))&dataMask]

		case code.Add:
			sp--
			top += s.Data[sp&dataMask]
		case code.Sub:
			sp--
			top = s.Data[sp&dataMask] - top
		case code.Mul:
			sp--
			top *= s.Data[sp&dataMask]
		case code.And:
			sp--
			top &= s.Data[sp&dataMask]
		case code.Or:
			sp--
			top |= s.Data[sp&dataMask]
		case code.Xor:
			sp--
			top ^= s.Data[sp&dataMask]
		case code.Shl:
			sp--
			top = s.Data[sp&dataMask] << uint32(top)
		case code.Shr:
			sp--
			top = int32(uint32(s.Data[sp&dataMask]) >> uint32(top))
		case code.Sar:
			sp--
			top = s.Data[sp&dataMask] >> uint32(top)
		case code.Min:
			sp--
			top = min(top, s.Data[sp&dataMask])
		case code.Max:
			sp--
			top = max(top, s.Data[sp&dataMask])
		case code.Eq:
			sp--
			top = code.Flag(s.Data[sp&dataMask] == top)
		case code.Ne:
			sp--
			top = code.Flag(s.Data[sp&dataMask] != top)
		case code.Lt:
			sp--
			top = code.Flag(s.Data[sp&dataMask] < top)
		case code.Ge:
			sp--
			top = code.Flag(s.Data[sp&dataMask] >= top)
		case code.Gt:
			sp--
			top = code.Flag(s.Data[sp&dataMask] > top)
		case code.Le:
			sp--
			top = code.Flag(s.Data[sp&dataMask] <= top)
		case code.ULt:
			sp--
			top = code.Flag(uint32(s.Data[sp&dataMask]) < uint32(top))
		case code.UGe:
			sp--
			top = code.Flag(uint32(s.Data[sp&dataMask]) >= uint32(top))
		case code.UGt:
			sp--
			top = code.Flag(uint32(s.Data[sp&dataMask]) > uint32(top))
		case code.ULe:
			sp--
			top = code.Flag(uint32(s.Data[sp&dataMask]) <= uint32(top))
		case code.Div:
			n := s.Data[(sp-1)&dataMask]
			if top == 0 || top == -1 && n == math.MinInt32 {
				goto decline
			}
			sp, top = sp-1, n/top
		case code.Mod:
			if top == 0 {
				goto decline
			}
			sp--
			top = s.Data[sp&dataMask] % top
		case square:
			top *= top
		case code.Negate:
			top = -top
		case code.Abs:
			top = max(top, -top)

		case addLit:
			top += in.a
		case andLit:
			top &= in.a
		case orLit:
			top |= in.a
		case xorLit:
			top ^= in.a
		case shrLit:
			top = int32(uint32(top) >> (in.a & 31))
		case sarLit:
			top >>= in.a & 31
		case divLit:
			top /= in.a
		case modLit:
			top %= in.a
		case rangeFlag:
			top = code.Flag(uint32(top-in.a) <= uint32(in.b))
		case scaleTop:
			top = top*in.a + in.b
		case scalePick:
			s.Data[sp&dataMask] = top
			sp, top = sp+1, s.Data[(sp-uint32(in.k))&dataMask]*in.a+in.b
		case scaleLocal:
			s.Data[sp&dataMask] = top
			sp, top = sp+1, int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b
		case addTop:
			sp--
			top = s.Data[sp&dataMask] + top*in.a + in.b
		case addPick:
			s.Data[sp&dataMask] = top
			top += s.Data[(sp-uint32(in.k))&dataMask]*in.a + in.b
		case addLocal:
			top += int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a + in.b
		case subLocal:
			top -= int32(s.Returns[(rp+uint32(in.a))&returnMask])
		case mulLocal:
			top *= int32(s.Returns[(rp+uint32(in.a))&returnMask])
		case andLocal:
			top &= int32(s.Returns[(rp+uint32(in.a))&returnMask])
		case orLocal:
			top |= int32(s.Returns[(rp+uint32(in.a))&returnMask])
		case xorLocal:
			top ^= int32(s.Returns[(rp+uint32(in.a))&returnMask])

		case code.Bound:
			index := s.Data[(sp-1)&dataMask]
			if uint32(index) >= uint32(top) {
				goto decline
			}
			sp, top = sp-1, index
		case code.Element:
			at, ok := valid(s, top+core.HeaderCount, headerSize)
			if !ok {
				goto decline
			}
			address, ok := element(s, at, top, s.Data[(sp-1)&dataMask])
			if !ok {
				goto decline
			}
			sp, top = sp-1, address
		case elementOf:
			at, ok := valid(s, in.a+core.HeaderCount, headerSize)
			if !ok {
				goto decline
			}
			address, ok := element(s, at, in.a, top)
			if !ok {
				goto decline
			}
			top = address

		case code.Fetch:
			at, ok := valid(s, top, 4)
			if !ok {
				goto decline
			}
			top = cell(s, at)
		case fetchTop:
			at, ok := valid(s, top*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			top = cell(s, at)
		case fetchPick:
			s.Data[sp&dataMask] = top
			at, ok := valid(s, s.Data[(sp-uint32(in.k))&dataMask]*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			sp, top = sp+1, cell(s, at)
		case fetchLocal:
			at, ok := valid(s, int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			s.Data[sp&dataMask] = top
			sp, top = sp+1, cell(s, at)
		case fetchAt:
			at, ok := valid(s, in.a, 4)
			if !ok {
				goto decline
			}
			s.Data[sp&dataMask] = top
			sp, top = sp+1, cell(s, at)
		case code.CFetch:
			at, ok := valid(s, top, 1)
			if !ok {
				goto decline
			}
			top = int32(s.Valid[at])
		case cFetchTop:
			at, ok := valid(s, top*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			top = int32(s.Valid[at])
		case cFetchPick:
			s.Data[sp&dataMask] = top
			at, ok := valid(s, s.Data[(sp-uint32(in.k))&dataMask]*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			sp, top = sp+1, int32(s.Valid[at])
		case cFetchLocal:
			at, ok := valid(s, int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			s.Data[sp&dataMask] = top
			sp, top = sp+1, int32(s.Valid[at])

		case code.Store:
			at, ok := valid(s, top, 4)
			if !ok {
				goto decline
			}
			setCell(s, at, s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case storeTop:
			at, ok := valid(s, top*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			setCell(s, at, s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case storePick:
			s.Data[sp&dataMask] = top
			at, ok := valid(s, s.Data[(sp-uint32(in.k))&dataMask]*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			setCell(s, at, top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case storeLocal:
			at, ok := valid(s, int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			setCell(s, at, top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case storeAt:
			at, ok := valid(s, in.a, 4)
			if !ok {
				goto decline
			}
			setCell(s, at, top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case code.CStore:
			at, ok := valid(s, top, 1)
			if !ok {
				goto decline
			}
			s.Valid[at] = byte(s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case cStoreTop:
			at, ok := valid(s, top*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			s.Valid[at] = byte(s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case cStorePick:
			s.Data[sp&dataMask] = top
			at, ok := valid(s, s.Data[(sp-uint32(in.k))&dataMask]*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			s.Valid[at] = byte(top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case cStoreLocal:
			at, ok := valid(s, int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			s.Valid[at] = byte(top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case code.PlusStore:
			at, ok := valid(s, top, 4)
			if !ok {
				goto decline
			}
			setCell(s, at, cell(s, at)+s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case plusStoreTop:
			at, ok := valid(s, top*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			setCell(s, at, cell(s, at)+s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case plusStorePick:
			s.Data[sp&dataMask] = top
			at, ok := valid(s, s.Data[(sp-uint32(in.k))&dataMask]*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			setCell(s, at, cell(s, at)+top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case plusStoreLocal:
			at, ok := valid(s, int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			setCell(s, at, cell(s, at)+top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case plusStoreAt:
			at, ok := valid(s, in.a, 4)
			if !ok {
				goto decline
			}
			setCell(s, at, cell(s, at)+top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]

		case code.FLit:
			s.Floats[s.FP&floatMask] = ftop
			s.FP, ftop = s.FP+1, math.Float64frombits(uint64(code.Join(in.a, in.b)))
		case code.FPick:
			s.Floats[s.FP&floatMask] = ftop
			s.FP, ftop = s.FP+1, s.Floats[(s.FP-uint32(in.a))&floatMask]
		case code.FRoll:
			for i := s.FP - 1; i != s.FP-1-uint32(in.a); i-- {
				ftop, s.Floats[i&floatMask] = s.Floats[i&floatMask], ftop
			}
		case code.FDrop:
			s.FP--
			ftop = s.Floats[s.FP&floatMask]
		case code.FAdd:
			s.FP--
			ftop = s.Floats[s.FP&floatMask] + ftop
		case code.FSub:
			s.FP--
			ftop = s.Floats[s.FP&floatMask] - ftop
		case code.FMul:
			s.FP--
			ftop = s.Floats[s.FP&floatMask] * ftop
		case code.FDiv:
			s.FP--
			ftop = s.Floats[s.FP&floatMask] / ftop
		case fMulLit:
			ftop *= math.Float64frombits(uint64(code.Join(in.a, in.b)))
		case fAddAt, fMulAt, fSquareAt:
			at, ok := valid(s, in.a, 8)
			if !ok {
				goto decline
			}
			if r := float(s, at); in.op == fAddAt {
				ftop += r
			} else if in.op == fMulAt {
				ftop *= r
			} else {
				s.Floats[s.FP&floatMask] = ftop
				s.FP, ftop = s.FP+1, r*r
			}
		case fSquare:
			ftop *= ftop
		case code.FNegate:
			ftop = -ftop
		case code.FAbs:
			ftop = math.Abs(ftop)
		case code.FSqrt:
			ftop = math.Sqrt(ftop)
		case code.FLt, code.FLe, code.FEq:
			r := s.Floats[(s.FP-1)&floatMask]
			s.Data[sp&dataMask] = top
			sp, top = sp+1, code.Flag(in.op != code.FEq && r < ftop || in.op != code.FLt && r == ftop)
			s.FP -= 2
			ftop = s.Floats[s.FP&floatMask]
		case code.FFetch:
			at, ok := valid(s, top, 8)
			if !ok {
				goto decline
			}
			s.Floats[s.FP&floatMask] = ftop
			s.FP, ftop = s.FP+1, float(s, at)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case fFetchAt:
			at, ok := valid(s, in.a, 8)
			if !ok {
				goto decline
			}
			s.Floats[s.FP&floatMask] = ftop
			s.FP, ftop = s.FP+1, float(s, at)
		case code.FStore:
			at, ok := valid(s, top, 8)
			if !ok {
				goto decline
			}
			setFloat(s, at, ftop)
			s.FP--
			ftop = s.Floats[s.FP&floatMask]
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case fStoreAt:
			at, ok := valid(s, in.a, 8)
			if !ok {
				goto decline
			}
			setFloat(s, at, ftop)
			s.FP--
			ftop = s.Floats[s.FP&floatMask]

		case code.Local:
			s.Data[sp&dataMask] = top
			sp, top = sp+1, int32(s.Returns[(rp+uint32(in.a))&returnMask])
		case twoLocals:
			s.Data[sp&dataMask], s.Data[(sp+1)&dataMask] = top, int32(s.Returns[(rp+uint32(in.a))&returnMask])
			sp, top = sp+2, int32(s.Returns[(rp+uint32(in.b))&returnMask])
		case code.SetLocal:
			s.Returns[(rp+uint32(in.a))&returnMask] = uint64(top)
			sp--
			top = s.Data[sp&dataMask]
		case setTwoLocals:
			s.Returns[(rp+uint32(in.a))&returnMask] = uint64(top)
			s.Returns[(rp+uint32(in.b))&returnMask] = uint64(s.Data[(sp-1)&dataMask])
			sp -= 2
			top = s.Data[sp&dataMask]
		case keepLocal:
			s.Returns[(rp+uint32(in.a))&returnMask] = uint64(top)
		case setLocalLit:
			s.Returns[(rp+uint32(in.a))&returnMask] = uint64(in.b)

		case code.EndTry:
			s.Handler = uint32(s.Returns[(rp+core.TryHandler)&returnMask])
		case code.Throw:
			if top != 0 {
				goto rare
			}
			sp--
			top = s.Data[sp&dataMask]

		case code.Branch:
			goto jump
		case code.ZBranch:
			flag := top
			sp--
			if top = s.Data[sp&dataMask]; flag == 0 {
				goto jump
			}
		case jumpIfTop:
			x := top
			sp--
			if top = s.Data[sp&dataMask]; uint32(x-in.a) <= uint32(in.b) {
				goto jump
			}
		case jumpIfPick:
			if s.Data[sp&dataMask] = top; uint32(s.Data[(sp-uint32(in.k))&dataMask]-in.a) <= uint32(in.b) {
				goto jump
			}
		case jumpIfLocal:
			if uint32(int32(s.Returns[(rp+uint32(in.k))&returnMask])-in.a) <= uint32(in.b) {
				goto jump
			}
		case jumpIfEq:
			a, b := s.Data[(sp-1)&dataMask], top
			if sp, top = sp-2, s.Data[(sp-2)&dataMask]; a == b {
				goto jump
			}
		case jumpIfNe:
			a, b := s.Data[(sp-1)&dataMask], top
			if sp, top = sp-2, s.Data[(sp-2)&dataMask]; a != b {
				goto jump
			}
		case jumpIfLt:
			a, b := s.Data[(sp-1)&dataMask], top
			if sp, top = sp-2, s.Data[(sp-2)&dataMask]; a < b {
				goto jump
			}
		case jumpIfGe:
			a, b := s.Data[(sp-1)&dataMask], top
			if sp, top = sp-2, s.Data[(sp-2)&dataMask]; a >= b {
				goto jump
			}
		case jumpIfGt:
			a, b := s.Data[(sp-1)&dataMask], top
			if sp, top = sp-2, s.Data[(sp-2)&dataMask]; a > b {
				goto jump
			}
		case jumpIfLe:
			a, b := s.Data[(sp-1)&dataMask], top
			if sp, top = sp-2, s.Data[(sp-2)&dataMask]; a <= b {
				goto jump
			}
		case jumpUnlessBoth:
			both := s.Data[(sp-1)&dataMask] & top
			if sp, top = sp-2, s.Data[(sp-2)&dataMask]; both == 0 {
				goto jump
			}
		case jumpUnlessFLt:
			less := s.Floats[(s.FP-1)&floatMask] < ftop
			s.FP -= 2
			if ftop = s.Floats[s.FP&floatMask]; !less {
				goto jump
			}
		case code.Expect:
			if uint64(uint32(top)) != s.Expected[uint16(in.b)] {
				goto jump
			}
		case code.Loop:
			index := &s.Returns[(rp+uint32(in.b))&returnMask]
			if *index++; uint32(*index) != uint32(s.Returns[(rp+uint32(in.b)-1)&returnMask]) {
				goto jump
			}
		case code.PlusLoop:
			index, step := &s.Returns[(rp+uint32(in.b))&returnMask], top
			before := int32(*index) - int32(s.Returns[(rp+uint32(in.b)-1)&returnMask])
			*index = uint64(int32(*index) + step)
			sp--
			// The loop ends if the distance to the limit changes sign, other than by wrapping round.
			if top = s.Data[sp&dataMask]; (before^(before+step))&(before^step) >= 0 {
				goto jump
			}

		case code.Call:
			s.Callee = uint32(in.a)
			goto call
		case code.Execute:
			if s.Callee = uint32(top - core.TokenBase); s.Callee-1 >= s.Words-1 {
				goto decline
			}
			sp--
			top = s.Data[sp&dataMask]
			goto call
		case executeAt:
			at, ok := valid(s, in.a, 4)
			if !ok {
				goto decline
			}
			if s.Callee = uint32(cell(s, at) - core.TokenBase); s.Callee-1 >= s.Words-1 {
				goto decline
			}
			goto call
		case code.Send:
			at, ok := valid(s, top+core.HeaderClass, 4)
			if !ok {
				goto decline
			}
			class, methods := uint(uint32(cell(s, at)-core.ClassBase)), e.core.Selectors[in.a].Methods
			if class >= uint(len(methods)) || methods[class] == 0 {
				goto decline
			}
			s.Callee = uint32(methods[class])
			goto call
		case code.Exit:
			rp += uint32(in.a)
			ip = int(s.Returns[rp&returnMask])
			rp++
			if in = &text[ip]; in.op != check || sp-uint32(in.a) > uint32(in.b) {
				ip--
			}
		case enter:
			goto entering
		case check:
			if sp-uint32(in.a) > uint32(in.b) {
				goto decline
			}
		case checkFloat:
			if s.FP-uint32(in.a) > uint32(in.b) {
				goto decline
			}
		case burn:
			s.Fuel -= in.a
		case stopCalled:
			s.Reason = core.Called
			goto stop
		case stopReturned:
			s.Reason = core.Returned
			goto stop
		default:
			goto rare
		}
		continue

	rare:
		s.SP, s.RP, s.Resume = sp, rp, core.Address(ip)
		s.Data[sp&dataMask], s.Floats[s.FP&floatMask] = top, ftop
		if !seldom(s, in) {
			s.Reason, s.Unit, s.PC = core.Declined, e.sites[s.Resume].unit, e.sites[s.Resume].pc
			return
		}
		sp, rp, ip = s.SP, s.RP, int(s.Resume)
		top, ftop = s.Data[sp&dataMask], s.Floats[s.FP&floatMask]
		continue
	call:
		rp--
		s.Returns[rp&returnMask] = uint64(ip + 1)
		ip = int(s.Entries[s.Callee&(core.MaxWords-1)])
		if in = &text[ip]; in.op != enter {
			s.Reason = core.Called
			goto stop
		}
	entering:
		if rp -= uint32(in.c); rp < core.ReturnFloor || sp-uint32(in.a) > uint32(in.b) {
			goto decline
		}
		goto fuel
	jump:
		ip = int(in.c)
		if in = &text[ip]; in.op != check || sp-uint32(in.a) > uint32(in.b) {
			ip--
		}
	fuel:
		if s.Fuel--; s.Fuel < 0 {
			ip++
			s.Reason, s.Resume = core.Polled, core.Address(ip)
			goto locate
		}
	}
decline:
	s.Reason = core.Declined
locate:
	s.Unit, s.PC = e.sites[ip].unit, e.sites[ip].pc
stop:
	s.SP, s.RP = sp, rp
	s.Data[sp&dataMask], s.Floats[s.FP&floatMask] = top, ftop
}
