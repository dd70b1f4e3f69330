package translate

import (
	"math"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native/cpu"
	"github.com/neonforth/neonforth/vm/internal/ssa"
)

// An exit is a place at which code hands back. The code only saves the registers and gives the exit's number,
// and [Translator.HandBack] does the rest from this table.
type exit struct {
	reason      core.Reason
	unit, pc    uint32
	above       [2]int32
	first, last int32 // its homes
}

// A home is to get a saved register or a spill, times scale, plus a constant.
type home struct {
	area        ssa.Area
	spilled     bool
	at, from    int32
	scale, plus int64
}

// A stub is rare code that goes to an exit, or else to a poll, from which it comes back to a label.
type stub struct {
	label, resume cpu.Label
	polls         bool
	number        uint64 // of the exit or the instruction
}

// exited is the latest exit, which the next check may share.
type exited struct {
	state  *ssa.State
	block  *ssa.Block
	reason core.Reason
	label  cpu.Label
}

// exit returns where to go if an operation cannot be done. Its result must not have the register of anything else.
func (c *compiler) exit(v *ssa.Value) cpu.Label {
	if e := c.exited; e.state != v.State || e.block != v.Block || e.reason != v.Reason {
		c.exited = exited{v.State, v.Block, v.Reason, c.NewLabel()}
		c.stubs = append(c.stubs, stub{label: c.exited.label, number: c.record(v)})
	}
	return c.exited.label
}

// record adds an exit to the table, and returns its number.
func (c *compiler) record(v *ssa.Value) uint64 {
	first := len(c.homes)
	for _, it := range v.State.Items {
		h := home{area: it.Area, at: it.Home, scale: it.Scale, plus: it.Plus}
		if it.Value.Op == ssa.Const {
			h.scale, h.plus = 0, it.Value.N*it.Scale+it.Plus
		} else if info := &c.values[it.Value.ID]; info.spill != 0 {
			h.spilled, h.from = true, info.spill-1
		} else {
			h.from = c.savedIndex(info.in.First())
		}
		if it.Area == ssa.Slots && !it.Value.Float {
			h.area = cellSlots
		}
		c.homes = append(c.homes, h)
	}
	c.exits = append(c.exits, exit{v.Reason, uint32(c.unit), uint32(v.State.PC), v.State.Above, int32(first), int32(len(c.homes))})
	return uint64(len(c.exits) - 1)
}

// cellSlots are the slots that hold cells, and not floats.
const cellSlots = ssa.Slots + 1

// HandBack comes after code has stopped with Declined. It leaves the stacks and the frame as the driver would have had them.
func (t *Translator) HandBack() {
	s := t.core.State
	e := &t.exits[s.PC]
	for i := e.first; i < e.last; i++ {
		h := &t.homes[i]
		var bits uint64
		if h.spilled {
			bits = s.Spills[h.from]
		} else {
			bits = s.Saved[h.from]
		}
		switch x := int64(bits)*h.scale + h.plus; h.area {
		case ssa.Cells:
			if depth := int32(s.SP) + h.at; depth > 0 {
				s.SetCell(uint32(depth), x)
			}
		case ssa.Floats:
			if depth := int32(s.FP) + h.at; depth > 0 {
				s.Floats[depth] = math.Float64frombits(uint64(x))
			}
		case cellSlots:
			s.Returns[s.RP+uint32(h.at)] = uint64(s.Width.Wrap(x))
		default:
			s.Returns[s.RP+uint32(h.at)] = uint64(x)
		}
	}
	s.SP, s.FP = s.SP+uint32(e.above[ssa.Cells]), s.FP+uint32(e.above[ssa.Floats])
	s.Reason, s.Unit, s.PC = e.reason, e.unit, e.pc
}

// poll returns where to go to give Go a turn.
func (c *compiler) poll(pc int, resume cpu.Label) cpu.Label {
	c.stubs = append(c.stubs, stub{c.NewLabel(), resume, true, uint64(pc)})
	return c.stubs[len(c.stubs)-1].label
}

func (c *compiler) spend(v *ssa.Value) {
	amount, resume := cpu.K(int32(v.N)), c.NewLabel()
	if len(v.Args) > 0 {
		amount = c.source(v.Args[0])
	}
	c.JumpIf(c.Spend(c.roles.Fuel, amount), c.poll(int(v.M), resume))
	c.Bind(resume)
}

func (c *compiler) emitStubs() {
	declined, polled := c.Absolute(c.declined), c.Absolute(c.polled)
	for _, s := range c.stubs {
		c.Bind(s.label)
		if c.Set(c.a, s.number); s.polls {
			c.Set(c.x, uint64(c.unit))
			c.AddressOf(c.b, s.resume)
			c.Jump(polled)
		} else {
			c.Jump(declined)
		}
	}
}

// checkWithin goes to refuse unless a number is from low to high.
func (c *compiler) checkWithin(x cpu.Operand, size cpu.Size, low, high int64, refuse cpu.Label) {
	if x.Kind == cpu.Constant || x.Kind == cpu.Memory && low != 0 {
		c.Load(size, c.a, x)
		x = cpu.R(c.a)
	}
	if low != 0 {
		c.Sum(size, c.a, cpu.At(x.Base, int32(-low)))
		x = cpu.R(c.a)
	}
	c.jumpWhen(size, x, code.UGt, cpu.K(int32(high-low)), refuse)
}
