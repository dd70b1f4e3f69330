package threaded

import (
	"encoding/binary"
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

// valid reports whether size bytes at address are in memory, which starts at core.FirstAddress,
// and returns their offset there.
func valid(memory []byte, address int32, size uint64) (uint64, bool) {
	offset := uint64(uint32(address - core.FirstAddress))
	return offset, offset+size <= uint64(len(memory))
}

func cell(memory []byte, at uint64) int32 {
	return int32(binary.LittleEndian.Uint32(memory[at : at+4 : at+4]))
}

func setCell(memory []byte, at uint64, x int32) {
	binary.LittleEndian.PutUint32(memory[at:at+4:at+4], uint32(x))
}

// element returns the address of an indexed object's element, if it has that one.
func element(memory []byte, object, index int32) (int32, bool) {
	at, ok := valid(memory, object+core.HeaderCount, -core.HeaderCount)
	if !ok || uint32(index) >= uint32(cell(memory, at)) {
		return 0, false
	}
	return object + cell(memory, at+(core.HeaderElements-core.HeaderCount)) + index*cell(memory, at+(core.HeaderWidth-core.HeaderCount)), true
}

// Run runs from an address until it has a reason to stop.
//
// The top cell is in top, and the cell under it is Data[sp-1]: Data[sp] is stale until the loop stops.
// The float stack is kept likewise. It is one long function because a call would spill those registers.
func (e *Engine) Run(from core.Address) {
	var (
		s      = e.core.State
		memory = e.core.Memory[core.FirstAddress:]
		text   = e.code
		ip     = uint32(from)
		sp, rp = s.SP, s.RP
		top    = s.Data[sp&dataMask]
		ftop   = s.Floats[s.FP&floatMask]
		in     *instr
	)
	for {
		in = &text[ip]
		ip++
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
		case code.Roll:
			for i := sp - 1; i != sp-1-uint32(in.a); i-- {
				top, s.Data[i&dataMask] = s.Data[i&dataMask], top
			}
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
		case code.Depth:
			s.Data[sp&dataMask] = top
			sp, top = sp+1, int32(sp)
		case code.FDepth:
			s.Data[sp&dataMask] = top
			sp, top = sp+1, int32(s.FP)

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

		case code.UMul:
			second := &s.Data[(sp-1)&dataMask]
			*second, top = code.Split(int64(uint64(uint32(*second)) * uint64(uint32(top))))
		case code.MMul:
			second := &s.Data[(sp-1)&dataMask]
			*second, top = code.Split(int64(*second) * int64(top))
		case code.UMDiv:
			low, high := &s.Data[(sp-2)&dataMask], s.Data[(sp-1)&dataMask]
			if uint32(high) >= uint32(top) {
				goto decline
			}
			d, n := uint64(code.Join(*low, high)), uint64(uint32(top))
			sp, *low, top = sp-1, int32(d%n), int32(d/n)
		case code.SMDiv:
			low := &s.Data[(sp-2)&dataMask]
			d, n := code.Join(*low, s.Data[(sp-1)&dataMask]), int64(top)
			if n == 0 || d/n != int64(int32(d/n)) {
				goto decline
			}
			sp, *low, top = sp-1, int32(d%n), int32(d/n)
		case code.DAdd:
			low := &s.Data[(sp-3)&dataMask]
			*low, top = code.Split(code.Join(*low, s.Data[(sp-2)&dataMask]) + code.Join(s.Data[(sp-1)&dataMask], top))
			sp -= 2
		case code.DSub:
			low := &s.Data[(sp-3)&dataMask]
			*low, top = code.Split(code.Join(*low, s.Data[(sp-2)&dataMask]) - code.Join(s.Data[(sp-1)&dataMask], top))
			sp -= 2
		case code.Bound:
			index := s.Data[(sp-1)&dataMask]
			if uint32(index) >= uint32(top) {
				goto decline
			}
			sp, top = sp-1, index
		case code.Element:
			address, ok := element(memory, top, s.Data[(sp-1)&dataMask])
			if !ok {
				goto decline
			}
			sp, top = sp-1, address
		case elementOf:
			address, ok := element(memory, in.a, top)
			if !ok {
				goto decline
			}
			top = address

		case code.Fetch:
			at, ok := valid(memory, top, 4)
			if !ok {
				goto decline
			}
			top = cell(memory, at)
		case fetchTop:
			at, ok := valid(memory, top*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			top = cell(memory, at)
		case fetchPick:
			s.Data[sp&dataMask] = top
			at, ok := valid(memory, s.Data[(sp-uint32(in.k))&dataMask]*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			sp, top = sp+1, cell(memory, at)
		case fetchLocal:
			at, ok := valid(memory, int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			s.Data[sp&dataMask] = top
			sp, top = sp+1, cell(memory, at)
		case fetchAt:
			at, ok := valid(memory, in.a, 4)
			if !ok {
				goto decline
			}
			s.Data[sp&dataMask] = top
			sp, top = sp+1, cell(memory, at)
		case code.CFetch:
			at, ok := valid(memory, top, 1)
			if !ok {
				goto decline
			}
			top = int32(memory[at])
		case cFetchTop:
			at, ok := valid(memory, top*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			top = int32(memory[at])
		case cFetchPick:
			s.Data[sp&dataMask] = top
			at, ok := valid(memory, s.Data[(sp-uint32(in.k))&dataMask]*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			sp, top = sp+1, int32(memory[at])
		case cFetchLocal:
			at, ok := valid(memory, int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			s.Data[sp&dataMask] = top
			sp, top = sp+1, int32(memory[at])
		case code.WFetch:
			at, ok := valid(memory, top, 2)
			if !ok {
				goto decline
			}
			top = int32(binary.LittleEndian.Uint16(memory[at:]))
		case code.SWFetch:
			at, ok := valid(memory, top, 2)
			if !ok {
				goto decline
			}
			top = int32(int16(binary.LittleEndian.Uint16(memory[at:])))

		case code.Store:
			at, ok := valid(memory, top, 4)
			if !ok {
				goto decline
			}
			setCell(memory, at, s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case storeTop:
			at, ok := valid(memory, top*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			setCell(memory, at, s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case storePick:
			s.Data[sp&dataMask] = top
			at, ok := valid(memory, s.Data[(sp-uint32(in.k))&dataMask]*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			setCell(memory, at, top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case storeLocal:
			at, ok := valid(memory, int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			setCell(memory, at, top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case storeAt:
			at, ok := valid(memory, in.a, 4)
			if !ok {
				goto decline
			}
			setCell(memory, at, top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case code.CStore:
			at, ok := valid(memory, top, 1)
			if !ok {
				goto decline
			}
			memory[at] = byte(s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case cStoreTop:
			at, ok := valid(memory, top*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			memory[at] = byte(s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case cStorePick:
			s.Data[sp&dataMask] = top
			at, ok := valid(memory, s.Data[(sp-uint32(in.k))&dataMask]*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			memory[at] = byte(top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case cStoreLocal:
			at, ok := valid(memory, int32(s.Returns[(rp+uint32(in.k))&returnMask])*in.a+in.b, 1)
			if !ok {
				goto decline
			}
			memory[at] = byte(top)
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case code.WStore:
			at, ok := valid(memory, top, 2)
			if !ok {
				goto decline
			}
			binary.LittleEndian.PutUint16(memory[at:], uint16(s.Data[(sp-1)&dataMask]))
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case code.PlusStore:
			at, ok := valid(memory, top, 4)
			if !ok {
				goto decline
			}
			setCell(memory, at, cell(memory, at)+s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case plusStoreTop:
			at, ok := valid(memory, top*in.a+in.b, 4)
			if !ok {
				goto decline
			}
			setCell(memory, at, cell(memory, at)+s.Data[(sp-1)&dataMask])
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case plusStoreAt:
			at, ok := valid(memory, in.a, 4)
			if !ok {
				goto decline
			}
			setCell(memory, at, cell(memory, at)+top)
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
			at, ok := valid(memory, top, 8)
			if !ok {
				goto decline
			}
			s.Floats[s.FP&floatMask] = ftop
			s.FP, ftop = s.FP+1, math.Float64frombits(binary.LittleEndian.Uint64(memory[at:at+8:at+8]))
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case fFetchAt:
			at, ok := valid(memory, in.a, 8)
			if !ok {
				goto decline
			}
			s.Floats[s.FP&floatMask] = ftop
			s.FP, ftop = s.FP+1, math.Float64frombits(binary.LittleEndian.Uint64(memory[at:at+8:at+8]))
		case code.FStore:
			at, ok := valid(memory, top, 8)
			if !ok {
				goto decline
			}
			binary.LittleEndian.PutUint64(memory[at:at+8:at+8], math.Float64bits(ftop))
			s.FP--
			ftop = s.Floats[s.FP&floatMask]
			sp, top = sp-1, s.Data[(sp-1)&dataMask]
		case fStoreAt:
			at, ok := valid(memory, in.a, 8)
			if !ok {
				goto decline
			}
			binary.LittleEndian.PutUint64(memory[at:at+8:at+8], math.Float64bits(ftop))
			s.FP--
			ftop = s.Floats[s.FP&floatMask]
		case code.DToF, code.BitsToF:
			d := code.Join(s.Data[(sp-1)&dataMask], top)
			s.Floats[s.FP&floatMask] = ftop
			if s.FP, ftop = s.FP+1, float64(d); in.op == code.BitsToF {
				ftop = math.Float64frombits(uint64(d))
			}
			sp, top = sp-2, s.Data[(sp-2)&dataMask]
		case code.FToD, code.FToBits:
			d := int64(math.Float64bits(ftop))
			if in.op == code.FToD {
				if d = int64(ftop); !(math.Abs(ftop) < 1<<63) {
					goto decline
				}
			}
			s.Data[sp&dataMask] = top
			s.Data[(sp+1)&dataMask], top = code.Split(d)
			sp, s.FP = sp+2, s.FP-1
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

		case code.RPush:
			if s.AP >= core.AuxSize-1 {
				goto decline
			}
			s.AP++
			s.Aux[s.AP&auxMask] = top
			sp--
			top = s.Data[sp&dataMask]
		case code.RPick:
			if int32(s.AP)-in.a <= int32(s.Returns[(rp+uint32(in.b))&returnMask]) {
				goto decline
			}
			s.Data[sp&dataMask] = top
			sp, top = sp+1, s.Aux[(s.AP-uint32(in.a))&auxMask]
		case code.RDrop:
			if int32(s.AP) <= int32(s.Returns[(rp+uint32(in.b))&returnMask]) {
				goto decline
			}
			s.AP--
		case code.REnter:
			s.Returns[(rp+uint32(in.b))&returnMask] = uint64(s.AP)
		case code.RLeave:
			if s.AP != uint32(s.Returns[(rp+uint32(in.b))&returnMask]) {
				goto decline
			}

		case code.Try:
			s.Returns[(rp+core.TryHandler)&returnMask], s.Handler = uint64(s.Handler), rp
			s.Returns[(rp+core.TrySP)&returnMask] = uint64(sp - 1)
			s.Returns[(rp+core.TryFP)&returnMask] = uint64(s.FP)
			s.Returns[(rp+core.TryAP)&returnMask] = uint64(s.AP)
			for i := range uint32(core.KeptCells) {
				s.Returns[(rp+core.TryCells+i)&returnMask] = uint64(s.Data[(sp-core.KeptCells+i)&dataMask])
			}
		case code.EndTry:
			s.Handler = uint32(s.Returns[(rp+core.TryHandler)&returnMask])
		case code.Throw:
			if top != 0 {
				goto decline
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
		case jumpUnlessFLt:
			less := s.Floats[(s.FP-1)&floatMask] < ftop
			s.FP -= 2
			if ftop = s.Floats[s.FP&floatMask]; !less {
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
		case code.Send:
			at, ok := valid(memory, top+core.HeaderClass, 4)
			if !ok {
				goto decline
			}
			class, methods := uint(uint32(cell(memory, at)-core.ClassBase)), e.core.Selectors[in.a].Methods
			if class >= uint(len(methods)) || methods[class] == 0 {
				goto decline
			}
			s.Callee = uint32(methods[class])
			goto call
		case code.Exit:
			rp += uint32(in.a)
			ip = uint32(s.Returns[rp&returnMask])
			rp++
			if in = &text[ip]; in.op == check && sp-uint32(in.a) <= uint32(in.b) {
				ip++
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
			goto decline
		}
		continue

	call:
		rp--
		s.Returns[rp&returnMask] = uint64(ip)
		ip = uint32(s.Entries[s.Callee&(core.MaxWords-1)])
		if in = &text[ip]; in.op != enter {
			continue
		}
		ip++
	entering:
		if rp -= uint32(in.c); rp < core.ReturnFloor || sp-uint32(in.a) > uint32(in.b) {
			goto decline
		}
		goto fuel
	jump:
		ip = uint32(in.c)
	fuel:
		if s.Fuel--; s.Fuel < 0 {
			s.Reason, s.Resume = core.Polled, core.Address(ip)
			ip++
			goto locate
		}
	}
decline:
	s.Reason = core.Declined
locate:
	s.Unit, s.PC = e.sites[ip-1].unit, e.sites[ip-1].pc
stop:
	s.SP, s.RP = sp, rp
	s.Data[sp&dataMask], s.Floats[s.FP&floatMask] = top, ftop
}
