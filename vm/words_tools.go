package vm

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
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

func (m *Machine) defineToolWords() {
	m.declare(ForthList, []declaration{
		{"words", "( -- )", "List the words of the first word list, the newest first, and in NEON source those of neon.", ordinary, (*Machine).words},
		{"help", `( "name" -- )`, "Describe a word, a class or a selector. With no name, list the tools.", ordinary, (*Machine).help},
		{"apropos", `( "text" -- )`, "List the words and methods whose name or description has the text.", ordinary, (*Machine).apropos},
		{"see", `( "name" -- )`, "Show the source of a word, a class, or a method such as Rect draw:.", ordinary, func(m *Machine) {
			for _, s := range m.parseSubjects() {
				m.see(s.word)
			}
		}},
		{"see-code", `( "name" -- )`, "Show a word's or a method's threaded code, before and after optimising.", ordinary, func(m *Machine) {
			for _, s := range m.parseSubjects() {
				m.listCode(s.word)
			}
		}},
	})
	// Standard programs ask whether words such as debug are defined, so these are not in forth.
	m.declare(NeonList, []declaration{
		{"trace", `( i*x "code" -- j*x )`, "Run the rest of the line, printing each call with its arguments and results.", ordinary, func(m *Machine) {
			m.watchLine(&tracer{m: m, arities: arities{}})
		}},
		{"profile", `( i*x "code" -- j*x )`, "Run the rest of the line, then print the calls and time of each word.", ordinary, (*Machine).profile},
		{"debug", `( i*x "code" -- j*x )`, "Run the rest of the line a step at a time.", ordinary, func(m *Machine) {
			g := &debugger{m: m, pace: stepInto}
			if m.watchLine(g); g.locals == nil {
				m.notice("debug stops only in your own words, and that line called none")
			}
		}},
		{"break", `( "name" -- )`, "Enter the debugger whenever a word or a method is called. With no name, list the breakpoints.", ordinary, (*Machine).breakOrList},
		{"unbreak", `( "name" -- )`, "Remove a breakpoint, or with no name all of them.", ordinary, (*Machine).unbreak},
	})
}

// A subject is a word, or a method with its class.
type subject struct {
	name  string
	word  *word
	class *class
}

// subjects returns the visible words and all methods, the oldest first.
func (m *Machine) subjects() []subject {
	var subjects []subject
	for _, w := range m.dictionary.words[1:] {
		if m.visible(w) && w.list.id != PrivateList {
			subjects = append(subjects, subject{name: w.name, word: w})
		}
	}
	for _, c := range m.objects.classes {
		subjects = append(subjects, c.subjects()...)
	}
	slices.SortStableFunc(subjects, func(a, b subject) int { return cmp.Compare(a.word.index, b.word.index) })
	return subjects
}

// subjects returns a class's own methods, the oldest first.
func (c *class) subjects() (methods []subject) {
	if c == nil {
		return nil
	}
	for _, selector := range slices.Sorted(maps.Keys(c.methods)) {
		method := c.methods[selector]
		if asWritten := strings.TrimPrefix(method.label(), c.name+" "); fold(asWritten) == selector {
			selector = asWritten
		}
		methods = append(methods, subject{selector, method, c})
	}
	slices.SortStableFunc(methods, func(a, b subject) int { return cmp.Compare(a.word.index, b.word.index) })
	return methods
}

// classNamed returns the class that a word stands for, or nil.
func (m *Machine) classNamed(w *word) *class {
	for _, c := range slices.Backward(m.objects.classes) {
		if c != nil && c.word == w {
			return c
		}
	}
	return nil
}

// peekName returns the next name in the line without parsing it.
func (m *Machine) peekName() string {
	defer m.Store(inAddress, m.Fetch(inAddress))
	start, end, _ := m.scan(' ', true)
	return m.slice(start, end)
}

// parseSubjects parses a word's name, a class and a selector in either order, or a selector alone,
// which stands for all its methods.
func (m *Machine) parseSubjects() (found []subject) {
	name := m.Name()
	w := m.find(name)
	if w == nil {
		w = m.dictionary.lists[NeonList-1].find(fold(name))
	}
	if w != nil {
		if c := m.classNamed(w); c != nil && strings.HasSuffix(m.peekName(), ":") && len(m.peekName()) > 1 {
			selector := m.Name()
			return []subject{{selector, m.method(c, selector), c}}
		}
		found = append(found, subject{name: name, word: w})
	}
	if next := m.find(m.peekName()); w == nil && next != nil && strings.HasSuffix(name, ":") {
		if c := m.classNamed(next); c != nil {
			m.Name()
			return []subject{{name, m.method(c, name), c}}
		}
	}
	var selectors []string
	for _, c := range m.objects.classes {
		if c == nil {
			continue
		}
		if method := c.methods[fold(name)]; method != nil {
			found = append(found, subject{name, method, c})
		}
		selectors = slices.AppendSeq(selectors, maps.Keys(c.methods))
	}
	if found == nil {
		slices.Sort(selectors)
		m.Undefined(name, selectors...)
	}
	return found
}

func (m *Machine) words() {
	lists := []*wordList{*m.firstList()}
	if neon := m.dictionary.lists[NeonList-1]; m.dialect() == Neon && lists[0].id == ForthList {
		lists = append(lists, neon)
	}
	for _, l := range lists {
		var names []string
		for w := range m.wordsOf(l) {
			if l.find(fold(w.name)) == w {
				names = append(names, w.name)
			}
		}
		m.printWrapped("", names)
	}
}

func (m *Machine) printWrapped(indent string, items []string) {
	m.freshLine()
	line := indent
	for _, item := range items {
		if m.Poll(); line != indent && len(line)+len(item) > pageWidth {
			m.Print(strings.TrimRight(line, " ") + "\n")
			line = indent
		}
		line += item + " "
	}
	if line != indent {
		m.Print(strings.TrimRight(line, " ") + "\n")
	}
}

// heading returns a word's name and stack effect, and its description.
func (w *word) heading() (heading, doc string) {
	effect, doc := w.documentation()
	return strings.TrimSpace(w.label() + " " + effect), doc
}

func (m *Machine) help() {
	if m.freshLine(); m.peekName() == "" {
		if m.Print(overview); !m.seesNeon() {
			m.Print("In standard Forth, say also neon before classes, inspect, trace, debug, break or profile.\n")
		}
		return
	}
	for _, s := range m.parseSubjects() {
		heading, doc := s.word.heading()
		m.Print(heading + "\n")
		m.printWrapped("  ", strings.Fields(doc))
		if s.word.describe != nil {
			for line := range strings.Lines(s.word.describe()) {
				m.Print("  " + strings.TrimRight(line, "\n") + "\n")
			}
		}
		if c := m.classNamed(s.word); c != nil {
			m.listMethods(c)
		}
		if start := s.word.text.start; start.Line != nil && !start.Line.Incidental {
			m.Print(fmt.Sprintf("  Defined at %s:%d.\n", start.Line.File, start.Line.Number))
		}
	}
}

func (m *Machine) listMethods(c *class) {
	for _, s := range c.subjects() {
		effect, doc := s.word.documentation()
		m.Print(strings.TrimRight(fmt.Sprintf("    %-32s %s", s.name+" "+effect, doc), " ") + "\n")
	}
	for ancestor := c.parent; ancestor != nil; ancestor = ancestor.parent {
		inherited := []string{"From " + ancestor.name + ":"}
		for _, s := range ancestor.subjects() {
			if c.find(s.name) == s.word {
				inherited = append(inherited, s.name)
			}
		}
		if len(inherited) > 1 {
			m.printWrapped("  ", inherited)
		}
	}
}

func (m *Machine) apropos() {
	text := m.Name()
	var byName, byDescription []string
	for _, s := range m.subjects() {
		heading, doc := s.word.heading()
		line := strings.TrimRight(fmt.Sprintf("%-36s %s", heading, doc), " ") + "\n"
		if strings.Contains(fold(s.word.label()), fold(text)) {
			byName = append(byName, line)
		} else if strings.Contains(fold(doc), fold(text)) {
			byDescription = append(byDescription, line)
		}
	}
	if m.freshLine(); byName == nil && byDescription == nil {
		m.Print("Nothing mentions " + text + ".\n")
	}
	m.Print(strings.Join(append(byName, byDescription...), ""))
}
