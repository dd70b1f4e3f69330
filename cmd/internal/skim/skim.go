// Package skim follows the outline of source text without running it: which tokens are words, and not parts of a
// comment, a string or a list of locals, and whether a definition is open. It knows the system's parsing words,
// and cannot know those that a program defines.
package skim

import (
	"strings"
	"unicode/utf8"
)

// A Word is a token that the text interpreter would look up.
type Word struct {
	Name string // in lower case
	// Text is what the word parses, if that is a name or a string.
	Text string
	// Defining says that the word is compiled, and Conditional that it lies between [if] and [then].
	Defining, Conditional bool
}

// A Reader takes a text's lines in order. The zero value is at the start.
type Reader struct {
	closer       string // what ends the comment or the locals that are open
	comments     int    // how many (* await their *)
	colon, class bool
	conditions   int
}

// Open reports whether a definition or a class has begun and not ended.
func (r *Reader) Open() bool { return r.colon || r.class }

// Line returns the words of the next line.
func (r *Reader) Line(line string) (words []Word) {
	for line != "" {
		if r.closer != "" {
			_, rest, closed := strings.Cut(line, r.closer)
			if line = rest; closed {
				r.closer = ""
			}
			continue
		}
		w := Word{Defining: r.colon, Conditional: r.conditions > 0}
		w.Name, line = nextToken(line)
		w.Name = strings.ToLower(w.Name)
		if w.Name == "(*" {
			r.comments++
		}
		if r.comments > 0 {
			if w.Name == "*)" {
				r.comments--
			}
			continue
		}
		if w.Text, line = r.parse(w.Name, line); w.Name != "" && r.closer == "" && w.Name != `\` {
			words = append(words, w)
		}
	}
	return words
}

// parse takes from a line what the word before it would.
func (r *Reader) parse(word, line string) (text, rest string) {
	switch word {
	case `\`, "#!":
		return "", ""
	case "(":
		r.closer = ")"
	case "{", "{:":
		if r.colon {
			r.closer = "}"
		}
	case ".(":
		text, line, _ = strings.Cut(line, ")")
	case `s"`, `"`, `c"`, `."`, `abort"`, `alert"`, `,"`:
		text, line, _ = strings.Cut(afterSpace(line), `"`)
	case `s\"`, `.\"`:
		return cutEscaped(afterSpace(line))
	case ":", ":m", ":a", ":f":
		r.colon = true
		return nextToken(line)
	case ":noname":
		r.colon = true
	case ";", ";m", ";a", ";f":
		r.colon = false
	case ":class", ";class":
		r.colon, r.class = false, word == ":class"
	case "[if]", "[ifdef]", "[ifundef]":
		r.conditions++
	case "[then]", "[endif]":
		r.conditions = max(r.conditions-1, 0)
	case "'", "char", "include", "require", "need", "//":
		if next, _ := nextToken(line); !r.colon || next != ";" { // compiled, they parse nothing yet
			return nextToken(line)
		}
	case "[']", "[char]", "&", "postpone", "[compile]", "[defined]", "[undefined]", "see", "help":
		return nextToken(line)
	}
	return text, line
}

func isSpace(r rune) bool { return r <= ' ' || r == '\u00a0' }

func afterSpace(line string) string {
	_, size := utf8.DecodeRuneInString(line)
	return line[size:]
}

func nextToken(line string) (token, rest string) {
	line = strings.TrimLeftFunc(line, isSpace)
	if end := strings.IndexFunc(line, isSpace); end >= 0 {
		return line[:end], line[end:]
	}
	return line, ""
}

// cutEscaped cuts at the first quote that has no backslash before it.
func cutEscaped(line string) (text, rest string) {
	for i := 0; i < len(line); i++ {
		if line[i] == '"' {
			return line[:i], line[i+1:]
		} else if line[i] == '\\' {
			i++
		}
	}
	return line, ""
}
