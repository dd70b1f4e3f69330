package prompt

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm/inside"
)

// A completer offers the names that could finish the one before the cursor.
type completer struct {
	m         *inside.Machine
	pasting   func() bool
	attendant attendant
}

// complete is a liner.WordCompleter: cursor counts runes.
func (c *completer) complete(line string, cursor int) (head string, choices []string, tail string) {
	before, tail := string([]rune(line)[:cursor]), string([]rune(line)[cursor:])
	head = strings.TrimRightFunc(before, func(r rune) bool { return !unicode.IsSpace(r) })
	prefix, earlier := before[len(head):], strings.Fields(head)
	isFile := len(earlier) > 0 && slices.Contains([]string{"include", "require", "need", "//"}, strings.ToLower(earlier[len(earlier)-1]))
	switch {
	case isFile:
		choices = fileNames(prefix)
	case prefix == "":
		return head, []string{"  "}, tail // a Tab in pasted source is white space
	default:
		choices = c.attendant.borrow(func() []string { return c.names(prefix, earlier) })
	}
	slices.Sort(choices)
	if choices = slices.Compact(choices); len(choices) != 1 && c.pasting() { // the Tab is white space here too
		choices = []string{prefix}
	}
	if len(choices) == 1 && !(isFile && strings.HasSuffix(choices[0], "/")) && !strings.HasPrefix(tail, " ") {
		choices[0] += " "
	}
	return head, choices, tail
}

// names returns the words, selectors, classes, ivars and locals that begin with prefix, in any case.
func (c *completer) names(prefix string, earlier []string) (matches []string) {
	var names []string
	for _, entry := range c.m.Entries() {
		names = append(names, entry.Name)
	}
	names = append(names, declared(earlier)...)
	spelling := map[string]string{}
	for _, name := range names {
		if len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) && utf8.ValidString(name) {
			spelling[strings.ToLower(name)] = name
		}
	}
	for lower, name := range spelling {
		if len(spelling) > 1 { // the editor keeps what all choices share, so they must agree in case
			name = prefix + lower[min(len(prefix), len(lower)):]
		}
		matches = append(matches, name)
	}
	return matches
}

// declared picks the locals and the ivars out of a line that the machine has not seen yet: the names in braces,
// and those in a class but outside its methods.
func declared(tokens []string) (names []string) {
	inClass, inMethod, inBraces := slices.Contains(tokens, ":m"), false, false
	for _, token := range tokens {
		switch lower := strings.ToLower(token); lower {
		case ":class", ";class":
			inClass = lower == ":class"
		case ":m", ";m":
			inMethod = lower == ":m"
		case "{", "{:", "}", ":}", "--":
			inBraces = lower[0] == '{'
		default:
			if inBraces || inClass && !inMethod {
				names = append(names, token)
			}
		}
	}
	return names
}

// fileNames returns the files and folders that begin with prefix, the built-in examples among them.
func fileNames(prefix string) (matches []string) {
	folder, start := filepath.Split(prefix)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // a folder that cannot be read offers nothing
	if folder == "examples/" {
		examples, _ := fs.ReadDir(lib.Examples(), ".")
		entries = append(entries, examples...)
	} else if prefix != "" && strings.HasPrefix("examples", prefix) {
		matches = append(matches, "examples/")
	}
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, start) || start == "" && name[0] == '.' {
			continue
		}
		if info, err := os.Stat(folder + name); err == nil && info.IsDir() {
			name += "/"
		}
		matches = append(matches, folder+name)
	}
	return matches
}
