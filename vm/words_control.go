package vm

import (
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
)

const maxControl = 4096

type controlKind uint8

const (
	forwardJump controlKind = iota // waits for its target
	backTarget
	countedLoop
	caseStart
)

// A controlItem is an entry on the control-flow stack, which is the definition's own and not the data stack.
type controlItem struct {
	kind           controlKind
	at             int32
	opener, closer string
	place          code.Place
	leaves         []int32
}

func (m *Machine) defineControlWords() {
	m.declare(ForthList, []declaration{
		{"if", "( flag -- )", "Run what follows, up to else or then, unless the flag is zero.", compiling, func(m *Machine) {
			m.jumpAhead(code.ZBranch, "if", "then")
		}},
		{"else", "( -- )", "Begin the part that runs when the flag of if was zero.", compiling, func(m *Machine) {
			m.otherwise("else", "if", "then")
		}},
		{"then", "( -- )", "End an if.", compiling, func(m *Machine) { m.land(m.popControl(forwardJump, "then", "if").at) }},
		{"ahead", "( -- )", "Jump to the matching then.", compiling, func(m *Machine) { m.jumpAhead(code.Branch, "ahead", "then") }},
		{"begin", "( -- )", "Begin a loop that ends with until, again or repeat.", compiling, func(m *Machine) {
			m.pushControl(controlItem{kind: backTarget, at: m.nextIndex(), opener: "begin", closer: "until, again or repeat"})
		}},
		{"until", "( flag -- )", "Go back to begin if the flag is zero.", compiling, func(m *Machine) { m.jumpBack(code.ZBranch, "until") }},
		{"again", "( -- )", "Go back to begin.", compiling, func(m *Machine) { m.jumpBack(code.Branch, "again") }},
		{"while", "( flag -- )", "Leave the loop, going on after repeat, if the flag is zero.", compiling, func(m *Machine) {
			kind := backTarget
			if control := m.definition().control; len(control) > 0 && control[len(control)-1].kind == countedLoop {
				kind = countedLoop // do ... while ... loop ... else unloop then
			}
			begin := m.popControl(kind, "while", "begin")
			m.jumpAhead(code.ZBranch, "while", "then")
			m.pushControl(begin)
		}},
		{"repeat", "( -- )", "Go back to begin, and end the while.", compiling, func(m *Machine) {
			m.jumpBack(code.Branch, "repeat")
			m.land(m.popControl(forwardJump, "repeat", "while").at)
		}},
		{"do", "( limit start -- )", "Begin a counted loop.", compiling, func(m *Machine) { m.beginLoop("do") }},
		{"?do", "( limit start -- )", "Begin a counted loop that is skipped if start equals limit.", compiling, func(m *Machine) { m.beginLoop("?do") }},
		{"loop", "( -- )", "Add 1 to the index, and go round again unless it reaches the limit.", compiling, func(m *Machine) { m.endLoop(code.Loop) }},
		{"+loop", "( n -- )", "Add n to the index, and go round again unless it crosses from limit-1 to limit or back.", compiling, func(m *Machine) { m.endLoop(code.PlusLoop) }},
		{"leave", "( -- )", "Leave the counted loop at once.", compiling, (*Machine).leaveLoop},
		{"case", "( x -- x )", "Begin a choice among of ... endof parts.", compiling, func(m *Machine) {
			m.pushControl(controlItem{kind: caseStart, opener: "case", closer: "endcase"})
		}},
		{"of", "( x key -- | x )", "If x equals the key, drop it and run the part up to endof.", compiling, func(m *Machine) {
			m.compile(opWith(code.Pick, 1), op(code.Eq))
			m.jumpAhead(code.ZBranch, "of", "endof")
			m.compile(op(code.Drop))
		}},
		{"endof", "( -- )", "End an of part, going on after endcase.", compiling, func(m *Machine) { m.otherwise("endof", "of", "endcase") }},
		{"endcase", "( x -- )", "End a case, dropping the value that no of took.", compiling, (*Machine).endCase},
		{"cs-pick", "( u -- )", "Copy an item of the control-flow stack to its top.", ordinary, func(m *Machine) {
			item := m.controlItems("cs-pick")[0]
			if item.kind == countedLoop {
				m.Throw(codeControl, "cs-pick cannot copy a "+item.opener)
			}
			m.pushControl(item)
		}},
		{"cs-roll", "( u -- )", "Move an item of the control-flow stack to its top.", ordinary, func(m *Machine) {
			items := m.controlItems("cs-roll")
			deepest := items[0]
			items[copy(items, items[1:])] = deepest
		}},
	})
}

func (m *Machine) nextIndex() int32 { return int32(len(m.definition().routine.Instrs)) }

func (m *Machine) pushControl(item controlItem) {
	d := m.definition()
	if len(d.control) == maxControl {
		m.Throw(codeControlOverflow, fmt.Sprintf("control structures are nested too deeply: the limit is %d", maxControl))
	}
	if s := m.reader.source; s != nil && item.place.Line == nil {
		item.place = s.token
	}
	d.control = append(d.control, item)
}

// popControl takes the item that closer needs, which opener would have left.
func (m *Machine) popControl(kind controlKind, closer, opener string) controlItem {
	d := m.definition()
	if !slices.ContainsFunc(d.control, func(item controlItem) bool { return item.kind == kind }) {
		m.Throw(codeControl, closer+" without "+opener)
	}
	item := d.control[len(d.control)-1]
	if item.kind != kind {
		m.unbalanced(item)
	}
	d.control = d.control[:len(d.control)-1]
	return item
}

// unbalanced throws at the word that was never closed.
func (m *Machine) unbalanced(item controlItem) {
	if s := m.reader.source; s != nil && item.place.Line != nil {
		s.token = item.place
	}
	m.Throw(codeControl, item.opener+" without "+item.closer)
}

// controlItems pops u and returns the top u+1 items.
func (m *Machine) controlItems(user string) []controlItem {
	u, control := int64(uint32(m.Pop())), m.definition().control
	if u >= int64(len(control)) {
		m.Throw(codeControl, fmt.Sprintf("%s wants item %d of a control-flow stack of %d", user, u, len(control)))
	}
	return control[len(control)-1-int(u):]
}

func (m *Machine) jumpAhead(jump code.Op, opener, closer string) {
	m.pushControl(controlItem{kind: forwardJump, at: m.compile(op(jump)), opener: opener, closer: closer})
}

// land makes the jump at an index come here.
func (m *Machine) land(jump int32) { m.definition().routine.Instrs[jump].A = m.nextIndex() }

func (m *Machine) otherwise(name, opener, closer string) {
	condition := m.popControl(forwardJump, name, opener)
	m.jumpAhead(code.Branch, name, closer)
	m.land(condition.at)
}

func (m *Machine) jumpBack(jump code.Op, name string) {
	m.compile(opWith(jump, m.popControl(backTarget, name, "begin").at))
}

func (m *Machine) beginLoop(opener string) {
	item := controlItem{kind: countedLoop, opener: opener, closer: "loop"}
	m.compile(opWith(code.Roll, 1), op(code.RPush), op(code.RPush))
	if opener == "?do" {
		item.leaves = []int32{m.compile(opWith(code.RPick, 0), opWith(code.RPick, 1), op(code.Ne), op(code.ZBranch))}
	}
	item.at = m.nextIndex()
	m.pushControl(item)
}

func (m *Machine) endLoop(step code.Op) {
	item := m.popControl(countedLoop, step.String(), "do")
	m.compile(opWith(step, item.at))
	for _, leave := range item.leaves {
		m.land(leave)
	}
	m.compile(op(code.RDrop), op(code.RDrop))
}

func (m *Machine) leaveLoop() {
	control := m.definition().control
	for i := range slices.Backward(control) {
		if control[i].kind == countedLoop {
			control[i].leaves = append(control[i].leaves, m.compile(op(code.Branch)))
			return
		}
	}
	m.Throw(codeControl, "leave without do")
}

func (m *Machine) endCase() {
	m.compile(op(code.Drop))
	d := m.definition()
	for len(d.control) > 0 && d.control[len(d.control)-1].kind == forwardJump && d.control[len(d.control)-1].closer == "endcase" {
		m.land(m.popControl(forwardJump, "endcase", "endof").at)
	}
	m.popControl(caseStart, "endcase", "case")
}
