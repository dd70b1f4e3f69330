package core

// A Reason is why an engine stopped and handed back to the driver.
type Reason uint32

const (
	// Returned: a routine returned to the address that the driver had pushed.
	Returned Reason = iota
	// Called: word Callee is written in Go or not compiled yet. The return address has been pushed.
	Called
	// Declined: instruction PC of Unit would fault, or needs the driver. Nothing of it has happened,
	// and the stacks and the frame are exactly as they are before that instruction.
	Declined
	// Short is Declined for a check of the stacks' depths, which covers paths that may not be taken.
	Short
	// Misguessed is Declined for a check that is stricter than it need be, or is made early.
	Misguessed
	// Left is Declined for an instruction that is not in the piece that was compiled.
	Left
	// Polled: Fuel ran out at instruction PC of Unit. Running Resume goes on.
	Polled
)

// Compiled says where an engine put a routine.
type Compiled struct {
	Start, End Address
	Size       int      // in bytes
	Entry      Address  // where a call goes
	Anchors    []Anchor // in order of PC
	Returns    []Anchor // where calls return to, in order of address; the driver cannot take every one for an anchor
}

// An Anchor is an instruction at which an engine can take over, because it assumes nothing about the stacks there.
type Anchor struct {
	PC      int
	Address Address
}

// Stubs are the addresses in an engine's code that belong to no word.
type Stubs struct {
	Call   Address // the entry of a word without compiled code: stops with Called
	Return Address // the return address of a call that the driver made: stops with Returned
	// Literal is the entry of a variable or a constant, of which a program may have many thousands: it pushes the word's
	// cell from the State's Literals, or on a full stack stops with Called. An engine may have none.
	Literal Address
}

// A Linker says how a call of a word can be made. A word with no settled entry is called through Entries.
type Linker func(word int32) (entry Address, writtenInGo bool)
