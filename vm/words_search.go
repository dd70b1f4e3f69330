package vm

import (
	"fmt"
	"iter"
	"slices"
)

func (m *Machine) defineSearchWords() {
	d := &m.dictionary
	m.DefineConstant("forth-wordlist", "( -- wid )", "The word list that holds the standard words.", Cell(ForthList))
	m.declare(ForthList, []declaration{
		{"find", "( c-addr -- c-addr 0 | xt 1 | xt -1 )", "Look up a counted string. 1 means an immediate word.", ordinary, func(m *Machine) {
			counted := m.Pop()
			w := m.find(string(m.Bytes(counted+1, Cell(m.Bytes(counted, 1)[0]))))
			if w == nil {
				m.Push(counted)
			}
			m.pushFound(w)
		}},
		{"find-name", "( addr len -- nt | 0 )", "Look up a name, giving its name token.", ordinary, func(m *Machine) {
			if w := m.find(m.PopString()); w != nil {
				m.Push(w.token())
			} else {
				m.Push(0)
			}
		}},
		{"search-wordlist", "( addr len wid -- 0 | xt 1 | xt -1 )", "Look up a name in one word list.", ordinary, func(m *Machine) {
			m.pushFound(m.list(m.Pop()).find(fold(m.PopString())))
		}},
		{"wordlist", "( -- wid )", "Make an empty word list.", ordinary, func(m *Machine) { m.Push(Cell(m.newList("").id)) }},
		{"vocabulary", `( "name" -- )`, "Define a word that puts a new word list first in the search order.", ordinary, func(m *Machine) {
			w := m.add(m.Name(), hostWord)
			w.effect, w.doc = "( -- )", "Put this vocabulary in place of the first word list of the search order."
			w.run = searchFirst(List(len(d.lists) + 1))
			m.newList(w.name)
		}},
		{"forth", "( -- )", "Put forth in place of the first word list of the search order.", ordinary, searchFirst(ForthList)},
		{"neon", "( -- )", "Put neon in place of the first word list: also neon gives standard source NEON's words.", ordinary, searchFirst(NeonList)},
		{"get-current", "( -- wid )", "The word list that new words go into.", ordinary, func(m *Machine) { m.Push(Cell(d.current.id)) }},
		{"set-current", "( wid -- )", "Choose the word list that new words go into.", ordinary, func(m *Machine) { d.current = m.list(m.Pop()) }},
		{"definitions", "( -- )", "Put new words into the first word list of the search order.", ordinary, func(m *Machine) { d.current = *m.firstList() }},
		{"get-order", "( -- widn ... wid1 n )", "The search order, the first searched on top.", ordinary, func(m *Machine) {
			for _, l := range d.order {
				m.Push(Cell(l.id))
			}
			m.Push(Cell(len(d.order)))
		}},
		{"set-order", "( widn ... wid1 n -- )", "Set the search order; -1 is as for only.", ordinary, (*Machine).setOrder},
		{"only", "( -- )", "Set the search order to what it is at the start: forth, twice.", ordinary, (*Machine).only},
		{"also", "( -- )", "Repeat the first word list of the search order.", ordinary, func(m *Machine) { m.addToOrder(*m.firstList()) }},
		{">order", "( wid -- )", "Add a word list to the front of the search order.", ordinary, func(m *Machine) { m.addToOrder(m.list(m.Pop())) }},
		{"previous", "( -- )", "Remove the first word list of the search order.", ordinary, func(m *Machine) {
			m.firstList()
			d.order = d.order[:len(d.order)-1]
		}},
		{"order", "( -- )", "Print the search order, and the word list that new words go into.", ordinary, func(m *Machine) {
			for _, l := range slices.Backward(d.order) {
				m.Print(l.String() + " ")
			}
			m.Print(" definitions: " + d.current.String() + " ")
		}},
		{"traverse-wordlist", "( i*x xt wid -- j*x )", "Run xt ( nt -- flag ) on each word of a list, the newest first, until it gives false.", ordinary, func(m *Machine) {
			list, visit := m.list(m.Pop()), m.word(m.Pop())
			for w := range m.wordsOf(list) {
				m.Push(w.token())
				if m.execute(visit); m.Pop() == 0 {
					break
				}
			}
		}},
		{"name>string", "( nt -- addr len )", "A word's name, in a transient buffer.", ordinary, func(m *Machine) { m.PushString(m.popName().label()) }},
		{"name>interpret", "( nt -- xt | 0 )", "What the word does outside a definition, or 0 if it is not for use there.", ordinary, func(m *Machine) {
			if w := m.popName(); w.compileOnly {
				m.Push(0)
			} else {
				m.Push(w.resolved().token())
			}
		}},
		{"name>compile", "( nt -- x xt )", "What the word does inside a definition: xt, run on x.", ordinary, func(m *Machine) {
			w, how := m.popName(), m.compiler.compileComma
			if w.immediate {
				how = m.builtIn("execute")
			}
			m.push2(w.resolved().token(), how.token())
		}},
	})
}

// builtIn returns one of the machine's own words, whatever a program has defined since.
func (m *Machine) builtIn(name string) *word {
	w := m.dictionary.lists[ForthList-1].words[name]
	for w.shadowed != nil {
		w = w.shadowed
	}
	return w
}

func (l *wordList) String() string {
	if l.name == "" {
		return fmt.Sprintf("wordlist-%d", l.id)
	}
	return l.name
}

// wordsOf yields the visible words of a list, the newest first, even if words come and go meanwhile.
func (m *Machine) wordsOf(list *wordList) iter.Seq[*word] {
	var words []*word
	for _, w := range list.words {
		for ; w != nil; w = w.shadowed {
			if !w.hidden {
				words = append(words, w)
			}
		}
	}
	slices.SortFunc(words, func(a, b *word) int { return int(b.index - a.index) })
	return slices.Values(words)
}

func (m *Machine) popName() *word {
	nt := m.Pop()
	w := m.lookupToken(nt)
	if w == nil {
		m.Throw(codeAddress, fmt.Sprintf("%d is not a name token", nt))
	}
	return w
}

func (m *Machine) pushFound(w *word) {
	switch {
	case w == nil:
		m.Push(0)
	case w.immediate:
		m.push2(w.resolved().token(), 1)
	default:
		m.push2(w.resolved().token(), -1)
	}
}

func (m *Machine) firstList() **wordList {
	order := m.dictionary.order
	if len(order) == 0 {
		m.Throw(codeOrderUnderflow, "search order underflow: it is empty")
	}
	return &order[len(order)-1]
}

func searchFirst(list List) func(*Machine) {
	return func(m *Machine) { *m.firstList() = m.list(Cell(list)) }
}

func (m *Machine) orderOverflow() {
	m.Throw(codeOrderOverflow, fmt.Sprintf("search order overflow: the limit is %d word lists", maxOrder))
}

func (m *Machine) addToOrder(l *wordList) {
	if len(m.dictionary.order) == maxOrder {
		m.orderOverflow()
	}
	m.dictionary.order = append(m.dictionary.order, l)
}

// only leaves forth twice, so that a vocabulary can replace the first without hiding the standard words.
func (m *Machine) only() {
	forth := m.list(Cell(ForthList))
	m.dictionary.order = []*wordList{forth, forth}
}

func (m *Machine) setOrder() {
	n := m.Pop()
	if n == -1 {
		m.only()
		return
	}
	if uint32(n) > maxOrder {
		m.orderOverflow()
	}
	order := make([]*wordList, n)
	for i := range slices.Backward(order) {
		order[i] = m.list(m.Pop())
	}
	m.dictionary.order = order
}
