package source

import (
	"strings"

	"github.com/neonforth/neonforth/vm/internal/space"
)

// OpenCharacter reads 'c, a character with no closing quote.
func OpenCharacter(token string) (Number, bool) {
	c, ok := parseCharacter(token + "'")
	return Number{Cells: 1, Low: int64(c)}, ok
}

// GforthNumber is Number with Gforth's additions: & is a prefix for decimal, _ may part the digits, and points may be anywhere.
func (r *Reader) GforthNumber(token string) (Number, bool) {
	n, ok := r.Number(token)
	if ok && n.Cells == 1 {
		r.memory.Store(space.Dpl, -1)
	}
	if ok && n.Cells < 2 {
		return n, true
	}
	if plain := r.plainDigits(token); !ok && plain != token {
		return r.parseInteger(plain)
	}
	return n, ok
}

// GforthDouble is GforthNumber for a string that a program has read, whose value is a double however it is written.
func (r *Reader) GforthDouble(text string) (Number, bool) {
	if c, ok := parseCharacter(text); ok {
		r.memory.Store(space.Dpl, -1)
		return Number{Low: int64(c)}, true
	}
	plain := r.plainDigits(text)
	if n, ok := OpenCharacter(text); ok {
		return n, true
	} else if !strings.Contains(plain, ".") {
		plain += "."
	}
	return r.parseInteger(plain)
}

// plainDigits returns a number as the standard spells it, and notes in dpl how many digits follow its last point.
func (r *Reader) plainDigits(token string) string {
	digits := strings.TrimLeft(token, "-&#$%")
	prefix := strings.ReplaceAll(token[:len(token)-len(digits)], "&", "#")
	if digits != "" && digits[0] != '_' {
		digits = strings.ReplaceAll(digits, "_", "")
	}
	point := strings.LastIndexByte(digits, '.')
	if point < 0 || digits == "'.'" {
		r.memory.Store(space.Dpl, -1)
		return prefix + digits
	}
	r.memory.Store(space.Dpl, Cell(len(digits)-point-1))
	return prefix + strings.ReplaceAll(digits, ".", "") + "."
}
