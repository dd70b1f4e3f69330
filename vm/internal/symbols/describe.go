package symbols

import (
	"strings"

	"github.com/neonforth/neonforth/vm/internal/check"
	"github.com/neonforth/neonforth/vm/internal/dict"
)

// Symbols returns all that the source has named or defined, and the words and methods that it could name now.
func (x *Index) Symbols(checker *check.Checker) []*Symbol {
	for w := range x.Words.Newest {
		if x.Compiler.Visible(w) && w.List.ID != dict.Private {
			x.ofWord(w)
		}
	}
	for c := range x.Classes.All {
		class := x.ofWord(c.Word)
		class.Kind = "class"
		if c.Parent != nil {
			class.Class = x.ofWord(c.Parent.Word)
		}
		for _, w := range c.Methods {
			method := x.ofWord(w)
			method.Name, method.Kind, method.Owner = strings.TrimPrefix(w.Label(), c.Name+" "), "method", class
		}
	}
	for i := 0; i < len(x.all); i++ { // describing an object may add its class
		if x.all[i].word != nil {
			x.describe(x.all[i], checker)
		}
	}
	return x.all
}

// LetGo describes the words from one on, for good.
func (x *Index) LetGo(first *dict.Word, checker *check.Checker) {
	for i := x.Words.Count() - 1; i >= first.Index; i-- {
		if s := x.words[x.Words.At(i)]; s != nil {
			x.describe(s, checker)
			x.owed += len(s.Doc) + len(s.Effect)
			delete(x.words, s.word)
			s.word = nil
		}
	}
}

func (x *Index) describe(s *Symbol, checker *check.Checker) {
	w := s.word
	s.Effect, s.Doc = w.Documentation()
	if !strings.Contains(s.Effect, "--") && w.Kind != dict.Host {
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

func (x *Index) classify(s *Symbol) {
	switch w := s.word.Resolved(); {
	case x.Classes.GivesObject(w):
		address, _ := w.Gives()
		s.Kind = "object"
		if x.Classes.Lookup(x.Classes.Of(address)) != nil {
			s.Class = x.ofWord(x.Classes.Lookup(x.Classes.Of(address)).Word)
		}
	case w.Kind == dict.Constant:
		s.Kind = "constant"
	case w.Body != 0 && w.Kind != dict.Deferred:
		s.Kind = "data"
	case w.IsKeyword():
		s.Kind = "syntax"
	default:
		s.Kind = "word"
	}
}
