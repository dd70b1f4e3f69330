package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/lines"
)

const (
	defaultPrecision = 15
	// maxPrecision is more digits than any float has.
	maxPrecision = 800
)

func defineFloatText(m *inside.Machine) {
	setOf(m).precision = defaultPrecision
	printer := func(format func(decimalFloat) string) func(*inside.Machine) {
		return func(m *inside.Machine) { m.Print(floatText(m.PopFloat(), setOf(m).precision, format) + " ") }
	}
	defineAll(m, []goWord{
		{"precision", "( -- u )", "How many significant digits f. fe. and fs. print.", with(func(s *Set, m *inside.Machine) { m.Push(vm.Cell(s.precision)) })},
		{"set-precision", "( u -- )", "Set how many significant digits f. fe. and fs. print.", with(func(s *Set, m *inside.Machine) {
			s.precision = min(max(int(m.Pop()), 1), maxPrecision)
		})},
		{"f.", "( F: r -- )", "Print a float with no exponent, and a space.", printer(decimalFloat.fixed)},
		{"fs.", "( F: r -- )", "Print a float with one digit before the point, and a space.", printer(decimalFloat.scientific)},
		{"fe.", "( F: r -- )", "Print a float with an exponent that is a multiple of 3, and a space.", printer(decimalFloat.engineering)},
		{"f.s", "( -- )", "Print the float stack, the top last.", func(m *inside.Machine) {
			m.Print(fmt.Sprintf("<%d> ", len(m.FloatStack())))
			for _, r := range m.FloatStack() {
				m.Poll()
				m.Print(strconv.FormatFloat(r, 'g', -1, 64) + " ")
			}
		}},
		{"f.rdp", "( width decimals digits -- ) ( F: r -- )", "Print a float at the right of a field, with an exponent if it would not fit or show that many digits.", printFloatInField},
		{"represent", "( addr len -- n negative? finite? ) ( F: r -- )", "Write a float's first len digits; the point belongs after n of them.", representFloat},
		{">float", "( addr len -- flag ) ( F: -- r | )", "Read a string as a float, if it is one.", func(m *inside.Machine) {
			m.Poll()
			r, ok := 0.0, false
			if text := m.PopBytes(); len(text) <= lines.Longest {
				r, ok = readFloat(string(text))
			}
			if m.PushFlag(ok); ok {
				m.PushFloat(r)
			}
		}},
	})
}

// A decimalFloat is a magnitude: 0.digits times 10 to the power of point.
type decimalFloat struct {
	digits string
	point  int
}

func roundToDigits(r float64, count int) decimalFloat {
	significand, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(r), 'e', count-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return decimalFloat{strings.Replace(significand, ".", "", 1), power + 1}
}

// nonFinite returns the name of an infinity or a NaN, and "" for a number.
func nonFinite(r float64) string {
	switch {
	case math.IsNaN(r):
		return "nan"
	case math.IsInf(r, 1):
		return "inf"
	case math.IsInf(r, -1):
		return "-inf"
	}
	return ""
}

func floatText(r float64, precision int, format func(decimalFloat) string) string {
	if name := nonFinite(r); name != "" {
		return name
	}
	text := format(roundToDigits(r, precision))
	if math.Signbit(r) {
		return "-" + text
	}
	return text
}

// pointAfter puts the point after n digits, adding zeros if there are fewer.
func (d decimalFloat) pointAfter(n int) string {
	digits := d.digits + strings.Repeat("0", max(n-len(d.digits), 0))
	return digits[:n] + "." + digits[n:]
}

func (d decimalFloat) fixed() string {
	if d.point < 1 {
		d = decimalFloat{strings.Repeat("0", 1-d.point) + d.digits, 1}
	}
	return strings.TrimRight(d.pointAfter(d.point), "0")
}

func (d decimalFloat) withExponent(whole int) string {
	return d.pointAfter(whole) + "E" + strconv.Itoa(d.point-whole)
}

func (d decimalFloat) scientific() string  { return d.withExponent(1) }
func (d decimalFloat) engineering() string { return d.withExponent(((d.point-1)%3+3)%3 + 1) }

func printFloatInField(m *inside.Machine) {
	wanted, decimals, width, r := int(m.Pop()), min(max(int(m.Pop()), 0), maxPrecision), m.Pop(), m.PopFloat()
	text := nonFinite(r)
	if text == "" {
		text = fmt.Sprintf("%#.*f", decimals, r)
		shown := len(strings.TrimLeft(strings.Replace(text, ".", "", 1), "-0"))
		fits := len(text) <= int(width) && (shown >= wanted || r == 0)
		for digits := min(int(width), maxPrecision); !fits && digits > 0; digits-- {
			text = floatText(r, digits, decimalFloat.scientific)
			fits = len(text) <= int(width)
		}
	}
	printSpaces(m, int(width)-len(text))
	m.Print(text)
}

func representFloat(m *inside.Machine) {
	m.Poll()
	buffer, r := m.PopBytes(), m.PopFloat()
	d, padding, name := decimalFloat{digits: nonFinite(r)}, byte(' '), nonFinite(r)
	if name == "" {
		d, padding = roundToDigits(r, min(max(len(buffer), 1), maxPrecision)), '0'
	}
	fillBytes(m, buffer[copy(buffer, d.digits):], padding)
	m.Push(vm.Cell(d.point))
	m.PushFlag(math.Signbit(r) && !math.IsNaN(r))
	m.PushFlag(name == "")
}

// readFloat reads the standard's wide syntax, in which an exponent begins with D, E or just its sign.
func readFloat(text string) (float64, bool) {
	if strings.Trim(text, " ") == "" {
		return 0, true
	}
	if strings.Trim(text, "0123456789+-.DEde") != "" {
		return 0, false
	}
	if at := strings.IndexAny(text[1:], "+-DEde") + 1; at > 0 {
		exponent := text[at:]
		if exponent[0] >= 'D' {
			exponent = exponent[1:]
		}
		if exponent == "" || exponent == "+" || exponent == "-" {
			exponent = "0"
		}
		text = text[:at] + "e" + exponent
	}
	r, err := strconv.ParseFloat(text, 64)
	return r, err == nil
}
