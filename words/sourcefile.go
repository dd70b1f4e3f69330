package words

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"os"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// wholeSource is the size up to which a source file is read before any of it runs. A longer one is read as it goes.
const wholeSource = 1 << 16

// sourceFile makes an open file of one that Files did not supply.
func sourceFile(name string, source fs.File) *file {
	f := &file{name: name, closer: source, reader: bufio.NewReader(source)}
	f.stream, _ = source.(io.ReadSeeker)
	if handle, ok := source.(*os.File); ok {
		info, err := handle.Stat()
		f.handle, f.slow = handle, err == nil && !info.Mode().IsRegular()
	}
	return f
}

// decode makes the rest of a file read as source text, so that the file words and the interpreter see the same.
// It returns how many bytes of memory that keeps.
func (f *file) decode() (int, error) {
	start, err := f.position()
	mark, _ := f.reader.Peek(len("\uFEFF"))
	if string(mark) == "\uFEFF" {
		start += int64(len(mark))
	}
	canGoBack := err == nil && !f.slow && len(mark) > 0 && mark[0] < 0xFE // UTF-16 begins with FE or FF

	text := withoutBOM(f.reader)
	head, err := io.ReadAll(io.LimitReader(text, wholeSource+1))
	switch f.writer = nil; {
	case err != nil:
		return 0, err
	case len(head) <= wholeSource:
		f.stream = bytes.NewReader(head)
		f.reader.Reset(f.stream)
		return cap(head), nil
	case canGoBack:
		return 0, f.reposition(start)
	}
	f.stream, f.reader = nil, bufio.NewReader(io.MultiReader(bytes.NewReader(head), text))
	return cap(head) + 3*fileBuffer, nil
}

// interpretFile interprets what is left of an open file, and closes it.
func (s *Set) interpretFile(id vm.Cell, from *origin, read func(inside.Source)) {
	defer s.files.close(id)
	f, outer, kept := s.files.open[id], s.includes.current, 0
	err := f.interruptibly(s.m.Context(), func(f *file) (err error) {
		kept, err = f.decode()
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
	readLine := func(f *file) (err error) {
		*line, err = f.readLine((*line)[:0], maxLine+1) // the machine refuses a longer one, in its place
		return err
	}
	read(inside.Source{Name: from.name, Dialect: vm.DialectOf(from.name), ID: id, NextLine: func() (string, error) {
		err := f.interruptibly(s.m.Context(), readLine)
		if first && bytes.HasPrefix(*line, []byte("#!")) && len(*line) <= maxLine {
			*line = (*line)[:0]
		}
		first = false
		return string(*line), err
	}})
}
