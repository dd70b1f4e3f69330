package vm

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

const (
	instrCost = 32 // bytes that Go spends on an instruction and its place
	maxOpen   = 256
)

// A definition is a routine being compiled.
type definition struct {
	word     *word // that :, :noname or Begin made
	part     *word // that gets the code: word, or the action after a does>
	routine  *code.Routine
	closer   string
	revealed bool // by recursive

	control []controlItem
	locals  []local

	outer        *definition // around a quotation
	wasCompiling bool
}

// An opening is a definition or a class that has not been closed yet.
type opening struct {
	word   *word
	closer string
	source *source
}

type compiler struct {
	definition *definition
	open       []opening
	warned     *word
	finished   *word // most recently

	setAction, compileComma *word
}

// outermost returns the word being defined, whose name recurses in NEON.
func (c *compiler) outermost() *word {
	d := c.definition
	if d == nil {
		return nil
	}
	for d.outer != nil {
		d = d.outer
	}
	return d.word
}

// Compiling reports whether tokens are being compiled, not run.
func (m *Machine) Compiling() bool { return m.core.Memory[stateAddress] != 0 }

func (m *Machine) setCompiling(on bool) { m.Store(stateAddress, code.Flag(on)) }

// definition returns the definition being compiled, which a compiling word needs.
func (m *Machine) definition() *definition {
	if m.compiler.definition == nil {
		what := "that"
		if s := m.reader.source; s != nil && s.token.Line != nil {
			what = s.token.Text()
		} else if m.driver.host != nil {
			what = m.driver.host.label()
		}
		if m.Compiling() {
			m.Throw(codeCompileOnly, what+" cannot be compiled: ] began compiling outside a definition")
		}
		m.Throw(codeCompileOnly, what+" is only for use in a definition")
	}
	return m.compiler.definition
}

// Begin starts a definition that no list holds, and returns its execution token. Label is what diagnostics
// call it, and closer is the word that is to call [Machine.End].
func (m *Machine) Begin(label, closer string) Cell {
	m.refuseNesting()
	return m.begin("", label, closer).token()
}

func (m *Machine) refuseNesting() {
	if d := m.compiler.definition; d != nil {
		m.Throw(codeNesting, fmt.Sprintf("a definition begins inside %s: its %s is missing", d.word.label(), d.closer))
	}
}

func (m *Machine) begin(name, label, closer string) *word {
	w := m.add(name, colonWord)
	w.routine, w.hidden, w.unfinished = &code.Routine{Name: label, Owner: w.index}, true, true
	m.Open(w.token(), closer)
	m.compiler.definition = &definition{
		word: w, part: w, routine: w.routine, closer: closer,
		outer: m.compiler.definition, wasCompiling: m.Compiling(),
	}
	m.setCompiling(true)
	return w
}

// End finishes the definition being compiled, which must be one that closer closes.
func (m *Machine) End(closer string) {
	d := m.definition()
	if closer != d.closer {
		m.Throw(codeControl, fmt.Sprintf("%s must end with %s, not %s", d.word.label(), d.closer, closer))
	}
	m.finishPart(d)
	d.word.hidden, d.word.unfinished = !d.word.hidden && !d.revealed, false
	m.Shut(d.word.token())
	m.compiler.definition, m.compiler.finished = d.outer, d.word
	m.setCompiling(d.outer != nil && d.wasCompiling)
}

func (m *Machine) finishPart(d *definition) {
	if len(d.control) > 0 {
		m.unbalanced(d.control[len(d.control)-1])
	}
	m.compile(code.Instr{Op: code.Exit})
	d.part.unfinished = d.part == d.word
}

// Open notes that a word, such as a class, is incomplete until [Machine.Shut]. Meanwhile the source is kept
// for see. If an error or the end of the source comes first, the word is forgotten; closer is what was missing.
func (m *Machine) Open(xt Cell, closer string) {
	w := m.word(xt)
	if len(m.compiler.open) == maxOpen {
		m.Throw(codeNesting, fmt.Sprintf("definitions are nested too deeply: the limit is %d", maxOpen))
	}
	m.compiler.open = append(m.compiler.open, opening{w, closer, m.reader.source})
}

// Shut ends what Open began.
func (m *Machine) Shut(xt Cell) {
	w := m.word(xt)
	m.endExcerpt(w)
	m.compiler.open = slices.DeleteFunc(m.compiler.open, func(o opening) bool { return o.word == w })
}

// Unfinished reports whether a definition or a class is open, so that a prompt can ask for the rest.
func (m *Machine) Unfinished() bool { return len(m.compiler.open) > 0 }

// requireFinished throws if the source that has just ended left something open.
func (m *Machine) requireFinished(s *source) {
	for _, o := range slices.Backward(m.compiler.open) {
		if o.source == s {
			s.token = o.word.text.start
			m.Throw(codeEndOfFile, fmt.Sprintf("%s is not finished: %s is missing", o.word.label(), o.closer))
		}
	}
}

// abandon forgets the open words whose index is at least from.
func (m *Machine) abandon(from int) {
	for _, o := range m.compiler.open {
		if int(o.word.index) >= from {
			m.forget(o.word)
			return
		}
	}
}

func (m *Machine) dropForgottenDefinitions() {
	c := &m.compiler
	c.open = slices.DeleteFunc(c.open, func(o opening) bool { return !m.defined(o.word) })
	for c.definition != nil && !m.defined(c.definition.word) {
		m.setCompiling(c.definition.outer != nil && c.definition.wasCompiling)
		c.definition = c.definition.outer
	}
}

// compile appends instructions to the definition, and returns the index of the last.
func (m *Machine) compile(instrs ...code.Instr) int32 {
	r := m.definition().routine
	m.Charge(instrCost * len(instrs))
	var place code.Place
	if s := m.reader.source; s != nil {
		place = s.token
	}
	for _, in := range instrs {
		r.Instrs, r.Places = append(r.Instrs, in), append(r.Places, place)
	}
	return int32(len(r.Instrs) - 1)
}

func lit(x Cell) code.Instr                  { return code.Instr{Op: code.Lit, A: x} }
func op(o code.Op) code.Instr                { return code.Instr{Op: o} }
func opWith(o code.Op, a int32) code.Instr   { return code.Instr{Op: o, A: a} }
func call(w *word) code.Instr                { return opWith(code.Call, w.index) }
func (m *Machine) compileWord(w *word) int32 { return m.compile(call(w)) }

// Compile appends a call of a word to the definition, as compile, does.
func (m *Machine) Compile(xt Cell) { m.compileWord(m.word(xt)) }

// Perform compiles a call of a word if the machine is compiling, and otherwise runs it.
func (m *Machine) Perform(xt Cell) {
	if m.Compiling() {
		m.Compile(xt)
	} else {
		m.Execute(xt)
	}
}

// Literal compiles x if the machine is compiling, and otherwise pushes it.
func (m *Machine) Literal(x Cell) {
	if m.Compiling() {
		m.compile(lit(x))
	} else {
		m.Push(x)
	}
}

// StringLiteral is Literal for text: it is kept in data space if compiled, and is transient if pushed.
func (m *Machine) StringLiteral(text string) {
	if m.Compiling() {
		m.compileString(text)
	} else {
		m.PushString(text)
	}
}

func (m *Machine) compileString(text string) {
	m.definition()
	length := Cell(len(text))
	address := m.Reserve((length + cellSize - 1) &^ (cellSize - 1))
	copy(m.Bytes(address, length), text)
	m.compile(lit(address), lit(length))
}
