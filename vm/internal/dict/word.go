package dict

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// A Kind says how a word was made.
type Kind uint8

const (
	Host Kind = iota // written in Go
	Primitive
	Colon
	Constant
	Created
	Value
	DoubleValue
	FloatValue
	Deferred
	Synonym
)

// A Word is an entry in the dictionary. Its execution token and name token are its index plus core.TokenBase.
//
// What it takes to find a word and call it fills one cache line, so that a list of many thousands stays in the cache.
type Word struct {
	chained *Word // the next older in its list's bucket
	key     key
	Index   int32
	Kind    Kind

	Immediate, CompileOnly, Hidden, Unfinished bool

	IsLiteral bool // it only pushes Literal
	Literal   Cell

	Name    string        // empty if no list holds it
	Routine *code.Routine // nil for a Synonym, and for a Host word that has a name

	*details
}

type details struct {
	List *List
	Body Cell // the data field, or 0

	Run    state.Func // of a Host word
	Target *Word      // of a Synonym
	// Switches says that a Host word may give the turn to another task, and so must be called as from compiled code.
	Switches bool

	Ways
	Traits Traits

	Effect, Doc string
	Describe    func() string // more for help to show
	Text        source.Excerpt

	previous *Word // the next older in its list
	cost     int   // what has been charged for it, and since it
	before   mark
}

// NewWord returns a word that no dictionary holds yet.
func NewWord(name string, kind Kind) *Word {
	return &Word{Name: name, Kind: kind, details: new(details)}
}

// Ways are the words that run in a word's place, as Gforth lets a program arrange. Each may be nil.
type Ways struct {
	Compiles   *Word // inside a definition
	Interprets *Word // outside one
	Changer    *Word // for to and its like
}

// A mark is what forgetting a word returns to.
type mark struct {
	here   Cell
	lists  int32
	latest *Word
}

// Token returns the word's own token. That of a synonym is a name token only.
func (w *Word) Token() Cell { return core.TokenBase + w.Index }

// Resolved returns the word that runs when w is named.
func (w *Word) Resolved() *Word {
	if w.Kind == Synonym {
		return w.Target
	}
	return w
}

// Previous returns the next older word of its list that is not hidden, or nil.
func (w *Word) Previous() *Word {
	for w = w.previous; w != nil && w.Hidden; w = w.previous {
	}
	return w
}

// Call returns the instruction that calls the word.
func (w *Word) Call() code.Instr { return code.Instr{Op: code.Call, A: w.Index} }

// Label returns what diagnostics call the word.
func (w *Word) Label() string {
	if w.Name == "" && w.Routine != nil {
		return w.Routine.Name
	}
	return w.Name
}

// SetCode gives the word a routine that the system has written.
func (w *Word) SetCode(instrs ...code.Instr) {
	all := make([]code.Instr, len(instrs)+1)
	all[copy(all, instrs)].Op = code.Exit
	w.Routine = &code.Routine{Name: w.Name, Owner: w.Index, Instrs: all}
	if w.IsLiteral = len(instrs) == 1 && instrs[0].Op == code.Lit; w.IsLiteral {
		w.Literal = instrs[0].A
	}
}

// Documentation returns a word's stack effect and description: those it was declared with, or else its comments.
func (w *Word) Documentation() (effect, doc string) {
	if w.Doc != "" || w.Text.Start.Line == nil {
		return w.Effect, w.Doc
	}
	effect, doc = w.Text.Comments()
	if w.Kind == Synonym && effect == "" {
		var inherited string
		if effect, inherited = w.Target.Documentation(); doc == "" {
			doc = inherited
		}
	}
	if effect == "" {
		effect = w.impliedEffect()
	}
	return effect, doc
}

func (w *Word) impliedEffect() string {
	switch {
	case w.Effect != "":
		return w.Effect
	case w.Kind == FloatValue, w.Kind == Constant && w.Routine.Instrs[0].Op == code.FLit:
		return "( F: -- r )"
	case w.Kind == DoubleValue, w.Kind == Constant && len(w.Routine.Instrs) == 3:
		return "( -- x1 x2 )"
	case w.Kind == Constant, w.Kind == Value:
		return "( -- x )"
	case w.Kind == Created && len(w.Routine.Instrs) == 2:
		return "( -- addr )"
	}
	return ""
}

// Gives returns the cell that w gives, if it is a constant of one cell.
func (w *Word) Gives() (x Cell, ok bool) {
	if w == nil || w.Kind != Constant || len(w.Routine.Instrs) != 2 || w.Routine.Instrs[0].Op != code.Lit {
		return 0, false
	}
	return w.Routine.Instrs[0].A, true
}
