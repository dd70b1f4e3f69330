package vm

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// A Position is a place in source text. It has the fields File, Line and Column. Those two count from 1,
// and a column counts characters.
type Position source.Position

func positionOf(place code.Place) Position { return Position(source.PositionOf(place)) }

// String returns file:line:col, or "" for the zero Position.
func (p Position) String() string { return source.Position(p).String() }

// Text returns the line of source in three parts: the token at the position, and what is before and after it.
func (p Position) Text() (before, token, after string) {
	if place := source.Position(p).Place(); place.Line != nil {
		return place.Line.Text[:place.Start], place.Text(), place.Line.Text[place.End:]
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
