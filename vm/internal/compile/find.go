package compile

import (
	"strings"

	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// Find looks a name up as the current source sees it, and returns its word or nil.
// The list mops comes last, so that it hides no word of a program's.
func (c *Compiler) Find(name string) *dict.Word {
	w := FindAs(c, name, c.reader.Dialect())
	if w == nil && c.SeesNeon() && mayBeMops(name) {
		return dict.Find(c.words.List(dict.Mops), name)
	}
	return w
}

// mayBeMops rules out selectors and plain numbers, which would have every program pay for that list's index of autoloads.
func mayBeMops(name string) bool {
	return !strings.HasSuffix(name, ":") && strings.Trim(name, "0123456789-$.eE") != ""
}

// FindAs is Find for any dialect, and for a name in the program's memory too, but without the list mops.
func FindAs[S string | []byte](c *Compiler, name S, dialect source.Dialect) *dict.Word {
	if w := c.Outermost(); dialect == source.Neon && w != nil && w.Name != "" && dict.Same(w.Name, name) {
		return w
	}
	return dict.Search(c.words, name, dialect)
}

// ParseWord parses a name and finds its word.
func (c *Compiler) ParseWord() *dict.Word {
	name := c.reader.Name()
	w := c.Find(name)
	if w == nil {
		c.reader.Undefined(name)
	}
	return w
}

// Visible reports whether the current source finds w by its name.
func (c *Compiler) Visible(w *dict.Word) bool { return w.Name != "" && c.Find(w.Name) == w }

// SeesNeon reports whether the current source sees NEON's words and selectors.
func (c *Compiler) SeesNeon() bool {
	return c.reader.Dialect() == source.Neon || c.words.SearchesNeon()
}
