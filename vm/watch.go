package vm

import (
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// A watcher sees every call and instruction. While there is one, the driver steps through unoptimised code
// and leaves the engine alone. So the tools work alike on both engines, and cost nothing when they are off.
type watcher interface {
	// entered is told of a word that has just been called: the newest of the driver's frames is its caller's.
	entered(w *word)
	stepping(at cursor)
	// returned is told that the driver has fewer frames than it had.
	returned(thrown bool)
}

// watchLine interprets the rest of the line under a watcher.
func (m *Machine) watchLine(w watcher) {
	token, outer := m.Name(), m.driver.watcher
	m.driver.watcher = w
	defer func() {
		m.driver.watcher = outer
		m.armBreakpoints()
	}()
	for ; token != ""; token = m.parseName() {
		m.InterpretToken(token)
	}
}

// caller returns the instruction that made the newest call, which is zero if Go made it.
func (d *driver) caller() cursor { return d.frames[len(d.frames)-1].cursor }

// usersOwn reports whether a word is a definition of the program's, not the library's.
func (m *Machine) usersOwn(w *word) bool { return w.kind == colonWord && w.index >= m.dictionary.fence }

func (w *word) isMethod() bool {
	return w.kind == colonWord && len(w.routine.Locals) > 0 && strings.HasPrefix(w.routine.Locals[0], " ")
}

// An arity is how many cells a word takes and, if that is known, leaves.
type arity struct {
	in, out int
	known   bool
}

// arities remembers what has been worked out.
type arities map[*word]arity

// of works out a word's arity from its code, as far as that can be followed, and from its stack comment.
func (all arities) of(m *Machine, w *word, nesting int) arity {
	const maxNesting = 50
	a, seen := all[w]
	if seen || nesting > maxNesting {
		return a
	}
	a = declaredArity(w)
	all[w] = a // a recursive call finds this
	if w.kind == hostWord || w.unfinished {
		return a
	}
	instrs := optimise.Plain(w.routine, m.settledRoutine).Instrs
	type visit struct{ pc, depth int }
	visited, change, returns := make([]bool, len(instrs)), 0, false
	for work := []visit{{}}; len(work) > 0; work = work[1:] {
		pc, depth := work[0].pc, work[0].depth
		if visited[pc] {
			continue
		}
		visited[pc] = true
		in := instrs[pc]
		step := arity{in.Effect().In, in.Effect().Out, !in.Op.Calls()}
		if in.Op == code.Call {
			step = all.of(m, m.callee(in.A), nesting+1)
		}
		a.in, depth = max(a.in, step.in-depth), depth+step.out-step.in
		if in.Op == code.Exit && !returns {
			change, returns = depth, true
		}
		if in.Op.Jumps() {
			work = append(work, visit{int(in.A), depth})
		}
		if in.Op.Continues() && step.known {
			work = append(work, visit{pc + 1, depth})
		}
	}
	if returns {
		a.out, a.known = a.in+change, true
	}
	all[w] = a
	return a
}

func declaredArity(w *word) arity {
	effect, _ := w.documentation()
	group, _ := leadingGroup(effect)
	items := strings.Fields(strings.TrimSuffix(strings.TrimPrefix(group, "("), ")"))
	dashes := slices.Index(items, "--")
	if !strings.HasPrefix(group, "(") || dashes < 0 || strings.ContainsAny(group, `*|"`) || strings.Contains(group, "...") {
		return arity{}
	}
	if items[0] == "F:" {
		return arity{known: true}
	}
	count := func(items []string) (cells int) {
		for _, item := range items {
			if cells++; slices.Contains([]string{"d", "ud"}, strings.TrimRight(item, "0123456789")) {
				cells++
			}
		}
		return cells
	}
	a := arity{count(items[:dashes]), count(items[dashes+1:]), true}
	if w.isMethod() {
		a.in++
	}
	return a
}
