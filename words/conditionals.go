package words

import (
	"strings"

	"github.com/neonforth/neonforth/vm/inside"
)

func defineConditionals(m *inside.Machine) {
	defined := func(m *inside.Machine) bool { // a program that would supply one of Mops's words gets its own
		xt := m.Find(m.Name())
		return xt != 0 && m.EntryOf(xt).List != inside.MopsList
	}
	defineImmediate(m, []goWord{
		{"[if]", "( flag -- )", "If the flag is zero, skip the source up to [else] or [then].", func(m *inside.Machine) { skipUnless(m, m.Pop() != 0) }},
		{"[else]", "( -- )", "Skip the source up to [then].", func(m *inside.Machine) { skipUnless(m, false) }},
		{"[then]", "( -- )", "End an [if].", func(*inside.Machine) {}},
		{"[endif]", "( -- )", "End an [if], as [then] does.", func(*inside.Machine) {}},
		{"[defined]", `( "name" -- flag )`, "Is there such a word?", func(m *inside.Machine) { m.PushFlag(defined(m)) }},
		{"[undefined]", `( "name" -- flag )`, "Is there no such word?", func(m *inside.Machine) { m.PushFlag(!defined(m)) }},
		{"[ifdef]", `( "name" -- )`, "An [if] that asks whether there is such a word.", func(m *inside.Machine) { skipUnless(m, defined(m)) }},
		{"[ifundef]", `( "name" -- )`, "An [if] that asks whether there is no such word.", func(m *inside.Machine) { skipUnless(m, !defined(m)) }},
	})
	m.Mark(inside.OpensCondition, "[if]", "[ifdef]", "[ifundef]", "[else]")
	m.Mark(inside.ClosesCondition, "[else]", "[then]", "[endif]")
}

func skipUnless(m *inside.Machine, wanted bool) {
	for open := 1; !wanted && open > 0; {
		token := m.NextToken()
		if m.Poll(); len(token) > len("[ifundef]") {
			continue
		}
		switch strings.ToLower(token) {
		case "":
			m.Throw(codeNoThen, "[if] is not finished: [then] is missing")
		case "[if]", "[ifdef]", "[ifundef]":
			open++
		case "[then]", "[endif]":
			open--
		case "[else]":
			wanted = open == 1
		}
	}
}
