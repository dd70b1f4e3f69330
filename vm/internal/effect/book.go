package effect

import "slices"

// The limits of one question's cost.
const (
	maxNesting = 100
	maxInstrs  = 1 << 14
	maxRounds  = 5
)

// A Book gives the summaries of words, and remembers them.
type Book struct {
	Routines Dictionary
	// Declared gives the summary of a word that has no settled routine.
	Declared func(word int32) Summary

	known   map[int32]Summary
	nesting int
}

// Of returns a word's summary.
func (b *Book) Of(word int32) Summary {
	if s, ok := b.known[word]; ok || b.nesting == maxNesting {
		return s
	}
	if b.known == nil {
		b.known = map[int32]Summary{}
	}
	b.known[word] = Summary{} // for any ring of calls that leads back here
	b.nesting++
	s := b.work(word)
	b.nesting--
	b.known[word] = s
	return s
}

// work first supposes that a recursive call never returns, and goes round until what it supposes is what it finds.
func (b *Book) work(word int32) Summary {
	r := b.Routines(word)
	if r == nil {
		return b.Declared(word)
	} else if len(r.Instrs) > maxInstrs {
		return Summary{}
	}
	flat, supposed := Flatten(r, b.Routines), Summary{Known: true}
	for range maxRounds {
		recursive := false
		found := flat.Follow(func(callee int32) Summary {
			if callee != word {
				return b.Of(callee)
			}
			recursive = true
			return supposed
		}).Summary
		if !recursive || !found.Known || found.Need == supposed.Need && slices.Equal(found.Outcomes, supposed.Outcomes) {
			return found
		}
		supposed = found
	}
	return Summary{}
}

// Has reports whether anyone has asked about a word since the book was last cleared.
func (b *Book) Has(word int32) bool {
	_, ok := b.known[word]
	return ok
}

// Clear forgets all that the book has found.
func (b *Book) Clear() { b.known = nil }
