package turnkey

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Cargo collects a program's source files by reading them. Running the program would also find a name that it
// computes, but would do whatever else the program does, might never end, and would miss a branch not taken.
type Cargo struct {
	Sources map[string][]byte
	Missing []Mention // of files that are not there
}

// A Mention is a place where source text asks for a file.
type Mention struct {
	Name string
	File string
	Line int
}

// AddFile adds a file and those that it includes.
func (c *Cargo) AddFile(name string) error {
	if _, ok := c.Sources[filepath.Clean(name)]; ok {
		return nil
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	c.Sources[filepath.Clean(name)] = data
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return err
	}
	return c.AddCode(name, string(text))
}

// AddCode adds the files that text includes, looking beside file and then in the working directory.
func (c *Cargo) AddCode(file, text string) error {
	for _, m := range mentions(file, text) {
		name := filepath.Join(filepath.Dir(file), m.Name)
		if filepath.IsAbs(m.Name) || !isFile(name) {
			name = m.Name
		}
		if !isFile(name) {
			c.Missing = append(c.Missing, m)
		} else if err := c.AddFile(name); err != nil {
			return err
		}
	}
	return nil
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// mentions finds the likes of `include NAME` and `s" NAME" included`, outside comments and strings.
func mentions(file, text string) (found []Mention) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	inComment, literal := false, ""
	for i, line := range strings.Split(text, "\n") {
		for line != "" {
			if inComment {
				_, rest, closed := strings.Cut(line, ")")
				line, inComment = rest, !closed
				continue
			}
			var token, name string
			token, line = nextToken(line)
			switch token = strings.ToLower(token); token {
			case "":
				continue
			case `\`, "#!":
				line = ""
				continue
			case "(", ".(":
				inComment = true
				continue
			case `s"`, `s\"`, `"`, `c"`, `."`, `abort"`:
				literal, line, _ = strings.Cut(line[min(1, len(line)):], `"`)
				continue
			case ":", "'", "[']", "char", "[char]", "&", "postpone", "[defined]", "[undefined]":
				_, line = nextToken(line)
			case "include", "require", "need", "//":
				name, line = nextToken(line)
			case "included", "required":
				name = literal
			}
			if literal = ""; name != "" {
				found = append(found, Mention{name, file, i + 1})
			}
		}
	}
	return found
}

func nextToken(line string) (token, rest string) {
	space := func(r rune) bool { return r <= ' ' || r == '\u00a0' }
	line = strings.TrimLeftFunc(line, space)
	if end := strings.IndexFunc(line, space); end >= 0 {
		return line[:end], line[end:]
	}
	return line, ""
}
