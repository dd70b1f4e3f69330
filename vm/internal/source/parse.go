package source

import (
	"bytes"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/space"
)

const blockLineLength = 64

// area returns the current line and the offset in it that >in gives.
func (r *Reader) area() (s *Source, text []byte, at int) {
	s = r.Input()
	text = r.memory.Bytes(s.Buffer, s.Length)
	return s, text, int(min(uint64(r.memory.Fetch64(space.In)), uint64(len(text))))
}

// spaceAt returns the length of the white space character at text[i], or 0. A no-break space is one.
func spaceAt(text []byte, i int) int {
	switch {
	case i >= len(text):
	case text[i] <= ' ':
		return 1
	case text[i] == 0xC2 && i+1 < len(text) && text[i+1] == 0xA0:
		return 2
	}
	return 0
}

// Scan parses up to a delimiter, having first skipped delimiters if asked, and returns offsets in the line.
// A space stands for any white space.
func (r *Reader) Scan(delimiter byte, skip bool) (start, end int, found bool) {
	_, text, at := r.area()
	width := 0
	if delimiter == ' ' {
		for skip && spaceAt(text, at) > 0 {
			at += spaceAt(text, at)
		}
		for end = at; end < len(text) && spaceAt(text, end) == 0; {
			end++
		}
		width = spaceAt(text, end)
	} else {
		for skip && at < len(text) && text[at] == delimiter {
			at++
		}
		end = len(text)
		if i := bytes.IndexByte(text[at:], delimiter); i >= 0 {
			end, width = at+i, 1
		}
		r.tell(at, end+width, delimiter)
	}
	r.memory.Store(space.In, Cell(end+width))
	return at, end, width > 0
}

func (r *Reader) tell(start, end int, delimiter byte) {
	if r.OnParse != nil {
		r.OnParse(code.Place{Line: r.Current.Line, Start: int32(start), End: int32(end)}, delimiter)
	}
}

// Parse returns the text of the line up to a delimiter, and whether the delimiter was there.
func (r *Reader) Parse(delimiter byte) (text string, found bool) {
	start, end, found := r.Scan(delimiter, false)
	text = r.Slice(start, end)
	if delimiter == '"' && !found {
		if cause := curlyQuote(text); cause != "" {
			r.faults.Throw(fault.Undefined, "the string has no closing quote: "+cause)
		}
	}
	return text, found
}

// Slice returns part of the current line, without copying it unless the program has changed it.
func (r *Reader) Slice(start, end int) string {
	s := r.Current
	if start == end {
		return ""
	}
	text := r.memory.Bytes(s.Buffer+Cell(start), Cell(end-start))
	if written := s.Line.Text[start:end]; written == string(text) {
		return written
	}
	return string(text)
}

// Rest returns what is left of the line, without parsing it.
func (r *Reader) Rest() string {
	_, text, at := r.area()
	return r.Slice(at, len(text))
}

// ParseName returns the next name in the line, or "" at its end.
func (r *Reader) ParseName() string {
	start, end, _ := r.Scan(' ', true)
	if s := r.Current; start < end {
		s.LastName = code.Place{Line: s.Line, Start: int32(start), End: int32(end)}
		if s.Token.Line == s.Line && s.Token.End < s.LastName.End {
			s.Token.End = s.LastName.End
		}
		r.tell(start, end, ' ')
	}
	return r.Slice(start, end)
}

// PeekName returns the next name in the line without parsing it.
func (r *Reader) PeekName() string {
	defer r.memory.Store64(space.In, r.memory.Fetch64(space.In))
	start, end, _ := r.Scan(' ', true)
	return r.Slice(start, end)
}

// Name parses the next name in the line, and throws if there is none.
func (r *Reader) Name() string {
	name := r.ParseName()
	if name == "" {
		r.faults.Throwf(fault.NoName, "a name is missing after %s", r.Current.Token.Text())
	}
	return name
}

// NextToken parses the next name, going on to later lines if need be. It returns "" at the end of the source.
func (r *Reader) NextToken() string {
	for {
		if name := r.ParseName(); name != "" || !r.Refill() {
			return name
		}
	}
}

// Undefined throws for a name that was just parsed and is not known. Others are more names that would have been right.
func (r *Reader) Undefined(name string, others ...string) {
	if s := r.Current; s != nil && s.LastName.Text() == name {
		s.Token = s.LastName
	}
	why, correction := r.faults.Witness.WhyUndefined(name, others)
	r.faults.ThrowMisspelt(fault.Undefined, "undefined word "+Shorten(name)+why, correction)
}

// SkipComment parses up to a closing parenthesis. It goes on over later lines, except at a prompt,
// where that would swallow what is typed next.
func (r *Reader) SkipComment() {
	s := r.Input()
	for {
		if _, _, found := r.Scan(')', false); found || s.Prompt || s.Block != 0 || s.NextLine == nil {
			return
		}
		if !r.Refill() {
			r.faults.Throw(fault.EndOfFile, "the comment is not finished: ) is missing")
		}
	}
}

// SkipLine parses the rest of the line.
func (r *Reader) SkipLine() {
	s, _, at := r.area()
	end := s.Length
	if s.Block != 0 {
		// The space after the backslash has been parsed, and may be on the next line.
		end = min(end, Cell(max(at-2, 0)/blockLineLength+1)*blockLineLength)
	}
	r.tell(at, int(end), '\n')
	r.memory.Store(space.In, end)
}
