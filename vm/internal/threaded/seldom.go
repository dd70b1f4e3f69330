package threaded

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
)

// seldom runs one of the less common instructions, on a State that is up to date. It reports false to decline.
// The engine goes on after the instruction at Resume.
func seldom(s *core.State, in *instr) bool {
	at := func(depth uint32) *int32 { return &s.Data[(s.SP-depth)&dataMask] }
	double := func(depth uint32) int64 { return code.Join(*at(depth + 1), *at(depth)) }
	push := func(x int32) { s.SP++; *at(0) = x }
	setDouble := func(d int64) { *at(1), *at(0) = code.Split(d) }
	slot := func(n int32) *uint64 { return &s.Returns[(s.RP+uint32(n))&returnMask] }

	switch top := *at(0); in.op {
	case code.Roll:
		for depth := uint32(1); depth <= uint32(in.a); depth++ {
			*at(0), *at(depth) = *at(depth), *at(0)
		}
	case code.Depth:
		push(int32(s.SP))
	case code.FDepth:
		push(int32(s.FP))

	case code.UMul:
		setDouble(int64(uint64(uint32(*at(1))) * uint64(uint32(top))))
	case code.MMul:
		setDouble(int64(*at(1)) * int64(top))
	case code.UMDiv:
		if uint32(*at(1)) >= uint32(top) {
			return false
		}
		d, n := uint64(double(1)), uint64(uint32(top))
		s.SP--
		*at(1), *at(0) = int32(d%n), int32(d/n)
	case code.SMDiv:
		d, n := double(1), int64(top)
		if n == 0 || d/n != int64(int32(d/n)) {
			return false
		}
		s.SP--
		*at(1), *at(0) = int32(d%n), int32(d/n)
	case code.DAdd, code.DSub:
		d := double(0)
		if s.SP -= 2; in.op == code.DSub {
			d = -d
		}
		setDouble(double(0) + d)

	case code.WFetch, code.SWFetch, code.WStore:
		offset, ok := valid(s, top, 2)
		if !ok {
			return false
		}
		switch x := binary.LittleEndian.Uint16(s.Valid[offset:]); in.op {
		case code.WFetch:
			*at(0) = int32(x)
		case code.SWFetch:
			*at(0) = int32(int16(x))
		default:
			binary.LittleEndian.PutUint16(s.Valid[offset:], uint16(*at(1)))
			s.SP -= 2
		}

	case code.Move, code.Compare:
		first, ok := span(s, *at(2), top)
		second, alsoOK := span(s, *at(1), top)
		if !ok || !alsoOK {
			return false
		}
		if s.SP -= 3; in.op == code.Move {
			copy(second, first)
		} else {
			push(int32(bytes.Compare(first, second)))
		}
	case code.Fill:
		memory, ok := span(s, *at(2), *at(1))
		if !ok {
			return false
		}
		for ; len(memory) >= 8; memory = memory[8:] {
			binary.LittleEndian.PutUint64(memory, uint64(byte(top))*0x0101_0101_0101_0101)
		}
		for i := range memory {
			memory[i] = byte(top)
		}
		s.SP -= 3

	case code.Take:
		*at(0) = int32(s.Spares.Take(uint32(top)))
	case code.Give:
		*at(0) = code.Flag(s.Spares.Give(uint32(top)))
	case code.Class:
		offset, ok := valid(s, top+core.HeaderClass, 4)
		if !ok {
			return false
		}
		push(cell(s, offset))

	case code.FSin, code.FCos, code.FExp, code.FLn:
		s.Floats[s.FP&floatMask] = code.Function(in.op, s.Floats[s.FP&floatMask])
	case code.DToF, code.BitsToF:
		r := float64(double(0))
		if in.op == code.BitsToF {
			r = math.Float64frombits(uint64(double(0)))
		}
		s.SP, s.FP = s.SP-2, s.FP+1
		s.Floats[s.FP&floatMask] = r
	case code.FToD, code.FToBits:
		r := s.Floats[s.FP&floatMask]
		d := int64(math.Float64bits(r))
		if in.op == code.FToD {
			if d = int64(r); !(math.Abs(r) < 1<<63) {
				return false
			}
		}
		s.SP, s.FP = s.SP+2, s.FP-1
		setDouble(d)

	case code.RPush:
		if s.AP >= core.AuxSize-1 {
			return false
		}
		s.SP, s.AP = s.SP-1, s.AP+1
		s.Aux[s.AP&auxMask] = top
	case code.RPick, code.RDrop:
		if int32(s.AP)-in.a <= int32(*slot(in.b)) {
			return false
		}
		if in.op == code.RDrop {
			s.AP--
		} else {
			push(s.Aux[(s.AP-uint32(in.a))&auxMask])
		}
	case code.REnter:
		*slot(in.b) = uint64(s.AP)
	case code.RLeave:
		return s.AP == uint32(*slot(in.b))
	case code.Try:
		*slot(core.TryHandler), s.Handler = uint64(s.Handler), s.RP
		*slot(core.TrySP), *slot(core.TryFP), *slot(core.TryAP) = uint64(s.SP-1), uint64(s.FP), uint64(s.AP)
		for i := range int32(core.KeptCells) {
			*slot(core.TryCells + i) = uint64(*at(uint32(core.KeptCells - i)))
		}
	case code.Throw: // of something else than zero
		if s.Handler == 0 || s.Handler >= s.Reach {
			return false
		}
		s.SP--
		s.Catch(top)
		s.Resume = core.Address(*slot(0)) - 1
		s.RP++
	default:
		return false
	}
	return true
}
