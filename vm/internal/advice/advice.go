// Package advice brings the checker to an ordinary run. An [Adviser] warns of a definition that is typed at the prompt.
// After a stack underflow it names the words that may be at fault, and the call that lacks an argument (blame.go).
package advice

import (
	"strings"

	"github.com/neonforth/neonforth/vm/internal/check"
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/kernel"
)

// An Adviser is the checker in an ordinary run, where it costs nothing until it is asked.
type Adviser struct {
	kernel.Parts
	// Checking says that all definitions will be judged, and not only those typed at the prompt.
	Checking  bool
	bareIvars map[code.Place]*dict.Class
}

// New returns one that is told of each definition's end.
func New(r kernel.Parts) *Adviser {
	a := &Adviser{Parts: r, bareIvars: map[code.Place]*dict.Class{}}
	r.Compiler.OnEnd = a.advise
	return a
}

// Checker returns a new one. Whole says that all the program's classes are loaded.
func (a *Adviser) Checker(whole bool) *check.Checker {
	c := check.New(a.Words, a.Classes, whole)
	c.BareIvars = a.bareIvars
	return c
}

func (a *Adviser) prompting() bool { return a.Reader.Current != nil && a.Reader.Current.Prompt }

// NoteIvar is told that the name just parsed is an ivar that holds an object of a class, or raw bytes if that is nil.
func (a *Adviser) NoteIvar(class *dict.Class) {
	s := a.Reader.Current
	if class == nil || !a.Checking && !a.prompting() || !a.Compiler.Compiling() || s.Token != s.LastName {
		return
	}
	place := s.Token
	a.Words.OnForget(func() { delete(a.bareIvars, place) })
	a.bareIvars[place] = class
}

// PartsOf returns the definition that has just ended, with its quotations and what follows its does>.
func (a *Adviser) PartsOf(first *dict.Word) (parts []*dict.Word) {
	for i := first.Index; i < a.Words.Count(); i++ {
		if w := a.Words.At(i); w.Kind == dict.Colon && !a.Words.BuiltIn(i) {
			parts = append(parts, w)
		}
	}
	return parts
}

func (a *Adviser) advise(first *dict.Word) {
	if !a.prompting() {
		return
	}
	was := first.Immediate
	first.Immediate = was || dict.Same("immediate", a.Reader.PeekName())
	var warnings []check.Warning
	checker := a.Checker(false)
	for _, w := range a.PartsOf(first) {
		warnings = append(warnings, checker.Warnings(w)...)
	}
	first.Immediate = was
	for _, w := range warnings {
		a.Interpreter.Warn(w.Text)
	}
}

// Suspects returns a few warnings for the words that had a part in an underflow: those under way, those that
// the line being interpreted had run before, and all that they call.
func (a *Adviser) Suspects(calls []fault.Call) (warnings []check.Warning) {
	const enough = 3
	var words []*dict.Word
	for _, call := range calls {
		switch {
		case call.Place.Line == nil:
		case call.Word != "":
			if w := a.maker(call); w != nil {
				words = append(words, w)
			}
		default:
			words = append(words, a.named(call.Place.Line.Text[:call.Place.End])...)
		}
	}
	checker := a.Checker(true)
	for _, w := range checker.Involved(words) {
		warnings = append(warnings, checker.Warnings(w)...)
		if len(warnings) >= enough {
			return warnings[:enough]
		}
	}
	return warnings
}

// named returns the words and methods that a line runs, which leaves out what it only defines.
func (a *Adviser) named(line string) (words []*dict.Word) {
	defining := false
	for token := range strings.FieldsSeq(line) {
		if w := a.Compiler.Find(token); w.Is(dict.OpensDefinition | dict.ClosesDefinition) {
			defining = w.Is(dict.OpensDefinition)
		} else if !defining {
			words = append(append(words, w), a.Classes.Methods(token)...)
		}
	}
	return words
}
