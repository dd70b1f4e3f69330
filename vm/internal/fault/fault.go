// Package fault has the throw codes, the thrown value, and the [Thrower] that every later package throws through.
//
// A throw is a Go panic with a [*Fault]. It unwinds words written in Go until the driver recovers it, for a catch
// or for the host. This package knows nothing of words or source, so it is handed a [Witness] that does.
package fault

import (
	"context"
	"errors"
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A Fault is a throw, or whatever else ends a run.
type Fault struct {
	Code    int64
	Message string
	Cause   error // the Go error behind it, if any
	// Correction is what the message suggests for a name that is not known.
	Correction Correction
	// Ends says that it is no error: Cause is the program's own request to end.
	Ends bool
	// Reported is what the host has been given for it already, and is to be given again.
	Reported error

	// Where it happened. Sites is the raw record, from which a Witness makes the Backtrace only if someone asks.
	Sites     []Site
	Backtrace *Backtrace
	// Catch is where the catch that takes it was called, if that is known.
	Catch Site
}

// ErrCannotInclude is in the Cause of a fault that a source file was not found or could not be opened.
var ErrCannotInclude = errors.New("cannot include")

// A Correction is the likely spelling of a name. The zero value suggests nothing.
type Correction struct{ Written, Meant string }

// String returns the end of a message: ", did you mean X", or "".
func (c Correction) String() string {
	if c.Meant == "" {
		return ""
	}
	return ", did you mean " + c.Meant
}

// A Site is one level of what is running: an instruction or, with no Origin, a source's token.
type Site struct {
	Origin *code.Origin
	Token  code.Place
}

// Place returns where the instruction or the token was written.
func (s Site) Place() code.Place {
	if s.Origin == nil {
		return s.Token
	}
	return s.Origin.Place()
}

// Word returns the name of the word that has the instruction, or "".
func (s Site) Word() string {
	if s.Origin == nil {
		return ""
	}
	return s.Origin.Routine.Name
}

// A Backtrace is the calls that led to a fault, the innermost first.
type Backtrace struct {
	Place code.Place // the innermost in the user's own source
	Calls []Call
}

// A Call is a line of a backtrace. Folded counts those left out after it.
type Call struct {
	Word   string // empty for the text interpreter
	Place  code.Place
	Folded int
}

// String is what Go prints if no run is there to recover the panic.
func (f *Fault) String() string { return "vm: a throw outside Machine.Run: " + f.Message }

// A Witness knows what the machine is doing, and so can say more of a fault than the package that meets it.
type Witness interface {
	// Record notes in a new fault where it happens.
	Record(*Fault)
	// Note is Record that only keeps what Recall will need, until the next Note. It reports false if that is too much.
	Note() bool
	Recall(*Fault)
	// PassesOn reports whether the program's own throw, which is under way, may be of the code that it caught for a fault.
	PassesOn(*Fault) bool
	// WhoIsShort, WhyUndefined and WhatIs return what to add to a message, or "": of a stack that has
	// too little, of a name that is unknown, and of a cell that is no address.
	WhoIsShort(code int32) string
	WhyUndefined(name string, others []string) (string, Correction)
	WhatIs(x int32) string
}

// A Thrower raises one machine's faults.
type Thrower struct {
	Witness Witness
	// Adopt returns the fault that one of the host's errors stands for, or nil if it is any other error.
	Adopt func(error) *Fault
	// Before, unless it is nil, is called before each throw.
	Before func()
	// Context is that of the run under way, or nil.
	Context context.Context

	// Flying is the throw that is unwinding Go words, if catch may take it.
	Flying *Fault
	// Story is the latest fault that was caught or explained, in case the program throws its code.
	Story *Fault
	note  note

	// Messages are those of the codes that the program has made.
	Messages []string
}

// New returns a fault that happens here and now.
func (t *Thrower) New(code int32, message string, cause error) *Fault {
	f := &Fault{Code: int64(code), Message: message, Cause: cause}
	t.Witness.Record(f)
	return f
}

// Raise throws a fault that catch can take. Like the others below, it does not return.
func (t *Thrower) Raise(f *Fault) {
	if t.Before != nil {
		t.Before()
	}
	t.Flying = f
	panic(f)
}

// Throw raises a new fault.
func (t *Thrower) Throw(code int32, message string) { t.Raise(t.New(code, message, nil)) }

// ThrowMisspelt is Throw for a name that is not known. The message ends with the correction.
func (t *Thrower) ThrowMisspelt(code int32, message string, c Correction) {
	f := t.New(code, message+c.String(), nil)
	f.Correction = c
	t.Raise(f)
}

// Throwf is Throw with a format.
func (t *Thrower) Throwf(code int32, format string, values ...any) {
	t.Throw(code, fmt.Sprintf(format, values...))
}

// Fail is Throw for a Go error. If the run has been cancelled it reports that instead.
// An error that a nested run returned goes on as it is.
func (t *Thrower) Fail(code int32, err error) {
	f := t.Adopt(err)
	if f != nil && f.Code == Interrupt && t.Context.Err() != nil {
		f.Cause = t.Context.Err()
		t.Halt(f) // a new backtrace at each level of nesting would take quadratic time
	}
	switch t.Poll(); {
	case f == nil:
		t.Raise(t.New(code, err.Error(), err))
	case f.Ends:
		t.Halt(f)
	default:
		t.Raise(f)
	}
}

// Stop is Halt for a Go error.
func (t *Thrower) Stop(err error) {
	if f := t.Adopt(err); f != nil && f.Ends {
		t.Halt(f)
	}
	t.Poll()
	t.Halt(t.New(Abort, err.Error(), err))
}

// Halt ends the run whatever catch is waiting.
func (t *Thrower) Halt(f *Fault) { panic(f) }

// Poll halts the run if it has been cancelled.
func (t *Thrower) Poll() {
	if t.Context == nil {
		return
	}
	if err := t.Context.Err(); err != nil {
		t.Halt(t.New(Interrupt, Standard(Interrupt), err))
	}
}
