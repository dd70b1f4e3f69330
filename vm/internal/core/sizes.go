package core

// The sizes of the stacks and tables. Each is a power of two, so that an engine can index them with a mask.
const (
	DataSize   = 1 << stackBits
	FloatSize  = 1 << 16
	AuxSize    = 1 << stackBits
	ReturnSize = 1 << stackBits
	MaxWords   = dictionarySize
	SpillCount = 1 << 11

	ExpectedCount = 1 << 16

	// Slack is how many items below the bottom of a stack machine code may read and write, with no meaning.
	Slack = 32

	MaxDepth      = DataSize - 1
	MaxFloatDepth = FloatSize - 1
	// ReturnFloor is the lowest the return stack may go. Below it is room for the frames that go unchecked:
	// the one that trips the check, and a leaf's.
	ReturnFloor = 1 << 13
	ReturnTop   = ReturnSize - 1
)
