package classes

import (
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// widestAlignment is the most that anything in a record is aligned to.
const widestAlignment = 4

// A group is the ivars between a word such as record{ and its }.
type group struct {
	opener string
	static bool

	name      string  // of a record, or ""
	start     vm.Cell // its offset
	limit     vm.Cell // to its alignment
	alignment vm.Cell // the most that it has needed
}

// A packing is the Toolbox's form of a class whose own is wider, such as Point. A message to an ivar of that form goes
// to a stand-in, an ordinary object that is loaded before and stored after, so the class's methods are written once.
type packing struct {
	size, alignment vm.Cell
	unpack, pack    vm.Cell // ( addr -- stand-in ), ( addr -- )
}

func (l *layer) defineRecords() {
	record := func(opener string, limit vm.Cell) func(*layer) {
		return func(l *layer) { l.beginGroup(group{opener: opener, limit: limit}) }
	}
	static := func(opener string) func(*layer) {
		return func(l *layer) { l.beginGroup(group{opener: opener, static: true}) }
	}
	l.declareIn(inside.MopsList, []word{
		{"record{", "( -- )", "Begin ivars, up to }, that are packed without headers, each aligned to its size.", ordinary, record("record{", widestAlignment)},
		{"68k_record{", "( -- )", "Begin ivars, up to }, that are packed as the Toolbox wants: aligned to 2 bytes.", ordinary, record("68k_record{", 2)},
		{"record", `( "label {" -- )`, "The same as record{. The name, which may be left out, gives the record's address.", ordinary, record("record", widestAlignment)},
		{"68k_record", `( "label {" -- )`, "The same as 68k_record{. The name, which may be left out, gives the record's address.", ordinary, record("68k_record", 2)},
		{"static{", "( -- )", "Begin ivars, up to }, that all the objects of the class share.", ordinary, static("static{")},
		{"static", `( "{" -- )`, "The same as static{, with a space before the brace.", ordinary, static("static")},
		{"packs-as", "( size alignment unpack pack class -- )", "Give the class whose name has this token its form in a record.", private, func(l *layer) {
			c := l.byWord[l.m.Pop()]
			c.packing = &packing{pack: l.m.Pop(), unpack: l.m.Pop(), alignment: l.m.Pop(), size: l.m.Pop()}
		}},
		{"(record)", "( addr size -- addr )", "Throw if addr is an object that does not begin with so many packed bytes.", private, func(l *layer) {
			size, address := l.m.Pop(), l.m.Pop()
			l.checkRecord(address, size)
			l.m.Push(address)
		}},
	}...)
}

func (l *layer) beginGroup(g group) {
	c := l.declaring(g.opener)
	l.requireNoGroup(g.opener)
	l.m.FindIn(inside.MopsList, "Uint") // which loads the packings
	if g.opener[len(g.opener)-1] != '{' {
		token := l.nextToken()
		if token != "{" && token != "" && !g.static {
			l.addIvar(c, token, nil, 0)
			g.name, token = token, l.nextToken()
		}
		if token != "{" {
			l.throw(codeDeclaration, "a { must follow %s", g.opener)
		}
	}
	if !g.static {
		c.size = aligned(c.size, g.limit)
	}
	if g.start, g.alignment = c.size, 1; g.limit == 2 {
		g.alignment = 2 // the 68000's records all have even sizes
	}
	l.group = &g
}

func (l *layer) endGroup() {
	c, g := l.declaring("}"), l.group
	if l.group = nil; g.static {
		return
	}
	c.size, c.alignment = aligned(c.size, g.alignment), max(c.alignment, g.alignment)
	if g.name != "" {
		whole := &c.ivars[c.ivarIndex[fold(g.name)]]
		whole.address, whole.count = g.start, c.size-g.start
	}
}

func (l *layer) requireNoGroup(user string) {
	if l.group != nil {
		l.throw(codeDeclaration, "%s is inside %s: its } is missing", user, l.group.opener)
	}
}

// packable reports whether the class's objects can do without headers. The others keep theirs in a record.
func (c *class) packable() bool {
	return c.packing != nil || !c.indexed() && c.owns == 0 && !slices.ContainsFunc(c.parts, func(p object) bool { return !p.bare })
}

// pack gives an ivar its offset in a record of c, and returns its length.
func (g *group) pack(c *class, v *ivar) int64 {
	length, alignment := v.count, vm.Cell(1)
	switch of := v.class; {
	case of == nil:
	case of.packing != nil:
		length, alignment, v.packing = of.packing.size, of.packing.alignment, of.packing
	default:
		length, alignment, v.bare = of.size, max(of.alignment, 1), true
	}
	if g.limit == 2 {
		alignment = min(max(length, 1), 2)
	}
	v.address, g.alignment = aligned(c.size, alignment), max(g.alignment, alignment)
	return int64(length)
}

// needsHeader reports whether a method is one of the root's that asks for the class of its receiver.
func (l *layer) needsHeader(selector string, method vm.Cell) bool {
	key := fold(selector)
	return l.root.selectors[key] != usual && method == l.m.Method(l.root.id, selector) &&
		!slices.Contains([]string{"addr:", "classinit:", "release:"}, key)
}

// share makes a static ivar, which lies in the data space.
func (l *layer) share(v *ivar) {
	c := v.class
	if v.static = true; c == nil {
		v.address = l.m.Reserve(aligned(v.count, l.cell))
		return
	}
	v.address = l.m.Reserve(c.headerSize()+aligned(v.length(), l.cell)) + c.headerSize()
	o := v.object
	l.format(o)
	l.m.OnForget(func() { l.unmake(o) })
	l.initialise(o)
}

// checkRecord keeps the Toolbox from taking an object's headers for numbers, and from writing over them.
func (l *layer) checkRecord(address, size vm.Cell) {
	id := l.m.ClassOf(address)
	if id == inside.Disposed {
		l.throw(codeDisposed, "the object was disposed, so it cannot be a Toolbox record")
	}
	c := l.byID(id)
	if c == nil {
		return
	}
	if slices.ContainsFunc(c.parts, func(p object) bool { return !p.bare && p.address-p.class.headerSize() < size }) {
		l.throw(codeNotRecord, "the Toolbox wants a record of %d bytes, but the ivars of %s have headers: put them in 68k_record{ }", size, c.name)
	}
	if c.size < size {
		l.throw(codeNotRecord, "the Toolbox wants a record of %d bytes, but the ivars of %s take %d", size, c.name, c.size)
	}
}
