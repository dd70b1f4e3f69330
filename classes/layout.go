package classes

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const (
	// An object's header, as offsets in cells from its address.
	headerClass    = -1
	headerElements = -2
	headerWidth    = -3
	headerCount    = -4

	maxObjectSize = 1 << 30
	maxParts      = 1 << 16
	maxAncestors  = 256
	partCost      = 64 // bytes that Go spends on a part, in all the lists that hold it
)

// A class is what the layer knows of one. The machine has its methods.
type class struct {
	name      string
	cell      vm.Cell // the size of one
	id, word  vm.Cell // id is 0 until the parent is known
	parent    *class
	replaces  *class // the older class of that name, which may be its parent
	ancestors int
	library   bool
	finished  bool

	ivars     []ivar                // its own
	ivarIndex map[string]int        // by folded name
	selectors map[string]visibility // exposed or hidden
	size      vm.Cell               // of all the ivars, the inherited ones too
	width     vm.Cell               // of an element, or 0 if it is not indexed
	alignment vm.Cell               // what it needs in a record
	owns      possession
	packing   *packing // nil unless it has another form in a record

	// An instance is made and unmade by going down these lists, however deeply its ivars are nested.
	parts        []object // every ivar within it, each before its own ivars
	initialisers []call   // each classinit: that does something, in the order they are sent
	finalisers   []call   // each release: of the library's that does something
	handles      []object
	files        []object
	releases     bool // by a method of the program's
}

// A possession is what a class of the library's begins with, and must give back.
type possession int

const (
	aBlock possession = iota + 1 // its address and its size
	aFile                        // its id, or 0
)

// An object is one of a known class. Its address is an offset if it lies within another.
type object struct {
	address vm.Cell
	class   *class
	count   vm.Cell // of its elements
	bare    bool    // it lies in a record, with no header
}

// An ivar with no class is raw bytes, count of them.
type ivar struct {
	name string
	object
	packing *packing // that of its class, if it has that form
	public  bool
	static  bool // its address is no offset: all the class's objects share it
}

// A call is a method with the offset of its receiver.
type call struct {
	offset, method vm.Cell
}

func aligned(size, cell vm.Cell) vm.Cell { return (size + cell - 1) & -cell }

func (c *class) indexed() bool { return c.width != 0 }

func (c *class) headerSize() vm.Cell {
	if c.indexed() {
		return -headerCount * c.cell
	}
	return -headerClass * c.cell
}

// length returns the bytes that an instance takes after its header.
func (c *class) length(count vm.Cell) int64 {
	if !c.indexed() {
		return int64(c.size)
	}
	return int64(aligned(c.size, c.cell)) + int64(count)*int64(c.width)
}

// lineage yields the class, its parent, and so on up to the root.
func (c *class) lineage() iter.Seq[*class] {
	return func(yield func(*class) bool) {
		for k := c; k != nil && yield(k); k = k.parent {
		}
	}
}

// libraryAncestor returns the nearest class of the library's that c is or inherits from.
func (c *class) libraryAncestor() *class {
	for !c.library {
		c = c.parent
	}
	return c
}

// scope yields the classes whose ivars the methods of c can name.
func (c *class) scope() iter.Seq[*class] {
	return func(yield func(*class) bool) {
		for k := c; k != nil && k.library == c.library && yield(k); k = k.parent {
		}
	}
}

func (c *class) findIvar(name string) (ivar, bool) {
	key := fold(name)
	for k := range c.scope() {
		if i, ok := k.ivarIndex[key]; ok {
			return k.ivars[i], true
		}
	}
	return ivar{}, false
}

// addIvar makes room in c for an object of class of, or for raw bytes if that is nil.
func (l *layer) addIvar(c *class, name string, of *class, count vm.Cell) {
	if _, taken := c.findIvar(name); taken {
		l.throw(codeDeclaration, "%s has an ivar named %s already", c.name, name)
	}
	if key := fold(name); key == "self" || key == "super" || isSelector(name) {
		l.throw(codeDeclaration, "an ivar cannot be named %s", name)
	}
	l.m.Charge(2*partCost + len(name))
	v := ivar{name: name, object: object{class: of, count: count}, public: l.visibility == exposed}
	if l.group != nil && l.group.static {
		l.share(&v)
	} else {
		l.place(c, &v)
	}
	l.noteIvar(c, v)
	c.ivarIndex[fold(name)], c.ivars = len(c.ivars), append(c.ivars, v)
}

// place gives an ivar the next offset in c that suits it.
func (l *layer) place(c *class, v *ivar) {
	of, length := v.class, int64(v.count)
	switch {
	case l.group != nil && (of == nil || of.packable()):
		length = l.group.pack(c, v)
	case of != nil:
		v.address, length = aligned(c.size, c.cell)+of.headerSize(), of.length(v.count)
	default:
		v.address, c.alignment = c.size, max(c.alignment, min(v.count&-v.count, widestAlignment))
	}
	end := int64(v.address) + length
	l.checkSize(c, end)
	if of != nil && v.packing == nil {
		l.addParts(c, 0, []object{v.object})
		l.addParts(c, v.address, of.parts)
	}
	c.size = vm.Cell(end)
}

// noteIvar tells the checker what the name just parsed stands for.
func (l *layer) noteIvar(owner *class, v ivar) {
	if v.class == nil {
		l.m.NoteIvar(owner.id, 0)
	} else {
		l.m.NoteIvar(owner.id, v.class.id)
	}
}

func (l *layer) addParts(c *class, offset vm.Cell, parts []object) {
	if len(c.parts)+len(parts) > maxParts {
		l.throw(codeDictionary, "%s has too many ivars, counting those of its ivars: the limit is %d", c.name, maxParts)
	}
	l.m.Charge(partCost * len(parts))
	for _, p := range parts {
		p.address += offset
		c.parts = append(c.parts, p)
	}
}

func (l *layer) checkSize(c *class, length int64) {
	if length > maxObjectSize {
		l.throw(codeDictionary, "%s would take %d bytes: the limit for one object is %d", c.name, length, maxObjectSize)
	}
}

// plan works out what making and unmaking an instance involves, once the class has all its methods.
func (l *layer) plan(c *class) {
	add := func(calls []call, offset vm.Cell, of *class, selector string) []call {
		if method := l.m.Method(of.id, selector); method != l.m.Method(l.root.id, selector) {
			return append(calls, call{offset, method})
		}
		return calls
	}
	for _, p := range slices.Concat([]object{{class: c}}, c.parts) {
		c.initialisers = add(c.initialisers, p.address, p.class, "classinit:")
		c.finalisers = add(c.finalisers, p.address, p.class.libraryAncestor(), "release:")
		switch p.class.owns {
		case aBlock:
			c.handles = append(c.handles, p)
		case aFile:
			c.files = append(c.files, p)
		}
	}
	c.releases = l.m.Method(c.id, "release:") != l.m.Method(c.libraryAncestor().id, "release:")
	// The last ivar goes first, so that arguments are written in the order of the ivars, and each owner after its own.
	slices.Reverse(c.initialisers)
}

// format writes the headers of an object and its ivars into memory that is all zeros.
func (l *layer) format(o object) {
	memory, origin := l.headers(o)
	memory.writeHeader(origin, o)
	for _, p := range o.class.parts {
		if !p.bare {
			memory.writeHeader(origin+p.address, p)
		}
	}
}

// A region is a part of memory that has been checked once for many stores.
type region []byte

// headers returns the region that has the headers of an object and its ivars, and the object's offset in it.
func (l *layer) headers(o object) (memory region, origin vm.Cell) {
	origin = o.class.headerSize()
	return l.m.Bytes(o.address-origin, origin+o.class.size), origin
}

// setField stores in a field of the header of the object at an offset.
func (r region) setField(offset, field, x, cell vm.Cell) {
	if at := r[offset+field*cell:]; cell == 4 {
		binary.LittleEndian.PutUint32(at, uint32(x))
	} else {
		binary.LittleEndian.PutUint64(at, uint64(x))
	}
}

func (r region) writeHeader(offset vm.Cell, o object) {
	c := o.class
	if r.setField(offset, headerClass, c.id, c.cell); c.indexed() {
		r.setField(offset, headerElements, aligned(c.size, c.cell), c.cell)
		r.setField(offset, headerWidth, c.width, c.cell)
		r.setField(offset, headerCount, o.count, c.cell)
	}
}

// popObject pops an address, and throws unless a live object is there. Action is what the caller would do with it.
func (l *layer) popObject(action string) object {
	o := object{address: l.m.Pop()}
	id := l.m.ClassOf(o.address)
	if id == inside.Disposed && action == "disposed" {
		l.throw(codeDisposed, "the object was disposed already")
	} else if id == inside.Disposed {
		l.throw(codeDisposed, "the object was disposed, so it cannot be %s", action)
	}
	if o.class = l.byID(id); o.class == nil || !o.class.finished {
		l.throw(codeNotObject, "%d is not an object, so it cannot be %s", o.address, action)
	}
	if o.class.indexed() {
		if o.count = l.m.Fetch(o.address + headerCount*l.cell); o.count < 0 || o.class.length(o.count) > maxObjectSize {
			l.throw(codeNotObject, "the header of this %s was overwritten, so it cannot be %s", o.class.name, action)
		}
	}
	return o
}

func (o object) length() vm.Cell { return vm.Cell(o.class.length(o.count)) }
