package files

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"os"

	"github.com/neonforth/neonforth/words/internal/lines"
)

// wholeSource is the size up to which a source file is read before any of it runs. A longer one is read as it goes.
const wholeSource = 1 << 16

// Source makes an open file of one that Files did not supply.
func Source(name string, source fs.File) *File {
	f := &File{Name: name, closer: source, reader: bufio.NewReader(source)}
	f.Stream, _ = source.(io.ReadSeeker)
	if handle, ok := source.(*os.File); ok {
		info, err := handle.Stat()
		f.handle, f.Slow = handle, err == nil && !info.Mode().IsRegular()
	}
	return f
}

// Decode makes the rest of a file read as source text, so that the file words and the interpreter see the same.
// It returns how many bytes of memory that keeps.
func (f *File) Decode() (int, error) {
	start, err := f.Position()
	mark, _ := f.reader.Peek(len("\uFEFF"))
	if string(mark) == "\uFEFF" {
		start += int64(len(mark))
	}
	canGoBack := err == nil && !f.Slow && len(mark) > 0 && mark[0] < 0xFE // UTF-16 begins with FE or FF

	text := lines.WithoutBOM(f.reader)
	head, err := io.ReadAll(io.LimitReader(text, wholeSource+1))
	switch f.writer = nil; {
	case err != nil:
		return 0, err
	case len(head) <= wholeSource:
		f.Stream = bytes.NewReader(head)
		f.reader.Reset(f.Stream)
		return cap(head), nil
	case canGoBack:
		return 0, f.Reposition(start)
	}
	f.Stream, f.reader = nil, bufio.NewReader(io.MultiReader(bytes.NewReader(head), text))
	return cap(head) + 3*BufferSize, nil
}
