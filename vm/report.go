package vm

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// A Position is a place in source text.
type Position struct {
	File         string
	Line, Column int // from 1; a column counts characters

	place code.Place
}

// A Frame is one of the calls that led to an error.
type Frame struct {
	// Word is the word or method that was running. It is empty for the text interpreter.
	Word     string
	Position Position
	// Folded is how many calls after this one are left out, because they repeat earlier ones or are too many.
	Folded int
}

func positionOf(p code.Place) Position {
	if p.Line == nil {
		return Position{}
	}
	return Position{p.Line.File, p.Line.Number, utf8.RuneCountInString(p.Line.Text[:p.Start]) + 1, p}
}

// String returns file:line:col.
func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Text returns the line of source in three parts: the token at the position, and what is before and after it.
func (p Position) Text() (before, token, after string) {
	if line := p.place.Line; line != nil {
		return line.Text[:p.place.Start], p.place.Text(), line.Text[p.place.End:]
	}
	return "", "", ""
}

// Report returns the whole diagnostic: the message, the source line with the token marked, and the calls
// that led there. Colour adds terminal escapes.
func (e *Error) Report(colour bool) string {
	paint := func(style, text string) string {
		if !colour {
			return text
		}
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	var report strings.Builder
	fmt.Fprintln(&report, paint("1", e.Error()))
	if line, marker := markedLine(e.Position.place); line != "" {
		fmt.Fprintf(&report, "    %s\n    %s\n", line, paint("1;31", marker))
	}
	for _, f := range e.Backtrace {
		switch place := f.Position.place; {
		case f.Word != "":
			fmt.Fprintf(&report, "  in %s %s\n", printable(f.Word), paint("2", "at "+printable(f.Position.String())))
		case place.Line != nil && place.Line.Incidental:
			fmt.Fprintf(&report, "  in the string %s\n", shorten(printable(place.Line.Text)))
		case f.Position != e.Position || len(e.Backtrace) > 1 && f != e.Backtrace[0]:
			fmt.Fprintf(&report, "  from %s %s\n", shorten(printable(place.Text())), paint("2", "at "+printable(f.Position.String())))
		}
		if f.Folded == 1 {
			fmt.Fprintln(&report, "  ... and 1 more call")
		} else if f.Folded > 1 {
			fmt.Fprintf(&report, "  ... and %d more calls\n", f.Folded)
		}
	}
	return report.String()
}

// markedLine returns the part of a line around a place, and a line of carets that stand under the place.
func markedLine(p code.Place) (line, marker string) {
	const context = 70
	if p.Line == nil || p.Start == p.End {
		return "", ""
	}
	before, token, after := []rune(printable(p.Line.Text[:p.Start])), shorten(printable(p.Text())), printable(p.Line.Text[p.End:])
	if len(before) > context {
		before = append([]rune("..."), before[len(before)-context:]...)
	}
	for _, c := range before {
		if c != '\t' {
			c = ' '
		}
		marker += string(c)
	}
	return string(before) + token + shorten(after), marker + strings.Repeat("^", utf8.RuneCountInString(token))
}

// printable keeps a program's bytes from being taken as commands by a terminal.
func printable(text string) string {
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

func shorten(text string) string {
	const limit = 70
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit]) + "..."
}
