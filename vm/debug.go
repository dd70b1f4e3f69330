package vm

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
)

const debuggerHelp = `s  step into    n  step over    o  run to the end of this word    c  continue
w  where: the calls that led here    q  quit    Enter  the same step again
Anything else is run as Forth, such as .s, self inspect or break NAME.`

// A pace says where the debugger stops next.
type pace uint8

const (
	toBreakpoint pace = iota
	stepInto
	stepOver
	stepOut
)

// A debugger stops before each token of the program's own words.
type debugger struct {
	m      *Machine
	pace   pace
	frames int // how many the driver had at the last stop
	again  string

	standing bool       // it waits for breakpoints, and was not started by debug
	last     code.Place // of the token being run, which may be several instructions
	lastPC   int
	locals   map[string]Cell // at the last stop, by folded name; nil before the first
}

func (g *debugger) entered(w *word) {
	breaks := g.m.breaksAt(w)
	if breaks {
		g.pace = stepInto
	}
	if breaks || g.m.usersOwn(w) {
		g.last = code.Place{}
	}
}

func (g *debugger) returned(bool) {
	if g.standing && len(g.m.driver.frames) == 0 {
		g.pace = toBreakpoint
		g.m.armBreakpoints()
	}
}

func (g *debugger) stepping(at cursor) {
	m, w, frames := g.m, at.unit.word, len(g.m.driver.frames)
	if g.pace == toBreakpoint || g.pace == stepOver && frames > g.frames || g.pace == stepOut && frames >= g.frames ||
		!m.usersOwn(w) && !m.breaksAt(w) {
		return
	}
	origin := &at.unit.body.Origins[at.pc]
	place := origin.Place()
	sameToken := place == g.last && at.pc > g.lastPC
	g.lastPC = at.pc
	if sameToken || place.Line == nil || w.isMethod() && origin.Index == 0 || at.unit.body.Instrs[at.pc].Op == code.REnter {
		return
	}
	g.last, g.frames = place, frames
	g.show(at, place)
	for !g.obey(g.ask()) {
	}
}

func (g *debugger) show(at cursor, place code.Place) {
	m, origin := g.m, at.unit.body.Origins[at.pc]
	line, marker := markedLine(place)
	m.tell(fmt.Sprintf("%s in %s\n    %s\n    %s", positionOf(place), origin.Routine.Name, line, marker))
	m.tell(strings.TrimRight(fmt.Sprintf("  stack   <%d> %s", m.core.SP, m.showCells(m.Stack())), " "))
	if floats := m.FloatStack(); len(floats) > 0 {
		m.tell(fmt.Sprintf("  floats  <%d> %s", len(floats), strings.Trim(fmt.Sprint(floats[max(0, len(floats)-8):]), "[]")))
	}
	g.showLocals(origin)
}

func (g *debugger) showLocals(at code.Origin) {
	m, names, shown := g.m, at.Routine.Locals, ""
	g.locals = map[string]Cell{}
	for slot, name := range names {
		if name == "" || !declared(at, slot) {
			continue
		}
		frame := m.core.Returns[int(m.core.RP)+slot:]
		value := m.showCell(Cell(frame[0]))
		if slot+1 == len(names) || names[slot+1] != "" {
			g.locals[fold(localName(name))] = Cell(frame[0])
		} else if both := code.Join(Cell(frame[0]), Cell(frame[1])); slices.Contains(at.Routine.FloatLocals, int32(slot)) {
			value = fmt.Sprint(math.Float64frombits(uint64(both)))
		} else {
			value = fmt.Sprint(both, ".")
		}
		if name != localName(name) {
			m.tell("  self    " + value)
		} else {
			shown += " " + name + "=" + value
		}
	}
	if shown != "" {
		m.tell("  locals " + shown)
	}
}

// declared reports whether a local has been given its first value by the time of an instruction.
func declared(at code.Origin, slot int) bool {
	for _, in := range at.Routine.Instrs[:at.Index] {
		if in == opWith(code.SetLocal, int32(slot)) {
			return true
		}
	}
	return false
}

// ask reads a command. With nobody to ask, the program goes on.
func (g *debugger) ask() string {
	m := g.m
	if m.options.Ask == nil {
		return "c"
	}
	m.Flush()
	command, err := m.options.Ask(m.ctx, "debug> ")
	if errors.Is(err, io.EOF) {
		return "c"
	} else if err != nil {
		m.Stop(err)
	}
	return strings.TrimSpace(command)
}

// obey carries out a command, and reports whether the program is to go on.
func (g *debugger) obey(command string) bool {
	m := g.m
	if command == "" {
		command = cmp.Or(g.again, "s")
	}
	switch fold(command) {
	case "s", "step":
		g.pace = stepInto
	case "n", "next":
		g.pace = stepOver
	case "o", "out":
		g.pace = stepOut
	case "c", "continue":
		g.pace = toBreakpoint
		return true
	case "q", "quit":
		g.pace = toBreakpoint
		m.stop(codeAbort, "stopped in the debugger", nil)
	case "w", "where":
		m.tell(strings.TrimSuffix(m.newError(0, "you are here").Report(false), "\n"))
		return false
	case "?", "h", "help":
		m.tell(debuggerHelp)
		return false
	default:
		g.evaluate(command)
		return false
	}
	g.again = command
	return true
}

// evaluate runs a line as if the stopped word had called it.
func (g *debugger) evaluate(line string) {
	m, d := g.m, &g.m.driver
	stopped, at := d.checkpoint(m.core), d.at
	m.pushFrame(at)
	d.watcher, m.reader.stoppedLocals = nil, g.locals
	defer func() { m.reader.stoppedLocals = nil }()
	err := m.Run(m.ctx, func() {
		m.PushString(line)
		m.evaluate(m.pop2())
	})
	d.rollBack(m.core, stopped)
	d.at = at
	if thrown := new(Error); errors.As(err, &thrown) && thrown.Code != codeInterrupt {
		m.tell(printable(thrown.Message) + " (? lists the debugger's commands)")
	} else if err != nil {
		m.Stop(err)
	}
	m.freshLine()
}
