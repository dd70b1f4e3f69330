// Package lines has what files and the keyboard share in reading text.
package lines

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Longest is the length of the longest line that the machine takes.
const Longest = 1 << 20

// WithoutBOM reads text as its byte-order mark says, if it has one.
func WithoutBOM(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// End returns the index of the first CR or LF, or -1. It looks in steps, or lines that end in CR would each cost the whole text.
func End(text []byte) int {
	const step = 256
	for start := 0; start < len(text); start += step {
		part := text[start:min(start+step, len(text))]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return start + cr
		} else if lf >= 0 {
			return start + lf
		}
	}
	return -1
}
