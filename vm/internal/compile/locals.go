package compile

import (
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

const maxLocals = 256

type localType uint8

const (
	cellLocal localType = iota
	doubleLocal
	floatLocal
)

// A Use is what naming a local does.
type Use uint8

const (
	GivesValue Use = iota
	GivesAddress
	RunsAction
)

// A Local is a name for one frame slot, or for two.
type Local struct {
	Name string // folded
	Use  Use
	kind localType
	slot int32

	writeBack []code.Instr // what copies a captured local to its block
}

func (l Local) slots() int32 { return min(int32(l.kind), 1) + 1 }

// DeclareLocal adds a local to the definition, and compiles the code that pops its value.
func (c *Compiler) DeclareLocal(name string) {
	c.Compile(c.newLocal(name, cellLocal, GivesValue).popCode()...)
}

// DeclareUnnamed is DeclareLocal for one with no name, whose type is n, d or f.
func (c *Compiler) DeclareUnnamed(kind string) {
	c.Compile(c.newLocal("", localType(strings.Index("ndf", kind)), GivesValue).popCode()...)
}

// CompileLocal compiles what naming a local does, and reports whether the definition has one of that name.
func (c *Compiler) CompileLocal(name string) bool {
	l := c.FindLocal(name)
	if l == nil {
		return false
	}
	if c.Compile(l.FetchCode()...); l.Use == RunsAction {
		c.Compile(op(code.Execute))
	}
	return true
}

// newSlot adds a frame slot that has no name.
func (c *Compiler) newSlot() int32 {
	d := c.Need()
	r := d.Part.Routine
	if len(d.Locals) == maxLocals || len(r.Locals) == 2*maxLocals {
		c.faults.Throwf(fault.Unsupported, "too many locals: the limit is %d", maxLocals)
	}
	r.Locals, r.LateLocals = append(r.Locals, ""), r.LateLocals || len(d.control) > 0
	return int32(len(r.Locals) - 1)
}

func (c *Compiler) newLocal(name string, kind localType, use Use) Local {
	l := Local{Name: source.Fold(name), Use: use, kind: kind, slot: c.newSlot()}
	c.words.Charge(len(name))
	r := c.Current.Part.Routine
	if r.Locals[l.slot] = name; kind != cellLocal {
		c.newSlot()
	}
	if kind == floatLocal {
		r.FloatLocals = append(r.FloatLocals, l.slot)
	} else if kind == doubleLocal {
		r.DoubleLocals = append(r.DoubleLocals, l.slot)
	}
	c.Current.Locals = append(c.Current.Locals, l)
	return l
}

// Local returns the newest local of a name, or nil.
func (d *Definition) Local(name string) *Local {
	for i := range slices.Backward(d.Locals) {
		if dict.Same(d.Locals[i].Name, name) {
			return &d.Locals[i]
		}
	}
	return nil
}

// FindLocal throws for a local of the word around a quotation, which would else be taken for any word of that name.
func (c *Compiler) FindLocal(name string) *Local {
	d := c.Current
	if d == nil || len(d.Locals) == 0 && d.outer == nil {
		return nil
	}
	if l := d.Local(name); l != nil {
		return l
	}
	for outer := d.outer; outer != nil && c.Compiling() && name == LocalName(name); outer = outer.outer {
		if outer.Local(name) != nil {
			c.faults.Throw(fault.Undefined, name+" is out of reach: a quotation cannot see the locals of the word around it")
		}
	}
	return nil
}

// FetchCode returns the code that pushes the local.
func (l Local) FetchCode() []code.Instr {
	return []code.Instr{opWith(code.Local, l.slot), opWith(code.Local, l.slot+1), op(code.BitsToF)}[:1+l.kind]
}

func (l Local) popCode() []code.Instr {
	return []code.Instr{op(code.FToBits), opWith(code.SetLocal, l.slot+1), opWith(code.SetLocal, l.slot)}[2-l.kind:]
}

// StoreCode returns the code that pops into a local.
func (c *Compiler) StoreCode(l *Local) []code.Instr {
	if l.Use == GivesAddress {
		c.faults.Throw(fault.WrongName, l.Name+" gives an address, and is changed with !")
	}
	return append(l.popCode(), l.writeBack...)
}

// Addition returns the instruction that adds two values of the local's type.
func (l Local) Addition() code.Instr { return op([...]code.Op{code.Add, code.DAdd, code.FAdd}[l.kind]) }

// LocalName drops the space that keeps a method's self from being named by a token.
func LocalName(name string) string { return strings.TrimSpace(name) }
