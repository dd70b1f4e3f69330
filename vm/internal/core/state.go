// Package core is the state that the driver and both engines share, and the
// only package that uses unsafe.
//
// One mapping holds the State and, after it, the program's memory and the marks of its small heap blocks:
//
//	| registers | data | floats | >r | returns | entries | guesses || 4 KiB | memory ... || marks |
//	 <-------------- State: out of a program's reach -------------> ^ address 0
//
// The operating system supplies its pages when they are first touched.
package core

import (
	"encoding/binary"
	"errors"
	"unsafe"

	"github.com/neonforth/neonforth/vm/internal/code"
)

const (
	// FirstAddress is the lowest valid address.
	FirstAddress = 4096
	// TokenBase plus a word's index is its execution token. No address is this high.
	TokenBase = 0x5000_0000
	// ClassBase plus a class's index is the cell before each of its objects.
	ClassBase = 0x6E00_0000
)

// An object's header, as offsets from its address with narrow cells; see [State.Header]. Only indexed objects have more than the class.
const (
	HeaderClass    = -4
	HeaderElements = -8 // from the object to element 0
	HeaderWidth    = -12
	HeaderCount    = -16
)

// The frame slots in which Try saves what a throw restores.
const (
	TryHandler = iota
	TrySP
	TryFP
	TryAP
	TryCells // the top KeptCells cells of the data stack, the deepest first

	KeptCells = 4
	TrySlots  = TryCells + KeptCells
)

// An Address is a place in an engine's code. Zero is none.
type Address uint64

// A stagger keeps the busy ends of the stacks from lying a round distance apart. There they can push each other
// out of the first-level cache at every access, which on AMD's processors made calls seven times slower.
type stagger [0x1340]byte

// Scratch is the heap block for what calls keep at an address. Its Address is 0 until it is needed.
// From then on its Size is at most AuxSize.
type Scratch struct{ Address, Size int32 }

// State is a machine's registers and stacks.
type State struct {
	SP, FP, AP uint32 // depths: the top items are Data[SP], Floats[FP] and Aux[AP]
	RP         uint32 // Returns[RP] is the running frame's slot 0; the stack grows down
	Handler    uint32 // RP of the innermost catch, or 0
	Reach      uint32 // an engine may itself throw to a Handler below this: nothing of Go's is in the way
	Words      uint32 // how many Entries are in use
	Fuel       int32  // counts down to the next Polled stop

	Scratch Scratch // the running task's

	Width code.Width
	// Story is the throw code that has a message waiting, or 0. An engine leaves a throw of it to the driver.
	Story int64

	// What an engine says about a stop.
	Reason   Reason
	Unit, PC uint32
	Callee   uint32
	Resume   Address

	// Valid is the memory from FirstAddress on. It is mapped too, so the collector need not see it.
	Valid []byte

	selectors uint64 // where the Core's are

	Saved     [48]uint64         // the processor's registers, while the other side runs
	Constants [1024]float64      // that machine code loads
	Spills    [SpillCount]uint64 // values that it has no register for, between one call and the next

	_       [Slack]int64
	Data    [DataSize]int32
	_       [DataSize]int32 // wide cells reach this far
	_       stagger
	Floats  [FloatSize]float64
	_       stagger
	Aux     [AuxSize]int32 // the >r stack of routines that do not keep it in their frames
	_       [AuxSize]int32
	_       stagger
	Returns [ReturnSize]uint64
	Entries [MaxWords]Address // where to call each word
	_       stagger
	// Literals has what each word pushes whose entry is the Literal stub.
	Literals [MaxWords]int32
	_        stagger
	// Expected has the token or the class for each operand of code.Expect. Tokens are used again after a marker, while code that
	// guessed the old word may still be running, so a forgotten word's entry is made one that no program can know.
	Expected [ExpectedCount]uint64
	_        stagger
	Spares   Spares
}

// MemoryOffset is the distance from the State to address 0.
const MemoryOffset = int32(unsafe.Sizeof(State{})+0xFFFF) &^ 0xFFFF

// ValidOffset is the distance from the State to the first valid address.
const ValidOffset = MemoryOffset + FirstAddress

// Where machine code finds the fields.
const (
	OffsetSP          = int32(unsafe.Offsetof(State{}.SP))
	OffsetFP          = int32(unsafe.Offsetof(State{}.FP))
	OffsetAP          = int32(unsafe.Offsetof(State{}.AP))
	OffsetRP          = int32(unsafe.Offsetof(State{}.RP))
	OffsetHandler     = int32(unsafe.Offsetof(State{}.Handler))
	OffsetReach       = int32(unsafe.Offsetof(State{}.Reach))
	OffsetScratch     = int32(unsafe.Offsetof(State{}.Scratch))
	OffsetScratchSize = OffsetScratch + int32(unsafe.Offsetof(Scratch{}.Size))
	OffsetStory       = int32(unsafe.Offsetof(State{}.Story))
	OffsetWords       = int32(unsafe.Offsetof(State{}.Words))
	OffsetFuel        = int32(unsafe.Offsetof(State{}.Fuel))
	OffsetReason      = int32(unsafe.Offsetof(State{}.Reason))
	OffsetUnit        = int32(unsafe.Offsetof(State{}.Unit))
	OffsetPC          = int32(unsafe.Offsetof(State{}.PC))
	OffsetCallee      = int32(unsafe.Offsetof(State{}.Callee))
	OffsetResume      = int32(unsafe.Offsetof(State{}.Resume))
	OffsetSaved       = int32(unsafe.Offsetof(State{}.Saved))
	OffsetConstants   = int32(unsafe.Offsetof(State{}.Constants))
	OffsetData        = int32(unsafe.Offsetof(State{}.Data))
	OffsetFloats      = int32(unsafe.Offsetof(State{}.Floats))
	OffsetAux         = int32(unsafe.Offsetof(State{}.Aux))
	OffsetReturns     = int32(unsafe.Offsetof(State{}.Returns))
	OffsetSpills      = int32(unsafe.Offsetof(State{}.Spills))
	OffsetSelectors   = int32(unsafe.Offsetof(State{}.selectors))
	OffsetExpected    = int32(unsafe.Offsetof(State{}.Expected))
	OffsetLiterals    = int32(unsafe.Offsetof(State{}.Literals))
	OffsetEntries     = int32(unsafe.Offsetof(State{}.Entries))

	OffsetSpareCounts = int32(unsafe.Offsetof(State{}.Spares) + unsafe.Offsetof(Spares{}.Counts))
	OffsetSpareBlocks = int32(unsafe.Offsetof(State{}.Spares) + unsafe.Offsetof(Spares{}.Blocks))
)

// A Core is a mapped State with its memory.
type Core struct {
	*State
	Memory    []byte
	Selectors []*Selector
	caches    caches
	pages     []byte
	turns     turns //lint:ignore U1000 only the Yield for browsers uses it
}

// NewOfWidth maps a State and a memory of the given size.
func NewOfWidth(memorySize int, width code.Width) (*Core, error) {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return nil, errors.New("the processor is not little-endian")
	}
	pages, err := mapData(int(MemoryOffset) + memorySize + memorySize/Grain)
	if err != nil {
		return nil, err
	}
	c := &Core{State: (*State)(unsafe.Pointer(&pages[0])), Memory: pages[MemoryOffset:][:memorySize:memorySize], pages: pages}
	c.RP, c.Width, c.Valid = ReturnTop, width, c.Memory[FirstAddress:]
	c.Spares.Marks = pages[int(MemoryOffset)+memorySize:]
	return c, nil
}

// Close gives the pages back.
func (c *Core) Close() error {
	pages := c.pages
	*c = Core{}
	return Unmap(pages)
}

// Start returns the address of mapped pages.
func Start(pages []byte) Address { return Address(uintptr(unsafe.Pointer(&pages[0]))) }
