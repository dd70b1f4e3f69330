package classes

import (
	"maps"
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// A temporary object is a heap object that a local points to, and that is disposed of when its call returns.
// A throw skips that. What it leaves is freed when the call's mark is next used, with no release:, which would by
// then be a surprise.
type temporaries struct {
	byMark map[vm.Cell][]object
	markOf map[vm.Cell]vm.Cell // by address, for those that the program has not disposed of itself
}

func (t temporaries) clone() temporaries {
	c := temporaries{maps.Clone(t.byMark), maps.Clone(t.markOf)}
	for mark, made := range c.byMark {
		c.byMark[mark] = slices.Clone(made)
	}
	return c
}

func (l *layer) defineTemporaries() {
	l.temporaries = temporaries{map[vm.Cell][]object{}, map[vm.Cell]vm.Cell{}}
	enter := l.declare(word{"(temp{)", "( mark -- mark )", "Free the temporary objects that a throw has left.", private, func(l *layer) {
		mark := l.m.Pop()
		l.endTemporaries(mark, l.destroy)
		l.m.Push(mark)
	}})
	create := l.declare(word{"(temp)", "( i*x mark class -- object )", "Make a temporary object.", private, func(l *layer) {
		c, mark := l.popClass("temp{"), l.m.Pop()
		o := l.newOnHeap(c)
		l.temporaries.byMark[mark], l.temporaries.markOf[o.address] = append(l.temporaries.byMark[mark], o), mark
		l.m.Push(o.address)
	}})
	leave := l.declare(word{"(;temp)", "( mark -- )", "Dispose of a call's temporary objects.", private, func(l *layer) {
		l.endTemporaries(l.m.Pop(), l.releaseTemporary)
	}})

	l.m.Execute(l.m.Find("state"))
	state := l.m.Pop()
	interpretNow := func(l *layer, token string) {
		defer l.m.Store64(state, l.m.Fetch64(state))
		l.m.Store(state, 0)
		l.m.InterpretToken(token)
	}
	declare := func(l *layer, opener string) {
		const markLocal = " temp"
		if opener == "temp" && (!l.m.Compiling() || l.nextToken() != "{") { // more likely a variable that was not declared
			l.throw(codeUndefined, "undefined word temp: Mops's word of that name is for a definition, and needs a { after it")
		} else if !l.m.Compiling() {
			l.throw(codeCompileOnly, "temp{ is only for use in a definition")
		}
		l.m.OnLeaving(leave)
		l.m.Compile(enter)
		l.m.DeclareLocal(markLocal)
		for token := l.nextToken(); token != "}"; token = l.nextToken() {
			switch xt := l.m.Find(token); {
			case token == "" || closesDefinition(token):
				l.throw(codeControl, "temp{ without }")
			case l.byWord[xt] != nil || xt == l.float:
				c := l.findClass(token)
				if l.settle(c); c.indexed() {
					l.m.Literal(l.popCount(c))
				}
				l.m.CompileLocal(markLocal)
				l.m.Literal(c.id)
				l.m.Compile(create)
				l.m.DeclareLocal(l.m.Name())
			case fold(token) != "register": // a count of elements, or part of the sum that gives one
				interpretNow(l, token)
			}
		}
	}
	l.declareIn(inside.MopsList, []word{
		{"temp{", `( "Class name ... }" -- )`, "Declare objects that each call makes afresh, and disposes of when it returns.", immediate, func(l *layer) { declare(l, "temp{") }},
		{"temp", `( "{ Class name ... }" -- )`, "The same as temp{, with a space before the brace.", immediate, func(l *layer) { declare(l, "temp") }},
	}...)
}

// endTemporaries ends those of a mark, the newest first. If that throws, the rest stay noted.
func (l *layer) endTemporaries(mark vm.Cell, end func(object)) {
	made := l.temporaries.byMark[mark]
	for _, o := range slices.Backward(made) {
		if l.temporaries.markOf[o.address] == mark {
			end(o)
		}
	}
	delete(l.temporaries.byMark, mark)
}

func (l *layer) releaseTemporary(o object) {
	if c := o.class; c.releases {
		l.m.Push(o.address)
		l.m.Execute(l.m.Method(c.id, "release:"))
	}
	if l.temporaries.markOf[o.address] != 0 { // release: may have disposed of it
		l.dispose(o)
	}
}
