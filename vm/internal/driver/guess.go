package driver

import (
	"math/rand/v2"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// maxGuesses is how many words are worth testing for, one after another, at one call.
const maxGuesses = 6

// A guesser is the optimiser's Guesser.
type guesser struct {
	*Driver
	expected int32                // how many of the core's Expected have been given out
	bindings map[string][]binding // by folded selector
}

// A binding is a guess at a receiver's class. It holds while the class finds the same method.
type binding struct {
	optimise.Guess
	class  *dict.Class
	method *dict.Word
}

func newGuesser(d *Driver) *guesser { return &guesser{Driver: d, bindings: map[string][]binding{}} }

// expect returns a new operand for code.Expect that stands for a cell, or 0 if none is left.
func (g *guesser) expect(x Cell) int32 {
	if g.expected == core.ExpectedCount-1 {
		return 0
	}
	g.expected++
	g.core.Expected[g.expected] = uint64(x)
	return g.expected
}

// retract makes an operand stand for no narrow cell, and for a wide one that no program can know.
func (d *Driver) retract(operand int32) { d.core.Expected[operand] = rand.Uint64() | 1<<63 }

func (g *guesser) Token(xt Cell) []optimise.Guess { return g.guesses(g.words.Lookup(xt)) }

func (g *guesser) Stored(address Cell, table bool) []optimise.Guess {
	const maxTable = 256
	var words []*dict.Word
	for i := 0; i == 0 || table && i < maxTable && len(words) <= maxGuesses; i++ {
		w := g.words.Lookup(g.memory.Peek(address + Cell(i)*g.memory.CellSize()))
		if w == nil {
			break
		}
		if !slices.Contains(words, w) {
			words = append(words, w)
		}
	}
	return g.guesses(words...)
}

func (g *guesser) Seen(at code.Origin) []optimise.Guess {
	u := g.countedUnit(at.Routine)
	if u == nil || len(u.seen[at.Index]) > maxSeen {
		return nil
	}
	var words []*dict.Word
	for _, index := range u.seen[at.Index] {
		words = append(words, g.words.At(index))
	}
	return g.guesses(words...)
}

// Methods prefers the program's own, and of those the newest, since the oldest is often only there to be overridden.
func (g *guesser) Methods(selector int32) []optimise.Guess {
	var words []*dict.Word
	for _, w := range slices.Backward(g.classes.Methods(g.classes.SelectorName(selector))) {
		if len(words) > maxGuesses || len(words) > 0 && g.words.UsersOwn(words[0]) && !g.words.UsersOwn(w) {
			break
		}
		words = append(words, w)
	}
	return g.guesses(words...)
}

// Classes guesses those that find one of the guessed methods, if they are few.
func (g *guesser) Classes(selector int32) (guesses []optimise.Guess) {
	const maxLooks = 1 << 10
	key, methods := source.Fold(g.classes.SelectorName(selector)), g.Methods(selector)
	var classes []*dict.Class
	looks := 0
	for c := range g.classes.Loaded {
		if w := c.Find(key); w != nil && slices.ContainsFunc(methods, func(m optimise.Guess) bool { return m.Word == w.Index }) {
			classes = append(classes, c)
		}
		if looks++; looks > maxLooks || len(classes) > maxGuesses {
			return nil
		}
	}
	for _, c := range slices.Backward(classes) {
		i := slices.IndexFunc(g.bindings[key], func(b binding) bool { return b.class == c })
		if i < 0 {
			b := binding{optimise.Guess{Word: c.Find(key).Index, Operand: g.expect(c.ID)}, c, c.Find(key)}
			if b.Operand == 0 {
				return nil
			}
			i, g.bindings[key] = len(g.bindings[key]), append(g.bindings[key], b)
		}
		guesses = append(guesses, g.bindings[key][i].Guess)
	}
	return guesses
}

// checkBindings retracts the guesses for a selector that no longer hold.
func (g *guesser) checkBindings(key string) {
	held := slices.DeleteFunc(g.bindings[key], func(b binding) bool {
		broken := g.classes.Lookup(b.class.ID) != b.class || b.class.Find(key) != b.method
		if broken {
			g.retract(b.Operand)
		}
		return broken
	})
	if g.bindings[key] = held; len(held) == 0 {
		delete(g.bindings, key)
	}
}

func (g *guesser) checkClasses() {
	for key := range g.bindings {
		g.checkBindings(key)
	}
}

func (g *guesser) guesses(words ...*dict.Word) (guesses []optimise.Guess) {
	if len(words) > maxGuesses {
		return nil
	}
	for _, w := range words {
		if w == nil || g.words.Settled(w.Index) == nil {
			continue
		}
		f := g.formsOf(w)
		if f.expected == 0 {
			f.expected = g.expect(w.Token())
		}
		if f.expected != 0 {
			guesses = append(guesses, optimise.Guess{Word: w.Index, Operand: f.expected})
		}
	}
	return guesses
}
