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
func (e *engine[C, U]) seldom(in *instr[C]) bool {
	s := e.core.State
	data, aux, w := core.Data[C](s), core.Aux[C](s), s.Width
	at := func(depth uint32) *C { return &data[(s.SP-depth)&dataMask] }
	get := func(depth uint32) int64 { return int64(*at(depth)) }
	push := func(x C) { s.SP++; *at(0) = x }
	setPair := func(below, top int64) { *at(1), *at(0) = C(below), C(top) }
	slot := func(n C) *uint64 { return &s.Returns[(s.RP+uint32(n))&returnMask] }

	switch top := *at(0); in.op {
	case code.Roll:
		for depth := uint32(1); depth <= uint32(in.a); depth++ {
			*at(0), *at(depth) = *at(depth), *at(0)
		}
	case code.Depth:
		push(C(s.SP))
	case code.FDepth:
		push(C(s.FP))

	case code.FloorDiv, code.FloorMod: // by a number that is not positive
		x, ok := w.Fold(in.op, get(1), get(0))
		if !ok {
			return false
		}
		s.SP--
		*at(0) = C(x)
	case code.UMul, code.MMul:
		setPair(w.Multiply(in.op, get(1), get(0)))
	case code.UMDiv, code.SMDiv:
		remainder, quotient, ok := w.Divide(in.op, get(2), get(1), get(0))
		if !ok {
			return false
		}
		s.SP--
		setPair(remainder, quotient)
	case code.DAdd, code.DSub:
		low, high := get(1), get(0)
		if s.SP -= 2; in.op == code.DSub {
			low, high = w.Negate(low, high)
		}
		if setPair(get(1)+low, get(0)+high); U(*at(1)) < U(low) {
			*at(0)++
		}

	case code.WFetch, code.SWFetch, code.WStore:
		switch x, ok := core.At[uint16](s, uint64(U(top-first))); {
		case !ok:
			return false
		case in.op == code.WFetch:
			*at(0) = C(*x)
		case in.op == code.SWFetch:
			*at(0) = C(int16(*x))
		default:
			*x = uint16(*at(1))
			s.SP -= 2
		}

	case code.Move, code.Compare:
		from, ok := e.span(*at(2), top)
		to, alsoOK := e.span(*at(1), top)
		if !ok || !alsoOK {
			return false
		}
		if s.SP -= 3; in.op == code.Move {
			copy(to, from)
		} else {
			push(C(bytes.Compare(from, to)))
		}
	case code.Fill:
		memory, ok := e.span(*at(2), *at(1))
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
		*at(0) = C(s.Spares.Take(uint64(top)))
	case code.Give:
		*at(0) = C(code.Flag(s.Spares.Give(uint64(top))))
	case code.TakeScratch:
		start := (C(s.AP) + 1) * C(w)
		if s.Scratch.Address == 0 || start+in.a > C(s.Scratch.Size) {
			return false
		}
		push(C(s.Scratch.Address) + start)
		s.AP += uint32(in.a / C(w))
	case code.DropScratch:
		s.AP -= min(s.AP, uint32(in.a/C(w)))
	case code.Class:
		class, ok := core.At[C](s, uint64(U(top-C(w)-first)))
		if !ok {
			return false
		}
		push(*class)

	case code.FSin, code.FCos, code.FExp, code.FLn:
		s.Floats[s.FP&floatMask] = code.Function(in.op, s.Floats[s.FP&floatMask])
	case code.DToF, code.BitsToF:
		r := math.Float64frombits(uint64(w.Join(get(1), get(0))))
		if in.op == code.DToF {
			r = w.ToFloat(get(1), get(0))
		}
		s.SP, s.FP = s.SP-2, s.FP+1
		s.Floats[s.FP&floatMask] = r
	case code.FToD, code.FToBits:
		r := s.Floats[s.FP&floatMask]
		low, high, ok := w.Truncate(r)
		if in.op == code.FToBits {
			low, high = w.Split(int64(math.Float64bits(r)))
		} else if !ok {
			return false
		}
		s.SP, s.FP = s.SP+2, s.FP-1
		setPair(low, high)

	case code.RPush:
		if s.AP >= core.AuxSize-1 {
			return false
		}
		s.SP, s.AP = s.SP-1, s.AP+1
		aux[s.AP&auxMask] = top
	case code.RPick, code.RDrop:
		if int32(s.AP)-int32(in.a) <= int32(*slot(in.b)) {
			return false
		}
		if in.op == code.RDrop {
			s.AP--
		} else {
			push(aux[(s.AP-uint32(in.a))&auxMask])
		}
	case code.REnter:
		*slot(in.b) = uint64(s.AP)
	case code.RLeave:
		return s.AP == uint32(*slot(in.b))
	case code.Try:
		*slot(core.TryHandler), s.Handler = uint64(s.Handler), s.RP
		*slot(core.TrySP), *slot(core.TryFP), *slot(core.TryAP) = uint64(s.SP-1), uint64(s.FP), uint64(s.AP)
		for i := range uint32(core.KeptCells) {
			*slot(core.TryCells + C(i)) = uint64(*at(core.KeptCells - i))
		}
	case code.Throw: // of something else than zero
		if s.Handler == 0 || s.Handler >= s.Reach || int64(top) == s.Story {
			return false
		}
		s.SP--
		s.Catch(int64(top))
		s.Resume = core.Address(*slot(0)) - 1
		s.RP++
	default:
		return false
	}
	return true
}

// span returns length bytes at address, and whether they are in memory. An empty range is valid anywhere.
func (e *engine[C, U]) span(address, length C) ([]byte, bool) {
	memory, offset, size := e.core.Valid, uint64(U(address-first)), uint64(U(length))
	if offset > uint64(len(memory)) || size > uint64(len(memory))-offset {
		return nil, length == 0
	}
	return memory[offset : offset+size], true
}
