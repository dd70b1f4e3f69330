// Package kernel declares the words that need the machine's insides: the primitives, and the words of the compiler,
// the dictionary and the text interpreter. Each is a few lines that pop, call on a part of the machine, and push.
package kernel

import (
	"maps"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/output"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// A Cell is a number, an address, a flag or an execution token.
type Cell = space.Cell

// Parts are those of a machine that the words call on.
type Parts struct {
	*space.Stacks
	Faults      *fault.Thrower
	Memory      *space.Memory
	Out         *output.Printer
	Reader      *source.Reader
	Words       *dict.Dictionary
	Classes     *dict.Classes
	Driver      *driver.Driver
	Compiler    *compile.Compiler
	Interpreter *compile.Interpreter
	States      *state.Table
}

// A kernel is the state of these words in one machine.
type kernel struct {
	Parts
	compileComma, whileCompiling *dict.Word
	nextName                     *string       // from nextname or noname
	closures                     map[Cell]Cell // their tokens, by the addresses of their blocks
	users                        Cell          // bytes of user variables
}

// Install defines the words.
func Install(r Parts) {
	k := &kernel{Parts: r}
	r.States.Add(k)
	k.definePrimitives()
	k.defineDefiningWords()
	k.defineValueWords()
	k.defineCompilerWords()
	k.defineControlWords()
	k.defineLocalsWords()
	k.defineInputWords()
	k.defineSearchWords()
	k.defineGforthWords()
	k.defineTaskWords()
	k.defineAddressWords()
}

// Save returns what gives the parts of another machine the state that the words have in these.
func Save(r Parts) func(Parts) {
	saved := state.Of[*kernel](r.States).copyFor(Parts{})
	return func(r Parts) { r.States.Add(saved.copyFor(r)) }
}

func (k kernel) copyFor(r Parts) *kernel {
	k.Parts, k.closures = r, maps.Clone(k.closures)
	return &k
}

const (
	ordinary  = dict.Ordinary
	immediate = dict.Immediate
	compiling = dict.Compiling
)

// A declaration is a word written in Go.
type declaration struct {
	name, effect, doc string
	usage             dict.Usage
	run               func(*kernel)
}

func (k *kernel) declare(list Cell, table []declaration) {
	k.Words.SetCurrent(list)
	for _, d := range table {
		k.Words.Define(d.name, d.effect, d.doc, d.usage, state.Using(d.run))
	}
	k.Words.SetCurrent(dict.Forth)
}

// declareForEachDialect is for words that look names up as they run. Those of standard source go on doing so as standard
// source does when NEON calls them, as in neonforth prog.fs -e main.
func (k *kernel) declareForEachDialect(table func(dialectOf) []declaration) {
	k.declare(dict.Forth, table(func(k *kernel) source.Dialect { return k.Reader.Dialect() }))
	k.declare(dict.Gforth, table(func(*kernel) source.Dialect { return source.Standard }))
}

type dialectOf func(*kernel) source.Dialect

// helper adds a word written in Go that no list holds, and that diagnostics call name.
func (k *kernel) helper(name, effect string, run func(*kernel)) *dict.Word {
	w := k.Words.Define("", effect, "", ordinary, state.Using(run))
	w.Routine = &code.Routine{Name: name}
	return w
}

func (k *kernel) popWord() *dict.Word { return k.Words.Executable(k.Pop64()) }

func (k *kernel) popClamped() Cell { return space.Clamp(k.Pop64()) }

// popLiterals pops n cells, and returns the code that pushes them.
func (k *kernel) popLiterals(n int) (instrs []code.Instr) {
	for _, x := range k.Top(n) {
		instrs = append(instrs, code.Literal(x))
	}
	k.Drop(n)
	return instrs
}

// tick parses a name, and returns the word that runs for it.
func (k *kernel) tick() *dict.Word { return k.Compiler.ParseWord().Resolved() }

func is(instrs ...code.Instr) []code.Instr { return instrs }
func lit(x Cell) code.Instr                { return code.Instr{Op: code.Lit, A: x} }
func op(o code.Op) code.Instr              { return code.Instr{Op: o} }
func opWith(o code.Op, a int32) code.Instr { return code.Instr{Op: o, A: a} }
