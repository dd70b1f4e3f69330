package vm

import (
	"errors"
	"fmt"
)

// The throw codes that the machine itself uses. Those from -4000 down are this system's own.
const (
	codeAbort           = -1
	codeOverflow        = -3
	codeUnderflow       = -4
	codeReturnOverflow  = -5
	codeDictionary      = -8
	codeAddress         = -9
	codeDivision        = -10
	codeRange           = -11
	codeArgument        = -12
	codeUndefined       = -13
	codeCompileOnly     = -14
	codeForget          = -15
	codeNoName          = -16
	codeParsedTooLong   = -18
	codeNameTooLong     = -19
	codeUnsupported     = -21
	codeControl         = -22
	codeNumber          = -24
	codeImbalance       = -25
	codeInterrupt       = -28
	codeNesting         = -29
	codeNotCreated      = -31
	codeWrongName       = -32
	codeFile            = -37
	codeEndOfFile       = -39
	codeFloatRange      = -43
	codeFloatOverflow   = -44
	codeFloatUnderflow  = -45
	codeOrderOverflow   = -49
	codeOrderUnderflow  = -50
	codeControlOverflow = -52
	codeOutput          = -57
	codeAllocate        = -59
	codeIndex           = -4000
	codeNotObject       = -4001
	codeDisposed        = -4002
	codeNotUnderstood   = -4003
)

// An Error is a throw that nothing caught.
type Error struct {
	Code    Cell
	Message string
	// Position is the innermost place in the user's source. It is zero if no source was involved.
	Position Position
	// Backtrace is the calls that led there, the innermost first.
	Backtrace []Frame

	cause error
}

// Error returns the first line of the report: file:line:col: message.
func (e *Error) Error() string {
	if e.Position.File == "" {
		return printable(e.Message)
	}
	return printable(e.Position.String() + ": " + e.Message)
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

// A throw is the panic value that unwinds Go words.
type throw struct{ err error }

// String is what Go prints if no Run is there to recover the panic.
func (t *throw) String() string { return "vm: a throw outside Machine.Run: " + t.err.Error() }

func (m *Machine) raise(e *Error) {
	m.beforeOutput()
	m.driver.flying = e
	panic(&throw{e})
}

// Throw raises a fault with a throw code, which catch can take, and a message that names the cause. It does not return.
func (m *Machine) Throw(code Cell, message string) {
	m.raise(m.newError(code, message))
}

// Fail is Throw for a Go error, which the [*Error] wraps. If the run has been cancelled it reports that instead.
// An error that a nested Run returned goes on as it is.
func (m *Machine) Fail(code Cell, err error) {
	nested, isNested := err.(*Error)
	if isNested && nested.Code == codeInterrupt && m.ctx.Err() != nil {
		nested.cause = m.ctx.Err()
		panic(&throw{nested}) // a new backtrace at each level of nesting would take quadratic time
	}
	if m.Poll(); isNested {
		m.raise(nested)
	}
	if exit := new(Exit); errors.As(err, &exit) || errors.Is(err, ErrQuit) {
		m.Stop(err)
	}
	e := m.newError(code, err.Error())
	e.cause = err
	m.raise(e)
}

// Stop ends the run whatever catch is waiting. An [*Exit] and [ErrQuit] come out of Run as they are;
// any other error is wrapped in an [*Error] with the code of abort.
func (m *Machine) Stop(err error) {
	if exit := new(Exit); errors.As(err, &exit) || errors.Is(err, ErrQuit) {
		m.Flush()
		panic(&throw{err})
	}
	m.Poll()
	m.stop(codeAbort, err.Error(), err)
}

func (m *Machine) stop(code Cell, message string, cause error) {
	e := m.newError(code, message)
	e.cause = cause
	panic(&throw{e})
}

// Explain gives the message to show if the program throws code next, as it does with a word's failed ior.
func (m *Machine) Explain(code Cell, message string) {
	m.driver.caught = &Error{Code: code, Message: message}
}

// Poll stops the run if its context has been cancelled. A word that may take long calls it now and then.
func (m *Machine) Poll() {
	if m.ctx == nil {
		return
	}
	if err := m.ctx.Err(); err != nil {
		m.stop(codeInterrupt, standardMessage(codeInterrupt), err)
	}
}

// thrown returns the error for a code that the program throws itself. Passing on a caught code keeps its story.
func (m *Machine) thrown(code Cell) *Error {
	last := m.driver.caught
	switch {
	case last == nil || last.Code != code:
		return m.newError(code, standardMessage(code))
	case last.Backtrace == nil:
		return m.newError(code, last.Message)
	}
	return last
}

func standardMessage(code Cell) string {
	if code < 0 && -int(code) < len(standardMessages) && standardMessages[-code] != "" {
		return standardMessages[-code]
	}
	return fmt.Sprintf("uncaught throw %d", code)
}

var standardMessages = [...]string{
	1: "aborted", 2: "aborted", 3: "stack overflow", 4: "stack underflow",
	5: "return stack overflow", 6: "return stack underflow", 7: "loops are nested too deeply",
	8: "dictionary overflow", 9: "invalid address", 10: "division by zero", 11: "result out of range",
	12: "an argument is of the wrong type", 13: "undefined word", 14: "the word is only for use in a definition",
	15: "that cannot be forgotten", 16: "a name is missing", 17: "the pictured number is too long",
	18: "the parsed text is too long", 19: "the name is too long", 20: "that address is read-only",
	21: "unsupported operation", 22: "control structures do not match", 23: "unaligned address",
	24: "invalid numeric argument", 25: "return stack imbalance", 26: "there is no loop here",
	27: "invalid recursion", 28: "interrupted", 29: "a definition begins inside another",
	31: "the word was not made by create", 32: "that name cannot be used here",
	33: "cannot read the block", 34: "cannot write the block", 35: "invalid block number",
	36: "invalid file position", 37: "file input or output failed", 38: "no such file",
	39: "unexpected end of file", 40: "base must be decimal for floating point", 41: "loss of precision",
	42: "floating-point division by zero", 43: "floating-point result out of range",
	44: "floating-point stack overflow", 45: "floating-point stack underflow", 46: "invalid floating-point argument",
	49: "search order overflow", 50: "search order underflow", 52: "control-flow stack overflow",
	57: "cannot read or write a character", 58: "[if] without [then]",
	59: "allocate failed", 60: "free failed", 61: "resize failed", 62: "close-file failed",
	63: "create-file failed", 64: "delete-file failed", 65: "file-position failed", 66: "file-size failed",
	67: "file-status failed", 68: "flush-file failed", 69: "open-file failed", 70: "read-file failed",
	71: "read-line failed", 72: "rename-file failed", 73: "reposition-file failed", 74: "resize-file failed",
	75: "write-file failed", 76: "write-line failed", 77: "malformed UTF-8 character",
	78: "substitute failed", 79: "replaces failed",
}
