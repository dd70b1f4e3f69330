package vm

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// maxGuesses is how many words are worth testing for, one after another, at one call.
const maxGuesses = 6

// A guesser is the optimiser's Guesser.
type guesser struct{ *Machine }

func (g guesser) Token(xt Cell) []optimise.Guess { return g.guesses(g.lookupToken(xt)) }

func (g guesser) Stored(address Cell, table bool) []optimise.Guess {
	const maxTable = 256
	var words []*word
	for i := 0; i == 0 || table && i < maxTable && len(words) <= maxGuesses; i++ {
		w := g.lookupToken(g.fetchOrZero(address + Cell(i)*cellSize))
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
	var words []*word
	for _, w := range slices.Backward(g.objects.methods[fold(g.objects.names[selector])]) {
		if len(words) > maxGuesses || len(words) > 0 && g.usersOwn(words[0]) && !g.usersOwn(w) {
			break
		}
		words = append(words, w)
	}
	return g.guesses(words...)
}

func (g guesser) guesses(words ...*word) (guesses []optimise.Guess) {
	if len(words) > maxGuesses {
		return nil
	}
	d := &g.driver
	for _, w := range words {
		if w == nil || g.settledRoutine(w.index) == nil {
			continue
		}
		if w.expected == 0 && d.expected < core.ExpectedCount-1 {
			d.expected++
			w.expected, g.core.Expected[d.expected] = d.expected, uint64(w.token())
		}
		if w.expected != 0 {
			guesses = append(guesses, optimise.Guess{Word: w.index, Operand: w.expected})
		}
	}
	return guesses
}
