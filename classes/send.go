package classes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/vm"
)

const (
	selfLocal   = " self" // no token has a space, so none can name it
	maxBrackets = 256
)

func (l *layer) defineSends() {
	receiverOnly := func(name string) func(*layer) {
		return func(l *layer) { l.throw(codeNotReceiver, "%s is only for use after a selector, in a method", name) }
	}
	l.declare([]word{
		{"self", "( -- object )", "The receiver of the current method. A message to it is bound early.", immediate, func(l *layer) { l.compileSelf("self") }},
		{"^base", "( -- addr )", "The address of the receiver of the current method.", immediate, func(l *layer) { l.compileSelf("^base") }},
		{"super", "( -- )", "After a selector: send to self, but use the parent's method.", immediate, receiverOnly("super")},
		{"[self]", "( -- )", "After a selector: send to self, bound late, as [ self ] does.", immediate, receiverOnly("[self]")},
		{"indexed-self,", "( addr len -- )", "Compile self for the word so named, which needs elements.", private, func(l *layer) {
			if l.compileSelf(l.m.PopString()); !l.open.indexed() {
				l.m.Compile(l.requireIndexed) // a subclass may yet have elements
			}
		}},
	}...)
	l.requireIndexed = l.declare(word{"(indexed)", "( object -- object )", "Throw unless the object has elements.", private, func(l *layer) {
		o := l.popObject("indexed")
		if !o.class.indexed() {
			l.throw(codeNotIndexed, "%s is not indexed, so it has no elements", o.class.name)
		}
		l.m.Push(o.address)
	}})
}

func isSelector(token string) bool { return len(token) > 1 && token[len(token)-1] == ':' }

// recognize deals with selectors, and with self and the ivars inside a method.
func (l *layer) recognize(token string, xt vm.Cell) bool {
	if isSelector(token) && (xt == 0 || l.shadows[xt]) {
		l.send(token)
		return true
	}
	if token == "}" && l.group != nil && !l.m.Compiling() {
		l.endGroup()
		return true
	}
	if xt == l.float && l.declaresFloat() {
		l.declareInstance(l.findClass(token))
		return true
	}
	return l.compilingMethod() && l.recognizeWithin(token, xt) || l.m.Compiling() && l.compileClass(xt)
}

func (l *layer) recognizeWithin(token string, xt vm.Cell) bool {
	switch v, isIvar := l.open.findIvar(token); {
	case isIvar:
		l.compileIvar(v)
		return true
	case fold(token) == "self":
		l.compileSelf(token)
		return true
	case xt == 0 && !l.numeric(token):
		l.undefined(token)
	case slices.Contains(l.assigners, xt):
		l.refuseIvar(token, l.peekName())
	}
	return l.compileQuoting(xt)
}

// refuseIvar keeps -> from passing over an ivar, perhaps to a value of the same name.
func (l *layer) refuseIvar(assigner, name string) {
	if _, isIvar := l.open.findIvar(name); !isIvar {
		return
	}
	if !l.m.CompileLocal(name) {
		l.throw(codeWrongName, "%s is an ivar, which %s cannot change: send it a message, such as put: %[1]s", name, assigner)
	}
	l.m.Compile(l.drop) // asking for the local has fetched it
}

// compileClass deals with a class's name in a definition if a new name follows it, which would not make an object.
func (l *layer) compileClass(xt vm.Cell) bool {
	c := l.byWord[xt]
	if c == nil {
		return false
	}
	if name := l.peekName(); name == "" || isSelector(name) || l.findOlder(name) != 0 {
		return false
	}
	l.m.Compile(xt)
	name := l.m.Name()
	l.rewording(codeUndefined, func() { l.m.InterpretToken(name) }, func(string) string {
		return fmt.Sprintf("undefined word %s: make a named object outside the definition, or a nameless one with heap> %s", name, c.name)
	})
	return true
}

func (l *layer) compilingMethod() bool { return l.inMethod && l.m.Compiling() }

// send parses the receiver of a message, and sends the message or compiles that.
func (l *layer) send(selector string) {
	m, receiver := l.m, l.nextToken()
	switch {
	case receiver == "" || receiver == "]" || closesDefinition(receiver):
		l.throw(codeNoName, "a receiver is missing after the selector %s", selector)
	case receiver == "[":
		l.bracket(selector)
		m.Send(selector)
	case m.Compiling() && m.CompileLocal(receiver):
		m.Send(selector)
	case l.compilingMethod() && l.sendWithin(selector, receiver):
	default:
		l.sendToWord(selector, receiver)
	}
}

// sendWithin compiles a message to one of the receivers that only a method has, and reports whether it was one.
func (l *layer) sendWithin(selector, receiver string) bool {
	m, c := l.m, l.open
	switch fold(receiver) {
	case "self":
		l.compileSelf(receiver)
		l.compileOwnMethod(selector)
	case "super":
		l.compileSelf(receiver)
		m.Compile(m.Method(c.parent.id, selector))
	case "[self]":
		l.compileSelf(receiver)
		m.Send(selector)
	default:
		v, found := c.findIvar(receiver)
		if !found {
			return false
		}
		l.noteIvar(c, v)
		l.sendToIvar(selector, l.ownIvar(v))
	}
	return true
}

// A reference is an ivar, or a named object, with the way to its address.
type reference struct {
	ivar
	reach func() // pushes the address, or compiles that
}

func (l *layer) ownIvar(v ivar) reference {
	return l.within(func() { l.compileSelf(v.name) }, v)
}

// within returns the reference to an ivar of the object that owner reaches.
func (l *layer) within(owner func(), v ivar) reference {
	return reference{v, func() {
		if v.static {
			l.m.Literal(v.address)
		} else if owner(); v.address != 0 {
			l.m.Literal(v.address)
			l.m.Perform(l.plus)
		}
	}}
}

func (l *layer) sendToIvar(selector string, r reference) {
	m, wantsAddress := l.m, fold(selector) == "addr:"
	if r.reach(); r.class == nil && !wantsAddress {
		l.throw(codeNotUnderstood, "%s is raw bytes, which understand only addr:", r.name)
	} else if r.class == nil {
		return
	}
	method := l.publicMethod(r.class, selector)
	if r.bare && l.needsHeader(selector, method) {
		l.throw(codeNotUnderstood, "%s is in a record, so it has no header, which %s needs", r.name, selector)
	}
	if r.packing == nil || wantsAddress {
		m.Perform(method)
		return
	}
	m.Perform(r.packing.unpack)
	m.Perform(method)
	r.reach()
	m.Perform(r.packing.pack)
}

func (l *layer) compileOwnMethod(selector string) {
	compile := func() { l.m.Compile(l.m.Method(l.open.id, selector)) }
	if l.open.selectors[fold(selector)] != usual {
		compile()
		return
	}
	l.rewording(codeNotUnderstood, compile, func(message string) string {
		return message + " (a method defined further down needs " + selector + " [ self ])"
	})
}

func (l *layer) sendToWord(selector, receiver string) {
	m, xt := l.m, l.m.Find(receiver)
	o, isObject := l.named[xt]
	switch c, key := l.byWord[xt], fold(receiver); {
	case xt == l.publicIvar:
		l.sendToIvar(selector, l.parsePublicIvar())
	case xt == l.classAs:
		name := m.Name()
		l.findClass(name)
		l.sendToWord(selector, name)
	case isObject:
		method := l.publicMethod(o.class, selector)
		m.Literal(o.address)
		m.Perform(method)
	case c != nil:
		method := l.publicMethod(c, selector)
		if !m.Compiling() && m.Depth() == 0 {
			l.throw(codeUnderflow, "stack underflow: %s is a class, so %s needs one of its objects on the stack", c.name, selector)
		}
		m.Perform(method)
	case key == "[]" || key == "**":
		m.Send(selector)
	case xt != 0 && m.Indirect(xt):
		m.Perform(xt)
		m.Send(selector)
	case key == "self" || key == "super" || key == "[self]":
		l.compileSelf(receiver) // which throws, since this is no method
	case isSelector(receiver) && xt == 0:
		l.throw(codeNotReceiver, "%s is not a receiver: to send to the result of a message, write %s [ %[1]s ... ]", receiver, selector)
	case xt != 0:
		l.throw(codeNotReceiver, "%s is not a receiver: to send to the address that it gives, write %s [ %[1]s ], or [ %[1]s @ ] for a variable", receiver, selector)
	case l.numeric(receiver):
		l.throw(codeNotReceiver, "%s is not a receiver: to send to the address that it gives, write %s [ %[1]s ]", receiver, selector)
	default:
		l.undefined(receiver)
	}
}

// bracket interprets or compiles the code between the [ that follows a selector and its ].
func (l *layer) bracket(selector string) {
	if l.brackets == maxBrackets {
		l.throw(codeNesting, "brackets are nested too deeply: the limit is %d", maxBrackets)
	}
	l.brackets++
	defer func() { l.brackets-- }()
	for compiling := l.m.Compiling(); ; {
		token := l.m.NextToken()
		if token == "]" && l.m.Compiling() == compiling { // in the other state it ends a [ 3 ] literal
			return
		}
		if token == "" || compiling && closesDefinition(token) {
			l.throw(codeControl, "%s [ without ]", selector)
		}
		l.m.InterpretToken(token)
	}
}

func closesDefinition(token string) bool {
	key := fold(token)
	return key == ";" || key == ";m" || key == ";f" || key == ";a"
}

// compileSelf compiles the receiver of the current method, for the word or ivar named user.
func (l *layer) compileSelf(user string) {
	if !l.compilingMethod() {
		l.throw(codeCompileOnly, "%s is only for use in a method", user)
	}
	if !l.m.CompileLocal(selfLocal) {
		l.throw(codeCompileOnly, "%s is out of reach: a quotation sees self only if the method itself has its [:", user)
	}
	l.quotations.noteSelf()
}

func (l *layer) compileIvar(v ivar) {
	l.noteIvar(l.open, v)
	l.ownIvar(v).reach()
}

// numeric reports whether a token that the dictionary lacks was meant as a number.
func (l *layer) numeric(token string) bool {
	digits := strings.TrimLeft(token, "+-.")
	if digits == "" {
		return false
	}
	_, err := strconv.ParseUint(digits[:1], l.m.Base(), 8)
	return err == nil || strings.Contains("0123456789$#%'", digits[:1])
}

// undefined throws for an unknown name, which may be a misspelt ivar.
func (l *layer) undefined(name string) {
	if l.compilingMethod() {
		l.m.Undefined(name, l.ivarNames()...)
	}
	for _, c := range slices.Backward(l.classes) {
		if c == nil || c.library {
			continue
		}
		if _, isIvar := c.ivarIndex[fold(name)]; isIvar {
			l.throw(codeUndefined, "undefined word %s: it is an ivar of %s, which only the methods, between :m and ;m, can see", name, c.name)
		}
	}
	l.m.Undefined(name)
}

// ivarNames returns the ivars that the methods of the open class can name.
func (l *layer) ivarNames() (names []string) {
	if l.open == nil {
		return nil
	}
	for k := range l.open.scope() {
		for _, v := range k.ivars {
			names = append(names, v.name)
		}
	}
	return names
}
