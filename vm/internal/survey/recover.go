package survey

import (
	"errors"
	"fmt"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// errCannotKnow stops a word that did not compile. A host stops one that reaches for the outside with any error of this kind.
var errCannotKnow = fmt.Errorf("the check cannot run this: %w", errors.ErrUnsupported)

// padding is how many zeros stand in for the results of a word that failed, so that "nosuch constant x" still defines x.
const padding = 8

// Doubts are the reasons to keep quiet about an error.
type doubts struct {
	state bool // the stacks and the memory may not be what a run would have made them
	names bool // a file is missing, and with it any name
	ended bool // a run would have stopped by now, so what follows may be no program

	unmarked   map[int32]bool // the indexes of the words that the program's own immediate was meant for
	assembling bool           // the tokens are another Forth's assembly language

	line    *code.Line    // on which a word has failed
	depths  effect.Depths // before that
	excused map[string]bool
	next    code.Place // a token that the word that failed might have parsed
	damaged *dict.Word // the definition that has had an error, and whose code is not what was meant
}

// An attempt is one token to interpret.
type attempt struct {
	token     string
	place     code.Place
	interpret func()
	fresh     bool
	enclosed  bool // by the token that included its file, or that parsed it
	failed    bool
	retried   int
}

// excuse keeps quiet about a folded name, if it turns out not to be defined.
func (s *Survey) excuse(name string) {
	if !s.doubts.excused[name] && s.Memory.Hold(recordCost+len(name)) {
		s.doubts.excused[strings.Clone(name)] = true
	}
}

// doubtLine keeps quiet about what goes wrong in the rest of the line.
func (s *Survey) doubtLine() {
	if line := s.Reader.Current.Line; s.doubts.line != line {
		s.doubts.line, s.doubts.depths = line, s.depths()
	}
}

// followImmediate is for the source of another Forth system, whose own immediate does not work on this one's words.
// A definition that names such a word is not compiled as it was meant to be, so it is not judged.
func (s *Survey) followImmediate(token string) {
	w, latest := s.Compiler.Find(token), s.Words.Latest()
	switch {
	case w == nil || s.Words.BuiltIn(w.Index):
	case s.Compiler.Compiling() && s.doubts.unmarked[w.Index] && !w.Immediate:
		s.doubts.damaged = s.Compiler.Outermost()
	case !s.Compiler.Compiling() && dict.Same(w.Name, "immediate") && latest != nil:
		s.doubts.unmarked[latest.Index] = true
		s.Words.OnForget(func() { delete(s.doubts.unmarked, latest.Index) })
	}
}

// startLine takes the padding off when the line that needed it has ended.
func (s *Survey) startLine(line *code.Line) {
	if s.doubts.line == nil || s.doubts.line == line {
		return
	}
	for s.doubts.line = nil; s.depths().Data > s.doubts.depths.Data; {
		s.Stacks.Pop64()
	}
	for s.depths().Float > s.doubts.depths.Float {
		s.Stacks.PopFloat()
	}
}

func (s *Survey) try(t *attempt) {
	words, compiling := s.Words.Count(), s.Compiler.Compiling()
	f := s.Driver.Protect(t.interpret)
	defined := s.Words.Count() != words
	if s.doubts.line != nil && defined {
		s.doubts.state = true // it was defined with the padding
	}
	if f == nil {
		return
	}
	t.failed = true
	if s.budget.Context.Err() != nil {
		s.Faults.Halt(f)
	} else if s.budget.spent {
		s.overrun(t, f)
		s.doubts.names = s.doubts.names || defined // it might have defined more
	}
	s.Faults.Story = nil
	s.Memory.MendBase()
	switch {
	case f.Ends || errors.Is(f.Cause, errTooLong) || errors.Is(f.Cause, errors.ErrUnsupported):
		s.stopRunning(t, f)
	case s.worthTelling(t, f, compiling):
		s.note(f)
	default:
		s.holdBack(f, t.place)
	}
	switch {
	case t.token == "":
		end := int32(len(s.Reader.Current.Line.Text))
		s.Reader.Blame(code.Place{Line: s.Reader.Current.Line, Start: end, End: end}) // so that what is open reaches that far
		for s.Compiler.OpenInSource() && s.closeInnermost() {
		}
	case s.Compiler.Current == nil && s.Compiler.Compiling():
		s.Compiler.SetCompiling(false)
	case f.Code == fault.Undefined && s.beginAssembly(t):
	case s.mendStructure(t, f):
	default:
		s.passOver(t, f)
	}
}

// overrun deals with a token that has used up its time. If it was read before, a word is going over the text again and again.
func (s *Survey) overrun(t *attempt, f *fault.Fault) {
	if !t.fresh && t.enclosed {
		s.Faults.Halt(f)
	}
	s.budget.overruns++
	s.budget.renew()
	if !t.fresh {
		from := s.Reader.Current
		for from.Line.Number < s.budget.furthest[textOf(from)].Line.Number && s.Reader.Refill() {
			s.budget.renew()
		}
		s.Reader.SkipLine()
	}
}

// worthTelling reports whether a fault is a mistake of its own, and notes the doubts that it casts.
func (s *Survey) worthTelling(t *attempt, f *fault.Fault, compiling bool) bool {
	d, open := &s.doubts, s.Compiler.Outermost()
	switch name := source.Fold(s.Reader.Token().Text()); {
	case d.ended && !compiling:
		return false
	case f.Code == fault.Undefined:
		d.state = d.state || !compiling
		if t.place == d.next {
			s.excuse(name)
		}
		return !d.excused[name] && !d.names
	case errors.Is(f.Cause, fault.ErrCannotInclude):
		d.state, d.names = true, true
		return d.line == nil && s.lacks.asked != t.place.Line
	case compiling && open != nil && d.damaged == open && f.Code != fault.NotUnderstood && f.Code != fault.Nesting && t.token != "":
		return false
	case compiling || t.token == "":
		return !d.names || f.Code != fault.NotUnderstood
	case f.Code == fault.NotUnderstood || f.Code == fault.Nesting:
		return !d.names && d.line == nil
	case s.comesFromLack(t, f):
		d.state = true
		s.stopForLack(t, f)
	}
	return !d.state && d.line == nil
}

// mendStructure deals with a definition or a class that is not closed as it should be, and reports whether that was the fault.
func (s *Survey) mendStructure(t *attempt, f *fault.Fault) bool {
	d, token := s.Compiler.Current, source.Fold(t.token)
	switch {
	case d != nil && (f.Code == fault.Control || f.Code == fault.NoName) && s.Reader.Current.LastName.Line != nil && s.closes(s.Reader.Current.LastName.Text()):
		if token == ";]" && d.Closer != token { // a stray one
			return false
		}
		for s.closeInnermost() && token != ";]" && s.Compiler.Current != nil {
		}
	case d != nil && f.Code == fault.Undefined && s.endsWithColon(d.Part):
		for s.closeInnermost() && s.Compiler.Current != nil {
		}
		s.Driver.Protect(func() { s.Compiler.Begin(t.token, t.token, ";") })
	case f.Code == fault.Nesting && t.retried < 2 && s.Reader.Current.Line == t.place.Line && s.closeInnermost():
		t.retried, t.failed = t.retried+1, false
		s.Memory.Store(space.In, min(t.place.End+1, s.Reader.Current.Length))
		s.Reader.Current.Token, s.Reader.Current.LastName = t.place, t.place
		s.try(t)
	default:
		return false
	}
	return true
}

func (s *Survey) closes(token string) bool {
	return s.Compiler.Find(token).Is(dict.ClosesDefinition) || token == ";]"
}

// endsWithColon reports whether the latest thing compiled is the : that was to begin the next definition.
func (s *Survey) endsWithColon(w *dict.Word) bool {
	instrs := w.Routine.Instrs
	return len(instrs) > 0 && instrs[len(instrs)-1] == s.Words.Original(":").Call()
}

// closeInnermost ends what is open by its own closing word, and reports whether it could.
func (s *Survey) closeInnermost() bool {
	w, closer := s.Compiler.Innermost()
	if w == nil {
		return false
	}
	s.Driver.Protect(func() {
		if s.Compiler.Current != nil {
			s.doubts.damaged = s.Compiler.Outermost()
			s.Compiler.Replace(s.missing)
			s.Compiler.SetCompiling(true)
		}
		if ender := dict.Search(s.Words, closer, source.Neon); ender != nil {
			s.Driver.Execute(ender.Resolved())
		}
	})
	if still, _ := s.Compiler.Innermost(); still == w {
		s.Compiler.Abandon(w.Index)
	}
	return true
}

// passOver goes on as if the token had done what it was meant to.
func (s *Survey) passOver(t *attempt, f *fault.Fault) {
	d, from := &s.doubts, s.Reader.Current
	if f.Code == fault.Undefined && from.LastName == t.place {
		s.skipText(t.token)
	}
	if open := s.Compiler.Outermost(); open != nil {
		s.Driver.Protect(func() { s.Compiler.Compile(s.missing.Call()) })
		d.damaged = open
	}
	if s.Compiler.Compiling() {
		return
	}
	if w := s.Words.Latest(); w != nil && w.Kind == dict.Created && w.Text.Start.Line == t.place.Line && w.Text.Start.Start == t.place.Start {
		w.SetCode(code.Instr{Op: code.Lit, A: w.Body}, s.missing.Call()) // in place of the does> that may have been to come
		s.Driver.Uncompile(w)
	}
	if from.LastName != t.place && f.Code != fault.Undefined { // it was defining this name, perhaps
		s.excuse(source.Fold(from.LastName.Text()))
	}
	if next := s.Reader.PeekName(); next != "" {
		read := min(max(s.Memory.Peek(space.In), 0), int32(len(from.Line.Text)))
		start := read + int32(strings.Index(from.Line.Text[read:], next))
		d.next = code.Place{Line: from.Line, Start: start, End: start + int32(len(next))}
	}
	s.doubtLine()
	s.Driver.Protect(func() {
		for range padding {
			s.Stacks.Push(0)
			s.Stacks.PushFloat(0)
		}
	})
}

// skipText passes over the rest of a string or a comment whose opening word is misspelt, or lacks its space.
func (s *Survey) skipText(token string) {
	if !strings.ContainsAny(token, `"(\`) {
		return
	}
	switch rest := s.Reader.Rest(); {
	case strings.Count(token, `"`) == 1 && strings.Contains(rest, `"`):
		s.Reader.Scan('"', false)
	case strings.Contains(token, "(") && !strings.Contains(token, ")") && strings.Count(rest, ")") > strings.Count(rest, "("):
		s.Reader.Scan(')', false)
	case token[0] == '\\':
		s.Reader.SkipLine()
	}
}
