package inside

import "github.com/neonforth/neonforth/vm"

// Begin starts a definition that no list holds, and returns its execution token. Label is what diagnostics
// call it, and closer is the word that is to call [Machine.End].
func (m *Machine) Begin(label, closer string) vm.Cell {
	m.parts.Interpreter.RefuseNesting()
	return m.parts.Interpreter.Begin("", label, closer).Token()
}

// End finishes the definition being compiled, which must be one that closer closes.
func (m *Machine) End(closer string) { m.parts.Interpreter.End(closer) }

// Open notes that a word, such as a class, is incomplete until [Machine.Shut]. Meanwhile the source is kept
// for see. If an error or the end of the source comes first, the word is forgotten; closer is what was missing.
func (m *Machine) Open(xt vm.Cell, closer string) {
	m.parts.Interpreter.Open(m.parts.Words.Word(xt), closer)
}

// Shut ends what Open began.
func (m *Machine) Shut(xt vm.Cell) { m.parts.Interpreter.Shut(m.parts.Words.Word(xt)) }

// Unfinished reports whether a definition or a class is open, so that a prompt can ask for the rest.
func (m *Machine) Unfinished() bool { return m.parts.Interpreter.Unfinished() }

// Perform compiles a call of a word if the machine is compiling, and otherwise runs it.
func (m *Machine) Perform(xt vm.Cell) { m.parts.Interpreter.Perform(m.parts.Words.Word(xt)) }

// Literal64 is Literal for a cell of either width. It throws if x does not fit in one.
func (m *Machine) Literal64(x int64) { m.parts.Interpreter.Literal64(m.parts.Memory.Fitted(x)) }

// StringLiteral is Literal for text, as s" is.
func (m *Machine) StringLiteral(text string) { m.parts.Interpreter.StringLiteral(text) }

// DeclareLocal adds a local to the definition, and compiles the code that pops its value.
func (m *Machine) DeclareLocal(name string) { m.parts.Interpreter.DeclareLocal(name) }

// CompileLocal compiles the code that pushes a local, and reports whether the definition has one of that name.
func (m *Machine) CompileLocal(name string) bool { return m.parts.Interpreter.CompileLocal(name) }

// OnLeaving has each return from the definition call xt ( mark -- ), which a throw does not. The mark is a number that
// no other call under way has. OnLeaving compiles the code that pushes it.
func (m *Machine) OnLeaving(xt vm.Cell) { m.parts.Interpreter.OnLeaving(m.parts.Words.Word(xt)) }
