package check

import (
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/effect"
)

// Some programs have values of two cells, such as a tagged object, and give each one name in their comments.
// One comment that fits only that way is likelier a mistake. Several that agree on the name are a convention.
const (
	enoughVotes = 3
	maxVoters   = 2000
)

// hasWideValues reports whether the program follows such a convention.
func (c *Checker) hasWideValues() bool {
	votes, voters := map[string]int{}, 0
	for w := range c.Words.Newest {
		voters++
		if c.Words.BuiltIn(w.Index) || voters > maxVoters {
			break
		}
		if w.Kind != dict.Colon || c.verdict(w).warning == nil {
			continue
		}
		fits := func(wide effect.Wide) bool { return c.judgeRecursive(w, c.readDeclaration(w, wide)).warning == nil }
		names := map[string]bool{}
		if !fits(func(name string) bool { names[name] = true; return true }) {
			continue
		}
		for name := range names {
			if !fits(func(other string) bool { return other != name }) {
				votes[name]++
			}
			if votes[name] == enoughVotes {
				return true
			}
		}
	}
	return false
}

// settleWidths is called before the first warning. If the program has wide values, every verdict is reached afresh.
func (c *Checker) settleWidths() {
	c.widthsSettled = true
	if c.hasWideValues() {
		c.wide = func(string) bool { return true }
		clear(c.verdicts)
		clear(c.declarations)
		clear(c.sends)
	}
}
