package vm

import (
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// Define adds a word written in Go to the current list and returns its execution token.
// Effect, such as "( n -- )", and doc, one sentence, are what help shows. A word with no name is in no list.
func (m *Machine) Define(name, effect, doc string, run func(*Machine)) Cell {
	return m.parts().Words.Define(name, effect, doc, dict.Ordinary, state.Using(run)).Token()
}

// Immediate makes the latest word run, and not be compiled, inside a definition.
func (m *Machine) Immediate() { m.parts().Words.LatestFor("immediate").Immediate = true }

// Find returns the execution token of the word that the current source knows by name, or 0.
func (m *Machine) Find(name string) Cell {
	if w := m.parts().Interpreter.Find(name); w != nil {
		return w.Resolved().Token()
	}
	return 0
}

// Execute runs the word of an execution token.
func (m *Machine) Execute(xt Cell) { m.parts().Driver.Execute(m.parts().Words.Word(xt)) }

// Name parses the next name in the line, and throws if there is none.
func (m *Machine) Name() string { return m.parts().Reader.Name() }

// Compiling reports whether tokens are being compiled, not run.
func (m *Machine) Compiling() bool { return m.parts().Interpreter.Compiling() }

// Compile appends a call of a word to the definition, as compile, does.
func (m *Machine) Compile(xt Cell) { m.parts().Interpreter.Compile(m.parts().Words.Word(xt).Call()) }

// Literal compiles x if the machine is compiling, and otherwise pushes it.
func (m *Machine) Literal(x Cell) { m.parts().Interpreter.Literal(x) }

// Print prints text. Output is buffered, and a failed write throws.
func (m *Machine) Print(text string) { m.parts().Out.Print(text) }
