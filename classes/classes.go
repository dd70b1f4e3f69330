// Package classes is NEON's object layer: the syntax of classes and sends, the layout of objects, and the heap
// that nameless ones live on. It also has those of NEON's other words that parse. The classes themselves, from
// Object down, are written in NEON, in lib/objects.
//
// A method is a word that finds its receiver on top of its arguments and keeps it in a local. An ivar is the
// receiver plus a constant. So an early-bound send is a plain call, which the optimiser may inline, and only a
// late-bound one uses the machine's method tables.
//
// An object holds its parent's ivars, then its own, then its elements if it is indexed. An ivar is an object too,
// with the header that [inside.Disposed] describes, unless it is raw bytes:
//
//	| class | class | ivar ... | count | width | offset | class | ivar ... | bytes | elements ...
//	        ^ the object       ^ an indexed ivar's header
//
// A record's ivars have no headers either, where their classes can do without: see record.go.
//
// A program can overwrite any of that. So what is known of a class is kept here, out of its reach, and a header
// is only ever used to look a class up.
//
// The first class to be defined is the root. The classes defined while the system boots are the library's: their
// ivars are hidden from a program's subclasses, and their release: may be sent twice.
package classes

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const (
	codeUnderflow   = -4
	codeDictionary  = -8
	codeArgument    = -12
	codeUndefined   = -13
	codeCompileOnly = -14
	codeNoName      = -16
	codeControl     = -22
	codeNumber      = -24
	codeNesting     = -29
	codeWrongName   = -32
	codeAllocate    = -59

	codeIndex         = -4000
	codeNotObject     = -4001
	codeDisposed      = -4002
	codeNotUnderstood = -4003
	codeNotReceiver   = -4004
	codeDeclaration   = -4005
	codeNotOnHeap     = -4006
	codeNotIndexed    = -4007
	codeMismatch      = -4008
	codeUnsupplied    = -4009
	codeHidden        = -4013
	codeNotRecord     = -4014
)

// A layer is the object layer of one machine.
type layer struct {
	m    *inside.Machine
	cell vm.Cell // the size of one

	root    *class
	classes []*class // by id, counting from inside.Disposed; nil where one was forgotten
	byWord  map[vm.Cell]*class
	named   map[vm.Cell]object // by the word that gives the address
	shadows map[vm.Cell]bool   // ordinary words whose names :m has made selectors

	underWay

	forwards    forwards
	proven      []int // by class: 1 more than the fewest cells on the stack with which its initialisers have succeeded
	quarantine  quarantine
	quotations  quotations
	temporaries temporaries
	signatures  map[vm.Cell]signature // of the Toolbox's routines that call has run

	// Words that the layer uses, found once because a program may redefine their names.
	plus, drop, parseName, float, flushFile, closeFile, instantiate, requireIndexed vm.Cell

	publicIvar, classAs vm.Cell

	assigners []vm.Cell // -> and its like
	inAddress vm.Cell
}

// underWay is what the layer is in the middle of reading.
type underWay struct {
	open       *class // between :class and ;class
	visibility visibility
	group      *group // between record{ or static{ and its }
	inMethod   bool
	brackets   int
}

// Install defines the words of the object layer. Call it under [vm.Machine.Run], before the machine is sealed.
func Install(m *inside.Machine) {
	l := &layer{
		m: m, cell: m.CellSize(), plus: m.Find("+"), drop: m.Find("drop"), parseName: m.Find("parse-name"), float: m.Find("float"),
		flushFile: m.Find("flush-file"), closeFile: m.Find("close-file"),
		assigners: []vm.Cell{m.Find("to"), m.Find("->"), m.Find("++>"), m.Find("-->")},
		classes:   []*class{nil}, byWord: map[vm.Cell]*class{}, named: map[vm.Cell]object{}, shadows: map[vm.Cell]bool{},
	}
	m.AddState(l)
	m.Execute(m.Find(">in"))
	l.inAddress = m.Pop()
	l.defineDeclarations()
	l.defineSends()
	l.defineQuotations()
	l.defineInstances()
	l.defineHandles()
	l.defineInspector()
	l.defineLiterals()
	l.defineForwards()
	l.defineRecords()
	l.defineVisibility()
	l.defineTemporaries()
	l.defineToolbox()
	m.AroundAutoloads(l.aside)
	inside.Recognize(m, (*layer).recognize, (*layer).ivarNames)
	m.SetCurrent(inside.ForthList)
}

// CopyFor shares the classes, which do not change once they are finished.
func (l *layer) CopyFor(m *inside.Machine) inside.State {
	c := *l
	c.m, c.classes, c.proven, c.signatures = m, slices.Clone(l.classes), nil, nil
	c.byWord, c.named, c.shadows = maps.Clone(l.byWord), maps.Clone(l.named), maps.Clone(l.shadows)
	c.quarantine.ring, c.forwards.cells = slices.Clone(l.quarantine.ring), maps.Clone(l.forwards.cells)
	c.quotations.closures, c.quotations.usesSelf = maps.Clone(l.quotations.closures), nil
	c.temporaries = l.temporaries.clone()
	return &c
}

// aside loads some of the library, which may be wanted in the middle of a program's class.
func (l *layer) aside(load func()) {
	was, usesSelf := l.underWay, l.quotations.usesSelf
	defer func() { l.underWay, l.quotations.usesSelf = was, usesSelf }()
	l.underWay, l.quotations.usesSelf = underWay{}, nil
	load()
}

// A usage says how the text interpreter treats a word.
type usage int

const (
	ordinary  usage = iota
	immediate       // runs inside a definition too
	private         // for the library alone
)

type word struct {
	name, effect, doc string
	usage             usage
	run               func(*layer)
}

func (l *layer) declare(words ...word) (last vm.Cell) { return l.declareIn(inside.NeonList, words...) }

func (l *layer) declareIn(list inside.List, words ...word) (last vm.Cell) {
	for _, w := range words {
		l.m.SetCurrent(list)
		if w.usage == private {
			l.m.SetCurrent(inside.PrivateList)
		}
		last = inside.Define(l.m, w.name, w.effect, w.doc, w.run)
		if w.usage == immediate {
			l.m.Immediate()
		}
	}
	return last
}

// booting reports whether the library is being loaded, which is when private words can be found.
func (l *layer) booting() bool { return l.m.Find("(indexed)") == l.requireIndexed }

func (l *layer) throw(code vm.Cell, format string, values ...any) {
	l.m.Throw(code, fmt.Sprintf(format, values...))
}

// rewording runs f. If that throws code, the error goes on with its backtrace and a better message.
func (l *layer) rewording(code vm.Cell, f func(), reword func(message string) string) {
	err := l.m.Run(l.m.Context(), f)
	if err == nil {
		return
	}
	if thrown := new(vm.Error); errors.As(err, &thrown) && thrown.Code == code {
		thrown.Message = reword(thrown.Message)
	}
	l.m.Fail(code, err)
}

// nextToken parses a token that is no comment, on this line or a later one. It returns "" at the end of the source.
func (l *layer) nextToken() string {
	for {
		token := l.m.NextToken()
		if token != "(" && token != `\` && token != "(*" {
			return token
		}
		l.m.InterpretToken(token)
	}
}

// peekName returns the next name in the line, or "", and leaves it to be parsed again.
func (l *layer) peekName() string {
	defer l.m.Store64(l.inAddress, l.m.Fetch64(l.inAddress))
	l.m.Execute(l.parseName)
	return l.m.PopString()
}

// fold returns the form in which names are compared. As in the dictionary, only ASCII letters have a case.
func fold(name string) string {
	if !strings.ContainsFunc(name, unicode.IsUpper) {
		return name
	}
	folded := []byte(name)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}
