package tools

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/compile"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/explain"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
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
	*Tools
	pace   pace
	frames int // how many the driver had at the last stop
	again  string

	standing bool       // it waits for breakpoints, and was not started by debug
	last     code.Place // of the token being run, which may be several instructions
	lastPC   int
	locals   map[string][]code.Instr // at the last stop, by folded name; nil before the first
}

func (g *debugger) Entered(w *dict.Word) {
	breaks := g.breaksAt(w)
	if breaks {
		g.pace = stepInto
	}
	if breaks || g.Words.UsersOwn(w) {
		g.last = code.Place{}
	}
}

func (g *debugger) Returned(bool) {
	if g.standing && g.Driver.Depth() == 0 {
		g.pace = toBreakpoint
		g.ArmBreakpoints()
	}
}

// Suspended has a step over a call, or out of one, wait for the task that it was asked in.
func (g *debugger) Suspended() (resume func()) {
	pace, within := g.pace, g.frames-g.Driver.Depth()
	if pace != stepOver && pace != stepOut || within <= 0 {
		return func() {}
	}
	g.pace = toBreakpoint
	return func() { g.pace, g.frames = pace, g.Driver.Depth()+within }
}

func (g *debugger) Stepping(at driver.Cursor) {
	w, frames := at.Unit.Word, g.Driver.Depth()
	if g.pace == toBreakpoint || g.pace == stepOver && frames > g.frames || g.pace == stepOut && frames >= g.frames ||
		!g.Words.UsersOwn(w) && !g.breaksAt(w) {
		return
	}
	origin := &at.Unit.Body.Origins[at.PC]
	place := origin.Place()
	sameToken := place == g.last && at.PC > g.lastPC
	g.lastPC = at.PC
	if sameToken || place.Line == nil || origin.Caller != nil || w.Is(dict.Method) && origin.Index == 0 || at.Unit.Body.Instrs[at.PC].Op == code.REnter {
		return
	}
	g.last, g.frames = place, frames
	g.show(at, place)
	for !g.obey(g.command()) {
	}
}

func (g *debugger) show(at driver.Cursor, place code.Place) {
	origin := at.Unit.Body.Origins[at.PC]
	line, marker := source.MarkedLine(place)
	within := origin.Routine.Name
	if task := g.Driver.TaskName(); task != "" {
		within += ", in " + task
	}
	g.Out.Tell(fmt.Sprintf("%s in %s\n    %s\n    %s", source.PositionOf(place), within, line, marker))
	g.Out.Tell(strings.TrimRight(fmt.Sprintf("  stack   <%d> %s", g.Depth(), g.showCells(0, g.Depth())), " "))
	if floats := g.Stacks.Floats(); len(floats) > 0 {
		g.Out.Tell(fmt.Sprintf("  floats  <%d> %s", len(floats), strings.Trim(fmt.Sprint(floats[max(0, len(floats)-8):]), "[]")))
	}
	g.showLocals(origin)
}

func (g *debugger) showLocals(at code.Origin) {
	shown := ""
	g.locals = map[string][]code.Instr{}
	for i, l := range explain.Locals(nil, at, g.Driver.Slots(), g.Memory, false) {
		name, value := compile.LocalName(l.Name), l.Wide
		g.locals[source.Fold(name)] = l.Push()
		if value == "" {
			value = g.showCell(l.Cell)
		}
		if i == 0 && g.Words.At(at.Routine.Owner).Is(dict.Method) {
			g.Out.Tell("  self    " + value)
		} else {
			shown += " " + name + "=" + value
		}
	}
	if shown != "" {
		g.Out.Tell("  locals " + shown)
	}
}

// command reads a command. With nobody to ask, the program goes on.
func (g *debugger) command() string {
	if g.ask == nil {
		return "c"
	}
	g.Out.Flush()
	command, err := g.ask(g.Faults.Context, "debug> ")
	if errors.Is(err, io.EOF) {
		return "c"
	} else if err != nil {
		g.Faults.Stop(err)
	}
	return strings.TrimSpace(command)
}

// obey carries out a command, and reports whether the program is to go on.
func (g *debugger) obey(command string) bool {
	if command == "" {
		command = cmp.Or(g.again, "s")
	}
	switch source.Fold(command) {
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
		g.Faults.Halt(g.Faults.New(fault.Abort, "stopped in the debugger", nil))
	case "w", "where":
		calls := explain.Backtrace(g.Faults.New(0, "", nil))
		headline := source.Printable(source.PositionOf(calls.Place).String()) + ": you are here"
		g.Out.Tell(strings.TrimSuffix(explain.Report(headline, calls, false), "\n"))
		return false
	case "?", "h", "help":
		g.Out.Tell(debuggerHelp)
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
	g.Interpreter.StoppedLocals = g.locals
	defer func() { g.Interpreter.StoppedLocals = nil }()
	f := g.Driver.Interject(func() { g.Interpreter.Evaluate(g.Memory.Transient(line), Cell(len(line)), g.Reader.Dialect()) })
	if f != nil && (f.Ends || f.Code == fault.Interrupt) {
		g.Faults.Halt(f)
	} else if f != nil {
		g.Out.Tell(source.Printable(f.Message) + " (? lists the debugger's commands)")
	}
	g.Out.FreshLine()
}
