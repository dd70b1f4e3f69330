package vm

import "github.com/neonforth/neonforth/vm/internal/code"

func (m *Machine) defineCompilerWords() {
	m.DefineConstant("state", "( -- addr )", "A variable that is true while compiling.", stateAddress)
	m.DefineConstant("base", "( -- addr )", "The variable that holds the number base.", baseAddress)
	m.DefineConstant("warnings", "( -- addr )", "The variable that lets notices and warnings be shown, unless it is off.", warningsAddress)
	whileCompiling := m.helper("postpone", "( xt -- )", (*Machine).executeCompiling)
	m.declare(ForthList, []declaration{
		{"[", "( -- )", "Stop compiling and start interpreting.", immediate, func(m *Machine) { m.setCompiling(false) }},
		{"]", "( -- )", "Go back to compiling.", ordinary, func(m *Machine) {
			if s := m.reader.source; s == nil || s.token.Text() == "]" { // a word may set the state for its own ends
				m.definition()
			}
			m.setCompiling(true)
		}},
		{"literal", "( x -- )", "Compile x.", compiling, func(m *Machine) { m.compile(lit(m.Pop())) }},
		{"2literal", "( x1 x2 -- )", "Compile a pair.", compiling, func(m *Machine) {
			below, top := m.pop2()
			m.compile(lit(below), lit(top))
		}},
		{"fliteral", "( F: r -- )", "Compile a float.", compiling, func(m *Machine) {
			m.compile(code.FloatLiteral(m.PopFloat()))
		}},
		{"sliteral", "( addr len -- )", "Compile a copy of a string.", compiling, func(m *Machine) {
			m.compileString(m.PopString())
		}},
		{"'", `( "name" -- xt )`, "The execution token of a word.", ordinary, func(m *Machine) { m.Push(m.Tick()) }},
		{"[']", `( "name" -- )`, "Compile the execution token of a word.", compiling, func(m *Machine) { m.compile(lit(m.Tick())) }},
		{"postpone", `( "name" -- )`, "Compile what the word does inside a definition.", compiling, func(m *Machine) {
			if w := m.parseWord(); m.readsState(w) {
				m.compile(lit(w.resolved().token()), call(whileCompiling))
			} else if w.immediate {
				m.compileWord(w.resolved())
			} else {
				m.compile(lit(w.resolved().token()), call(m.compiler.compileComma))
			}
		}},
		{"[compile]", `( "name" -- )`, "Compile a word even if it is immediate.", compiling, func(m *Machine) { m.Compile(m.Tick()) }},
		{"recurse", "( -- )", "Call the word being defined.", compiling, func(m *Machine) { m.compileWord(m.definition().part) }},
		{"recursive", "( -- )", "Let the word being defined call itself by name.", compiling, func(m *Machine) {
			d := m.definition()
			d.word.hidden, d.revealed = false, true
		}},
		{"unused", "( -- u )", "The bytes of data space that are left.", ordinary, func(m *Machine) { m.Push(Cell(m.unused())) }},
		{"compile,", "( xt -- )", "Compile a call of xt.", ordinary, func(m *Machine) { m.Compile(m.Pop()) }},
	})
	m.compiler.compileComma = m.dictionary.latest

	into := func(list List) func(*Machine) { return func(m *Machine) { m.SetCurrent(list) } }
	m.declare(PrivateList, []declaration{
		{"in-forth", "( -- )", "Put the library's next words in the word list forth.", ordinary, into(ForthList)},
		{"in-neon", "( -- )", "Put the library's next words in the word list neon.", ordinary, into(NeonList)},
		{"in-private", "( -- )", "Keep the library's next words from programs.", ordinary, into(PrivateList)},
		{"(throw)", "( code addr len -- )", "Throw a code with a message.", ordinary, func(m *Machine) {
			message := m.PopString()
			m.Throw(m.Pop(), message)
		}},
	})
}

// readsState reports whether w is a built-in word, such as s" or to, that has one meaning inside a definition
// and another outside. Postponed, it must have the first even between [ and ].
func (m *Machine) readsState(w *word) bool {
	w = w.resolved()
	return w.immediate && !w.compileOnly && (w.index < m.dictionary.fence || !m.sealed()) && w.name != "[" && w.name != "[:"
}

func (m *Machine) executeCompiling() {
	w := m.word(m.Pop())
	if m.compiler.definition != nil && !m.Compiling() {
		m.setCompiling(true)
		defer m.setCompiling(false)
	}
	m.execute(w)
}
