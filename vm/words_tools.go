package vm

import (
	"cmp"
	"slices"
)

type tools struct{}

// A watcher sees every call and instruction. While there is one, the driver steps through unoptimised code.
type watcher interface {
	entered(w *word)
	stepping(at cursor)
	returned(thrown bool)
}

func (m *Machine) defineToolWords() {}

// A subject is a word, or a method with its class.
type subject struct {
	name  string
	word  *word
	class *class
}

// subjects returns the visible words and all methods, the oldest first.
func (m *Machine) subjects() []subject {
	var subjects []subject
	for _, w := range m.dictionary.words[1:] {
		if m.visible(w) && w.list.id != PrivateList {
			subjects = append(subjects, subject{name: w.name, word: w})
		}
	}
	for _, c := range m.objects.classes {
		if c != nil {
			for selector, w := range c.methods {
				subjects = append(subjects, subject{selector, w, c})
			}
		}
	}
	slices.SortStableFunc(subjects, func(a, b subject) int { return cmp.Or(int(a.word.index-b.word.index), cmp.Compare(a.name, b.name)) })
	return subjects
}
