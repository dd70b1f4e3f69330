// Package skim follows the outline of source text without running it: which tokens are words, and not parts of a
// comment, a string or a list of locals, and whether a definition is open. It knows the system's parsing words
// from syntax.json, and cannot know those that a program defines.
package skim

import (
	"cmp"
	"iter"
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
	// Includes says that the word loads a file. File is its name, if that is the word's operand or the string just before it.
	// MacName says that the name may be written as on the Macintosh.
	Includes, MacName bool
	File              string
}

// A Reader takes a text's lines in order. The zero value is at the start.
type Reader struct {
	closer       string // what ends the comment or the locals that are open
	opener       string // of a comment whose closer is a token, since those nest
	nested       int
	colon, class bool
	conditions   int
	quoted       string          // the string that the last word parsed
	own          map[string]bool // the built-in names that the text has redefined
}

// Open reports whether a definition or a class has begun and not ended.
func (r *Reader) Open() bool { return r.colon || r.class }

// Line returns the words of the next line.
func (r *Reader) Line(line string) (words []Word) {
	for line != "" {
		if r.closer != "" {
			line = r.skip(line)
			continue
		}
		w := Word{Defining: r.colon, Conditional: r.conditions > 0}
		w.Name, line = nextToken(line)
		w.Name = strings.ToLower(w.Name)
		var s syntax
		if !r.own[w.Name] {
			s = builtIn()[w.Name]
		}
		if s.immediate || !r.colon { // any other is compiled, and parses nothing yet
			w.Text, line = r.parse(w.Name, s, line)
			r.follow(s)
		}
		if w.Name == "" || s.roles["comment"] || r.closer != "" {
			continue
		}
		if s.roles["includes"] {
			w.Includes, w.MacName, w.File = true, s.roles["mac-names"], r.quoted
			if s.roles["file"] {
				w.File = w.Text
			}
		}
		r.quoted = ""
		if s.roles["string"] || s.roles["escaped-string"] {
			r.quoted = w.Text
		}
		words = append(words, w)
	}
	return words
}

// Words yields those of a whole text, each with the number of its line.
func Words(text string) iter.Seq2[int, Word] {
	return func(yield func(int, Word) bool) {
		var r Reader
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF"))
		for i, line := range strings.Split(text, "\n") {
			for _, w := range r.Line(line) {
				if !yield(i+1, w) {
					return
				}
			}
		}
	}
}

// endOfFile is a closer that no line has.
const endOfFile = "\n"

// parse takes from a line what the word before it would.
func (r *Reader) parse(word string, s syntax, line string) (text, rest string) {
	switch {
	case s.roles["comment"] && s.until == "\n":
		return "", ""
	case s.roles["comment"] && len(s.until) > 1:
		r.opener, r.closer = word, s.until
	case s.roles["comment"], s.roles["locals"] && r.colon:
		r.closer = cmp.Or(s.until, endOfFile)
	case s.roles["string"]:
		text, line, _ = strings.Cut(afterSpace(line), s.until)
	case s.roles["escaped-string"]:
		return cutEscaped(afterSpace(line))
	case s.roles["newname"]:
		text, line = nextToken(line)
		if name := strings.ToLower(text); builtIn()[name].roles != nil && !builtIn()[name].keepsItsMeaning() {
			if r.own == nil {
				r.own = map[string]bool{}
			}
			r.own[name] = true
		}
	case s.roles["name"], s.roles["character"], s.roles["file"], s.roles["digits"]:
		return nextToken(line)
	}
	return text, line
}

// skip passes over some of the comment or the locals that are open.
func (r *Reader) skip(line string) (rest string) {
	if r.opener == "" {
		_, rest, closed := strings.Cut(line, r.closer)
		if closed {
			r.closer = ""
		}
		return rest
	}
	token, rest := nextToken(line)
	switch {
	case token == r.opener:
		r.nested++
	case token == r.closer && r.nested > 0:
		r.nested--
	case token == r.closer:
		r.opener, r.closer = "", ""
	}
	return rest
}

// follow notes what a word opens or closes.
func (r *Reader) follow(s syntax) {
	if s.roles["opens"] || s.roles["closes"] {
		r.colon = s.roles["opens"]
	}
	if s.roles["opens-class"] || s.roles["closes-class"] {
		r.colon, r.class = false, s.roles["opens-class"]
	}
	if s.roles["closes-condition"] {
		r.conditions = max(r.conditions-1, 0)
	}
	if s.roles["opens-condition"] {
		r.conditions++
	}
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
