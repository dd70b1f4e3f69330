package dict

// Traits are what the tools need to know of a word and cannot read from its stack effect.
// They are set where the word is declared, or by the compiler as it makes the word.
type Traits uint32

const (
	// Method says that the word takes a receiver from the top of the stack into its first local.
	Method Traits = 1 << iota
	// DoesAction says that the word is the code after a does>, which is given a created word's address.
	DoesAction
	// MayBeMethod says that a word of the program's own began the definition, or that it has no name.
	// That is how the methods of other object systems are made.
	MayBeMethod
)

// Is reports whether a word has any of some traits. A synonym has those of its target, and nil has none.
func (w *Word) Is(traits Traits) bool { return w != nil && w.Resolved().Traits&traits != 0 }

// ActionOf returns the word that a deferred word runs, or nil.
func (d *Dictionary) ActionOf(deferred *Word) *Word { return d.Lookup(d.memory.Peek(deferred.Body)) }
