package vm

// Compiling reports whether tokens are being compiled, not run.
func (m *Machine) Compiling() bool { return m.interpreter.Compiling() }

// Begin starts a definition that no list holds, and returns its execution token. Label is what diagnostics
// call it, and closer is the word that is to call [Machine.End].
func (m *Machine) Begin(label, closer string) Cell {
	m.interpreter.RefuseNesting()
	return m.interpreter.Begin("", label, closer).Token()
}

// End finishes the definition being compiled, which must be one that closer closes.
func (m *Machine) End(closer string) { m.interpreter.End(closer) }

// Open notes that a word, such as a class, is incomplete until [Machine.Shut]. Meanwhile the source is kept
// for see. If an error or the end of the source comes first, the word is forgotten; closer is what was missing.
func (m *Machine) Open(xt Cell, closer string) { m.interpreter.Open(m.words.Word(xt), closer) }

// Shut ends what Open began.
func (m *Machine) Shut(xt Cell) { m.interpreter.Shut(m.words.Word(xt)) }

// Unfinished reports whether a definition or a class is open, so that a prompt can ask for the rest.
func (m *Machine) Unfinished() bool { return m.interpreter.Unfinished() }

// Compile appends a call of a word to the definition, as compile, does.
func (m *Machine) Compile(xt Cell) { m.interpreter.Compile(m.words.Word(xt).Call()) }

// Perform compiles a call of a word if the machine is compiling, and otherwise runs it.
func (m *Machine) Perform(xt Cell) { m.interpreter.Perform(m.words.Word(xt)) }

// Literal compiles x if the machine is compiling, and otherwise pushes it.
func (m *Machine) Literal(x Cell) { m.interpreter.Literal(x) }

// Literal64 is Literal for a cell of either width. It throws if x does not fit in one.
func (m *Machine) Literal64(x int64) { m.interpreter.Literal64(m.fitted(x)) }

// StringLiteral is Literal for text, as s" is.
func (m *Machine) StringLiteral(text string) { m.interpreter.StringLiteral(text) }

// DeclareLocal adds a local to the definition, and compiles the code that pops its value.
func (m *Machine) DeclareLocal(name string) { m.interpreter.DeclareLocal(name) }

// CompileLocal compiles the code that pushes a local, and reports whether the definition has one of that name.
func (m *Machine) CompileLocal(name string) bool { return m.interpreter.CompileLocal(name) }

// OnLeaving has each return from the definition call xt ( mark -- ), which a throw does not. The mark is a number that
// no other call under way has. OnLeaving compiles the code that pushes it.
func (m *Machine) OnLeaving(xt Cell) { m.interpreter.OnLeaving(m.words.Word(xt)) }
