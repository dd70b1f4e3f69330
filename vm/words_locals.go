package vm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
)

const maxLocals = 256

type localType uint8

const (
	cellLocal localType = iota
	doubleLocal
	floatLocal
)

// A local is a name for one frame slot, or for two.
type local struct {
	name string // folded
	kind localType
	slot int32
}

func (m *Machine) defineLocalsWords() {
	m.declare(ForthList, []declaration{
		{"{", `( i*x "a b \ c -- comment }" -- )`, `Declare locals: those before \ take their values from the stack, the rest start as zero.`, compiling, func(m *Machine) {
			m.parseLocals("{", "}")
		}},
		{"{:", `( i*x "a b | c -- comment :}" -- )`, "Declare locals: those before | take their values from the stack, the rest start as zero.", compiling, func(m *Machine) {
			m.parseLocals("{:", ":}")
		}},
		{"locals|", `( i*x "a b |" -- )`, "Declare locals, the first of which takes the top of the stack.", compiling, func(m *Machine) {
			for name := m.localsToken("locals|", "|"); name != "|"; name = m.localsToken("locals|", "|") {
				m.DeclareLocal(name)
			}
		}},
		{"(local)", "( addr len -- )", "Declare a local that takes the top of the stack. An empty name ends a declaration.", ordinary, func(m *Machine) {
			if name := m.PopString(); name != "" {
				m.DeclareLocal(name)
			}
		}},
	})
}

// DeclareLocal adds a local to the definition, and compiles the code that pops its value.
func (m *Machine) DeclareLocal(name string) { m.compile(m.newLocal(name, cellLocal).storeCode()...) }

// CompileLocal compiles the code that pushes a local, and reports whether the definition has one of that name.
func (m *Machine) CompileLocal(name string) bool {
	l := m.findLocal(name)
	if l != nil {
		m.compile(l.fetchCode()...)
	}
	return l != nil
}

func (m *Machine) newLocal(name string, kind localType) local {
	d := m.definition()
	r := d.routine
	if len(d.locals) == maxLocals {
		m.Throw(codeUnsupported, fmt.Sprintf("too many locals: the limit is %d", maxLocals))
	}
	m.Charge(len(name))
	l := local{fold(name), kind, int32(len(r.Locals))}
	if r.Locals = append(r.Locals, name); kind != cellLocal {
		r.Locals = append(r.Locals, "")
	}
	if kind == floatLocal {
		r.FloatLocals = append(r.FloatLocals, l.slot)
	}
	r.LateLocals = r.LateLocals || len(d.control) > 0
	d.locals = append(d.locals, l)
	return l
}

func (d *definition) findLocal(key string) *local {
	for i := range slices.Backward(d.locals) {
		if d.locals[i].name == key {
			return &d.locals[i]
		}
	}
	return nil
}

// findLocal throws for a local of the word around a quotation, which would else be taken for any word of that name.
func (m *Machine) findLocal(name string) *local {
	d := m.compiler.definition
	if d == nil || len(d.locals) == 0 && d.outer == nil {
		return nil
	}
	key := fold(name)
	if l := d.findLocal(key); l != nil {
		return l
	}
	for outer := d.outer; outer != nil && m.Compiling() && name == localName(name); outer = outer.outer {
		if outer.findLocal(key) != nil {
			m.Throw(codeUndefined, name+" is out of reach: a quotation cannot see the locals of the word around it")
		}
	}
	return nil
}

func (l local) fetchCode() []code.Instr {
	return is(opWith(code.Local, l.slot), opWith(code.Local, l.slot+1), op(code.BitsToF))[:1+l.kind]
}

func (l local) storeCode() []code.Instr {
	return is(op(code.FToBits), opWith(code.SetLocal, l.slot+1), opWith(code.SetLocal, l.slot))[2-l.kind:]
}

func (m *Machine) localsToken(opener, closer string) string {
	token := m.NextToken()
	if token == "" || token == ";" || fold(token) == ";m" {
		m.Throw(codeControl, opener+" without "+closer)
	}
	return token
}

// backslashPartsLocals reports whether the \ just parsed inside { } is NEON's, and not the comment that it is to Gforth.
func (m *Machine) backslashPartsLocals() bool {
	s, _, at := m.parseArea()
	return m.dialect() == Neon || slices.Contains(strings.Fields(m.slice(at, int(s.length))), "}")
}

func (m *Machine) parseLocals(opener, closer string) {
	var inputs []local
	kind, fromStack := cellLocal, true
	token := m.localsToken(opener, closer)
	for ; token != closer && token != "--"; token = m.localsToken(opener, closer) {
		switch key := fold(token); {
		case key == "|" || key == `\` && opener == "{" && m.backslashPartsLocals():
			fromStack = false
		case key == `\`:
			m.skipLine()
		case key == "(":
			m.skipComment()
		case key == "w:" || key == "c:":
		case key == "w^" || key == "c^" || key == "d^" || key == "f^":
			m.Throw(codeUnsupported, token+" is not supported: a local has no address")
		case key == "d:":
			kind = doubleLocal
		case key == "f:":
			kind = floatLocal
		case isDash(token):
			m.Undefined(token)
		case fromStack:
			inputs, kind = append(inputs, m.newLocal(token, kind)), cellLocal
		default:
			l := m.newLocal(token, kind)
			for slot := range min(int32(kind), 1) + 1 {
				m.compile(lit(0), opWith(code.SetLocal, l.slot+slot))
			}
			kind = cellLocal
		}
	}
	for token != closer {
		token = m.localsToken(opener, closer)
	}
	for _, l := range slices.Backward(inputs) {
		m.compile(l.storeCode()...)
	}
}
