// Package target opens the files that a command line names for its exports, and sees that nothing is lost by them.
//
// An export replaces only an empty file or one of its own [Kind], and never one that the run has read. That is checked
// before the run, and again when the file is complete. A device or a pipe is written directly, and any other file by
// way of a draft, which does not exist until there is something to put in it.
package target

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/neonforth/neonforth/words/draft"
)

// A Guard stands between the exports and the disk. Its zero value is ready.
type Guard struct {
	// Stream, unless it is nil, wraps each target that may keep a write waiting.
	Stream func(io.Writer) io.Writer

	read   map[string]bool
	drafts sync.Map // the *draft.File that are unfinished
}

// NoteRead says that the run has read a target, which is named as the export names it.
func (g *Guard) NoteRead(name string) {
	if g.read == nil {
		g.read = map[string]bool{}
	}
	g.read[name] = true
}

// NewRun forgets what was read.
func (g *Guard) NewRun() { g.read = nil }

// Abandon removes the unfinished drafts, for a process that is about to end. Any goroutine may call it.
func (g *Guard) Abandon() {
	for d := range g.drafts.Range {
		d.(*draft.File).Discard()
	}
}

// Check says why an export of the given kind may not take the place of a file, if it may not.
func (g *Guard) Check(name string, kind Kind) error {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
	case info.IsDir():
		err = errors.New("it is a folder")
	case g.read[name]:
		err = errors.New("the program has read it, so the export needs another name")
	case info.Mode().Perm()&0o222 == 0:
		err = errors.New("it is read-only")
	case info.Size() > 0:
		err = kind.check(name)
	}
	return draft.CannotWrite(name, err)
}

// A Kind is what an export writes.
type Kind struct {
	Name       string // with its article
	Is         func(file *os.File) bool
	Executable bool
}

func (k Kind) check(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if !k.Is(file) {
		return fmt.Errorf("it exists and is not %s; use another name, or remove it first", k.Name)
	}
	return nil
}

// Begins reports whether a file, which has not been read from, begins with a signature.
func Begins(file io.Reader, signature string) bool {
	head, _ := io.ReadAll(io.LimitReader(file, int64(len(signature))))
	return string(head) == signature
}

// A File is an export's.
type File struct {
	guard  *Guard
	name   string
	kind   Kind
	draft  *draft.File // nil until the first write
	stream io.Writer   // nil unless it is written directly
	close  func() error
}

// Open proves that a file may be written, and changes nothing.
func (g *Guard) Open(name string, kind Kind) (*File, error) {
	f := &File{guard: g, name: name, kind: kind, close: func() error { return nil }}
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		if stream := standardStream(info); stream != nil {
			f.stream = g.wrap(stream)
			return f, nil
		}
		if !info.Mode().IsRegular() {
			stream, err := os.OpenFile(name, os.O_WRONLY, 0)
			if err != nil {
				return nil, draft.CannotWrite(name, err)
			}
			f.stream, f.close = g.wrap(stream), stream.Close
			return f, nil
		}
	}
	if err := g.Check(name, kind); err != nil {
		return nil, err
	}
	if err := f.start(); err != nil {
		return nil, err
	}
	f.Discard()
	return f, nil
}

func (g *Guard) wrap(stream io.Writer) io.Writer {
	if g.Stream == nil {
		return stream
	}
	return g.Stream(stream)
}

// standardStream returns standard output or error, if the file is one of them.
func standardStream(info fs.FileInfo) *os.File {
	if runtime.GOOS == "windows" && !info.Mode().IsRegular() { // there all pipes and devices are the same file to Go
		return nil
	}
	for _, stream := range [...]*os.File{os.Stdout, os.Stderr} {
		if streamInfo, err := stream.Stat(); err == nil && os.SameFile(info, streamInfo) {
			return stream
		}
	}
	return nil
}

func (f *File) start() (err error) {
	if f.draft != nil {
		return nil
	}
	perm := fs.FileMode(0o666)
	if f.kind.Executable {
		perm = 0o777
	}
	if f.draft, err = draft.Open(nil, f.name, perm); err == nil {
		f.guard.drafts.Store(f.draft, nil)
	}
	return err
}

func (f *File) Write(data []byte) (int, error) {
	if f.stream != nil {
		return f.stream.Write(data)
	}
	if err := f.start(); err != nil {
		return 0, err
	}
	return f.draft.Write(data)
}

// Finish gives the file its name, unless writing it failed with writeErr.
func (f *File) Finish(writeErr error) error {
	if f.draft == nil {
		return draft.CannotWrite(f.name, cmp.Or(writeErr, f.close()))
	}
	d := f.draft
	f.draft = nil
	defer f.guard.drafts.Delete(d)
	if writeErr == nil {
		writeErr = f.guard.Check(f.name, f.kind)
	}
	return d.Finish(writeErr)
}

// Discard leaves the older file as it was.
func (f *File) Discard() { _ = f.Finish(fs.ErrClosed) }

// Occupied reports whether an export to the name would replace anything.
func Occupied(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0 && standardStream(info) == nil
}

// Same reports whether two names mean one file, which need not exist yet, and nor need its folder.
func Same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	if firstErr == nil || secondErr == nil {
		return firstErr == nil && secondErr == nil && os.SameFile(first, second)
	}
	folderA, baseA := split(a)
	folderB, baseB := split(b)
	ignoresCase := runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	if baseA != baseB && !(ignoresCase && strings.EqualFold(baseA, baseB)) {
		return false
	}
	return folderA == folderB || errors.Is(firstErr, fs.ErrNotExist) && folderA != a && Same(folderA, folderB)
}

// split returns the folder in which a file would be made, and its name there.
func split(name string) (folder, base string) {
	trimmed := strings.TrimRight(filepath.FromSlash(name), string(filepath.Separator))
	if folder, base = filepath.Split(draft.FollowLinks(nil, trimmed)); base == "." && folder != "" {
		return split(folder)
	}
	return cmp.Or(folder, "."), base
}
