// Package check finds the mistakes in a finished definition, without running it.
//
// Package effect follows the stacks' depths. This one tells it what each call does, and reports paths that leave
// different depths, a loop that changes the depth, and a body that disagrees with its stack comment. The return stack is
// checked by the same code, on a copy of the routine that does to the data stack what the original does to the
// return stack. slips.go has the mistakes that are not about depth.
//
// A false alarm is worse than a miss. So a path is not followed past a word whose effect is not known, such as execute;
// a word that has a warning counts as unknown, so its callers get none; a comment is read in any way that makes the code
// right; and nothing is said if a second test or a second loop could make up for the first.
package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// The limits of one question's cost.
const (
	maxNesting = 200
	maxInstrs  = 1 << 12
)

// MaxSuggestions is how many unknown names of a kind get a "did you mean". Each looks at every name, so more would take quadratic time.
const MaxSuggestions = 200

// A Warning is a likely mistake.
type Warning struct {
	Place      code.Place
	Text       string
	Correction fault.Correction
}

// A Checker remembers what it has found, so it is good only until words are forgotten or classes gain methods.
type Checker struct {
	Words   *dict.Dictionary
	Classes *dict.Classes
	// Whole says that every class is loaded, so that a late-bound send can be judged by the methods that there are.
	Whole bool
	// BareIvars has the class of each ivar that was named with no selector before it.
	BareIvars map[code.Place]*dict.Class

	verdicts      map[*dict.Word]verdict
	declarations  map[*dict.Word]declaration
	sends         map[int32]effect.Summary // by selector
	actions       map[*dict.Word]bool      // of the deferred words
	selectors     []string                 // of all classes
	suggestions   int
	wide          effect.Wide // nil unless the program has values of two cells
	widthsSettled bool
	nesting       int
}

// New returns a checker that knows nothing yet.
func New(words *dict.Dictionary, classes *dict.Classes, whole bool) *Checker {
	return &Checker{
		Words: words, Classes: classes, Whole: whole,
		verdicts: map[*dict.Word]verdict{}, declarations: map[*dict.Word]declaration{}, sends: map[int32]effect.Summary{},
	}
}

// A verdict is what the code of a word does, and what is wrong with it.
type verdict struct {
	effect.Summary
	warning       *Warning
	catches       bool // the first outcome is that of a throw
	measures      bool // its result may depend on the depth
	onReturnStack *Warning
	passesOn      bool // it ends with a throw, and so may never return
}

// Warnings returns the mistakes in a colon definition, a method, a quotation or the part after a does>.
func (c *Checker) Warnings(w *dict.Word) []Warning {
	if !followable(w) || w.Routine.Places == nil || w.Text.Start.Line == nil || w.Text.WasGenerated(w.Routine) || c.declarationOf(w).silenced {
		return nil
	}
	if !c.widthsSettled && c.verdict(w).warning != nil {
		c.settleWidths()
	}
	warnings, explained := c.slips(w)
	v := c.verdict(w)
	if v.warning != nil && !explained {
		warnings = append(warnings, *v.warning)
	}
	if v.onReturnStack != nil {
		warnings = append(warnings, *v.onReturnStack)
	}
	return warnings
}

// Inferred returns a stack comment for what a word's code does, or "" if that is not known or varies.
func (c *Checker) Inferred(w *dict.Word) string {
	e, fixed := c.verdict(w).Fixed()
	if !fixed || e.In+e.Out+e.FIn+e.FOut > 32 {
		return ""
	}
	picture := func(item string, in, out int) string {
		return strings.Repeat(item, in) + "-- " + strings.Repeat(item, out) + ")"
	}
	data, floats := "( "+picture("x ", e.In-receivers(w), e.Out), "( F: "+picture("r ", e.FIn, e.FOut)
	if e.FIn+e.FOut == 0 {
		return data
	} else if data == "( -- )" {
		return floats
	}
	return data + " " + floats
}

// Involved returns the given words and all of the program's own that they call, the callees first.
func (c *Checker) Involved(words []*dict.Word) []*dict.Word {
	var all []*dict.Word
	seen := map[*dict.Word]bool{nil: true}
	for words = slices.Clone(words); len(words) > 0; words = words[1:] {
		w := words[0]
		if seen[w] || c.Words.BuiltIn(w.Index) || !followable(w.Resolved()) {
			continue
		}
		seen[w], all = true, append(all, w.Resolved())
		for _, in := range w.Resolved().Routine.Instrs {
			switch in.Op {
			case code.Call:
				words = append(words, c.Words.At(in.A))
			case code.Lit:
				words = append(words, c.Words.Lookup(in.A))
			case code.Send:
				words = append(words, c.Classes.Methods(c.Classes.SelectorName(in.A))...)
			}
		}
	}
	slices.SortFunc(all, func(a, b *dict.Word) int { return int(a.Index - b.Index) })
	return slices.Compact(all)
}

func followable(w *dict.Word) bool {
	return w.Kind != dict.Host && w.Routine != nil && !w.Unfinished && len(w.Routine.Instrs) <= maxInstrs
}

func (c *Checker) verdict(w *dict.Word) verdict {
	if w == nil {
		return verdict{}
	}
	w = w.Resolved()
	if v, ok := c.verdicts[w]; ok || c.nesting == maxNesting {
		return v
	}
	c.verdicts[w] = verdict{} // for any ring of calls that leads back here
	c.nesting++
	v := c.reach(w)
	c.nesting--
	c.verdicts[w] = v
	return v
}

func (c *Checker) reach(w *dict.Word) verdict {
	if w.Kind == dict.Host {
		return verdict{Summary: c.hostSummary(w)}
	}
	d := c.declarationOf(w)
	if w.Kind == dict.Deferred || !followable(w) {
		return verdict{Summary: c.trust(w, d)}
	}
	v := c.judgeRecursive(w, d)
	if v.warning != nil && w.Kind == dict.Colon && !w.Immediate && c.describesChildren(w, d) {
		return verdict{onReturnStack: v.onReturnStack}
	}
	if v.warning != nil {
		v.Summary = effect.Summary{}
	} else if !v.Known {
		v.Summary = c.trust(w, d)
	}
	return v
}

// judgeRecursive gives a call of the word itself its declared effect, or else that of the paths which make no such call.
func (c *Checker) judgeRecursive(w *dict.Word, d declaration) verdict {
	if !slices.Contains(w.Routine.Instrs, w.Call()) || d.Varies {
		return c.prepare(w, effect.Summary{}).judge(d)
	}
	base := c.prepare(w, effect.Summary{Known: true})
	if d.Readings == nil || base.usesFloats() && !d.Floats {
		v := base.judge(declaration{})
		if len(v.Outcomes) == 1 {
			// The base case need not touch all the arguments, and what it leaves on top is not what the others do.
			v.Outcomes = []effect.State{{Depths: v.Outcomes[0].Depths}}
			return c.prepare(w, v.Summary).judge(d)
		}
		return verdict{warning: v.warning, onReturnStack: v.onReturnStack}
	}
	var first verdict
	for i, e := range d.Readings {
		if v := c.prepare(w, effect.Exactly(e)).judge(d); v.warning == nil {
			return v
		} else if i == 0 {
			first = v
		}
	}
	return first
}

// describesChildren reports whether the comment of a defining word fits the words that it makes, as some people write it.
func (c *Checker) describesChildren(w *dict.Word, d declaration) bool {
	for _, in := range w.Routine.Instrs {
		if action := c.Words.Lookup(in.A); in.Op == code.Lit && action.Is(dict.DoesAction) {
			e, fixed := c.verdict(action).Fixed()
			return !fixed || slices.ContainsFunc(d.Readings, func(r code.Effect) bool { return r.Out-r.In == e.Out-e.In+1 })
		}
	}
	return false
}

func warn(place code.Place, format string, values ...any) *Warning {
	return &Warning{Place: place, Text: fmt.Sprintf(format, values...)}
}
