package words

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

// Of the files that come with Gforth, some have words that are built in here, and some are left out.
const (
	gforthFilesBuiltIn = `random.fs struct.fs struct0x.fs struct-val.fs string.fs stuff.fs assert.fs debugs.fs except.fs extend.fs
		float.fs glocals.fs locals.fs quotations.fs closures.fs forward.fs csv.fs mkdir.fs search.fs str-exec.fs table.fs
		ansi.fs bits.fs iloops.fs substitute.fs blocks.fs ekey.fs vt100.fs utf-8.fs quotes.fs macros.fs tasker.fs`
	gforthFilesLeftOut = `objects.fs oof.fs mini-oof2.fs regexp.fs fft.fs gray.fs cilk.fs libcc.fs code.fs
		i18n.fs coverage.fs fsl-util.fs unix/socket.fs unix/libc.fs unix/pthread.fs unix/mmap.fs unix/filestat.fs`
)

var errLeftOut = errors.New("it is a file of Gforth's that neonforth leaves out")

// gforthFile returns where the library has what stands for one of Gforth's files.
// Those in compat are for systems that lack Gforth's words.
func gforthFile(name string) string {
	if strings.HasPrefix(name, "compat/") || slices.Contains(strings.Fields(gforthFilesBuiltIn), name) {
		name = "built-in.fs"
	}
	return "gforth/files/" + name
}

// alongPath returns the names that a file would have in the folders of fpath, where ~+ is the working one.
func (s *Set) alongPath(name string) (names []string) {
	const longest = 1 << 16
	m := s.m
	text := m.Fetch(s.gforth.fpath)
	if text == 0 || filepath.IsAbs(name) {
		return nil
	}
	for folder := range strings.SplitSeq(string(m.Bytes(text+m.CellSize(), min(m.Fetch(text), longest))), "\x00") {
		if rest, ok := strings.CutPrefix(folder, "~+"); ok {
			folder = "." + rest
		}
		names = append(names, filepath.Join(folder, name))
	}
	return names
}
