package vm

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// A Position is a place in source text.
type Position struct {
	File         string
	Line, Column int // from 1; a column counts characters

	place code.Place
}

func positionOf(place code.Place) Position {
	p := source.PositionOf(place)
	return Position{p.File, p.Line, p.Column, place}
}

// String returns file:line:col, or "" for the zero Position.
func (p Position) String() string {
	return source.Position{File: p.File, Line: p.Line, Column: p.Column}.String()
}

// Text returns the line of source in three parts: the token at the position, and what is before and after it.
func (p Position) Text() (before, token, after string) {
	if line := p.place.Line; line != nil {
		return line.Text[:p.place.Start], p.place.Text(), line.Text[p.place.End:]
	}
	return "", "", ""
}

// A Frame is one of the calls that led to an error.
type Frame struct {
	// Word is the word or method that was running. It is empty for the text interpreter.
	Word     string
	Position Position
	// Folded is how many calls after this one are left out, because they repeat earlier ones or are too many.
	Folded int
}

func framesOf(calls []fault.Call) (frames []Frame) {
	for _, c := range calls {
		frames = append(frames, Frame{c.Word, positionOf(c.Place), c.Folded})
	}
	return frames
}

// Calls returns the calls that are under way, the innermost first, but for those of the library's own words.
// Past the given number, the last one's Folded counts the rest.
func (m *Machine) Calls(most int) (calls []Frame) { return framesOf(m.witness.Calls(most)) }
