package turnkey

import (
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/neonforth/neonforth/cmd/internal/carried"
	"github.com/neonforth/neonforth/cmd/internal/skim"
	"github.com/neonforth/neonforth/words/macname"
)

// A Cargo collects a program's source files by reading them. Running the program would also find a name that it
// computes, but would do whatever else the program does, might never end, and would miss a branch not taken.
type Cargo struct {
	Sources carried.Files
	Missing []Mention       // of files that are not there
	certain map[string]bool // for each of Sources
}

// A Mention is a place where source text asks for a file.
type Mention struct {
	Name string // empty if the program computes it
	File string
	Line int
	// Certain says that loading File reaches this place, and that File is certain to be loaded.
	Certain bool
	neon    bool // it is named as on the Macintosh
}

// Names returns the names that the file may have, in the order in which they are tried.
func (m Mention) Names() []string {
	if m.neon {
		return macname.Spellings(m.Name)
	}
	return []string{m.Name}
}

// AddFile adds a file and those that it includes.
func (c *Cargo) AddFile(name string) error { return c.addFile(name, true) }

func (c *Cargo) addFile(name string, certain bool) error {
	if c.certain == nil {
		c.certain, c.Sources.Contents = map[string]bool{}, map[string][]byte{}
	}
	if was, ok := c.certain[filepath.Clean(name)]; ok && (was || !certain) {
		return nil
	}
	c.certain[filepath.Clean(name)] = certain
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	c.Sources.Contents[c.Sources.Key(name)] = data
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return err
	}
	return c.addCode(name, string(text), certain)
}

// AddCode adds the files that text includes, looking beside file and then in the working directory.
func (c *Cargo) AddCode(file, text string) error { return c.addCode(file, text, true) }

func (c *Cargo) addCode(file, text string, certain bool) error {
	for _, m := range mentions(file, text) {
		m.Certain = m.Certain && certain
		if name := m.locate(); name != "" {
			if err := c.addFile(name, m.Certain); err != nil {
				return err
			}
		} else if !m.neon || !macname.BuiltIn(m.Name) {
			c.Missing = append(c.Missing, m)
		}
	}
	return nil
}

// locate returns the path of the file, or "".
func (m Mention) locate() string {
	for _, name := range m.Names() {
		if beside := filepath.Join(filepath.Dir(m.File), name); !filepath.IsAbs(name) && isFile(beside) {
			return beside
		} else if isFile(name) {
			return name
		}
	}
	return ""
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// mentions finds the likes of `include NAME` and `s" NAME" included`.
func mentions(file, text string) (found []Mention) {
	for line, w := range skim.Words(text) {
		m := Mention{Name: w.File, File: file, Line: line, Certain: !w.Defining && !w.Conditional, neon: w.MacName}
		if w.Includes && (m.Name != "" || m.Certain) {
			found = append(found, m)
		}
	}
	return found
}
