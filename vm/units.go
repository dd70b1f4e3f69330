package vm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/core"
	"github.com/neonforth/neonforth/vm/internal/native"
	"github.com/neonforth/neonforth/vm/internal/optimise"
	"github.com/neonforth/neonforth/vm/internal/threaded"
)

// A unit is a word's body, made when the word first runs, and what the engine has compiled from it, if anything.
type unit struct {
	word     *word
	body     *optimise.Body
	compiled core.Compiled

	declines  int
	cautious  bool
	successor *unit // the same body, planned cautiously
	discarded bool
}

func (m *Machine) newEngine(choice Engine) (engine, error) {
	if choice != Threaded {
		e, err := native.New(m.core, m.link)
		if err == nil {
			m.driver.guesser = guesser{m} // to the threaded engine a test costs as much as the call that it would save
			return e, nil
		} else if choice == Native {
			return nil, fmt.Errorf("the native engine cannot run: %w", err)
		}
	}
	return threaded.New(m.core), nil
}

// link lets machine code call a colon word directly once it is compiled. The caller is then the newer unit,
// so it is discarded whenever the callee is.
func (m *Machine) link(index int32) (entry core.Address, writtenInGo bool) {
	w := m.lookupToken(core.TokenBase + index)
	if w != nil && w.kind == colonWord && w.optimised != nil {
		return w.optimised.compiled.Entry, false
	}
	return 0, w != nil && w.kind == hostWord
}

// settledRoutine is the optimiser's dictionary. It keeps back what may still change:
// a definition under way, and the latest created word, which does> can reach.
func (m *Machine) settledRoutine(index int32) *code.Routine {
	if int(index) >= len(m.dictionary.words) {
		return nil
	}
	w := m.dictionary.words[index]
	if w.kind == hostWord || w.unfinished || w.kind == createdWord && w == m.dictionary.latest {
		return nil
	}
	return w.routine
}

// unitFor returns the unit to run a word with. Compiling does not pay for the library's booting,
// nor for a constant or a primitive that the text interpreter meets.
func (m *Machine) unitFor(w *word, fromGo bool) *unit {
	m.requireRunnable(w)
	if w.optimised != nil && m.driver.watcher == nil {
		return w.optimised
	}
	if m.driver.watcher != nil || !m.sealed() || fromGo && w.kind != colonWord {
		if w.plain == nil {
			w.plain = &unit{word: w, body: optimise.Plain(w.routine, m.settledRoutine)}
		}
		return w.plain
	}
	return m.compileUnit(&unit{word: w, body: optimise.Lower(w.routine, m.settledRoutine, m.driver.guesser)})
}

func (m *Machine) requireRunnable(w *word) {
	if w.unfinished {
		m.Throw(codeUnsupported, w.label()+" cannot run until its definition is finished")
	}
}

// compileUnit makes u its word's code. If the engine has no room, the driver steps through it instead.
func (m *Machine) compileUnit(u *unit) *unit {
	d := &m.driver
	m.reclaimCode()
	u.word.optimised = u
	if compiled, err := d.engine.Compile(optimise.Analyse(u.body, u.cautious), len(d.units)); err == nil {
		u.compiled, d.units = compiled, append(d.units, u)
		m.core.Entries[u.word.index] = compiled.Entry
	}
	return u
}

// noteDecline plans a word again, cautiously, if its stack checks keep failing:
// one of its paths wants more arguments than the others are given.
func (m *Machine) noteDecline() {
	const patience = 16
	u, pc := m.driver.at.unit, m.driver.at.pc
	if u.cautious || u.word.optimised != u || pc != 0 && u.anchor(pc) == 0 {
		return
	}
	if u.declines++; u.declines == patience {
		u.successor = m.compileUnit(&unit{word: u.word, body: u.body, cautious: true})
	}
}

// anchor returns the address at which the engine can take over at an instruction, or 0.
func (u *unit) anchor(pc int) core.Address {
	if u.successor != nil && !u.successor.discarded {
		u = u.successor
	}
	anchors := u.compiled.Anchors
	if i, ok := slices.BinarySearchFunc(anchors, pc, func(a core.Anchor, pc int) int { return a.PC - pc }); ok {
		return anchors[i].Address
	}
	return 0
}

// callAt returns the call that an engine's return address follows.
func (d *driver) callAt(address core.Address) cursor {
	i, _ := slices.BinarySearchFunc(d.units, address, func(u *unit, a core.Address) int { return cmp.Compare(u.compiled.End, a) })
	anchors := d.units[i].compiled.Returns
	j, _ := slices.BinarySearchFunc(anchors, address, func(a core.Anchor, at core.Address) int { return cmp.Compare(a.Address, at) })
	return cursor{d.units[i], anchors[j].PC - 1}
}

// uncompile has a word compiled afresh when it next runs.
func (m *Machine) uncompile(w *word) {
	if w.optimised, w.plain = nil, nil; m.defined(w) {
		m.core.Entries[w.index] = m.driver.stubs.Call
	}
}

// discardUnits takes back the units from the given one on, since they may have inlined what is being forgotten.
func (m *Machine) discardUnits(from int) {
	d := &m.driver
	for _, u := range d.units[min(from, len(d.units)):] {
		if u.discarded = true; u.word.optimised == u {
			m.uncompile(u.word)
		}
	}
	m.reclaimCode()
}

// reclaimCode gives back the discarded code at the end, as far as no frame is still running it.
func (m *Machine) reclaimCode() {
	d := &m.driver
	keep := len(d.units)
	for keep > 0 && d.units[keep-1].discarded {
		keep--
	}
	if keep == len(d.units) {
		return
	}
	for at := range m.cursors {
		for keep < len(d.units) && at.unit.compiled.End > d.units[keep].compiled.Start {
			keep++
		}
	}
	if keep < len(d.units) {
		d.engine.Truncate(d.units[keep].compiled.Start)
		d.units = slices.Delete(d.units, keep, len(d.units))
		for i := len(m.dictionary.words) - 1; i > 0 && m.dictionary.words[i].before.units > keep; i-- {
			m.dictionary.words[i].before.units = keep
		}
	}
}

// cursors yields the instruction that each frame is at, the innermost first, with the frame's place in the return stack.
func (m *Machine) cursors(yield func(cursor, uint32) bool) {
	d, s := &m.driver, m.core.State
	at, frames := d.at, d.frames
	for rp := s.RP; ; rp++ {
		if at.unit != nil {
			if !yield(at, rp) {
				return
			}
			rp += uint32(at.unit.body.Frame)
		}
		if rp >= core.ReturnTop {
			return
		}
		if address := core.Address(s.Returns[rp]); address == d.stubs.Return {
			at, frames = frames[len(frames)-1].cursor, frames[:len(frames)-1]
		} else {
			at = d.callAt(address)
		}
	}
}
