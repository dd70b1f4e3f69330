package words

import (
	"math/bits"

	"github.com/neonforth/neonforth/vm/inside"
)

const digitChars = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// A double is an unsigned one of either width.
type double struct{ high, low uint64 }

// maxDigits is how many a double has in base 2.
const maxDigits = 128

func popDouble(m *inside.Machine) double {
	high, low := uint64(m.Pop64()), uint64(m.Pop64())
	if m.CellSize() == 4 {
		return double{0, high<<32 | uint64(uint32(low))}
	}
	return double{high, low}
}

func pushDouble(m *inside.Machine, d double) {
	if m.CellSize() == 4 {
		m.PushDouble(int64(d.low))
		return
	}
	m.Push64(int64(d.low))
	m.Push64(int64(d.high))
}

// timesPlus returns d*base + digit.
func (d double) timesPlus(base, digit uint64) double {
	carried, low := bits.Mul64(d.low, base)
	low, carry := bits.Add64(low, digit, 0)
	return double{d.high*base + carried + carry, low}
}

// digits writes the digits of d at the end of a buffer, and returns that part.
func (d double) digits(base uint64, buffer *[maxDigits]byte) []byte {
	at := len(buffer)
	for d.high != 0 {
		low, digit := bits.Div64(d.high%base, d.low, base)
		at--
		d, buffer[at] = double{d.high / base, low}, digitChars[digit]
	}
	for n := d.low; ; {
		rest := n / 10 // a constant divisor is several times quicker
		if base != 10 {
			rest = n / base
		}
		at--
		if n, buffer[at] = rest, digitChars[n-rest*base]; n == 0 {
			return buffer[at:]
		}
	}
}
