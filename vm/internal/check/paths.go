package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// A teller words the depths of a walk as a person counts them, with the word's inputs.
type teller struct {
	*walk
	inputs effect.Depths
	floats bool // the paths differ in them
}

func (k *walk) teller(d declaration, differing []effect.State) teller {
	floats := slices.ContainsFunc(differing, func(s effect.State) bool { return s.Float != differing[0].Float })
	return teller{k, d.inputs(k.Need), floats}
}

// depths words those of some states, each once.
func (t teller) depths(states ...effect.State) string {
	var each []string
	for _, s := range states {
		text := amount(effect.Depths{Data: t.inputs.Data + s.Data, Float: t.inputs.Float + s.Float}, t.floats)
		if !slices.Contains(each, text) {
			each = append(each, text)
		}
	}
	return strings.Join(each, " or ")
}

func (t teller) say(pc int, format string, values ...any) *Warning {
	where := "in"
	if t.onReturnStack {
		where = "on the return stack of"
	}
	return warn(t.place(pc), "%s %s, %s", where, t.word.Label(), fmt.Sprintf(format, values...))
}

// token returns the source of an instruction.
func (b *body) token(pc int) string { return source.Shorten(b.place(pc).Text()) }

// imbalance says where the paths part that return with different depths.
func (k *walk) imbalance(d declaration) *Warning {
	t := k.teller(d, k.Outcomes)
	var exits []int
	for pc, in := range k.Instrs {
		if in.Op == code.Exit && len(k.Before[pc]) > 1 {
			return t.parting(pc)
		} else if in.Op == code.Exit && k.Before[pc] != nil {
			exits = append(exits, pc)
		}
	}
	last := exits[len(exits)-1]
	other := "its end"
	if last != len(k.Instrs)-1 {
		other = fmt.Sprintf("the %s on line %d", k.token(last), k.place(last).Line.Number)
	}
	odd := exits[slices.IndexFunc(exits, func(pc int) bool { return k.Before[pc][0].Depths != k.Before[last][0].Depths })]
	return t.say(odd, "this %s leaves %s, but %s leaves %s", k.token(odd), t.depths(k.Before[odd]...), other, t.depths(k.Before[last]...))
}

// arrivals returns the states in which paths come to an instruction, by where they come from.
func (k *walk) arrivals(to int) map[int][]effect.State {
	from := map[int][]effect.State{}
	for _, e := range k.allEdges() {
		if e.To == to && e.From < to && !slices.ContainsFunc(from[e.From], sameDepths(e.State)) {
			from[e.From] = append(from[e.From], e.State)
		}
	}
	return from
}

func sameDepths(s effect.State) func(effect.State) bool {
	return func(t effect.State) bool { return s.Depths == t.Depths }
}

// parting goes back from an instruction that is reached at several depths, to the call or the test that made them differ.
func (t teller) parting(join int) *Warning {
	several := map[int]int{} // for an instruction, the latest that hands it several depths
	first := map[[2]int]effect.Depths{}
	for _, e := range t.allEdges() {
		if depths, met := first[[2]int{e.From, e.To}]; !met {
			first[[2]int{e.From, e.To}] = e.Depths
		} else if depths != e.Depths && e.From < e.To {
			several[e.To] = e.From
		}
	}
	for from, ok := several[join]; ok; from, ok = several[join] {
		if len(t.Before[from]) == 1 {
			return t.say(from, "%s leaves %s, and nothing after it evens that out", t.token(from), t.depths(t.arrivals(join)[from]...))
		}
		join = from
	}
	arrivals := t.arrivals(join)
	for test := join - 1; test >= 0; test-- {
		if !t.decides(test) || t.Before[test] == nil {
			continue
		}
		ifTrue, ifFalse := t.through(test, test+1, join, arrivals), t.through(test, int(t.Instrs[test].A), join, arrivals)
		if ifTrue == "" || ifFalse == "" || ifTrue == ifFalse {
			continue
		} else if t.isOf(test) {
			return t.arms(test, join, arrivals)
		}
		return t.say(test, "this %s leaves %s when it is true, and %s when it is false", t.token(test), ifTrue, ifFalse)
	}
	return t.say(join, "the paths that meet here leave %s", t.depths(t.Before[join]...))
}

// through words the depths at a join of the paths that go from a test to one of its two sides.
func (t teller) through(test, side, join int, arrivals map[int][]effect.State) string {
	if side == join {
		return t.depths(arrivals[test]...)
	}
	reached := map[int]bool{side: true}
	var states []effect.State
	for _, e := range t.allEdges() {
		if reached[e.From] && e.From < join && e.From < e.To {
			reached[e.To] = true
			if e.To == join {
				states = append(states, e.State)
			}
		}
	}
	return t.depths(states...)
}

// isOf reports whether a test is that of an arm of a case: the same token drops the key, and the arm ends with a jump.
func (b *body) isOf(test int) bool {
	written := b.word.Routine.Instrs
	return written[b.From[test]+1].Op == code.Drop && b.place(test) == b.place(test+1) && b.Instrs[b.Instrs[test].A-1].Op == code.Branch
}

// arms lists the depth of every arm of a case, and blames the one that is least like the others.
func (t teller) arms(anyArm, join int, arrivals map[int][]effect.State) *Warning {
	var tests []int
	var depths, keys []string
	for test := range join {
		if !t.decides(test) || !t.isOf(test) || t.Instrs[t.Instrs[test].A-1].A != t.Instrs[t.Instrs[anyArm].A-1].A {
			continue
		}
		if depth := t.through(test, test+1, join, arrivals); depth != "" {
			key := test
			for key > 0 && t.place(key) == t.place(test) {
				key--
			}
			if t.Instrs[key].Op == code.Branch { // the arm before ends here, so this one has no key of its own
				key = test
			}
			tests, depths, keys = append(tests, test), append(depths, depth), append(keys, t.token(key))
		}
		anyArm = test
	}
	if depth := t.through(anyArm, int(t.Instrs[anyArm].A), join, arrivals); depth != "" {
		tests, depths, keys = append(tests, join-1), append(depths, depth), append(keys, "the default")
	}
	alike, odd := map[string][]string{}, 0
	for i, depth := range depths {
		alike[depth] = append(alike[depth], keys[i])
	}
	var each []string
	for i, depth := range depths {
		if len(alike[depth]) <= len(alike[depths[odd]]) {
			odd = i
		}
		if slices.Index(depths, depth) == i {
			each = append(each, depth+" for "+list(alike[depth]))
		}
	}
	return t.say(tests[odd], "the arms of this case leave different depths: %s", strings.Join(each, "; "))
}

// list words a few names, and counts the rest.
func list(names []string) string {
	const most = 4
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	} else if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}
