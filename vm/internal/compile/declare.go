package compile

import (
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

func (c *Compiler) localsToken(opener, closer string) string {
	token := c.reader.NextToken()
	if token == "" || token == ";" || source.Fold(token) == ";m" {
		c.faults.Throw(fault.Control, opener+" without "+closer)
	}
	return token
}

// backslashPartsLocals reports whether the \ just parsed inside { } is NEON's, and not the comment that it is to Gforth.
func (c *Compiler) backslashPartsLocals() bool {
	return c.reader.Dialect() == source.Neon || slices.Contains(strings.Fields(c.reader.Rest()), "}")
}

// ParseLocals reads a declaration of locals, and returns which of the closers ended it.
func (c *Compiler) ParseLocals(opener string, closers ...string) string {
	var pops [][]code.Instr
	next := func() string { return c.localsToken(opener, closers[0]) }
	ends := func(token string) bool { return slices.Contains(closers, source.Fold(token)) }
	specifier, fromStack, gforth := "w:", true, c.words.ReadsStandard()
	token := next()
	for ; !ends(token) && token != "--"; token = next() {
		switch key := source.Fold(token); {
		case key == "|" || key == `\` && opener == "{" && c.backslashPartsLocals():
			fromStack = false
		case key == `\`:
			c.reader.SkipLine()
		case key == "(":
			c.reader.SkipComment()
		case len(key) == 2 && strings.Contains("wcdf", key[:1]) && strings.Contains(":^", key[1:]), gforth && key == "xt:":
			specifier = key
		case source.IsDash(token):
			c.reader.Undefined(token)
		case gforth && strings.HasSuffix(key, "["):
			c.declareBuffer(token)
		default:
			if pop, zero := c.declare(specifier, token); fromStack {
				pops = append(pops, pop)
			} else {
				c.Compile(append(zero, pop...)...)
			}
			specifier = "w:"
		}
	}
	for !ends(token) {
		token = next()
	}
	for _, pop := range slices.Backward(pops) {
		c.Compile(pop...)
	}
	return source.Fold(token)
}

// declare adds a local. It returns the code that pops its first value, and that which pushes a zero of its type.
func (c *Compiler) declare(specifier, name string) (pop, zero []code.Instr) {
	switch specifier {
	case "d:":
		return c.newLocal(name, doubleLocal, GivesValue).popCode(), []code.Instr{lit(0), lit(0)}
	case "f:":
		return c.newLocal(name, floatLocal, GivesValue).popCode(), []code.Instr{code.FloatLiteral(0)}
	case "xt:":
		return c.newLocal(name, cellLocal, RunsAction).popCode(), []code.Instr{lit(0)}
	case "w:", "c:":
		return c.newLocal(name, cellLocal, GivesValue).popCode(), []code.Instr{lit(0)}
	}
	return c.declareAddressed(specifier[0], name)
}

// declareBuffer is for name[ size ], where the size is interpreted.
func (c *Compiler) declareBuffer(name string) {
	d, locals, at := c.Need(), len(c.Current.Locals), c.nextIndex()
	part := d.Part
	c.SetCompiling(false)
	for token := c.localsToken(name, "]"); token != "]"; token = c.localsToken(name, "]") {
		if c.run(token); c.Current != d || d.Part != part || len(d.Locals) != locals || c.nextIndex() != at {
			c.faults.Throw(fault.Control, token+" compiles, and cannot stand in the size of "+name)
		}
	}
	c.SetCompiling(true)
	c.newAddressed(name, c.stacks.Pop())
}

// ParseReversedLocals is locals|.
func (c *Compiler) ParseReversedLocals() {
	for name := c.localsToken("locals|", "|"); name != "|"; name = c.localsToken("locals|", "|") {
		c.DeclareLocal(name)
	}
}
