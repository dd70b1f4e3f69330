package vm

import (
	"errors"
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/check"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/explain"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/machine"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// An Error is a throw that nothing caught.
type Error struct {
	// Code is the nearest Cell to what was thrown.
	Code    Cell
	Message string
	// Position is the innermost place in the user's source. It is zero if no source was involved.
	Position Position
	// Backtrace is the calls that led there, the innermost first.
	Backtrace []Frame
	// Correction is the "did you mean" of the message, if it has one.
	Correction Correction

	cause    error
	suspects []check.Warning
	blamed   []*Error
}

// A Correction is the likely spelling of a name that is not known.
type Correction struct{ Written, Meant string }

// Error returns the first line of the report: file:line:col: message.
func (e *Error) Error() string {
	if e.Position.File == "" {
		return source.Printable(e.Message)
	}
	return source.Printable(e.Position.String() + ": " + e.Message)
}

// Report returns the whole diagnostic: the message, the source line with the token marked, and the calls
// that led there. After an underflow come the checker's warnings for the words involved. Colour adds terminal escapes.
func (e *Error) Report(colour bool) string {
	report := explain.Report(e.Error(), e.backtrace(), colour)
	for _, w := range e.suspects {
		warning := Error{Message: "warning: " + w.Text, Position: positionOf(w.Place)}
		report += warning.Report(colour)
	}
	return report
}

func (e *Error) backtrace() *fault.Backtrace {
	b := &fault.Backtrace{Place: source.Position(e.Position).Place()}
	for _, f := range e.Backtrace {
		b.Calls = append(b.Calls, fault.Call{Word: f.Word, Place: source.Position(f.Position).Place(), Folded: f.Folded})
	}
	return b
}

// Aborted reports whether the program ran abort, or threw -1. It has said what it wanted to, and expects no message.
func (e *Error) Aborted() bool {
	return e.Code == fault.Abort && e.cause == nil && e.Message == fault.Standard(int64(fault.Abort))
}

// Unwrap returns the Go error behind the throw, such as the context's or a failed write's, or nil.
func (e *Error) Unwrap() error { return e.cause }

// An Exit is the program's own request to end, by bye or (bye).
type Exit struct {
	Status int
}

func (e *Exit) Error() string { return fmt.Sprintf("the program ended with status %d", e.Status) }

// ErrQuit says that the program ran quit: it wants the user's input to be read next. The data stack is kept.
var ErrQuit = errors.New("the program ran quit")

// ErrSteps is what the [*Error] wraps when a program has used up the steps that its host allows.
var ErrSteps = driver.ErrSteps

// succeed runs the word that a fault asks for, if it is a succession, and so on. It returns the fault that ends the last.
func (m *Machine) succeed(f *fault.Fault) *fault.Fault {
	for next := (machine.Succession{}); f != nil && f.Ends && errors.As(f.Cause, &next); {
		m.parts().Reset(false)
		f = m.parts().Driver.Protect(func() {
			m.parts().Faults.Poll()
			m.Execute(next.Token)
			m.parts().Out.Flush()
		})
	}
	return f
}

// reported returns the error that the host gets for a fault.
func reported(f *fault.Fault) error {
	if f == nil {
		return nil
	} else if f.Ends {
		return f.Cause
	}
	e, known := f.Reported.(*Error)
	if !known {
		b := explain.Backtrace(f)
		e = &Error{Code: space.Clamp(f.Code), Message: f.Message, Position: positionOf(b.Place), Backtrace: framesOf(b.Calls)}
		e.Correction = Correction(f.Correction)
	}
	e.cause, f.Reported = f.Cause, e
	return e
}

// adopt is the reverse of reported. It returns nil for an error that stands for no fault.
func adopt(err error) *fault.Fault {
	if e, ok := err.(*Error); ok {
		return &fault.Fault{Code: int64(e.Code), Message: e.Message, Cause: e.cause, Reported: e}
	}
	if exit := new(Exit); errors.As(err, &exit) || errors.Is(err, ErrQuit) {
		return &fault.Fault{Message: err.Error(), Cause: err, Ends: true}
	}
	return nil
}

// Throw raises a fault with a throw code, which catch can take, and a message that names the cause. It does not return.
func (m *Machine) Throw(code Cell, message string) { m.parts().Faults.Throw(code, message) }

// Fail is Throw for a Go error, which the [*Error] wraps. If the run has been cancelled it reports that instead.
// An error that a nested Run returned goes on as it is.
func (m *Machine) Fail(code Cell, err error) { m.parts().Faults.Fail(code, err) }

// Stop ends the run whatever catch is waiting. An [*Exit] and [ErrQuit] come out of Run as they are;
// any other error is wrapped in an [*Error] with the code of abort.
func (m *Machine) Stop(err error) { m.parts().Faults.Stop(err) }

// Poll stops the run if its context has been cancelled. A word that may take long calls it now and then.
func (m *Machine) Poll() { m.parts().Faults.Poll() }
