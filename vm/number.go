package vm

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A number is a literal: of one cell, of two, or of none if it is a float.
type number struct {
	cells   int
	integer int64
	float   float64
}

func (m *Machine) parseNumber(token string) (number, bool) {
	if c, ok := parseCharacter(token); ok {
		return number{cells: 1, integer: int64(c)}, true
	}
	if n, ok := m.parseInteger(token); ok {
		return n, true
	}
	if m.Base() != 10 {
		return number{}, false
	}
	r, ok := parseFloat(token)
	if math.IsInf(r, 0) {
		m.Throw(codeFloatRange, token+" is too large for a floating-point number")
	}
	return number{float: r}, ok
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
func (m *Machine) parseInteger(token string) (number, bool) {
	digits, negative := strings.CutPrefix(token, "-")
	base := 0
	if digits != "" && strings.IndexByte("%#$", digits[0]) >= 0 {
		base, digits = [...]int{2, 10, 16}[strings.IndexByte("%#$", digits[0])], digits[1:]
		if !negative {
			digits, negative = strings.CutPrefix(digits, "-")
		}
	} else if base = m.Base(); base < 34 && len(digits) > 2 && fold(digits[:2]) == "0x" {
		base, digits = 16, digits[2:]
	}
	n := number{cells: 1}
	if whole, fraction, pointed := strings.Cut(digits, "."); pointed && whole != "" {
		n.cells, digits = 2, whole+fraction
	}
	notDigit := func(c rune) bool { return digitValue(c) >= base }
	if digits == "" || strings.ContainsFunc(digits, notDigit) {
		return n, false
	}
	magnitude, err := strconv.ParseUint(digits, base, 32*n.cells)
	if err != nil && n.cells == 1 {
		m.Throw(codeRange, fmt.Sprintf("%s does not fit in a cell of 32 bits; a double ends with a point", shorten(token)))
	} else if err != nil {
		m.Throw(codeRange, fmt.Sprintf("%s does not fit in a double of 64 bits", shorten(token)))
	}
	if n.integer = int64(magnitude); negative {
		n.integer = -n.integer
	}
	return n, true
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
	significand, exponent, ok := strings.Cut(fold(token), "e")
	if !ok || strings.Trim(significand+exponent, "+-.0123456789") != "" {
		return 0, false
	}
	if exponent == "" || exponent == "+" || exponent == "-" {
		exponent = "0"
	}
	r, err := strconv.ParseFloat(significand+"e"+exponent, 64)
	return r, err == nil || errors.Is(err, strconv.ErrRange)
}

// mistakenDouble points out a number such as 1.5 in a line that wanted a float, or returns "".
func mistakenDouble(line string) string {
	for token := range strings.FieldsSeq(line) {
		if _, ok := parseFloat(token + "e"); ok && strings.Contains(strings.TrimSuffix(token, "."), ".") {
			return fmt.Sprintf("; %s is a double, and a float is written %[1]se", shorten(token))
		}
	}
	return ""
}
