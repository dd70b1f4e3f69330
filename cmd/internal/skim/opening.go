package skim

import (
	"cmp"
	"strings"

	"github.com/neonforth/neonforth/vm"
)

// Opening returns the dialect in which a program begins, if text of the dialect typed is its start: that of the file
// which the text begins by including, or else its own. It returns zero if the text has nothing but comments.
func Opening(text string, typed vm.Dialect) vm.Dialect {
	var r Reader
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(text, "\uFEFF"), func(c rune) bool { return c == '\n' || c == '\r' }) {
		if dialect := r.Opening(line, typed); dialect != 0 {
			return dialect
		}
	}
	return 0
}

// Opening is the function of that name for a text's next line.
func (r *Reader) Opening(line string, typed vm.Dialect) vm.Dialect {
	words := r.Line(line)
	if len(words) == 0 {
		return 0
	}
	if first := words[0]; first.Includes {
		return cmp.Or(vm.DialectOf(first.File), typed)
	} else if len(words) > 1 && words[1].Includes && words[1].Text == "" {
		return cmp.Or(vm.DialectOf(words[1].File), typed)
	}
	return typed
}
