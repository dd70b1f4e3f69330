package classes

import (
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// A visibility says whether the ivars and methods that come next can be used outside their class and its subclasses.
type visibility int

const (
	usual visibility = iota // methods can, and ivars cannot
	exposed
	hidden
)

func (l *layer) defineVisibility() {
	become := func(name, doc string, v visibility) word {
		return word{name, "( -- )", doc, ordinary, func(l *layer) {
			l.openClass(name)
			l.visibility = v
		}}
	}
	const restores = "Go back to hidden ivars and visible methods."
	l.declareIn(inside.MopsList,
		become("private", "Keep the methods that follow for self and super.", hidden),
		become("public", "Let the methods that follow be sent from anywhere, and the ivars be reached by ivar>.", exposed),
		become("end_private", restores, usual),
		become("end_public", restores, usual),
	)
	l.publicIvar = l.declareIn(inside.MopsList, word{"ivar>", `( "ivar in object" -- addr )`,
		"A public ivar, also as a receiver. For a static one, write in_class and its class.", immediate, func(l *layer) { l.parsePublicIvar().reach() }})
	l.classAs = l.declareIn(inside.MopsList, word{"class_as>", `( "class" -- )`,
		"After a selector: bind to this class's method, for the object on the stack.", immediate, func(l *layer) {
			l.throw(codeNotReceiver, "class_as> is only for use after a selector")
		}})
}

// publicMethod returns the method for an early-bound message that is sent neither to self nor to super.
// A class's own methods may send it a private one.
func (l *layer) publicMethod(c *class, selector string) vm.Cell {
	method, key := l.m.Method(c.id, selector), fold(selector)
	for k := range c.lineage() {
		if k.selectors[key] == usual {
			continue
		}
		if k.selectors[key] == hidden && !(l.compilingMethod() && l.open.descendsFrom(k)) {
			l.throw(codeHidden, "%s is private to %s, so only its methods and its subclasses' can send it", selector, k.name)
		}
		break
	}
	return method
}

func (c *class) descendsFrom(ancestor *class) bool {
	for c != nil && c != ancestor {
		c = c.parent
	}
	return c != nil
}

// parsePublicIvar parses what follows ivar>.
func (l *layer) parsePublicIvar() reference {
	if l.brackets == maxBrackets {
		l.throw(codeNesting, "ivar> is nested too deeply: the limit is %d", maxBrackets)
	}
	l.brackets++
	defer func() { l.brackets-- }()
	name := l.m.Name()
	var owner reference
	switch fold(l.nextToken()) {
	case "in":
		owner = l.parseOwner(name)
	case "in_class":
		owner.class = l.findClass(l.m.Name())
	default:
		l.throw(codeNoName, "in or in_class must follow ivar> %s", name)
	}
	for k := range owner.class.lineage() {
		i, found := k.ivarIndex[fold(name)]
		switch {
		case !found:
		case !k.ivars[i].public || owner.packing != nil:
			l.throw(codeHidden, "the ivar %s of %s is not public", name, k.name)
		case owner.reach == nil && !k.ivars[i].static:
			l.throw(codeHidden, "the ivar %s of %s is not static, so it needs in and an object", name, k.name)
		default:
			return l.within(owner.reach, k.ivars[i])
		}
	}
	l.throw(codeUndefined, "%s has no ivar named %s", owner.class.name, name)
	return reference{}
}

// parseOwner parses the object that an ivar is said to be in, whose class must be known now.
func (l *layer) parseOwner(ivarName string) (owner reference) {
	name := l.nextToken()
	xt := l.m.Find(name)
	if v, isIvar := l.visibleIvar(name); isIvar {
		l.noteIvar(l.open, v)
		owner = l.ownIvar(v)
	} else if o, isObject := l.named[xt]; isObject {
		owner = reference{ivar{name: name, object: o}, func() { l.m.Literal(o.address) }}
	} else if xt == l.publicIvar {
		owner = l.parsePublicIvar()
	}
	if owner.class == nil {
		l.throw(codeNotReceiver, "a named object or an ivar must follow ivar> %s in", ivarName)
	}
	return owner
}

// visibleIvar returns the ivar that a name stands for, if a method is being compiled.
func (l *layer) visibleIvar(name string) (ivar, bool) {
	if !l.compilingMethod() {
		return ivar{}, false
	}
	return l.open.findIvar(name)
}
