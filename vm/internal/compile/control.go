package compile

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

const maxControl = 4096

type controlKind uint8

const (
	forwardJump controlKind = iota // waits for its target
	backTarget
	countedLoop
	caseStart
	scopeStart
)

// A controlItem is an entry on the control-flow stack, which is the definition's own and not the data stack.
type controlItem struct {
	kind           controlKind
	at             int32
	opener, closer string
	place          code.Place
	leaves         []int32
	locals         []Local      // that were visible where it began
	stride         []code.Instr // what pushes a loop's step, or nil
	dead           bool         // no path leads to its jump
	copied         bool         // by cs-pick
	marked         bool         // it has a cell on the data stack
}

func (c *Compiler) nextIndex() int32 { return int32(len(c.Need().Part.Routine.Instrs)) }

func (c *Compiler) pushControl(item controlItem) {
	d := c.Need()
	if len(d.control) == maxControl {
		c.faults.Throwf(fault.ControlOverflow, "control structures are nested too deeply: the limit is %d", maxControl)
	}
	if item.place.Line == nil {
		item.place, item.locals = c.reader.Token(), slices.Clip(d.Locals)
	}
	c.pushMark(&item)
	d.control = append(d.control, item)
}

// popControl takes the item that closer needs, which opener would have left.
func (c *Compiler) popControl(kind controlKind, closer, opener string) controlItem {
	d := c.Need()
	if !slices.ContainsFunc(d.control, func(item controlItem) bool { return item.kind == kind }) {
		c.faults.Throw(fault.Control, closer+" without "+opener)
	}
	item := d.control[len(d.control)-1]
	if item.kind != kind {
		c.unbalanced(item)
	}
	c.dropMark(item)
	d.control = d.control[:len(d.control)-1]
	return item
}

// unbalanced throws at the word that was never closed.
func (c *Compiler) unbalanced(item controlItem) {
	c.reader.Blame(item.place)
	c.faults.Throw(fault.Control, item.opener+" without "+item.closer)
}

// JumpAhead compiles a jump that waits for closer.
func (c *Compiler) JumpAhead(jump code.Op, opener, closer string) {
	dead := c.unreached()
	c.pushControl(controlItem{kind: forwardJump, dead: dead, at: c.Compile(op(jump)), opener: opener, closer: closer})
}

// land makes the jump at an index come here.
func (c *Compiler) land(jump int32) {
	d := c.Need()
	d.Part.Routine.Instrs[jump].A, d.landed = c.nextIndex(), c.nextIndex()
}

// arrive is land for the jump of an item.
func (c *Compiler) arrive(item controlItem) {
	if !item.dead {
		c.joinLocals(item.locals)
	}
	c.land(item.at)
}

// Otherwise is else, or a word like it.
func (c *Compiler) Otherwise(name, opener, closer string) {
	condition := c.popControl(forwardJump, name, opener)
	c.JumpAhead(code.Branch, name, closer)
	c.arrive(condition)
}

// JumpBack ends a loop that began with begin.
func (c *Compiler) JumpBack(jump code.Op, name string) {
	c.Compile(opWith(jump, c.popControl(backTarget, name, "begin").at))
}

// Do is do or ?do.
func (c *Compiler) Do(opener string) {
	d := c.Need()
	item := controlItem{kind: countedLoop, opener: opener, closer: "loop", stride: d.stride}
	d.stride = nil
	c.Compile(opWith(code.Roll, 1), op(code.RPush), op(code.RPush))
	if opener == "?do" {
		item.leaves = []int32{c.Compile(opWith(code.RPick, 0), opWith(code.RPick, 1), op(code.Ne), op(code.ZBranch))}
	}
	item.at = c.nextIndex()
	c.pushControl(item)
}

// Loop is loop or +loop.
func (c *Compiler) Loop(step code.Op) {
	item := c.popControl(countedLoop, step.String(), "do")
	if step == code.Loop && item.stride != nil {
		c.Compile(item.stride...)
		step = code.PlusLoop
	}
	c.Compile(opWith(step, item.at))
	for _, item.at = range item.leaves {
		c.arrive(item)
	}
	c.Compile(op(code.RDrop), op(code.RDrop))
}

// Leave is leave.
func (c *Compiler) Leave() {
	control := c.Need().control
	for i := range slices.Backward(control) {
		if control[i].kind == countedLoop {
			control[i].leaves = append(control[i].leaves, c.Compile(op(code.Branch)))
			return
		}
	}
	c.faults.Throw(fault.Control, "leave without do")
}

// EndCase is endcase.
func (c *Compiler) EndCase() {
	c.Compile(op(code.Drop))
	c.closeCase()
}

func (c *Compiler) closeCase() {
	d := c.Need()
	for len(d.control) > 0 && d.control[len(d.control)-1].kind == forwardJump && d.control[len(d.control)-1].closer == "endcase" {
		c.arrive(c.popControl(forwardJump, "endcase", "endof"))
	}
	c.popControl(caseStart, "endcase", "case")
}

// Then lands the jump that opener left.
func (c *Compiler) Then(name, opener string) { c.arrive(c.popControl(forwardJump, name, opener)) }

// Mark is begin.
func (c *Compiler) Mark() {
	c.pushControl(controlItem{kind: backTarget, at: c.nextIndex(), opener: "begin", closer: "until, again or repeat"})
}

// While is while.
func (c *Compiler) While() {
	kind := backTarget
	if control := c.Need().control; len(control) > 0 && control[len(control)-1].kind == countedLoop {
		kind = countedLoop // do ... while ... loop ... else unloop then
	}
	begin := c.popControl(kind, "while", "begin")
	c.JumpAhead(code.ZBranch, "while", "then")
	c.pushControl(begin)
}

// Case is case.
func (c *Compiler) Case() {
	c.pushControl(controlItem{kind: caseStart, at: c.nextIndex(), opener: "case", closer: "endcase"})
}

// PickControl is cs-pick.
func (c *Compiler) PickControl(u uint32) {
	item := c.topControl(u, "cs-pick")[0]
	if item.kind == countedLoop {
		c.faults.Throw(fault.Control, "cs-pick cannot copy a "+item.opener)
	}
	item.copied = true
	c.pushControl(item)
}

// RollControl is cs-roll.
func (c *Compiler) RollControl(u uint32) {
	items := c.topControl(u, "cs-roll")
	deepest := items[0]
	items[copy(items, items[1:])] = deepest
}

// topControl returns the top u+1 items.
func (c *Compiler) topControl(u uint32, user string) []controlItem {
	control := c.Need().control
	if int(u) >= len(control) {
		c.faults.Throwf(fault.Control, "%s wants item %d of a control-flow stack of %d", user, u, len(control))
	}
	return control[len(control)-1-int(u):]
}
