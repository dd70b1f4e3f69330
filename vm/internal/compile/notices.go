package compile

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// Notice reports something that is no error, at the token being interpreted.
func (in *Interpreter) Notice(text string) {
	if in.notify == nil || in.memory.Fetch64(space.Warnings) == 0 {
		return
	}
	in.out.Flush()
	if s := in.reader.Current; s != nil && !s.Prompt {
		text = source.PositionOf(s.Token).String() + ": " + text
	}
	in.notify(source.Printable(text))
}

// Warn is Notice for a likely mistake, which a check counts among its problems.
func (in *Interpreter) Warn(text string) {
	if in.Monitor == nil {
		in.Notice("warning: " + text)
	} else if in.memory.Fetch64(space.Warnings) != 0 {
		in.Monitor.Warn(text)
	}
}

// Naming speaks up when a new name will hide an older one by surprise.
func (in *Interpreter) Naming(name string) {
	if c := in.driver.Host; c != nil && dict.Same(c.Name, name) && in.classes.Named(c) != nil {
		in.Warn(fmt.Sprintf("the object %s hides its class %s, since capitals make no difference", name, c.Name))
	} else if s := in.reader.Current; s != nil && s.Prompt && FindAs(in.Compiler, name, in.reader.Dialect()) != nil {
		in.Notice("redefined " + name)
	}
}

// warnOfRecursion speaks up when a word that replaces a built-in one calls itself, or when any that replaces
// another does so before it has a way out.
func (in *Interpreter) warnOfRecursion(w *dict.Word) {
	if w != in.Outermost() || in.warned == w || !in.words.Sealed() || !w.Hidden { // it is not hidden after recursive
		return
	}
	older := w.Shadowed()
	if older == nil {
		older = dict.Find(in.words.List(dict.Neon), w.Name)
	}
	if older != nil && in.words.BuiltIn(older.Index) {
		in.warned = w
		in.Warn(fmt.Sprintf("%s calls itself here; a standard Forth would call the built-in %[1]s", w.Name))
	} else if older != nil && in.Current.Part == w && !slices.ContainsFunc(w.Routine.Instrs, in.mayTurn) {
		in.warned = w
		in.Warn(fmt.Sprintf("%s always calls itself here; Mops and a standard Forth would call the older %[1]s", w.Name))
	}
}

func (in *Interpreter) mayTurn(i code.Instr) bool { return i.Op.Jumps() || in.exits(i) }
