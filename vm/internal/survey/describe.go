package survey

import (
	"strings"

	"github.com/neonforth/neonforth/vm/internal/check"
	"github.com/neonforth/neonforth/vm/internal/dict"
)

// Symbols returns all that the source has named or defined, and the words and methods that it could name now.
func (s *Survey) Symbols() []*Symbol {
	x := &s.index
	for w := range s.Words.Newest {
		if s.Compiler.Visible(w) && w.List.ID != dict.Private {
			x.ofWord(w)
		}
	}
	for c := range s.Classes.All {
		class := x.ofWord(c.Word)
		if class.Kind = "class"; c.Parent != nil {
			class.Class = x.ofWord(c.Parent.Word)
		}
		for _, w := range c.Methods {
			method := x.ofWord(w)
			method.Name, method.Kind, method.Owner = strings.TrimPrefix(w.Label(), c.Name+" "), "method", class
		}
	}
	checker := s.Checker(true)
	for i := 0; i < len(x.all); i++ { // describing an object may add its class
		if x.all[i].word != nil {
			x.describe(x.all[i], checker)
		}
	}
	return x.all
}

// letGo describes the words from one on, for good.
func (x *index) letGo(first *dict.Word, checker *check.Checker) {
	for i := x.Words.Count() - 1; i >= first.Index; i-- {
		if s := x.words[x.Words.At(i)]; s != nil {
			x.describe(s, checker)
			x.owed += len(s.Doc) + len(s.Effect)
			delete(x.words, s.word)
			s.word = nil
		}
	}
}

func (x *index) describe(s *Symbol, checker *check.Checker) {
	w := s.word
	if s.Effect, s.Doc = w.Documentation(); !strings.Contains(s.Effect, "--") && w.Kind != dict.Host {
		s.Effect = strings.TrimSpace(s.Effect + " " + checker.Inferred(w))
	}
	if s.Kind != "method" {
		s.Name = w.Label()
	}
	if s.Kind == "" {
		x.classify(s)
	}
	if start := w.Text.Start; start.Line != nil && !start.Line.Incidental {
		s.From, s.To = start, w.Text.Closer()
	}
}

func (x *index) classify(s *Symbol) {
	switch w := s.word.Resolved(); {
	case x.Classes.GivesObject(w):
		address, _ := w.Gives()
		if s.Kind = "object"; x.Classes.Lookup(x.Classes.Of(address)) != nil {
			s.Class = x.ofWord(x.Classes.Lookup(x.Classes.Of(address)).Word)
		}
	case w.Kind == dict.Constant:
		s.Kind = "constant"
	case w.Body != 0 && w.Kind != dict.Deferred:
		s.Kind = "data"
	case w.Immediate || x.Words.BuiltIn(w.Index) && (strings.HasPrefix(w.Name, ":") || w.Name == "<super" || w.Name == "exit"):
		s.Kind = "syntax"
	default:
		s.Kind = "word"
	}
}
