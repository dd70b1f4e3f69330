package dict

import "slices"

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

	OpensDefinition
	ClosesDefinition
	OpensClass
	ClosesClass
	OpensCondition // as [if] does, and so it may skip text
	ClosesCondition
	// Keyword is for a word that gives a program its structure, though it is not immediate.
	Keyword

	// Includes says that the word interprets a file, whose name is its operand or else a string.
	Includes
	// TakesMacNames says that the file's name may be written as on the Macintosh, and without its .nf.
	TakesMacNames
	ReadsArguments
	ReadsEnvironment

	NeverReturns
	// Compiles says that the word adds code or starts compiling, so what its caller does depends on that code.
	Compiles
	// Instantiates says that the word takes a class's arguments, whose number varies, but runs no token that it is given.
	Instantiates
)

// Is reports whether a word has any of some traits. A synonym has those of its target, and nil has none.
func (w *Word) Is(traits Traits) bool { return w != nil && w.Resolved().Traits&traits != 0 }

// IsKeyword reports whether an editor is to show a word as syntax.
func (w *Word) IsKeyword() bool { return w.Immediate || w.Is(Keyword|OpensDefinition|OpensClass) }

// ActionOf returns the word that a deferred word runs, or nil.
func (d *Dictionary) ActionOf(deferred *Word) *Word { return d.Lookup(d.memory.Peek(deferred.Body)) }

// Mark gives traits to the newest word of each name, as part of its declaration.
func (d *Dictionary) Mark(traits Traits, names ...string) {
	for w := range d.Newest {
		if i := slices.Index(names, w.Name); i >= 0 {
			w.Traits |= traits
			names = slices.Delete(slices.Clone(names), i, i+1)
		}
		if len(names) == 0 {
			return
		}
	}
	panic("dict: there is no word to mark called " + names[0])
}
