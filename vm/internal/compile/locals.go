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

// A Local is a name for one frame slot, or for two.
type Local struct {
	Name string // folded
	kind localType
	slot int32
}

// DeclareLocal adds a local to the definition, and compiles the code that pops its value.
func (c *Compiler) DeclareLocal(name string) { c.Compile(c.newLocal(name, cellLocal).StoreCode()...) }

// CompileLocal compiles the code that pushes a local, and reports whether the definition has one of that name.
func (c *Compiler) CompileLocal(name string) bool {
	l := c.FindLocal(name)
	if l != nil {
		c.Compile(l.FetchCode()...)
	}
	return l != nil
}

func (c *Compiler) newLocal(name string, kind localType) Local {
	d := c.Need()
	r := d.Part.Routine
	if len(d.Locals) == maxLocals {
		c.faults.Throwf(fault.Unsupported, "too many locals: the limit is %d", maxLocals)
	}
	c.words.Charge(len(name))
	l := Local{source.Fold(name), kind, int32(len(r.Locals))}
	if r.Locals = append(r.Locals, name); kind != cellLocal {
		r.Locals = append(r.Locals, "")
	}
	if kind == floatLocal {
		r.FloatLocals = append(r.FloatLocals, l.slot)
	}
	r.LateLocals = r.LateLocals || len(d.control) > 0
	d.Locals = append(d.Locals, l)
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

// StoreCode returns the code that pops into it.
func (l Local) StoreCode() []code.Instr {
	return []code.Instr{op(code.FToBits), opWith(code.SetLocal, l.slot+1), opWith(code.SetLocal, l.slot)}[2-l.kind:]
}

func (c *Compiler) localsToken(opener, closer string) string {
	token := c.reader.NextToken()
	if token == "" || token == ";" || source.Fold(token) == ";m" {
		c.faults.Throw(fault.Control, opener+" without "+closer)
	}
	return token
}

// backslashPartsLocals reports whether the \ just parsed inside { } is NEON's, and not the comment that it is to Gforth.
func (c *Compiler) backslashPartsLocals() bool {
	return c.reader.Dialect() == source.Neon || slices.Contains(strings.Fields(c.reader.Rest()), "}")
}

// ParseLocals reads a declaration, up to its closer.
func (c *Compiler) ParseLocals(opener, closer string) {
	var inputs []Local
	kind, fromStack := cellLocal, true
	token := c.localsToken(opener, closer)
	for ; token != closer && token != "--"; token = c.localsToken(opener, closer) {
		switch key := source.Fold(token); {
		case key == "|" || key == `\` && opener == "{" && c.backslashPartsLocals():
			fromStack = false
		case key == `\`:
			c.reader.SkipLine()
		case key == "(":
			c.reader.SkipComment()
		case key == "w:" || key == "c:":
		case key == "w^" || key == "c^" || key == "d^" || key == "f^":
			c.faults.Throw(fault.Unsupported, token+" is not supported: a local has no address")
		case key == "d:":
			kind = doubleLocal
		case key == "f:":
			kind = floatLocal
		case source.IsDash(token):
			c.reader.Undefined(token)
		case fromStack:
			inputs, kind = append(inputs, c.newLocal(token, kind)), cellLocal
		default:
			l := c.newLocal(token, kind)
			for slot := range min(int32(kind), 1) + 1 {
				c.Compile(lit(0), opWith(code.SetLocal, l.slot+slot))
			}
			kind = cellLocal
		}
	}
	for token != closer {
		token = c.localsToken(opener, closer)
	}
	for _, l := range slices.Backward(inputs) {
		c.Compile(l.StoreCode()...)
	}
}

// ParseReversedLocals is locals|.
func (c *Compiler) ParseReversedLocals() {
	for name := c.localsToken("locals|", "|"); name != "|"; name = c.localsToken("locals|", "|") {
		c.DeclareLocal(name)
	}
}

// LocalName drops the space that keeps a method's self from being named by a token.
func LocalName(name string) string { return strings.TrimSpace(name) }
