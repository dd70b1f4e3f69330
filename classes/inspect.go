package classes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const shownItems = 32 // of raw bytes, or of the elements of a class that cannot print them

func (l *layer) defineInspector() {
	l.declare([]word{
		{"inspect", "( object -- )", "Show an object's class and its ivars by name, and theirs.", ordinary, func(l *layer) {
			if l.m.Depth() == 0 {
				l.throw(codeUnderflow, "stack underflow: inspect takes an object from the stack, so write that first")
			}
			l.inspect(l.popObject("inspected"), "")
		}},
		{"classes", "( -- )", "Show the hierarchy of classes.", ordinary, func(l *layer) {
			l.m.Entries() // which loads every class
			children := map[*class][]*class{}
			for _, library := range []bool{true, false} {
				for _, c := range l.classes {
					if c != nil && c.library == library {
						children[c.parent] = append(children[c.parent], c)
					}
				}
			}
			l.showHierarchy(l.root, children)
		}},
		{".xt", "( x -- )", "Print the name of an execution token, or the number if it is none.", private, func(l *layer) {
			x := l.m.Pop()
			l.m.Print(cmp.Or(l.m.NameOf(x), l.number(int64(x))) + " ")
		}},
	}...)
}

func (l *layer) number(x int64) string {
	return strings.ToUpper(strconv.FormatInt(x, l.m.Base()))
}

// showHierarchy leaves out a class that a newer one of its name hides, unless others descend from it.
func (l *layer) showHierarchy(c *class, children map[*class][]*class) {
	if l.m.Poll(); l.m.Find(c.name) == c.word || len(children[c]) > 0 {
		l.m.Print(strings.Repeat("  ", c.ancestors) + c.name + "\n")
	}
	for _, child := range children[c] {
		l.showHierarchy(child, children)
	}
}

// inspect shows what an object inherits from the library by that class's print:, and then the ivars that the
// program gave it. It runs none of the program's methods, which may be what is being debugged.
func (l *layer) inspect(o object, indent string) {
	m, c := l.m, o.class
	m.Poll()
	m.Print(c.name + " ")
	base := c.libraryAncestor()
	show := m.Method(base.id, "print:")
	printed := show != m.Method(l.root.id, "print:")
	if printed {
		m.Push(o.address)
		m.Execute(show)
	}
	if c.indexed() && !base.indexed() {
		m.Print(l.elements(o))
	}
	m.Print("\n")
	indent += "  "
	for _, k := range slices.Backward(slices.Collect(c.lineage())) {
		if k.library && printed {
			continue
		}
		for _, v := range k.ivars {
			if !v.static {
				v.address += o.address
			}
			if v.packing != nil {
				m.Push(v.address)
				m.Execute(v.packing.unpack)
				v.address = m.Pop()
			}
			if m.Print(indent + v.name + ": "); v.class != nil {
				l.inspect(v.object, indent)
			} else {
				m.Print(hexadecimal(m.Bytes(v.address, v.count)) + "\n")
			}
		}
	}
}

// elements shows cells as numbers, and elements of any other width as bytes.
func (l *layer) elements(o object) string {
	first, width := o.address+aligned(o.class.size, l.cell), o.class.width
	var shown []string
	for i := range min(o.count, shownItems) {
		if width == l.cell {
			shown = append(shown, l.number(l.m.Fetch64(first+i*width)))
		} else {
			shown = append(shown, hexadecimal(l.m.Bytes(first+i*width, width)))
		}
	}
	if o.count > shownItems {
		shown = append(shown, "...")
	}
	return strings.Join(shown, " ")
}

func hexadecimal(raw []byte) string {
	if len(raw) > shownItems {
		return fmt.Sprintf("$%X...", raw[:shownItems])
	}
	return fmt.Sprintf("$%X", raw)
}

// describe is what help says of a class after its description.
func (c *class) describe() string {
	var text strings.Builder
	if c.parent != nil {
		fmt.Fprintf(&text, "Parent: %s\n", c.parent.name)
	}
	if c.indexed() {
		fmt.Fprintf(&text, "Indexed: an instance takes a count of %d-byte elements\n", c.width)
	}
	var ivars []string
	for _, v := range c.ivars {
		switch {
		case v.class == nil:
			ivars = append(ivars, fmt.Sprintf("%d bytes %s", v.count, v.name))
		case v.class.indexed():
			ivars = append(ivars, fmt.Sprintf("%d %s %s", v.count, v.class.name, v.name))
		default:
			ivars = append(ivars, v.class.name+" "+v.name)
		}
	}
	if label := "Ivars"; len(ivars) > 0 {
		if c.library {
			label = "Private ivars"
		}
		fmt.Fprintf(&text, "%s: %s", label, strings.Join(ivars, ", "))
	}
	return strings.TrimSpace(text.String())
}
