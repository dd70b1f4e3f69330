// Package compile turns tokens into threaded code. A [Compiler] holds the definitions under way, with their control
// structures and locals, and runs nothing. An [Interpreter] reads tokens, and has each one compiled or run.
package compile

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// A Cell is a number, an address, a flag or an execution token.
type Cell = space.Cell

const (
	instrCost = 32 // bytes that Go spends on an instruction and its place
	maxOpen   = 256
	maxDraft  = 1024 // instructions
)

// A Definition is a routine being compiled.
type Definition struct {
	Word   *dict.Word // that :, :noname or Begin made
	Part   *dict.Word // that gets the code: Word, or the action after a does>
	Closer string
	Locals []Local
	// Afterward, unless it is nil, is for the closer to call once the definition has ended.
	Afterward func()

	revealed bool // by recursive
	control  []controlItem
	landed   int32        // the latest index that a jump leads to
	stride   []code.Instr // what pushes the step of the next counted loop, or nil
	scratch  location     // the end of its scratch memory
	leaving  []code.Instr // what every way out does before it gives that back
	captured *capture
	handlers int // how many iferror and restore await their endtry

	outer        *Definition // around a quotation
	wasCompiling bool
}

// A draft is room for a routine to grow in. One serves definition after definition, and each keeps a copy of just its size.
type draft struct {
	instrs []code.Instr
	places []code.Place
}

// An opening is a definition or a class that has not been closed yet.
type opening struct {
	word   *dict.Word
	closer string
	source int // its serial number, or 0
	prompt bool
}

// A Compiler holds what is being defined.
type Compiler struct {
	// Current is the innermost definition, or nil.
	Current *Definition
	// Finished is the word of the one that ended last.
	Finished *dict.Word
	// OnEnd is told of each definition that ends, but for one inside another.
	OnEnd func(*dict.Word)
	// Interpreted is for telling a rethrow from a new throw.
	Interpreted History

	faults *fault.Thrower
	memory *space.Memory
	stacks *space.Stacks
	reader *source.Reader
	words  *dict.Dictionary
	asker  func() *dict.Word // gives the Go word that is running, for messages
	nested func() bool       // reports whether a word in Forth, and not the text interpreter, has called that
	run    func(token string)

	open  []opening
	draft draft // that no definition is using
}

// Outermost returns the word being defined, whose name recurses in NEON, or nil.
func (c *Compiler) Outermost() *dict.Word {
	d := c.Current
	if d == nil {
		return nil
	}
	for d.outer != nil {
		d = d.outer
	}
	return d.Word
}

// Compiling reports whether tokens are being compiled, not run.
func (c *Compiler) Compiling() bool { return c.memory.Bytes(space.State, 1)[0] != 0 }

// SetCompiling sets the variable state.
func (c *Compiler) SetCompiling(on bool) { c.memory.Store(space.State, code.Flag(on)) }

// Need returns the definition being compiled, which a compiling word needs.
func (c *Compiler) Need() *Definition {
	if c.Current == nil {
		what := "that"
		if token := c.reader.Token(); token.Line != nil {
			what = token.Text()
		} else if w := c.asker(); w != nil {
			what = w.Label()
		}
		if c.Compiling() {
			c.faults.Throw(fault.CompileOnly, what+" cannot be compiled: ] began compiling outside a definition")
		}
		c.faults.Throw(fault.CompileOnly, what+" is only for use in a definition")
	}
	return c.Current
}

// RefuseNesting throws if a definition is under way.
func (c *Compiler) RefuseNesting() {
	if d := c.Current; d != nil {
		c.faults.Throwf(fault.Nesting, "a definition begins inside %s: its %s is missing", d.Word.Label(), d.Closer)
	}
}

// Begin starts a definition, perhaps inside another. Label is what diagnostics call it, and closer is the word that ends it.
func (c *Compiler) Begin(name, label, closer string) *dict.Word {
	w := c.addUnfinished(name, label)
	w.Hidden = true
	if c.nested() || name == "" && closer == ";" {
		w.Traits |= dict.MayBeMethod
	}
	c.Open(w, closer)
	c.Current = &Definition{Word: w, Part: w, Closer: closer, outer: c.Current, wasCompiling: c.Compiling()}
	c.SetCompiling(true)
	return w
}

func (c *Compiler) addUnfinished(name, label string) *dict.Word {
	w := c.words.Add(name, dict.Colon)
	w.Routine = &code.Routine{Name: label, Owner: w.Index, Instrs: c.draft.instrs, Places: c.draft.places}
	w.Unfinished, c.draft = true, draft{}
	return w
}

// Reveal lets the word being defined be found by its name.
func (c *Compiler) Reveal() {
	d := c.Need()
	d.Word.Hidden, d.revealed = false, true
}

// Does ends the defining part of a word with a call of setAction, and begins the action, which is a word of its own.
func (c *Compiler) Does(setAction *dict.Word) {
	d := c.Need()
	action := c.addUnfinished("", d.Word.Label()+" does>")
	action.Traits |= dict.DoesAction
	c.Compile(lit(action.Token()), setAction.Call())
	c.finishPart(d)
	d.Part, d.Locals, d.landed, d.stride = action, nil, 0, nil
}

// End finishes the definition being compiled, which must be one that closer closes.
func (c *Compiler) End(closer string) {
	d := c.Need()
	if closer != d.Closer {
		c.faults.Throwf(fault.Control, "%s must end with %s, not %s", d.Word.Label(), d.Closer, closer)
	}
	c.finishPart(d)
	d.Word.Hidden, d.Word.Unfinished = !d.Word.Hidden && !d.revealed, false
	c.Shut(d.Word)
	c.Finished = d.Word
	if c.leave(); c.Current == nil {
		c.OnEnd(d.Word)
	}
}

func (c *Compiler) leave() {
	d := c.Current
	c.SetCompiling(d.outer != nil && d.wasCompiling)
	c.Current = d.outer
}

func (c *Compiler) finishPart(d *Definition) {
	if len(d.control) > 0 {
		c.unbalanced(d.control[len(d.control)-1])
	}
	if d.scratch.offset > 0 {
		c.wrapInScratch(d)
	}
	c.Compile(op(code.Exit))
	if r := d.Part.Routine; len(r.Instrs) <= maxDraft {
		c.draft, r.Instrs, r.Places = draft{r.Instrs[:0], r.Places[:0]}, slices.Clone(r.Instrs), slices.Clone(r.Places)
		clear(c.draft.places[:len(r.Places)]) // which would keep their lines
	}
	d.Part.Unfinished = d.Part == d.Word
	c.words.Runner.Finished(d.Part.Routine)
}

// Compile appends instructions to the definition, and returns the index of the last.
func (c *Compiler) Compile(instrs ...code.Instr) int32 {
	r, place := c.Need().Part.Routine, c.reader.Token()
	c.words.Charge(instrCost * len(instrs))
	c.words.Keep(place.Line)
	for _, in := range instrs {
		r.Instrs, r.Places = append(r.Instrs, in), append(r.Places, place)
	}
	return int32(len(r.Instrs) - 1)
}

// CompileString keeps text in data space, and compiles its address and length.
func (c *Compiler) CompileString(text string) {
	c.Need()
	length := Cell(len(text))
	address := c.memory.Reserve(c.memory.Aligned(length))
	copy(c.memory.Bytes(address, length), text)
	c.Compile(lit(address), lit(length))
}

func lit(x Cell) code.Instr                { return code.Instr{Op: code.Lit, A: x} }
func op(o code.Op) code.Instr              { return code.Instr{Op: o} }
func opWith(o code.Op, a int32) code.Instr { return code.Instr{Op: o, A: a} }
