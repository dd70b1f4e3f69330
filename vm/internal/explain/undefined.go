package explain

import (
	"fmt"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// WhyUndefined gives the likeliest cause for a name that is not known, or else its likeliest spelling.
func (x *Witness) WhyUndefined(name string, others []string) (string, fault.Correction) {
	if why := x.whyUnseen(name); why != "" {
		return why, fault.Correction{}
	}
	correction := x.suggestWord(name, others)
	if why := x.missingSpace(name); why != "" && (name[0] != ':' || correction.Meant == "" && !x.Compiler.Compiling()) {
		return why, fault.Correction{}
	}
	return "", correction
}

// whyUnseen returns a cause that is not of spelling, or "".
func (x *Witness) whyUnseen(name string) string {
	key, d := source.Fold(name), x.Compiler.Current
	if cause := source.Typography(name); cause != "" {
		return ": " + cause
	}
	if s := x.Reader.Current; s != nil && s.LastName.Line != nil && strings.HasPrefix(name, "[") && strings.Contains(s.LastName.Line.Text, "\x1b"+name) {
		return ": it begins with a terminal's colour code or other escape sequence; save the text without them"
	}
	if why := WhyLeftOut(name); why != "" && !x.Compiler.SeesNeon() && (d == nil || d.Local(key) == nil) {
		return ": it is " + why
	}
	if d != nil {
		if n := len(d.Part.Routine.Instrs); n > 0 && d.Part.Routine.Instrs[n-1] == x.Words.Original(":").Call() {
			return fmt.Sprintf(": the definition of %s is still open, so its %s is missing", d.Word.Label(), d.Closer)
		}
		if d.Local(key) != nil {
			return ": a local has no value while its word is being compiled"
		}
		if source.Fold(x.Compiler.Outermost().Name) == key {
			return ": in standard source a word calls itself with recurse"
		}
	}
	x.Words.LoadAll()
	for _, l := range x.Words.Lists() {
		if (l.ID == dict.Neon || l.ID == dict.Mops) && dict.Find(l, key) != nil {
			return ": it is a NEON word, which standard source sees after also neon"
		} else if l.ID != dict.Gforth && dict.Find(l, name) != nil {
			return fmt.Sprintf(": it is in %s, which is not in the search order", l)
		}
	}
	if !x.Compiler.SeesNeon() && x.Classes.IsSelector(key) {
		return ": standard source sees selectors after also neon"
	}
	if x.Compiler.SeesNeon() && x.Classes.Methods(key+":") != nil && x.Reader.Current != nil && x.Classes.GivesObject(x.Compiler.Find(x.Reader.PeekName())) {
		return ": a selector ends in a colon, as in " + name + ":"
	}
	if x.Words.FindGforth(key) != nil {
		return ": it is one of Gforth's words, which only standard source sees"
	}
	return ""
}

// missingSpace says where a space would part a name into two that make sense, or returns "".
func (x *Witness) missingSpace(name string) string {
	key := source.Fold(name)
	known := func(part string) bool {
		d := x.Compiler.Current
		return part != "" && (x.Compiler.Find(part) != nil || d != nil && d.Local(part) != nil || strings.Trim(part, "0123456789") == "")
	}
	for _, opener := range []string{`."`, `s"`, `.(`, `(`, `\`, `:`, `{`, `"`} {
		if strings.HasPrefix(key, opener) && known(opener) {
			return fmt.Sprintf(": %s is a word, and needs a space after it", name[:len(opener)])
		}
	}
	for _, closer := range []string{";", ";m", "]"} {
		if rest, ok := strings.CutSuffix(key, closer); ok && known(rest) {
			return fmt.Sprintf(": %s is a word, and needs a space before it", closer)
		}
	}
	if rest, ok := strings.CutPrefix(key, "["); ok && known(strings.TrimSuffix(rest, "]")) {
		return ": [ and ] are words, and need spaces around them"
	}
	if selector, _, ok := strings.Cut(name, ":"); ok && x.Classes.Methods(selector+":") != nil {
		return fmt.Sprintf(": %s: is a selector, and needs a space after it", selector)
	}
	return ""
}

func (x *Witness) suggestWord(name string, others []string) fault.Correction {
	if x.Driver.Catching() || x.MaxSuggestions > 0 && x.suggestions == x.MaxSuggestions { // a program that tries a name under catch is not waiting for advice
		return fault.Correction{}
	}
	x.suggestions++
	if d := x.Compiler.Current; d != nil {
		for _, l := range d.Locals {
			others = append(others, l.Name)
		}
	}
	return source.Suggestion(name, func(yield func(string) bool) {
		for _, other := range others {
			if !yield(other) {
				return
			}
		}
		for w := range x.Words.Newest {
			if gap := len(w.Name) - len(name); max(gap, -gap) <= 2 && x.Compiler.Visible(w) && !yield(w.Name) {
				return
			}
		}
	})
}
