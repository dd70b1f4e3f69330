package source

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// A Number is a literal: of one cell, of two, or of none if it is a float.
type Number struct {
	Cells     int
	Low, High int64
	Float     float64
}

// Number reads a token as a literal. One that is too large throws.
func (r *Reader) Number(token string) (Number, bool) {
	if c, ok := parseCharacter(token); ok {
		return Number{Cells: 1, Low: int64(c)}, true
	}
	if n, ok := r.parseInteger(token); ok {
		return n, true
	}
	if r.memory.Base() != 10 {
		return Number{}, false
	}
	float, ok := parseFloat(token)
	if math.IsInf(float, 0) {
		r.faults.Throw(fault.FloatRange, token+" is too large for a floating-point number")
	}
	return Number{Float: float}, ok
}

// parseCharacter reads 'c'.
func parseCharacter(token string) (rune, bool) {
	if len(token) < 3 || token[0] != '\'' || token[len(token)-1] != '\'' {
		return 0, false
	}
	inner := token[1 : len(token)-1]
	if len(inner) == 1 {
		return rune(inner[0]), true
	}
	c, size := utf8.DecodeRuneInString(inner)
	return c, size == len(inner)
}

// parseInteger reads digits with a sign and a base prefix. A point among them makes a double.
func (r *Reader) parseInteger(token string) (Number, bool) {
	digits, negative := strings.CutPrefix(token, "-")
	base := 0
	if digits != "" && strings.IndexByte("%#$", digits[0]) >= 0 {
		base, digits = [...]int{2, 10, 16}[strings.IndexByte("%#$", digits[0])], digits[1:]
		if !negative {
			digits, negative = strings.CutPrefix(digits, "-")
		}
	} else if base = r.memory.Base(); base < 34 && len(digits) > 2 && Fold(digits[:2]) == "0x" {
		base, digits = 16, digits[2:]
	}
	n := Number{Cells: 1}
	if whole, fraction, pointed := strings.Cut(digits, "."); pointed && whole != "" {
		n.Cells, digits = 2, whole+fraction
	}
	var low, high, lost uint64
	for _, c := range digits {
		digit := digitValue(c)
		if digit >= base {
			return n, false
		}
		over, upper := bits.Mul64(high, uint64(base))
		carried, lower := bits.Mul64(low, uint64(base))
		var carry uint64
		low, carry = bits.Add64(lower, uint64(digit), 0)
		high, carry = bits.Add64(upper, carried, carry)
		lost |= over | carry
	}
	width, needed := r.memory.Width, bits.Len64(low)
	if lost != 0 {
		needed = math.MaxInt
	} else if high != 0 {
		needed = 64 + bits.Len64(high)
	}
	if needed > n.Cells*int(width.Bits()) {
		r.tooLarge(token, n.Cells, needed)
	}
	if n.Low, n.High = int64(low), int64(high); width == code.Narrow {
		n.Low, n.High = width.Split(n.Low)
	}
	if negative {
		n.Low, n.High = width.Negate(n.Low, n.High)
	}
	return n, digits != ""
}

func (r *Reader) tooLarge(token string, cells, needed int) {
	what, hint := "a double", ""
	if needed <= cells*64 {
		hint = "; --cell 64 makes cells wider"
	}
	if cells == 1 {
		what, hint = "a cell", hint+"; a double ends with a point"
	}
	r.faults.Throwf(fault.Range, "%s does not fit in %s of %d bits%s", Shorten(token), what, cells*int(r.memory.Width.Bits()), hint)
}

func digitValue(c rune) int {
	switch {
	case '0' <= c && c <= '9':
		return int(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'z':
		return int(c|0x20-'a') + 10
	}
	return math.MaxInt
}

// parseFloat reads a float, which has an e and perhaps no digits after it.
func parseFloat(token string) (float64, bool) {
	significand, exponent, ok := strings.Cut(Fold(token), "e")
	if !ok || strings.Trim(significand+exponent, "+-.0123456789") != "" {
		return 0, false
	}
	if exponent == "" || exponent == "+" || exponent == "-" {
		exponent = "0"
	}
	r, err := strconv.ParseFloat(significand+"e"+exponent, 64)
	return r, err == nil || errors.Is(err, strconv.ErrRange)
}

// MistakenDouble points out a number such as 1.5 in a line that wanted a float, or returns "".
func MistakenDouble(line string) string {
	for token := range strings.FieldsSeq(line) {
		if _, ok := parseFloat(token + "e"); ok && strings.Contains(strings.TrimSuffix(token, "."), ".") {
			return fmt.Sprintf("; %s is a double, and a float is written %[1]se", Shorten(token))
		}
	}
	return ""
}
