package words

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/neonforth/neonforth/words/macname"
)

// loadNeon parses the name of a file as NEON and Mops wrote it, and loads that file unless it is built in.
func (s *Set) loadNeon(load func(name string)) {
	written := parseFileName(s.m)
	for _, name := range macname.Spellings(written) {
		if _, _, err := s.locate(name); err == nil || !errors.Is(err, fs.ErrNotExist) && filepath.Ext(name) != "" {
			load(name)
			return
		}
	}
	if macname.BuiltIn(written) {
		return
	} else if filepath.Ext(written) == "" {
		written += ".nf"
	}
	load(written) // which says why it cannot
}
