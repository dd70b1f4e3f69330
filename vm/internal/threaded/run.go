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

const first = core.FirstAddress

// A header is that of an indexed object.
type header[C core.Cell] struct{ count, width, elements, _ C }

const headerCells = 4

// Run runs from an address until it has a reason to stop.
//
// The top cell is in top, and the cell under it is Data[sp-1]: Data[sp] is stale until the loop stops.
// The float stack is kept likewise. It is one long function because a call would spill those registers,
// and anything that needs more registers than are left is in seldom, or Go would spill them at every dispatch.
func (e *engine[C, U]) Run(from core.Address) {
	var (
		s      = e.core.State
		data   = core.Data[C](s)
		text   = e.code
		ip     = int(from) // the instruction being run
		sp, rp = s.SP, s.RP
		top    = data[sp&dataMask]
		ftop   = s.Floats[s.FP&floatMask]
		in     *instr[C]
		cell   = C(4 + 4*(uint64(^U(0))>>63)) // its size, as a constant
		sign   = 8*cell - 1
	)
	for ; uint(ip) < uint(len(text)); ip++ {
		in = &text[ip]
		switch in.op {
		case code.Lit:
			data[sp&dataMask] = top
			sp, top = sp+1, in.a
		case dup:
			data[sp&dataMask] = top
			sp++
		case code.Pick:
			data[sp&dataMask] = top
			sp, top = sp+1, data[(sp-uint32(in.a))&dataMask]
		case twoDup:
			data[sp&dataMask], data[(sp+1)&dataMask] = top, data[(sp-1)&dataMask]
			sp += 2
		case swap:
			second := &data[(sp-1)&dataMask]
			top, *second = *second, top
		case rot:
			second, third := &data[(sp-1)&dataMask], &data[(sp-2)&dataMask]
			top, *second, *third = *third, top, *second
		case code.Drop:
			sp--
			top = data[sp&dataMask]
		case twoDrop:
			sp -= 2
			top = data[sp&dataMask]
		case nip:
			sp--
		case code.PickN:
			if U(top) >= U(sp-1) {
				goto decline
			}
			top = data[(sp-1-uint32(top))&dataMask]

		case code.Add:
			sp--
			top += data[sp&dataMask]
		case code.Sub:
			sp--
			top = data[sp&dataMask] - top
		case code.Mul:
			sp--
			top *= data[sp&dataMask]
		case code.And:
			sp--
			top &= data[sp&dataMask]
		case code.Or:
			sp--
			top |= data[sp&dataMask]
		case code.Xor:
			sp--
			top ^= data[sp&dataMask]
		case code.Shl:
			sp--
			top = data[sp&dataMask] << U(top)
		case code.Shr:
			sp--
			top = C(U(data[sp&dataMask]) >> U(top))
		case code.Sar:
			sp--
			top = data[sp&dataMask] >> U(top)
		case code.Min:
			sp--
			top = min(top, data[sp&dataMask])
		case code.Max:
			sp--
			top = max(top, data[sp&dataMask])
		case code.Eq:
			sp--
			top = C(code.Flag(data[sp&dataMask] == top))
		case code.Ne:
			sp--
			top = C(code.Flag(data[sp&dataMask] != top))
		case code.Lt:
			sp--
			top = C(code.Flag(data[sp&dataMask] < top))
		case code.Ge:
			sp--
			top = C(code.Flag(data[sp&dataMask] >= top))
		case code.Gt:
			sp--
			top = C(code.Flag(data[sp&dataMask] > top))
		case code.Le:
			sp--
			top = C(code.Flag(data[sp&dataMask] <= top))
		case code.ULt:
			sp--
			top = C(code.Flag(U(data[sp&dataMask]) < U(top)))
		case code.UGe:
			sp--
			top = C(code.Flag(U(data[sp&dataMask]) >= U(top)))
		case code.UGt:
			sp--
			top = C(code.Flag(U(data[sp&dataMask]) > U(top)))
		case code.ULe:
			sp--
			top = C(code.Flag(U(data[sp&dataMask]) <= U(top)))
		case code.Div:
			n := data[(sp-1)&dataMask]
			if top == 0 || top == -1 && n < 0 && -n < 0 {
				goto decline
			}
			sp, top = sp-1, n/top
		case code.Mod:
			if top == 0 {
				goto decline
			}
			sp--
			top = data[sp&dataMask] % top
		case code.FloorDiv:
			n := data[(sp-1)&dataMask]
			if top <= 0 {
				goto rare
			}
			sp, top = sp-1, (n^n>>sign)/top^n>>sign
		case code.FloorMod:
			if top <= 0 {
				goto rare
			}
			sp--
			r := data[sp&dataMask] % top
			top = r + r>>sign&top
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
			top = C(uint64(U(top)) >> (in.a & 63))
		case sarLit:
			top = C(int64(top) >> (in.a & 63))
		case divLit:
			top /= in.a
		case modLit:
			top %= in.a
		case floorDivLit:
			top = (top^top>>sign)/in.a ^ top>>sign
		case floorModLit:
			top %= in.a
			top += top >> sign & in.a
		case rangeFlag:
			top = C(code.Flag(U(top-in.a) <= U(in.b)))
		case scaleTop:
			top = top*in.a + in.b
		case scalePick:
			data[sp&dataMask] = top
			sp, top = sp+1, data[(sp-uint32(in.k))&dataMask]*in.a+in.b
		case scaleLocal:
			data[sp&dataMask] = top
			sp, top = sp+1, C(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b
		case addTop:
			sp--
			top = data[sp&dataMask] + top*in.a + in.b
		case addPick:
			data[sp&dataMask] = top
			top += data[(sp-uint32(in.k))&dataMask]*in.a + in.b
		case addLocal:
			top += C(s.Returns[(rp+uint32(in.k))&returnMask])*in.a + in.b
		case subLocal:
			top -= C(s.Returns[(rp+uint32(in.a))&returnMask])
		case mulLocal:
			top *= C(s.Returns[(rp+uint32(in.a))&returnMask])
		case andLocal:
			top &= C(s.Returns[(rp+uint32(in.a))&returnMask])
		case orLocal:
			top |= C(s.Returns[(rp+uint32(in.a))&returnMask])
		case xorLocal:
			top ^= C(s.Returns[(rp+uint32(in.a))&returnMask])

		case code.Bound:
			index := data[(sp-1)&dataMask]
			if U(index) >= U(top) {
				goto decline
			}
			sp, top = sp-1, index
		case code.Element:
			h, ok := core.At[header[C]](s, uint64(U(top-headerCells*cell-first)))
			index := data[(sp-1)&dataMask]
			if !ok || U(index) >= U(h.count) {
				goto decline
			}
			sp, top = sp-1, top+h.elements+index*h.width
		case elementOf:
			h, ok := core.At[header[C]](s, uint64(U(in.a-headerCells*cell-first)))
			if !ok || U(top) >= U(h.count) {
				goto decline
			}
			top = in.a + h.elements + top*h.width

		case code.Fetch:
			at, ok := core.At[C](s, uint64(U(top-first)))
			if !ok {
				goto decline
			}
			top = *at
		case fetchTop:
			at, ok := core.At[C](s, uint64(U(top*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			top = *at
		case fetchPick:
			data[sp&dataMask] = top
			at, ok := core.At[C](s, uint64(U(data[(sp-uint32(in.k))&dataMask]*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			sp, top = sp+1, *at
		case fetchLocal:
			at, ok := core.At[C](s, uint64(U(C(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			data[sp&dataMask] = top
			sp, top = sp+1, *at
		case fetchAt:
			at, ok := core.At[C](s, uint64(U(in.a-first)))
			if !ok {
				goto decline
			}
			data[sp&dataMask] = top
			sp, top = sp+1, *at
		case code.CFetch:
			at, ok := core.At[byte](s, uint64(U(top-first)))
			if !ok {
				goto decline
			}
			top = C(*at)
		case cFetchTop:
			at, ok := core.At[byte](s, uint64(U(top*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			top = C(*at)
		case cFetchPick:
			data[sp&dataMask] = top
			at, ok := core.At[byte](s, uint64(U(data[(sp-uint32(in.k))&dataMask]*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			sp, top = sp+1, C(*at)
		case cFetchLocal:
			at, ok := core.At[byte](s, uint64(U(C(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			data[sp&dataMask] = top
			sp, top = sp+1, C(*at)

		case code.Store:
			at, ok := core.At[C](s, uint64(U(top-first)))
			if !ok {
				goto decline
			}
			*at = data[(sp-1)&dataMask]
			sp, top = sp-2, data[(sp-2)&dataMask]
		case storeTop:
			at, ok := core.At[C](s, uint64(U(top*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			*at = data[(sp-1)&dataMask]
			sp, top = sp-2, data[(sp-2)&dataMask]
		case storePick:
			data[sp&dataMask] = top
			at, ok := core.At[C](s, uint64(U(data[(sp-uint32(in.k))&dataMask]*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			*at = top
			sp, top = sp-1, data[(sp-1)&dataMask]
		case storeLocal:
			at, ok := core.At[C](s, uint64(U(C(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			*at = top
			sp, top = sp-1, data[(sp-1)&dataMask]
		case storeAt:
			at, ok := core.At[C](s, uint64(U(in.a-first)))
			if !ok {
				goto decline
			}
			*at = top
			sp, top = sp-1, data[(sp-1)&dataMask]
		case code.CStore:
			at, ok := core.At[byte](s, uint64(U(top-first)))
			if !ok {
				goto decline
			}
			*at = byte(data[(sp-1)&dataMask])
			sp, top = sp-2, data[(sp-2)&dataMask]
		case cStoreTop:
			at, ok := core.At[byte](s, uint64(U(top*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			*at = byte(data[(sp-1)&dataMask])
			sp, top = sp-2, data[(sp-2)&dataMask]
		case cStorePick:
			data[sp&dataMask] = top
			at, ok := core.At[byte](s, uint64(U(data[(sp-uint32(in.k))&dataMask]*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			*at = byte(top)
			sp, top = sp-1, data[(sp-1)&dataMask]
		case cStoreLocal:
			at, ok := core.At[byte](s, uint64(U(C(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			*at = byte(top)
			sp, top = sp-1, data[(sp-1)&dataMask]
		case code.PlusStore:
			at, ok := core.At[C](s, uint64(U(top-first)))
			if !ok {
				goto decline
			}
			*at += data[(sp-1)&dataMask]
			sp, top = sp-2, data[(sp-2)&dataMask]
		case plusStoreTop:
			at, ok := core.At[C](s, uint64(U(top*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			*at += data[(sp-1)&dataMask]
			sp, top = sp-2, data[(sp-2)&dataMask]
		case plusStorePick:
			data[sp&dataMask] = top
			at, ok := core.At[C](s, uint64(U(data[(sp-uint32(in.k))&dataMask]*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			*at += top
			sp, top = sp-1, data[(sp-1)&dataMask]
		case plusStoreLocal:
			at, ok := core.At[C](s, uint64(U(C(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b-first)))
			if !ok {
				goto decline
			}
			*at += top
			sp, top = sp-1, data[(sp-1)&dataMask]
		case plusStoreAt:
			at, ok := core.At[C](s, uint64(U(in.a-first)))
			if !ok {
				goto decline
			}
			*at += top
			sp, top = sp-1, data[(sp-1)&dataMask]

		case code.FLit:
			s.Floats[s.FP&floatMask] = ftop
			s.FP, ftop = s.FP+1, math.Float64frombits(uint64(code.Join(int32(in.a), int32(in.b))))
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
			ftop *= math.Float64frombits(uint64(code.Join(int32(in.a), int32(in.b))))
		case fAddAt, fMulAt, fSquareAt:
			at, ok := core.At[float64](s, uint64(U(in.a-first)))
			if !ok {
				goto decline
			}
			if r := *at; in.op == fAddAt {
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
			data[sp&dataMask] = top
			sp, top = sp+1, C(code.Flag(in.op != code.FEq && r < ftop || in.op != code.FLt && r == ftop))
			s.FP -= 2
			ftop = s.Floats[s.FP&floatMask]
		case code.FFetch:
			at, ok := core.At[float64](s, uint64(U(top-first)))
			if !ok {
				goto decline
			}
			s.Floats[s.FP&floatMask] = ftop
			s.FP, ftop = s.FP+1, *at
			sp, top = sp-1, data[(sp-1)&dataMask]
		case fFetchAt:
			at, ok := core.At[float64](s, uint64(U(in.a-first)))
			if !ok {
				goto decline
			}
			s.Floats[s.FP&floatMask] = ftop
			s.FP, ftop = s.FP+1, *at
		case code.FStore:
			at, ok := core.At[float64](s, uint64(U(top-first)))
			if !ok {
				goto decline
			}
			*at = ftop
			s.FP--
			ftop = s.Floats[s.FP&floatMask]
			sp, top = sp-1, data[(sp-1)&dataMask]
		case fStoreAt:
			at, ok := core.At[float64](s, uint64(U(in.a-first)))
			if !ok {
				goto decline
			}
			*at = ftop
			s.FP--
			ftop = s.Floats[s.FP&floatMask]

		case code.Local:
			data[sp&dataMask] = top
			sp, top = sp+1, C(s.Returns[(rp+uint32(in.a))&returnMask])
		case twoLocals:
			data[sp&dataMask], data[(sp+1)&dataMask] = top, C(s.Returns[(rp+uint32(in.a))&returnMask])
			sp, top = sp+2, C(s.Returns[(rp+uint32(in.b))&returnMask])
		case code.SetLocal:
			s.Returns[(rp+uint32(in.a))&returnMask] = uint64(top)
			sp--
			top = data[sp&dataMask]
		case setTwoLocals:
			s.Returns[(rp+uint32(in.a))&returnMask] = uint64(top)
			s.Returns[(rp+uint32(in.b))&returnMask] = uint64(data[(sp-1)&dataMask])
			sp -= 2
			top = data[sp&dataMask]
		case keepLocal:
			s.Returns[(rp+uint32(in.a))&returnMask] = uint64(top)
		case setLocalLit:
			s.Returns[(rp+uint32(in.a))&returnMask] = uint64(in.b)

		case code.FLocal:
			s.Floats[s.FP&floatMask] = ftop
			s.FP, ftop = s.FP+1, math.Float64frombits(s.Returns[(rp+uint32(in.a))&returnMask])
		case code.FSetLocal:
			s.Returns[(rp+uint32(in.a))&returnMask] = math.Float64bits(ftop)
			s.FP--
			ftop = s.Floats[s.FP&floatMask]

		case code.EndTry:
			s.Handler = uint32(s.Returns[(rp+core.TryHandler)&returnMask])
		case code.Throw:
			if top != 0 {
				goto rare
			}
			sp--
			top = data[sp&dataMask]

		case code.Branch:
			goto jump
		case code.ZBranch:
			flag := top
			sp--
			if top = data[sp&dataMask]; flag == 0 {
				goto jump
			}
		case jumpIfTop:
			x := top
			sp--
			if top = data[sp&dataMask]; U(x-in.a) <= U(in.b) {
				goto jump
			}
		case jumpIfPick:
			if data[sp&dataMask] = top; U(data[(sp-uint32(in.k))&dataMask]-in.a) <= U(in.b) {
				goto jump
			}
		case jumpIfLocal:
			if U(C(s.Returns[(rp+uint32(in.k))&returnMask])-in.a) <= U(in.b) {
				goto jump
			}
		case jumpIfEq:
			a, b := data[(sp-1)&dataMask], top
			if sp, top = sp-2, data[(sp-2)&dataMask]; a == b {
				goto jump
			}
		case jumpIfNe:
			a, b := data[(sp-1)&dataMask], top
			if sp, top = sp-2, data[(sp-2)&dataMask]; a != b {
				goto jump
			}
		case jumpIfLt:
			a, b := data[(sp-1)&dataMask], top
			if sp, top = sp-2, data[(sp-2)&dataMask]; a < b {
				goto jump
			}
		case jumpIfGe:
			a, b := data[(sp-1)&dataMask], top
			if sp, top = sp-2, data[(sp-2)&dataMask]; a >= b {
				goto jump
			}
		case jumpIfGt:
			a, b := data[(sp-1)&dataMask], top
			if sp, top = sp-2, data[(sp-2)&dataMask]; a > b {
				goto jump
			}
		case jumpIfLe:
			a, b := data[(sp-1)&dataMask], top
			if sp, top = sp-2, data[(sp-2)&dataMask]; a <= b {
				goto jump
			}
		case jumpUnlessBoth:
			both := data[(sp-1)&dataMask] & top
			if sp, top = sp-2, data[(sp-2)&dataMask]; both == 0 {
				goto jump
			}
		case jumpUnlessFLt:
			less := s.Floats[(s.FP-1)&floatMask] < ftop
			s.FP -= 2
			if ftop = s.Floats[s.FP&floatMask]; !less {
				goto jump
			}
		case code.Expect:
			if uint64(U(top)) != s.Expected[uint16(in.b)] {
				goto jump
			}
		case code.Loop:
			index := &s.Returns[(rp+uint32(in.b))&returnMask]
			if *index++; U(*index) != U(s.Returns[(rp+uint32(in.b)-1)&returnMask]) {
				goto jump
			}
		case code.PlusLoop:
			index, step := &s.Returns[(rp+uint32(in.b))&returnMask], top
			before := C(*index) - C(s.Returns[(rp+uint32(in.b)-1)&returnMask])
			*index = uint64(C(*index) + step)
			sp--
			// The loop ends if the distance to the limit changes sign, other than by wrapping round.
			if top = data[sp&dataMask]; (before^(before+step))&(before^step) >= 0 {
				goto jump
			}

		case code.Call:
			s.Callee = uint32(in.a)
			goto call
		case code.Execute:
			if s.Callee = uint32(top - core.TokenBase); U(top-core.TokenBase-1) >= U(s.Words-1) {
				goto decline
			}
			sp--
			top = data[sp&dataMask]
			goto call
		case executeAt:
			at, ok := core.At[C](s, uint64(U(in.a-first)))
			if !ok {
				goto decline
			}
			if s.Callee = uint32(*at - core.TokenBase); U(*at-core.TokenBase-1) >= U(s.Words-1) {
				goto decline
			}
			goto call
		case code.Send:
			at, ok := core.At[C](s, uint64(U(top-cell-first)))
			if !ok {
				goto decline
			}
			class, methods := uint64(U(*at-core.ClassBase)), e.core.Selectors[in.a].Methods
			if class >= uint64(len(methods)) || methods[class] == 0 {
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
				goto short
			}
		case checkFloat:
			if s.FP-uint32(in.a) > uint32(in.b) {
				goto short
			}
		case burn:
			s.Fuel -= int32(in.a)
		case literal:
			if sp < core.MaxDepth {
				data[sp&dataMask] = top
				sp, top = sp+1, C(s.Literals[s.Callee&(core.MaxWords-1)])
				ip = int(s.Returns[rp&returnMask]) - 1
				rp++
				break
			}
			fallthrough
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
		data[sp&dataMask], s.Floats[s.FP&floatMask] = top, ftop
		if !e.seldom(in) {
			s.Reason, s.Unit, s.PC = core.Declined, e.sites[s.Resume].unit, e.sites[s.Resume].pc
			return
		}
		sp, rp, ip = s.SP, s.RP, int(s.Resume)
		top, ftop = data[sp&dataMask], s.Floats[s.FP&floatMask]
		continue
	call:
		rp--
		s.Returns[rp&returnMask] = uint64(ip + 1)
		ip = int(s.Entries[s.Callee&(core.MaxWords-1)])
		if in = &text[ip]; in.op != enter { // a stub
			ip--
			continue
		}
	entering:
		if rp -= uint32(in.c); rp < core.ReturnFloor || sp-uint32(in.a) > uint32(in.b) {
			goto short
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
short:
	s.Reason = core.Short
	goto locate
decline:
	s.Reason = core.Declined
locate:
	s.Unit, s.PC = e.sites[ip].unit, e.sites[ip].pc
stop:
	s.SP, s.RP = sp, rp
	data[sp&dataMask], s.Floats[s.FP&floatMask] = top, ftop
}
