package fault

import "fmt"

// The throw codes that the machine itself uses. Those from -4000 down are this system's own.
const (
	Abort           = -1
	Overflow        = -3
	Underflow       = -4
	ReturnOverflow  = -5
	Dictionary      = -8
	Address         = -9
	Division        = -10
	Range           = -11
	Argument        = -12
	Undefined       = -13
	CompileOnly     = -14
	Forget          = -15
	NoName          = -16
	ParsedTooLong   = -18
	NameTooLong     = -19
	Unsupported     = -21
	Control         = -22
	Number          = -24
	Imbalance       = -25
	Interrupt       = -28
	Nesting         = -29
	NotCreated      = -31
	WrongName       = -32
	File            = -37
	EndOfFile       = -39
	FloatRange      = -43
	FloatOverflow   = -44
	FloatUnderflow  = -45
	OrderOverflow   = -49
	OrderUnderflow  = -50
	ControlOverflow = -52
	Output          = -57
	Allocate        = -59
	Index           = -4000
	NotObject       = -4001
	Disposed        = -4002
	NotUnderstood   = -4003
	Task            = -4050
	Deadlock        = -4051
)

// Standard returns the message for a code that comes with none of its own.
func Standard(code int64) string {
	if code < 0 && code > -int64(len(standardMessages)) && standardMessages[-code] != "" {
		return standardMessages[-code]
	}
	return fmt.Sprintf("uncaught throw %d", code)
}

// firstNewCode is where the codes that a program makes begin. They count down.
const firstNewCode = -4095

// NewCode returns a code of the program's own, which has a message.
func (t *Thrower) NewCode(message string) int32 {
	t.Messages = append(t.Messages, message)
	return firstNewCode + 1 - int32(len(t.Messages))
}

// Describe is Standard for those codes too.
func (t *Thrower) Describe(code int64) string {
	if i := uint64(firstNewCode - code); i < uint64(len(t.Messages)) {
		return t.Messages[i]
	}
	return Standard(code)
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
