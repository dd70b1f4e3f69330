package survey

import (
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// Other Forths have words in assembly language, between code or ;code and end-code. Neonforth has none of those
// words, so one error is reported for the whole definition, and its instructions are passed over.

// beginAssembly deals with an undefined token if it begins such a definition.
func (s *Survey) beginAssembly(t *attempt) bool {
	first := strings.TrimSpace(t.place.Line.Text[max(0, t.place.Start-80):t.place.Start]) == ""
	switch name := source.Fold(t.token); {
	case isSemicolonCode(t.place) || s.Compiler.Current != nil && slices.ContainsFunc(s.latestPlaces(), isSemicolonCode):
		for s.Compiler.Current != nil && s.closeInnermost() {
		}
	case (name == "code" || name == "abi-code") && first && s.Compiler.Current == nil:
		s.excuse(source.Fold(s.Reader.ParseName()))
	default:
		return false
	}
	s.doubts.assembling = true
	return true
}

// Standard source compiles ;code as a word that throws, so what fails is one of the first instructions after it.
func (s *Survey) latestPlaces() []code.Place {
	places := s.Compiler.Current.Part.Routine.Places
	return places[max(0, len(places)-8):]
}

func isSemicolonCode(p code.Place) bool { return dict.Same(";code", p.Text()) }

// skipsAssembly reports whether a token is part of such a definition. If end-code is missing, the next definition ends it.
func (s *Survey) skipsAssembly(token string) bool {
	if !s.doubts.assembling {
		return false
	}
	switch source.Fold(token) {
	case `\`, "(":
		return false
	case "", ":", "code":
		s.doubts.assembling = false
		return false
	case "end-code":
		s.doubts.assembling = false
	}
	return true
}
