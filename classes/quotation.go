package classes

import (
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const closureCost = 128 // bytes that Go spends on a closure, besides its word

// Quotations lets one in a method see self. It begins by copying a cell into a local of that name. If it uses the local,
// the method gives not its token but that of a closure, a word that sets the cell and runs it.
type quotations struct {
	begin, end, recurse, fetch, store, bind vm.Cell // words

	receiver vm.Cell // the address of that cell
	usesSelf []bool  // for each one that is open in the method, the innermost last
	closures map[closure]vm.Cell
}

// A closure is made once, so a loop costs no memory, and it serves whatever object comes to have the address.
type closure struct {
	quotation, object vm.Cell
}

func (l *layer) defineQuotations() {
	l.quotations = quotations{
		begin: l.m.Find("[:"), end: l.m.Find(";]"), recurse: l.m.Find("recurse"), fetch: l.m.Find("@"), store: l.m.Find("!"),
		receiver: l.m.Reserve(l.cell), closures: map[closure]vm.Cell{},
	}
	l.quotations.bind = l.declare(word{"(bind)", "( xt object -- xt' )", "Give a quotation its self.", private, func(l *layer) {
		c := closure{object: l.m.Pop(), quotation: l.m.Pop()}
		if l.quotations.closures[c] == 0 {
			l.addClosure(c)
		}
		l.m.Push(l.quotations.closures[c])
	}})
}

func (l *layer) addClosure(c closure) {
	m, q := l.m, &l.quotations
	here := m.Allot(0)
	xt := inside.Define(m, "", "", "", func(l *layer) {
		m := l.m
		if m.ClassOf(c.object) == inside.Disposed {
			l.throw(codeDisposed, "the object was disposed, so %s cannot run", m.NameOf(c.quotation))
		}
		m.Store(l.quotations.receiver, c.object)
		m.Execute(c.quotation)
	})
	m.Allot(here - m.Allot(0)) // defining aligns, and the program may be laying down bytes
	m.Charge(closureCost)
	m.OnForget(func() { delete(q.closures, c) })
	q.closures[c] = xt
}

// compileQuoting compiles a word of a method if quotations give it more to do, and reports whether they did.
func (l *layer) compileQuoting(xt vm.Cell) bool {
	m, q := l.m, &l.quotations
	switch innermost := len(q.usesSelf) - 1; {
	case xt == q.begin:
		m.Execute(xt)
		m.Literal(q.receiver)
		m.Compile(q.fetch)
		m.DeclareLocal(selfLocal)
		q.usesSelf = append(q.usesSelf, false)
	case xt == q.recurse && innermost >= 0:
		m.CompileLocal(selfLocal)
		m.Literal(q.receiver)
		m.Compile(q.store)
		m.Execute(xt)
	case xt == q.end && innermost >= 0:
		used := q.usesSelf[innermost]
		q.usesSelf = q.usesSelf[:innermost]
		if m.Execute(xt); used {
			l.compileSelf("self")
			m.Compile(q.bind)
		}
	default:
		return false
	}
	return true
}

// noteSelf records that the quotation being compiled, if there is one, needs a closure.
func (q *quotations) noteSelf() {
	if n := len(q.usesSelf); n > 0 {
		q.usesSelf[n-1] = true
	}
}
