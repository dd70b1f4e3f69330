package driver

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// maxGuesses is how many words are worth testing for, one after another, at one call.
const maxGuesses = 6

// A guesser is the optimiser's Guesser.
type guesser struct{ *Driver }

func (g guesser) Token(xt Cell) []optimise.Guess { return g.guesses(g.words.Lookup(xt)) }

func (g guesser) Stored(address Cell, table bool) []optimise.Guess {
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

// Methods prefers the program's own, and of those the newest, since the oldest is often only there to be overridden.
func (g guesser) Methods(selector int32) []optimise.Guess {
	var words []*dict.Word
	for _, w := range slices.Backward(g.classes.Methods(g.classes.SelectorName(selector))) {
		if len(words) > maxGuesses || len(words) > 0 && g.words.UsersOwn(words[0]) && !g.words.UsersOwn(w) {
			break
		}
		words = append(words, w)
	}
	return g.guesses(words...)
}

func (g guesser) guesses(words ...*dict.Word) (guesses []optimise.Guess) {
	if len(words) > maxGuesses {
		return nil
	}
	for _, w := range words {
		if w == nil || g.words.Settled(w.Index) == nil {
			continue
		}
		f := g.formsOf(w)
		if f.expected == 0 && g.expected < core.ExpectedCount-1 {
			g.expected++
			f.expected, g.core.Expected[g.expected] = g.expected, uint64(w.Token())
		}
		if f.expected != 0 {
			guesses = append(guesses, optimise.Guess{Word: w.Index, Operand: f.expected})
		}
	}
	return guesses
}
