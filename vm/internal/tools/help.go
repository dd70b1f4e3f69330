package tools

import (
	"fmt"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/check"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/source"
)

const (
	pageWidth = 79
	overview  = `help NAME       what a word, a class or a selector does
apropos TEXT    search the names and descriptions
words           list the words; classes lists the classes
see NAME        a definition's source; see-code shows its threaded code
inspect         ( object -- ) show an object's ivars; .s shows the stack
trace CODE      run the rest of the line, printing each call
debug CODE      the same, a step at a time; break NAME sets a breakpoint
profile CODE    the same, counting calls and time
include FILE    load a file
bye             leave
`
)

func (t *Tools) words() {
	lists := []*dict.List{*t.Words.First()}
	if neon := t.Words.List(dict.Neon); t.Reader.Dialect() == source.Neon && lists[0].ID == dict.Forth {
		lists = append(lists, neon, t.Words.List(dict.Mops))
	} else if t.Words.ReadsStandard() && lists[0].ID == dict.Forth {
		lists = append(lists, t.Words.List(dict.Gforth))
	}
	for _, l := range lists {
		var names []string
		for w := range l.All {
			if dict.Find(l, w.Name) == w && (l.ID != dict.Forth || dict.FindIn(t.Words, l, w.Name, t.Reader.Dialect()) == w) {
				names = append(names, w.Name)
			}
		}
		t.printWrapped("", names)
	}
}

func (t *Tools) printWrapped(indent string, items []string) {
	t.Out.FreshLine()
	line := indent
	for _, item := range items {
		t.Faults.Poll()
		if line != indent && len(line)+len(item) > pageWidth {
			t.Out.Print(strings.TrimRight(line, " ") + "\n")
			line = indent
		}
		line += item + " "
	}
	if line != indent {
		t.Out.Print(strings.TrimRight(line, " ") + "\n")
	}
}

// heading returns a word's name and stack effect, and its description.
func heading(w *dict.Word) (title, doc string) {
	effect, doc := w.Documentation()
	return strings.TrimSpace(w.Label() + " " + effect), doc
}

func (t *Tools) help() {
	t.Out.FreshLine()
	if t.Reader.PeekName() == "" {
		t.Out.Print(overview)
		if !t.Compiler.SeesNeon() {
			t.Out.Print("In standard Forth, say also neon before classes, inspect, trace, debug, break or profile.\n")
		}
		return
	}
	for _, s := range t.parseSubjects() {
		title, doc := heading(s.word)
		t.Out.Print(title + t.inferredEffect(s.word) + "\n")
		t.printWrapped("  ", strings.Fields(doc))
		if s.word.Describe != nil {
			for line := range strings.Lines(s.word.Describe()) {
				t.Out.Print("  " + strings.TrimRight(line, "\n") + "\n")
			}
		}
		if c := t.Classes.Named(s.word); c != nil {
			t.listMethods(c)
		}
		if start := s.word.Text.Start; start.Line != nil && !start.Line.Incidental {
			t.Out.Printf("  Defined at %s:%d.\n", start.Line.File, start.Line.Number)
		}
	}
}

// inferredEffect returns what to add to the heading of a word that declares none.
func (t *Tools) inferredEffect(w *dict.Word) string {
	if declared, _ := w.Documentation(); w.Kind == dict.Host || strings.Contains(declared, "--") {
		return ""
	}
	if effect := check.New(t.Words, t.Classes, true).Inferred(w); effect != "" {
		return " " + effect + ", by its code"
	}
	return ""
}

func (t *Tools) listMethods(c *dict.Class) {
	for _, s := range t.methodsOf(c) {
		effect, doc := s.word.Documentation()
		t.Out.Print(strings.TrimRight(fmt.Sprintf("    %-32s %s", s.name+" "+effect, doc), " ") + "\n")
	}
	for ancestor := c.Parent; ancestor != nil; ancestor = ancestor.Parent {
		inherited := []string{"From " + ancestor.Name + ":"}
		for _, s := range t.methodsOf(ancestor) {
			if c.Find(s.name) == s.word {
				inherited = append(inherited, s.name)
			}
		}
		if len(inherited) > 1 {
			t.printWrapped("  ", inherited)
		}
	}
}

func (t *Tools) apropos() {
	text := t.Reader.Name()
	var byName, byDescription []string
	for _, s := range t.subjects() {
		title, doc := heading(s.word)
		line := strings.TrimRight(fmt.Sprintf("%-36s %s", title, doc), " ") + "\n"
		if strings.Contains(source.Fold(s.word.Label()), source.Fold(text)) {
			byName = append(byName, line)
		} else if strings.Contains(source.Fold(doc), source.Fold(text)) {
			byDescription = append(byDescription, line)
		}
	}
	t.Out.FreshLine()
	if byName == nil && byDescription == nil {
		t.Out.Print("Nothing mentions " + text + ".\n")
	}
	t.Out.Print(strings.Join(append(byName, byDescription...), ""))
}
