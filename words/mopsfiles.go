package words

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// mopsFiles are the files of Mops's library whose classes and words are built in here, as far as they are here at all.
const mopsFiles = `class struct struct1 pstruct string pstring files pfiles qd zqd alertq event window zwindow window+ zwindow+
	windowmod.txt view scroller ctl 6ctl zctl menu zmenu menumod.txt dialog dialog+ textedit teview tescroller`

// loadNeon parses the name of a file as NEON and Mops wrote it, and loads that file unless it is built in.
func (s *Set) loadNeon(load func(name string)) {
	written := parseFileName(s.m)
	names := macSpellings(written)
	for _, name := range names {
		if _, _, err := s.locate(name); err == nil || !errors.Is(err, fs.ErrNotExist) && filepath.Ext(name) != "" {
			load(name)
			return
		}
	}
	if slices.Contains(strings.Fields(mopsFiles), strings.ToLower(written)) {
		return
	} else if filepath.Ext(written) == "" {
		written += ".nf"
	}
	load(written) // which says why it cannot
}

// macSpellings returns the names that a file may have, since capitals made no difference on the Macintosh.
func macSpellings(written string) (names []string) {
	folder, base := filepath.Split(written)
	lower := strings.ToLower(base)
	first := min(1, len(lower))
	for _, base := range slices.Compact([]string{base, lower, strings.ToUpper(lower[:first]) + lower[first:]}) {
		if names = append(names, folder+base); filepath.Ext(base) == "" {
			names = append(names, folder+base+".nf")
		}
	}
	return names
}
