// Package dialogue is what a prompt does with a line, in a terminal or in the playground.
package dialogue

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// What stands before a line, and before one that goes on with a definition.
const (
	FirstLine   = "> "
	FurtherLine = "| "
)

const maxShown = 10 // items of each stack

// Interpret runs a line that a person typed. A word that reads on gets its lines from further.
func Interpret(ctx context.Context, m *inside.Machine, line string, further func() (string, error)) error {
	first := true
	return m.Run(ctx, func() {
		m.Interpret(inside.Source{Name: "prompt", Prompt: true, NextLine: func() (string, error) {
			if first {
				first = false
				return line, nil
			}
			m.Flush()
			return further()
		}})
	})
}

// Answer is the reply to a line that went well: ok, and the top of each stack that is not empty,
// with objects marked by their class.
func Answer(m *inside.Machine) (text string) {
	m.Run(context.Background(), func() {
		base := 10
		m.Run(m.Context(), func() { base = m.Base() }) // as a catch, which leaves the stacks alone
		text = show(" <%d>", m.Stack64(), func(x int64) string {
			number := strings.ToUpper(strconv.FormatInt(x, base))
			if class := m.ClassName(m.ClassOf(vm.Cell(x))); class != "" && x == int64(vm.Cell(x)) {
				return number + "(" + class + ")"
			}
			return number
		}) + show("  F:<%d>", m.FloatStack(), func(r float64) string { return strconv.FormatFloat(r, 'g', -1, 64) })
		if base != 10 {
			text += fmt.Sprintf("  (base %d)", base)
		}
	})
	return "ok" + text
}

func show[T int64 | float64](heading string, stack []T, format func(T) string) string {
	if len(stack) == 0 {
		return ""
	}
	text := fmt.Sprintf(heading, len(stack))
	if len(stack) > maxShown {
		text, stack = text+" ...", stack[len(stack)-maxShown:]
	}
	for _, x := range stack {
		text += " " + format(x)
	}
	return text
}
