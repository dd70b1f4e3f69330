package vm

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// Undefined throws for a name that was just parsed and is not known, with the likeliest cause.
// Others are more names that would have been right there, such as a class's ivars.
func (m *Machine) Undefined(name string, others ...string) {
	if s := m.reader.source; s != nil && s.name.Text() == name {
		s.token = s.name
	}
	m.Throw(codeUndefined, "undefined word "+shorten(name)+m.whyUndefined(name, others))
}

func (m *Machine) whyUndefined(name string, others []string) string {
	key, d := fold(name), m.compiler.definition
	if cause := typography(name); cause != "" {
		return ": " + cause
	}
	if s := m.reader.source; s != nil && s.name.Line != nil && strings.HasPrefix(name, "[") && strings.Contains(s.name.Line.Text, "\x1b"+name) {
		return ": it begins with a terminal's colour code or other escape sequence; save the text without them"
	}
	if d != nil {
		if n := len(d.routine.Instrs); n > 0 && d.routine.Instrs[n-1] == call(m.builtIn(":")) {
			return fmt.Sprintf(": the definition of %s is still open, so its %s is missing", d.word.label(), d.closer)
		}
		if d.findLocal(key) != nil {
			return ": a local has no value while its word is being compiled"
		}
		if fold(m.compiler.outermost().name) == key {
			return ": in standard source a word calls itself with recurse"
		}
		for _, l := range d.locals {
			others = append(others, l.name)
		}
	}
	for _, l := range m.dictionary.lists {
		if l.id == NeonList && l.find(key) != nil {
			return ": it is a NEON word, which standard source sees after also neon"
		} else if l.id != PrivateList && l.find(key) != nil {
			return fmt.Sprintf(": it is in %s, which is not in the search order", l)
		}
	}
	if _, sent := m.objects.selectors[key]; !m.seesNeon() && (sent || m.objects.methods[key] != nil) {
		return ": standard source sees selectors after also neon"
	}
	if m.seesNeon() && m.objects.methods[key+":"] != nil && m.reader.source != nil && m.namesObject(m.peekName()) {
		return ": a selector ends in a colon, as in " + name + ":"
	}
	hint := m.suggestWord(name, others)
	if strings.HasPrefix(key, ":") && (hint != "" || m.Compiling()) {
		return hint
	}
	return cmp.Or(m.missingSpace(name), hint)
}

// namesObject reports whether a name is a named object's, or a constant's that gives an object.
func (m *Machine) namesObject(name string) bool {
	w := m.find(name)
	return w != nil && w.kind == constantWord && w.routine.Instrs[0].Op == code.Lit && m.ClassOf(w.routine.Instrs[0].A) != 0
}

// missingSpace says where a space would part a name into two that make sense, or returns "".
func (m *Machine) missingSpace(name string) string {
	key := fold(name)
	known := func(part string) bool {
		d := m.compiler.definition
		return part != "" && (m.find(part) != nil || d != nil && d.findLocal(part) != nil || strings.Trim(part, "0123456789") == "")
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
	if selector, _, ok := strings.Cut(name, ":"); ok && m.objects.methods[fold(selector)+":"] != nil {
		return fmt.Sprintf(": %s: is a selector, and needs a space after it", selector)
	}
	return ""
}

func (m *Machine) suggestWord(name string, others []string) string {
	if m.core.Handler != 0 { // a program that tries a name under catch is not waiting for advice
		return ""
	}
	return suggestion(name, func(yield func(string) bool) {
		for _, other := range others {
			if !yield(other) {
				return
			}
		}
		for _, w := range slices.Backward(m.dictionary.words[1:]) {
			if m.visible(w) && !yield(w.name) {
				return
			}
		}
	})
}

// visible reports whether the current source finds w by its name.
func (m *Machine) visible(w *word) bool { return w.name != "" && m.find(w.name) == w }

// suggestion returns ", did you mean X" for the first of the nearest candidates, or "" if none is near.
func suggestion(name string, candidates iter.Seq[string]) string {
	key, best := fold(name), ""
	limit := 2 * min(2, (len(key)+1)/3) // in halves of an edit
	if len(key) > maxNameLength {
		return ""
	}
	letters := sortedBytes(key)
	for candidate := range candidates {
		if gap := len(candidate) - len(key); 2*max(gap, -gap) > limit+1 {
			continue
		}
		distance := 2 * levenshtein.ComputeDistance(key, fold(candidate))
		if distance == 4 && sortedBytes(fold(candidate)) == letters {
			distance = 1 // two letters changed places: the commonest slip
		} else if distance == 2 && len(candidate) < len(key) && undoubled(fold(candidate)) == undoubled(key) {
			distance = 1 // and the next commonest
		}
		if 0 < distance && distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	if best == "" {
		return ""
	}
	return ", did you mean " + best
}

func undoubled(text string) string { return string(slices.Compact([]byte(text))) }

func sortedBytes(text string) string {
	sorted := []byte(text)
	slices.Sort(sorted)
	return string(sorted)
}

// typography names a character in text that a word processor puts in place of the one that was typed, or returns "".
func typography(text string) string {
	if cause := curlyQuote(text); cause != "" {
		return cause
	}
	if i := strings.IndexAny(text, dashes); i >= 0 {
		dash, _ := utf8.DecodeRuneInString(text[i:])
		return fmt.Sprintf("%c is a typographic dash; type a plain -", dash)
	}
	return ""
}

const dashes = "–—−"

func isDash(token string) bool { return strings.Trim(token, dashes) == "" }

func curlyQuote(text string) string {
	if !utf8.ValidString(text) { // as a Macintosh saved them
		text = strings.NewReplacer("\xD2", "“", "\xD3", "”", "\xD4", "‘", "\xD5", "’").Replace(text)
	}
	for _, c := range text {
		if strings.ContainsRune("“”„", c) {
			return fmt.Sprintf(`%c is a typographic quote; type a straight "`, c)
		} else if strings.ContainsRune("‘’", c) {
			return fmt.Sprintf("%c is a typographic quote; type a straight '", c)
		}
	}
	return ""
}
