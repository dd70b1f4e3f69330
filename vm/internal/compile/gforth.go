package compile

import (
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// Gforth's habits, which standard source has.

// literal compiles or pushes what a token that is no word stands for.
// It returns the name of the word that compiles such a value, or "" if the token stands for none.
func (in *Interpreter) literal(token string) string {
	read := in.reader.Number
	if in.words.ReadsStandard() {
		read = in.reader.GforthNumber
	}
	n, ok := read(token)
	if !ok && in.reader.Dialect() == source.Standard {
		if strings.HasPrefix(token, `"`) && strings.Contains(token[1:]+in.reader.Rest(), `"`) {
			in.memory.Store(space.In, in.reader.Current.LastName.Start+1)
			in.driver.Execute(in.words.Original(`s\"`))
			return "sliteral"
		}
		n, ok = in.prefixed(token)
	}
	switch {
	case !ok:
		return ""
	case n.Cells == 0 && in.Compiling():
		in.Compile(code.FloatLiteral(n.Float))
	case n.Cells == 0:
		in.stacks.PushFloat(n.Float)
	default:
		if in.Literal64(n.Low); n.Cells == 2 {
			in.Literal64(n.High)
		}
	}
	return [...]string{"fliteral", "literal", "2literal"}[n.Cells]
}

// prefixed reads 'c, and `name, “name and <name>: a word's execution token, name token and body.
func (in *Interpreter) prefixed(token string) (source.Number, bool) {
	if n, ok := source.OpenCharacter(token); ok {
		return n, ok
	}
	x, name := Cell(0), strings.TrimLeft(token, "`")
	if inner, ok := strings.CutSuffix(token, ">"); ok && strings.HasPrefix(inner, "<") && in.Find(inner[1:]) != nil {
		x, name = in.Find(inner[1:]).Resolved().Body, inner[1:]
	} else if w := in.Find(name); w != nil && token == "`"+name {
		x = w.Resolved().Token()
	} else if w != nil && token == "``"+name {
		x = w.Token()
	}
	if x != 0 && in.Monitor != nil {
		in.Monitor.NoteName(name, in.Find(name))
	}
	return source.Number{Cells: 1, Low: int64(x)}, x != 0
}

// interpretUnknown deals with a token that is no local, and that the search order lacks.
func (in *Interpreter) interpretUnknown(token string) {
	if in.literal(token) != "" {
		return
	}
	if w := in.findUnknown(token); w != nil {
		in.interpretWord(token, w)
		return
	}
	if name := token[min(2, len(token)):]; name != "" && in.words.ReadsStandard() && (in.FindLocal(name) != nil || in.Find(name) != nil) {
		if changer, ok := map[string]string{"->": "to", "+>": "+to"}[token[:2]]; ok {
			in.memory.Store(space.In, in.reader.Current.LastName.Start+2)
			in.driver.Execute(in.words.FindGforth(changer))
			return
		}
	}
	in.reader.Undefined(token)
}

// standIn returns a word that throws, for one of Gforth's that is left out. Many programs name one in a part that they never run.
func (in *Interpreter) standIn(name string) *dict.Word {
	message := name + " is " + in.WhyLeftOut(name)
	if in.reader.Current.Prompt {
		in.Notice("warning: " + message)
	}
	return in.words.Define("", "( i*x -- j*x )", "", dict.Ordinary, state.Using(func(faults *fault.Thrower) { faults.Throw(fault.Unsupported, message) }))
}

// findUnknown is Find that also takes a name with its vocabulary, as in editor:quit, and one that is left out.
func (in *Interpreter) findUnknown(token string) *dict.Word {
	if vocabulary, name, ok := strings.Cut(token, ":"); ok && in.words.ReadsStandard() {
		for _, l := range in.words.Lists() {
			if dict.Same(l.String(), vocabulary) {
				return dict.FindIn(in.words, l, name, source.Standard)
			}
		}
	}
	if in.Compiling() && in.words.ReadsStandard() && in.Find(token) == nil && in.WhyLeftOut(token) != "" {
		return in.standIn(token)
	}
	return in.Find(token)
}

// Postpone compiles what a token does inside a definition. PostponeWord does so for a word.
func (in *Interpreter) Postpone(token string, postponeWord func(*dict.Word)) {
	compiler := ""
	if l := in.FindLocal(token); l != nil {
		in.Compile(l.FetchCode()...)
		if compiler = [...]string{"literal", "2literal", "fliteral"}[l.kind]; l.Use == RunsAction {
			compiler = "compile,"
		}
	} else if in.Find(token) == nil {
		compiler = in.literal(token)
	}
	if compiler != "" {
		in.Compile(in.words.Original(compiler).Call())
	} else if w := in.findUnknown(token); w != nil {
		postponeWord(w)
	} else {
		in.reader.Undefined(token)
	}
}

// Parsing runs a word with a string in memory as its source.
func (in *Interpreter) Parsing(address, length Cell, w *dict.Word) {
	in.reader.OpenString(address, length, in.driver.RP()).Token = code.Place{Line: in.reader.Current.Line, End: length}
	in.within(func() { in.driver.Execute(w) })
}

// In Gforth the control-flow stack is the data stack, and programs count on that to find how many items there are.
// So each item has a cell there, which stands for nothing.
const controlMark = 0x0C5F0C5F

func (c *Compiler) pushMark(item *controlItem) {
	item.marked = c.words.ReadsStandard()
	if item.marked {
		c.stacks.Push(controlMark)
	}
}

func (c *Compiler) dropMark(item controlItem) {
	if item.marked && c.stacks.Depth() > 0 && c.stacks.Pick(0) == controlMark {
		c.stacks.Drop(1)
	}
}

// joinLocals is for a place that a jump leads to. In Gforth a local is seen only where every path has declared it.
func (c *Compiler) joinLocals(atJump []Local) {
	if d := c.Current; c.words.ReadsStandard() {
		shared, unreached := 0, c.unreached()
		for shared < len(atJump) && (unreached || shared < len(d.Locals) && d.Locals[shared].slot == atJump[shared].slot) {
			shared++
		}
		d.Locals = slices.Clip(atJump[:shared])
	}
}

// unreached reports whether no path leads to the next instruction yet.
func (c *Compiler) unreached() bool {
	instrs := c.Need().Part.Routine.Instrs
	last := len(instrs) - 1
	return c.Current.landed <= int32(last) && (instrs[last].Op == code.Branch || c.exits(instrs[last]))
}

// Scope is scope.
func (c *Compiler) Scope() {
	c.pushControl(controlItem{kind: scopeStart, opener: "scope", closer: "endscope"})
}

// EndScope is endscope.
func (c *Compiler) EndScope() {
	c.Current.Locals = slices.Clip(c.popControl(scopeStart, "endscope", "scope").locals)
}

// DropControl is cs-drop.
func (c *Compiler) DropControl() {
	if item := c.topControl(0, "cs-drop")[0]; item.kind != backTarget && !item.copied {
		c.unbalanced(item)
	} else {
		c.popControl(item.kind, "cs-drop", item.opener)
	}
}

// Continue is contof.
func (c *Compiler) Continue() {
	condition := c.popControl(forwardJump, "contof", "of")
	c.jumpToCase("contof")
	c.arrive(condition)
}

// NextCase is next-case.
func (c *Compiler) NextCase() {
	c.jumpToCase("next-case")
	c.closeCase()
}

func (c *Compiler) jumpToCase(user string) {
	for _, item := range slices.Backward(c.Need().control) {
		if item.kind == caseStart {
			c.Compile(opWith(code.Branch, item.at))
			return
		}
	}
	c.faults.Throw(fault.Control, user+" without case")
}

// Stride has the next counted loop step by the cell that is on the stack when the code compiled so far has run.
func (c *Compiler) Stride() {
	slot := c.newSlot()
	c.Compile(opWith(code.SetLocal, slot))
	c.Current.stride = []code.Instr{opWith(code.Local, slot)}
}
