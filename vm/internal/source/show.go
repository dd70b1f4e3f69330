package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A Position is a place as a person counts it.
type Position struct {
	File         string
	Line, Column int

	place code.Place
}

// PositionOf returns the position of a place, which is zero for none.
func PositionOf(p code.Place) Position {
	if p.Line == nil {
		return Position{}
	}
	before, from := 0, 0
	if counts := p.Line.Characters; counts != nil {
		before, from = int((*counts)[p.Start/stretch]), stretchStart(p.Line.Text, int(p.Start/stretch))
	}
	return Position{p.Line.File, p.Line.Number, before + utf8.RuneCountInString(p.Line.Text[min(from, int(p.Start)):p.Start]) + 1, p}
}

// A stretch of a long line is so many bytes.
const stretch = 1024

// stretchStart returns the offset of a stretch, moved back to the start of a character.
func stretchStart(text string, n int) int {
	at := n * stretch
	for at > 0 && at < len(text) && at > n*stretch-utf8.UTFMax && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// countCharacters returns a Line's Characters.
func countCharacters(text string) *[]int32 {
	if len(text) < stretch {
		return nil
	}
	counts := make([]int32, len(text)/stretch+1)
	for n := 1; n < len(counts); n++ {
		counts[n] = counts[n-1] + int32(utf8.RuneCountInString(text[stretchStart(text, n-1):stretchStart(text, n)]))
	}
	return &counts
}

// Place is the reverse of PositionOf.
func (p Position) Place() code.Place { return p.place }

// String returns file:line:col, or "" for no place.
func (p Position) String() string {
	if p == (Position{}) {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// MarkedLine returns the part of a line around a place, and a line of carets that stand under the place.
func MarkedLine(p code.Place) (line, marker string) {
	const context = 70
	if p.Line == nil || p.Start == p.End {
		return "", ""
	}
	before := []rune(Printable(p.Line.Text[max(p.Start-2*context*utf8.UTFMax, 0):p.Start]))
	token, after := Printable(Shorten(p.Text())), Printable(Shorten(p.Line.Text[p.End:]))
	if len(before) > context {
		before = append([]rune("..."), before[len(before)-context:]...)
	}
	for _, c := range before {
		if c != '\t' {
			c = ' '
		}
		marker += string(c)
	}
	return string(before) + token + after, marker + strings.Repeat("^", utf8.RuneCountInString(token))
}

// Printable keeps a program's bytes from being taken as commands by a terminal.
func Printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && c != '\t' {
			if c == '\n' || c == '\r' {
				return ' '
			}
			return utf8.RuneError
		}
		return c
	}, text)
}

// Shorten cuts text that is too long for a message.
func Shorten(text string) string {
	const limit = 70
	count := 0
	for i := range text {
		if count++; count > limit {
			return text[:i] + "..."
		}
	}
	return text
}
