package vm

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// Recognize adds a way to read tokens in source that sees the word list neon. Unless the token is a local,
// take is asked first, with the execution token that the dictionary has for it or 0, and reports whether it dealt
// with it. Names lists those that it would take just now and the dictionary lacks, for [Machine.Entries].
func (m *Machine) Recognize(take func(token string, xt Cell) bool, names func() []string) {
	m.reader.recognizers = append(m.reader.recognizers, recognizer{take, names})
}

type recognizer struct {
	take  func(token string, xt Cell) bool
	names func() []string
}

func (m *Machine) interpretLine() {
	for token := m.parseName(); token != ""; token = m.parseName() {
		m.reader.source.token = m.reader.source.name
		m.interpret(token)
	}
}

// InterpretToken interprets or compiles the token that was just parsed, on behalf of the one being interpreted.
func (m *Machine) InterpretToken(token string) {
	s, host := m.input(), m.driver.host
	outer := s.token
	s.token = s.name
	m.interpret(token)
	s.token, m.driver.host = outer, host
}

func (m *Machine) interpret(token string) {
	m.Poll()
	m.driver.host = nil
	if m.Compiling() && m.CompileLocal(token) {
		return
	}
	if locals := m.reader.stoppedLocals; locals != nil && !m.Compiling() {
		if x, ok := locals[fold(token)]; ok {
			m.Push(x)
			return
		}
	}
	w := m.find(token)
	if m.seesNeon() {
		xt := Cell(0)
		if w != nil {
			xt = w.resolved().token()
		}
		for _, r := range m.reader.recognizers {
			if r.take(token, xt) {
				return
			}
		}
	}
	switch {
	case w == nil:
		m.interpretNumber(token)
	case m.Compiling() && !w.immediate:
		m.warnOfRecursion(w)
		m.compileWord(w.resolved())
	case w.compileOnly && !m.Compiling() && (m.compiler.definition == nil || !w.immediate):
		m.Throw(codeCompileOnly, token+" is only for use in a definition")
	default:
		m.execute(w.resolved())
	}
}

func (m *Machine) seesNeon() bool {
	d := &m.dictionary
	return m.dialect() == Neon || slices.Contains(d.order, d.lists[NeonList-1])
}

func (m *Machine) interpretNumber(token string) {
	n, ok := m.parseNumber(token)
	switch {
	case !ok:
		m.Undefined(token)
	case n.cells == 0 && m.Compiling():
		m.compile(code.FloatLiteral(n.float))
	case n.cells == 0:
		m.PushFloat(n.float)
	default:
		low, high := code.Split(n.integer)
		for _, x := range []Cell{low, high}[:n.cells] {
			m.Literal(x)
		}
	}
}

// warnOfRecursion speaks up when a word that replaces a built-in one calls itself.
func (m *Machine) warnOfRecursion(w *word) {
	if w != m.compiler.outermost() || m.compiler.warned == w || !m.sealed() {
		return
	}
	older := w.shadowed
	if older == nil {
		older = m.dictionary.lists[NeonList-1].find(fold(w.name))
	}
	if older != nil && older.index < m.dictionary.fence {
		m.compiler.warned = w
		m.notice(fmt.Sprintf("warning: %s calls itself here; a standard Forth would call the built-in %[1]s", w.name))
	}
}
