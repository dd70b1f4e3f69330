package check

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// slips finds the mistakes that are not of depth. It also reports whether one of them would explain a wrong depth.
func (c *Checker) slips(w *dict.Word) (warnings []Warning, explains bool) {
	r := w.Routine
	for i, in := range r.Instrs {
		var found *Warning
		switch place := r.Places[i]; {
		case !written(w, place):
		case in.Op == code.Send && c.Whole:
			found = c.unknownSelector(c.Classes.SelectorName(in.A), place)
		case c.BareIvars[place] != nil && r.Places[i+1] != place:
			found = c.bareIvar(r, i)
		case in.Op == code.Local:
			found = hiddenIndex(r, i)
		case i > 0 && r.Places[i-1] == place && isLiteral(in) && isLiteral(r.Instrs[i-1]) && IsDouble(place.Text()):
			found = c.splitDouble(r, i)
			explains = explains || found != nil
		}
		if found != nil && !slices.ContainsFunc(warnings, func(old Warning) bool { return in.Op == code.Local && old.Text == found.Text }) {
			warnings = append(warnings, *found)
		}
	}
	return warnings, explains
}

func isLiteral(in code.Instr) bool {
	_, ok := in.Literal()
	return ok
}

func (c *Checker) unknownSelector(selector string, place code.Place) *Warning {
	if c.methods(selector) != nil {
		return nil
	}
	var correction fault.Correction
	if c.suggestions < MaxSuggestions {
		if c.selectors == nil {
			for class := range c.Classes.All {
				c.selectors = append(c.selectors, slices.Sorted(maps.Keys(class.Methods))...)
			}
		}
		c.suggestions++
		correction = source.Suggestion(selector, slices.Values(c.selectors))
	}
	return &Warning{place, "no class has a method " + selector + correction.String(), correction}
}

// hiddenIndex looks at the fetch of a local.
func hiddenIndex(r *code.Routine, at int) *Warning {
	name, loops := r.Locals[r.Instrs[at].A], 0
	wanted := slices.Index([]string{"i", "j", "k"}, source.Fold(name))
	if wanted < 0 || !dict.Same(name, r.Places[at].Text()) {
		return nil
	}
	for _, in := range r.Instrs[at:] {
		if (in.Op == code.Loop || in.Op == code.PlusLoop) && int(in.A) <= at {
			loops++
		}
	}
	if loops <= wanted {
		return nil
	}
	return warn(r.Places[at], "this %s is the local, which hides the loop's index: give the local another name", name)
}

// A step is one written instruction, or a word that the text interpreter runs.
type step struct {
	code.Effect
	known      bool
	arithmetic bool
	shuffles   bool // it only moves cells about
}

func (c *Checker) stepOf(in code.Instr) step {
	moves := func(in code.Instr) bool {
		return in.Op == code.Pick || in.Op == code.Roll || in.Op == code.Drop || in.Op == code.RPush || in.Op == code.Exit
	}
	if in.Op != code.Call {
		return step{Effect: in.Effect(), known: !in.Op.Calls() && !in.Op.Jumps() && in.Op.Continues(), shuffles: moves(in)}
	}
	w := c.Words.At(in.A)
	if w == nil {
		return step{}
	}
	var s step
	s.Effect, s.known = c.verdict(w).Fixed()
	if followable(w) {
		s.shuffles = !slices.ContainsFunc(w.Routine.Instrs, func(in code.Instr) bool { return !moves(in) })
		if d := c.declarationOf(w); d.Readings != nil && d.Readings[0].In > s.In { // it need not touch all that it is given
			s.In, s.Out = d.Readings[0].In, s.Out+d.Readings[0].In-s.In
		}
	}
	s.arithmetic = s.known && !s.shuffles && c.Words.BuiltIn(w.Index) && takesNumbers(w, s.Effect)
	return s
}

// takesNumbers reports whether a built-in word declares each cell that it takes to be a number. An x is one
// if a word that compiles in line makes one result of it, as and and = do.
func takesNumbers(w *dict.Word, e code.Effect) bool {
	comment, _ := w.Documentation()
	inputs, _, _ := strings.Cut(strings.TrimPrefix(comment, "("), "--")
	return e.In > 0 && !slices.ContainsFunc(strings.Fields(inputs), func(item string) bool {
		kind := strings.TrimRight(item, "0123456789")
		return !slices.Contains([]string{"n", "u", "char", "flag", "width", "low", "high"}, kind) && (kind != "x" || e.Out != 1 || w.Kind == dict.Host)
	})
}

// taker returns the index of the instruction that takes the cell which one has left, or that cannot be followed,
// and how many cells lie above that one by then.
func (c *Checker) taker(r *code.Routine, from int) (at, above int) {
	for at = from + 1; ; at++ {
		s := c.stepOf(r.Instrs[at])
		if !s.known || s.In > above {
			return at, above
		}
		above += s.Out - s.In
	}
}

// bareIvar looks at the last instruction of an ivar's name.
func (c *Checker) bareIvar(r *code.Routine, end int) *Warning {
	place := r.Places[end]
	if e, _ := c.verdict(c.BareIvars[place].Find("get:")).Fixed(); e.In != 1 || e.Out != 1 {
		return nil // it holds no single number
	}
	at, above := c.taker(r, end)
	user := source.Fold(r.Places[at].Text())
	if s := c.stepOf(r.Instrs[at]); !s.arithmetic && user != "do" && user != "?do" && (r.Instrs[at].Op != code.ZBranch || above > 0) {
		return nil
	} else if s.arithmetic && s.Out == 1 {
		// An address that is worked on and then used as one was meant.
		if next, above := c.taker(r, at); above == 0 && strings.ContainsAny(r.Places[next].Text(), "@!") {
			return nil
		}
	}
	return warn(place, "%s gets the address of the ivar %s: for its value, write get: %[2]s", r.Places[at].Text(), place.Text())
}

// IsDouble reports whether the token of a number makes a double.
func IsDouble(token string) bool {
	return strings.Contains(token, ".") && !strings.ContainsAny(token, " \t'\"")
}

// A Double is a literal such as 2.5. One in another base, such as $FFFF.0000, was not meant as a float.
type Double struct {
	code.Place
	decimal bool
}

// DoubleAt returns the literal at a place, given its low cell.
func DoubleAt(place code.Place, low int64) Double {
	n, err := strconv.ParseInt(strings.ReplaceAll(place.Text(), ".", ""), 10, 64)
	return Double{place, err == nil && int32(n) == int32(low) || errors.Is(err, strconv.ErrRange)}
}

// splitDouble looks at the second instruction of a double literal.
func (c *Checker) splitDouble(r *code.Routine, end int) *Warning {
	var above effect.Depths
	low, _ := r.Instrs[end-1].Literal()
	literal := DoubleAt(r.Places[end], low)
	for at := end + 1; ; at++ {
		s := c.stepOf(r.Instrs[at])
		if !s.known || r.Instrs[at].Op == code.SetLocal && r.Instrs[at+1].Op == code.SetLocal {
			return nil
		}
		if warning, taken := meet(literal, above, s, r.Places[at].Text()); taken {
			return warning
		}
		above = effect.Depths{Data: above.Data + s.Out - s.In, Float: above.Float + s.FOut - s.FIn}
	}
}

// Meets judges a word that is about to run while a double literal is on the stack, with so much above it.
// It also reports whether that is the last that need be asked about the literal.
func (c *Checker) Meets(literal Double, above effect.Depths, w *dict.Word) (warning *Warning, taken bool) {
	if s := c.stepOf(w.Resolved().Call()); s.known {
		return meet(literal, above, s, w.Name)
	}
	return nil, true
}

func meet(literal Double, above effect.Depths, s step, user string) (warning *Warning, taken bool) {
	number := literal.Text()
	fraction := literal.decimal && !strings.HasSuffix(number, ".")
	switch {
	case s.In <= above.Data && s.FIn <= above.Float:
		return nil, false
	case s.In <= above.Data && fraction:
		return warn(literal.Place, "%s is a double, but %s takes a float, which is written %[1]se", number, user), true
	case s.In > above.Data && s.arithmetic && !literal.decimal:
		return warn(literal.Place, "%s is a double, which is two cells, but %s takes single cells", number, user), true
	case s.In > above.Data && s.arithmetic || s.In == above.Data+1 && fraction && !s.shuffles:
		return warn(literal.Place, "%s is a double, which is two cells, but %s takes single cells; a float is written %[1]se", number, user), true
	}
	return nil, true
}
