package words

import (
	"bytes"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/files"
	"github.com/neonforth/neonforth/words/internal/lines"
)

// interpretFile interprets what is left of an open file, and closes it.
func (s *Set) interpretFile(id vm.Cell, from *origin, read func(inside.Source)) {
	defer s.files.close(id)
	f, outer, kept := s.files.open[id], s.includes.current, 0
	err := f.Interruptibly(s.m.Context(), func(f *files.File) (err error) {
		kept, err = f.Decode()
		return err
	})
	if err == nil && !s.m.Hold(kept) {
		err = errNoMemory
	}
	if err != nil {
		s.cannotInclude(from.name, err)
	}
	s.includes.current = from
	defer func() {
		s.includes.current, s.includes.line = outer, nil
		s.m.Release(kept)
	}()

	line, first := &s.includes.line, true
	readLine := func(f *files.File) (err error) {
		*line, err = f.ReadLine((*line)[:0], lines.Longest+1) // the machine refuses a longer one, in its place
		return err
	}
	read(inside.Source{Name: from.name, Dialect: vm.DialectOf(from.name), ID: id, NextLine: func() (string, error) {
		err := f.Interruptibly(s.m.Context(), readLine)
		if first && bytes.HasPrefix(*line, []byte("#!")) && len(*line) <= lines.Longest {
			*line = (*line)[:0]
		}
		first = false
		return string(*line), err
	}})
}
