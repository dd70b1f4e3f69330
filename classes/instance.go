package classes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

func (l *layer) defineInstances() {
	l.instantiate = l.declare(word{"(heap>)", "( i*x class -- object )", "What heap> compiles.", private, func(l *layer) {
		l.m.Push(l.newOnHeap(l.popClass("heap>")).address)
	}})
	descends := l.declare(word{"(is-a)", "( x class -- flag )", "What is-a compiles.", private, func(l *layer) {
		ancestor, c := l.byID(l.m.Pop()), l.byID(l.m.ClassOf(l.m.Pop()))
		l.m.PushFlag(c.descendsFrom(ancestor))
	}})
	l.declare([]word{
		{"is-a", `( x "class" -- flag )`, "Test an object's class: true if x is an instance of it, or of a subclass.", immediate, func(l *layer) {
			c := l.findClass(l.m.Name())
			l.settle(c)
			l.m.Literal(c.id)
			l.m.Perform(descends)
		}},
		{"heap>", `( i*x "class" -- object )`, "Make a nameless object, which lasts until it is disposed.", immediate, func(l *layer) {
			if c := l.findClass(l.m.Name()); l.m.Compiling() {
				l.settle(c)
				l.m.Literal(c.id)
				l.m.Compile(l.instantiate)
			} else {
				l.m.Push(l.newOnHeap(c).address)
			}
		}},
		{"(new)", "( i*x xt -- object )", "Make a nameless object of the class whose name has this token.", private, func(l *layer) {
			xt := l.m.Pop()
			if l.byWord[xt] == nil {
				l.throw(codeWrongName, "%s is not a class: newObj: takes the token of one, as in ' Var", cmp.Or(l.m.NameOf(xt), l.number(int64(xt))))
			}
			l.m.Push(l.newOnHeap(l.byWord[xt]).address)
		}},
		{"(dispose?)", "( object -- object true | false )", "Dispose of a heap object, unless the program has a release: to send first.", private, func(l *layer) {
			o := l.popDisposable()
			if o.class.releases {
				l.m.Push(o.address)
			} else {
				l.dispose(o)
			}
			l.m.PushFlag(o.class.releases)
		}},
		{"(dispose)", "( object -- )", "Free a heap object, and what the library's classes hold for it.", private, func(l *layer) {
			l.dispose(l.popDisposable())
		}},
		{"(class)", "( object -- xt )", "The word that names an object's class.", private, func(l *layer) {
			l.m.Push(l.popObject("asked its class").class.word)
		}},
		{"(length)", "( object -- ivars all )", "An object's bytes, without and with its elements.", private, func(l *layer) {
			o := l.popObject("measured")
			l.m.Push(o.class.size)
			l.m.Push(o.length())
		}},
		{"(copy)", "( from to -- )", "Copy an object into another like it.", private, (*layer).copyObject},
	}...)
	l.m.Mark(inside.Instantiates, "(heap>)")
}

// declareInstance is what the name of a class does: declare an ivar inside another class, or else a named object.
func (l *layer) declareInstance(c *class) {
	if l.open == c {
		l.throw(codeDeclaration, "the class %s is still open: either its ;class is missing, or it contains itself, and should keep the address of another in a Var", c.name)
	}
	l.requireFinished(c)
	if c.library && c.name == "Window" && l.peekName() == "" {
		l.throw(codeNoName, "a name is missing after Window, which is a class: to see the picture in a browser, type show-window")
	}
	if name := l.m.Name(); l.open != nil {
		l.addIvar(l.declaring(c.name), name, c, l.popCount(c))
	} else {
		l.newNamed(c, name)
	}
}

func (l *layer) newNamed(c *class, name string) (address vm.Cell) {
	m := l.m
	count := l.popCount(c)
	o := object{address: m.Reserve(0) + c.headerSize(), class: c, count: count}
	xt, made := m.DefineConstant(name, "( -- object )", "", o.address), false
	defer func() {
		if !made {
			m.Forget(xt)
		}
	}()
	m.Reserve(c.headerSize() + aligned(o.length(), l.cell))
	l.format(o)
	m.OnForget(func() {
		delete(l.named, xt)
		l.unmake(o)
	})
	m.Describe(xt, func() string { return "An object of class " + c.name + "." })
	l.named[xt] = o
	l.initialise(o)
	made = true
	return o.address
}

// popClass pops the id that a word has compiled.
func (l *layer) popClass(user string) *class {
	c := l.byID(l.m.Pop())
	if c == nil {
		l.throw(codeWrongName, "the class of this %s was forgotten", user)
	}
	return c
}

func (l *layer) newOnHeap(c *class) object {
	l.requireFinished(c)
	o := object{class: c, count: l.popCount(c)}
	size := c.headerSize() + o.length()
	block := l.allocate(size)
	clear(l.m.Bytes(block, size))
	o.address = block + c.headerSize()
	made := false
	defer func() {
		if !made && l.m.ClassOf(o.address) != inside.Disposed {
			l.destroy(o)
		}
	}()
	l.format(o)
	l.initialise(o)
	made = true
	return o
}

// popCount takes the number of elements, if an instance of c has any.
func (l *layer) popCount(c *class) vm.Cell {
	if !c.indexed() {
		return 0
	}
	if l.m.Depth() == 0 {
		l.m.Throw(codeUnderflow, l.needs(c))
	}
	count := l.m.Pop()
	if count < 0 {
		l.throw(codeArgument, "%s cannot have %d elements", c.name, count)
	}
	l.checkSize(c, c.length(count))
	return count
}

func (l *layer) initialise(o object) {
	c, depth := o.class, l.m.Depth()
	index := int(c.id - inside.Disposed)
	if index < len(l.proven) && l.proven[index] != 0 && depth+1 >= l.proven[index] { // watching for missing arguments costs more than all the rest of heap>
		l.sendAll(o, c.initialisers)
		return
	}
	l.rewording(codeUnderflow, func() { l.sendAll(o, c.initialisers) }, func(message string) string {
		if strings.Contains(message, " needs ") { // of an object that this one was making
			return message
		}
		return l.needs(c)
	})
	l.proven = append(l.proven, make([]int, max(index+1-len(l.proven), 0))...)
	l.proven[index] = depth + 1
}

func (l *layer) sendAll(o object, calls []call) {
	for _, c := range calls {
		l.m.Push(o.address + c.offset)
		l.m.Execute(c.method)
	}
}

// needs says what must be on the stack to make an instance of c, the deepest first.
func (l *layer) needs(c *class) string {
	const enough = 4
	effects := map[string]string{}
	for _, e := range l.m.Entries() {
		effects[fold(e.Class+" "+e.Name)] = e.Effect
	}
	var wants []string
	for _, initialiser := range slices.Backward(c.initialisers) {
		name := l.m.NameOf(initialiser.method)
		effect := effects[fold(name)]
		if fields := strings.Fields(effect); len(fields) > 1 && (fields[1] == "--" || fields[1] == "}" || fields[1] == ":}") {
			continue // it takes nothing
		}
		if initialiser.offset == 0 {
			name = "classinit:"
		}
		if len(wants) < enough {
			wants = append(wants, strings.TrimSpace("the arguments of "+name+" "+effect))
		}
	}
	if c.indexed() {
		wants = append(wants, "a count of elements")
	}
	if len(wants) == 0 {
		return fmt.Sprintf("stack underflow: the classinit: of %s takes more than its stack comment says", c.name)
	}
	return fmt.Sprintf("stack underflow: %s needs %s", c.name, strings.Join(wants, ", then "))
}

func (l *layer) popDisposable() object {
	o := l.popObject("disposed")
	if header := o.class.headerSize(); l.m.BlockSize(o.address-header) < header+o.length() {
		l.throw(codeNotOnHeap, "this %s is a named object or an ivar: only what heap> made can be disposed", o.class.name)
	}
	return o
}

func (l *layer) dispose(o object) {
	l.sendAll(o, o.class.finalisers)
	l.destroy(o)
}

func (l *layer) destroy(o object) {
	delete(l.temporaries.markOf, o.address)
	l.unmake(o)
	l.quarantine.add(l.m, o.address-o.class.headerSize())
}

// unmake frees an object's handles, closes its files, and marks it and its ivars as disposed. It runs no method, so it cannot throw.
func (l *layer) unmake(o object) {
	for _, h := range o.class.handles {
		if address := o.address + h.address; l.m.ClassOf(address) == h.class.id {
			if block := l.m.Fetch64(address); block == int64(vm.Cell(block)) {
				l.m.Free(vm.Cell(block))
			}
		}
	}
	for _, f := range o.class.files {
		if address := o.address + f.address; l.m.ClassOf(address) == f.class.id {
			l.closeFileOf(address)
		}
	}
	memory, origin := l.headers(o)
	memory.setField(origin, headerClass, inside.Disposed, l.cell)
	for _, p := range o.class.parts {
		if !p.bare {
			memory.setField(origin+p.address, headerClass, inside.Disposed, l.cell)
		}
	}
}

func (l *layer) copyObject() {
	m := l.m
	to, from := l.popObject("copied to"), l.popObject("copied")
	switch {
	case from.class != to.class:
		l.throw(codeMismatch, "cannot copy %s into %s: the classes differ", from.class.name, to.class.name)
	case from.count != to.count:
		l.throw(codeMismatch, "cannot copy %d elements into %d", from.count, to.count)
	case from.address == to.address:
		return
	}
	// The copy gets the contents of each handle, in a block of its own.
	blocks := make([]vm.Cell, len(to.class.handles))
	for i, h := range to.class.handles {
		l.splice(to.address+h.address, 0, m.Fetch(to.address+h.address+l.cell), l.contents(from.address+h.address))
		blocks[i] = m.Fetch(to.address + h.address)
	}
	for _, f := range to.class.files {
		if m.Fetch(to.address+f.address) != m.Fetch(from.address+f.address) {
			l.closeFileOf(to.address + f.address)
		}
	}
	copy(m.Bytes(to.address, to.length()), m.Bytes(from.address, from.length()))
	for i, h := range to.class.handles {
		m.Store(to.address+h.address, blocks[i])
	}
}
