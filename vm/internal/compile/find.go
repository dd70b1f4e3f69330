package compile

import (
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// Find looks a name up as the current source sees it, and returns its word or nil.
func (c *Compiler) Find(name string) *dict.Word { return FindAs(c, name, c.reader.Dialect()) }

// FindAs is Find for any dialect, and for a name in the program's memory too.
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
