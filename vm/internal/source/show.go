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
	return Position{p.Line.File, p.Line.Number, utf8.RuneCountInString(p.Line.Text[:p.Start]) + 1, p}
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
