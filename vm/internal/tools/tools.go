// Package tools has the words for inspecting a program: help and see; trace, profile and debug, which the driver
// calls at each step; and the words for tests.
package tools

import (
	"context"

	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/kernel"
	"github.com/neonforth/neonforth/vm/internal/space"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// A Cell is a number, an address, a flag or an execution token.
type Cell = space.Cell

// callCost is roughly what Go spends on a watcher's record of a call or of a word, besides its text.
const callCost = 128

// Tools are one machine's.
type Tools struct {
	kernel.Parts
	Tests Tests

	ask         Ask
	breakpoints map[breakpoint]bool
}

// An Ask reads a command for the debugger.
type Ask = func(ctx context.Context, prompt string) (string, error)

// Install defines the tools' words. Ask may be nil.
func Install(r kernel.Parts, ask Ask) *Tools {
	t := &Tools{Parts: r, ask: ask, breakpoints: map[breakpoint]bool{}}
	r.States.Add(t)
	t.define()
	return t
}

// Save returns what makes the tools of another machine that has the same words.
func (t *Tools) Save() func(kernel.Parts, Ask) *Tools {
	tests := Tests{begin: t.Tests.begin, arrow: t.Tests.arrow}
	return func(r kernel.Parts, ask Ask) *Tools {
		t := &Tools{Parts: r, Tests: tests, ask: ask, breakpoints: map[breakpoint]bool{}}
		r.States.Add(t)
		return t
	}
}

func (t *Tools) define() {
	define := func(name, effect, doc string, run func(*Tools)) {
		t.Words.Define(name, effect, doc, dict.Ordinary, state.Using(run))
	}
	define("words", "( -- )", "List the words of the first word list, the newest first, and in NEON source those of neon.", (*Tools).words)
	define("help", `( "name" -- )`, "Describe a word, a class or a selector. With no name, list the tools.", (*Tools).help)
	define("apropos", `( "text" -- )`, "List the words and methods whose name or description has the text.", (*Tools).apropos)
	define("see", `( "name" -- )`, "Show the source of a word, a class, or a method such as Rect draw:.", func(t *Tools) {
		for _, s := range t.parseSubjects() {
			t.see(s.word)
		}
	})
	define("see-code", `( "name" -- )`, "Show a word's or a method's threaded code, before and after optimising, and its SSA form.", func(t *Tools) {
		for _, s := range t.parseSubjects() {
			t.listCode(s.word)
		}
	})
	// Standard programs ask whether words such as debug are defined, so these are not in forth.
	t.Words.SetCurrent(dict.Neon)
	define("trace", `( i*x "code" -- j*x )`, "Run the rest of the line, printing each call with its arguments and results.", (*Tools).trace)
	define("profile", `( i*x "code" -- j*x )`, "Run the rest of the line, then print the calls and time of each word.", (*Tools).profile)
	define("debug", `( i*x "code" -- j*x )`, "Run the rest of the line a step at a time.", func(t *Tools) {
		g := &debugger{Tools: t, pace: stepInto}
		t.watchLine(g)
		if g.locals == nil {
			t.Interpreter.Notice("debug stops only in your own words, and that line called none")
		}
	})
	define("break", `( "name" -- )`, "Enter the debugger whenever a word or a method is called. With no name, list the breakpoints.", (*Tools).breakOrList)
	define("unbreak", `( "name" -- )`, "Remove a breakpoint, or with no name all of them.", (*Tools).unbreak)
	t.defineTests()
	t.Words.SetCurrent(dict.Forth)
}

// watchLine interprets the rest of the line under a watcher.
func (t *Tools) watchLine(w driver.Watcher) {
	token, outer := t.Reader.Name(), t.Driver.Watcher
	t.Driver.Watcher = w
	defer func() {
		t.Driver.Watcher = outer
		t.ArmBreakpoints()
	}()
	for ; token != ""; token = t.Reader.ParseName() {
		t.Interpreter.InterpretToken(token)
	}
}

// callsBeyond returns the newest of a watcher's calls: those that have more than so many of the driver's frames.
func callsBeyond[C any](calls []C, depth int, frames func(C) int) []C {
	n := len(calls)
	for n > 0 && frames(calls[n-1]) > depth {
		n--
	}
	return calls[n:]
}
