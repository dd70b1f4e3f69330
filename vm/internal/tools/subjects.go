package tools

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// A subject is a word, or a method with its class.
type subject struct {
	name  string
	word  *dict.Word
	class *dict.Class
}

// subjects returns the visible words and all methods, the oldest first.
func (t *Tools) subjects() []subject {
	var subjects []subject
	for w := range t.Words.Newest {
		if t.Compiler.Visible(w) && !w.List.Private() {
			subjects = append(subjects, subject{name: w.Name, word: w})
		}
	}
	for c := range t.Classes.All {
		if c.Word.List == nil || !c.Word.List.Private() {
			subjects = append(subjects, t.methodsOf(c)...)
		}
	}
	slices.SortStableFunc(subjects, func(a, b subject) int { return cmp.Compare(a.word.Index, b.word.Index) })
	return subjects
}

// methodsOf returns a class's own methods, the oldest first. The library keeps those in parentheses to itself.
func (t *Tools) methodsOf(c *dict.Class) (methods []subject) {
	for _, selector := range slices.Sorted(maps.Keys(c.Methods)) {
		method := c.Methods[selector]
		if strings.HasPrefix(selector, "(") && t.Words.BuiltIn(method.Index) {
			continue
		}
		if asWritten := strings.TrimPrefix(method.Label(), c.Name+" "); source.Fold(asWritten) == selector {
			selector = asWritten
		}
		methods = append(methods, subject{selector, method, c})
	}
	slices.SortStableFunc(methods, func(a, b subject) int { return cmp.Compare(a.word.Index, b.word.Index) })
	return methods
}

// parseSubjects parses a word's name, a class and a selector in either order, or a selector alone,
// which stands for all its methods.
func (t *Tools) parseSubjects() (found []subject) {
	name := t.Reader.Name()
	w := t.Compiler.Find(name)
	if w == nil {
		w = cmp.Or(dict.Find(t.Words.List(dict.Neon), name), dict.Find(t.Words.List(dict.Mops), name))
	}
	if w != nil {
		if c := t.Classes.Named(w); c != nil && strings.HasSuffix(t.Reader.PeekName(), ":") && len(t.Reader.PeekName()) > 1 {
			selector := t.Reader.Name()
			return []subject{{selector, t.Classes.Method(c, selector), c}}
		}
		found = append(found, subject{name: name, word: w})
	}
	if next := t.Compiler.Find(t.Reader.PeekName()); w == nil && next != nil && strings.HasSuffix(name, ":") {
		if c := t.Classes.Named(next); c != nil {
			t.Reader.Name()
			return []subject{{name, t.Classes.Method(c, name), c}}
		}
	}
	var selectors []string
	for c := range t.Classes.All {
		if method := c.Methods[source.Fold(name)]; method != nil {
			found = append(found, subject{name, method, c})
		}
		selectors = slices.AppendSeq(selectors, maps.Keys(c.Methods))
	}
	if found == nil {
		slices.Sort(selectors)
		t.Reader.Undefined(name, selectors...)
	}
	return found
}

// An Entry is what help knows of a word or a method. inside.Entry describes the fields.
type Entry struct {
	Name, Class string
	List        Cell
	Effect, Doc string
	Place       code.Place
	Word        *dict.Word
}

// Entries returns the subjects, and then the names that only an open class or definition knows.
func (t *Tools) Entries() (entries []Entry) {
	for _, s := range t.subjects() {
		e := Entry{Name: s.name, Place: s.word.Text.Start, Word: s.word}
		e.Effect, e.Doc = s.word.Documentation()
		if s.class != nil {
			e.Class = s.class.Name
		} else {
			e.List = s.word.List.ID
		}
		entries = append(entries, e)
	}
	for _, r := range t.Interpreter.Recognizers {
		for _, name := range r.Names(t.States) {
			entries = append(entries, Entry{Name: name})
		}
	}
	if d := t.Compiler.Current; d != nil {
		for _, l := range d.Locals {
			if l.Name == compile.LocalName(l.Name) {
				entries = append(entries, Entry{Name: l.Name})
			}
		}
	}
	return entries
}
