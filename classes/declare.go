package classes

import (
	"cmp"
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const classCost = 512 // bytes that Go spends on a class

func (l *layer) defineDeclarations() {
	l.declare([]word{
		{":class", `( "newname" -- )`, "Begin a class: its parent comes next, then its ivars, then its methods.", ordinary, (*layer).beginClass},
		{";class", "( -- )", "End a class.", immediate, (*layer).endClass},
		{"<super", `( "parent" -- )`, "Name the parent of the class being defined.", ordinary, func(l *layer) {
			l.setParent(l.orphan("<super"), l.m.Name())
		}},
		{"super{", `( "parent }" -- )`, "Name the parent of the class being defined, as Mops does.", ordinary, func(l *layer) {
			c := l.orphan("super{")
			l.setParent(c, l.m.Name())
			if l.nextToken() != "}" {
				l.throw(codeDeclaration, "a } must follow %s: a class has one parent", c.parent.name)
			}
		}},
		{"<indexed", "( width -- )", "Give each instance of the class being defined elements of that many bytes.", ordinary, func(l *layer) {
			l.setWidth("<indexed")
		}},
		{"indexed", "( width -- )", "Mops's name for <indexed.", ordinary, func(l *layer) { l.setWidth("indexed") }},
		{"bytes", `( n "newname" -- )`, "Declare an ivar of n raw bytes, whose name gives their address.", ordinary, func(l *layer) {
			c, count := l.declaring("bytes"), l.m.Pop()
			if count < 0 {
				l.throw(codeArgument, "an ivar cannot have %d bytes", count)
			}
			l.addIvar(c, l.m.Name(), nil, count)
		}},
		{":m", `( "newselector:" -- )`, "Begin a method.", immediate, (*layer).beginMethod},
		{";m", "( -- )", "End a method.", immediate, func(l *layer) {
			if !l.inMethod {
				l.throw(codeControl, ";m without :m")
			}
			l.m.End(";m")
			if slices.Contains(l.quotations.usesSelf, true) {
				l.throw(codeControl, "a quotation that uses self or an ivar must end with ;] itself, not with a word that postpones it")
			}
			l.inMethod = false
		}},
	}...)
	l.m.Mark(inside.OpensClass, ":class")
	l.m.Mark(inside.ClosesClass, ";class")
	l.m.Mark(inside.OpensDefinition, ":m")
	l.m.Mark(inside.ClosesDefinition, ";m")
	l.m.Mark(inside.Keyword, "<super", "super{", "<indexed")
}

func (l *layer) beginClass() {
	if l.open != nil {
		l.throw(codeNesting, "a class begins inside %s: its ;class is missing", l.open.name)
	}
	c := &class{
		name: l.m.Name(), cell: l.cell, library: l.booting(),
		ivarIndex: map[string]int{}, selectors: map[string]visibility{},
	}
	if isSelector(c.name) || fold(c.name) == "<super" || fold(c.name) == "super{" {
		l.throw(codeDeclaration, "a class cannot be named %s", c.name)
	}
	c.replaces = l.byWord[l.m.Find(c.name)]
	c.word = inside.Define(l.m, c.name, "", "", func(l *layer) { l.declareInstance(l.byWord[c.word]) })
	l.m.Open(c.word, ";class")
	l.m.OnForget(func() {
		delete(l.byWord, c.word)
		if c.id != 0 {
			l.classes[c.id-inside.Disposed] = nil
		}
		if l.open == c {
			l.open, l.group = nil, nil
		}
	})
	l.m.Charge(classCost)
	l.m.Describe(c.word, c.describe)
	l.open, l.visibility, l.byWord[c.word] = c, usual, c
}

// openClass returns the class being defined, which the word named user needs.
func (l *layer) openClass(user string) *class {
	switch {
	case l.open == nil:
		l.throw(codeDeclaration, "%s is only for use between :class and ;class", user)
	case l.inMethod:
		l.throw(codeNesting, "%s is inside a method of %s: its ;m is missing", user, l.open.name)
	case l.m.Compiling():
		l.throw(codeNesting, "%s is inside a definition: its ; is missing", user)
	}
	return l.open
}

// orphan is openClass for a word that gives the class its parent.
func (l *layer) orphan(user string) *class {
	c := l.openClass(user)
	if c.id != 0 {
		l.throw(codeDeclaration, "%s has a parent already: %s comes once, right after the name", c.name, user)
	}
	return c
}

// declaring is openClass for a word that adds to the class.
func (l *layer) declaring(user string) *class {
	c := l.openClass(user)
	l.settle(c)
	return c
}

// settle makes the root the parent of a class that has named none by now.
func (l *layer) settle(c *class) {
	if c.id == 0 {
		l.inherit(c, l.root)
	}
}

func (l *layer) setParent(c *class, name string) {
	parent := l.findClass(name)
	if parent == c {
		if parent = c.replaces; parent == nil {
			l.throw(codeDeclaration, "%s cannot be its own parent", c.name)
		}
	}
	l.requireFinished(parent)
	l.inherit(c, parent)
}

func (l *layer) inherit(c, parent *class) {
	if parent == nil {
		l.root, c.id = c, l.m.NewClass(c.name, 0, c.word)
	} else {
		if parent.ancestors == maxAncestors {
			l.throw(codeDictionary, "%s has too many ancestors: the limit is %d", c.name, maxAncestors)
		}
		l.addParts(c, 0, parent.parts)
		c.parent, c.ancestors, c.id = parent, parent.ancestors+1, l.m.NewClass(c.name, parent.id, c.word)
		c.size, c.alignment, c.width, c.owns = parent.size, parent.alignment, parent.width, parent.owns
	}
	l.classes = append(l.classes, make([]*class, int(c.id-inside.Disposed)+1-len(l.classes))...)
	l.classes[c.id-inside.Disposed] = c
}

// byID returns the class that a header names, or nil.
func (l *layer) byID(id vm.Cell) *class {
	if index := uint32(id - inside.Disposed); index < uint32(len(l.classes)) {
		return l.classes[index]
	}
	return nil
}

func (l *layer) findClass(name string) *class {
	xt := l.m.Find(name)
	if xt == 0 {
		l.m.Undefined(name)
	}
	if xt == l.float {
		xt = l.m.Find("fVar")
	}
	c := l.byWord[xt]
	if c == nil {
		l.throw(codeWrongName, "%s is not a class", name)
	}
	return c
}

// declaresFloat reports whether the word float, which is the size of one, is being used as the name of the class fVar.
func (l *layer) declaresFloat() bool {
	name := fold(l.peekName())
	if l.m.Compiling() || name == "" || isSelector(name) || l.numeric(name) {
		return false
	}
	xt := l.findOlder(name)
	if o, again := l.named[xt]; again {
		return l.open != nil || o.class == l.findClass("fVar")
	}
	return xt == 0 || l.open != nil && l.byWord[xt] == nil && !slices.Contains([]string{"bytes", "<indexed", "indexed", "+", "*"}, name)
}

// findOlder is Find without Mops's words, whose names a program may take for its own.
func (l *layer) findOlder(name string) vm.Cell {
	xt := l.m.Find(name)
	if xt != 0 && l.m.EntryOf(xt).List == inside.MopsList {
		return 0
	}
	return xt
}

func (l *layer) requireFinished(c *class) {
	if !c.finished {
		l.throw(codeDeclaration, "%s cannot be used before its ;class", c.name)
	}
}

func (l *layer) setWidth(user string) {
	c, width := l.declaring(user), l.m.Pop()
	if width < 1 {
		l.throw(codeArgument, "an element cannot have %d bytes", width)
	}
	c.width = width
}

func (l *layer) beginMethod() {
	c, selector := l.declaring(":m"), l.m.Name()
	l.requireNoGroup(":m")
	if !isSelector(selector) {
		l.throw(codeDeclaration, "%s is not a selector: the name of a method ends in a colon", selector)
	}
	shadowed := l.m.Find(selector)
	method := l.m.Begin(c.name+" "+selector, ";m")
	l.m.OnForget(func() { l.inMethod = false })
	if shadowed != 0 && !l.shadows[shadowed] {
		l.m.OnForget(func() { delete(l.shadows, shadowed) })
		l.shadows[shadowed] = true
	}
	l.m.SetMethod(c.id, selector, method)
	l.m.DeclareLocal(selfLocal)
	l.inMethod, c.selectors[fold(selector)], l.quotations.usesSelf = true, cmp.Or(l.visibility, exposed), nil
}

func (l *layer) endClass() {
	c := l.declaring(";class")
	l.requireNoGroup(";class")
	l.checkNarrowing(c)
	l.plan(c)
	l.m.OnForget(func() { // by a marker inside the class, which takes methods with it
		torn := *c
		torn.finished = false
		l.byWord[c.word], l.classes[c.id-inside.Disposed] = &torn, &torn
	})
	l.m.Shut(c.word)
	l.open, c.finished = nil, true
}

// checkNarrowing refuses a class whose inherited at: or to: would reach into the next element.
func (l *layer) checkNarrowing(c *class) {
	for _, selector := range []string{"at:", "to:"} {
		for k := range c.lineage() {
			if k.selectors[selector] == usual {
				continue
			}
			if k.width > c.width {
				l.throw(codeDeclaration, "%s has narrower elements than %s, so it needs its own at: and to:", c.name, k.name)
			}
			break
		}
	}
}
