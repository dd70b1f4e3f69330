// Package turnkey makes stand-alone applications: copies of the neonforth executable that carry
// a program's source text and the command line that runs it.
//
// The payload is a zip archive appended to the executable, which any unzip tool can list:
//
//	arguments     one argument a line, quoted as in Go
//	source/NAME   each source file, its name cleaned and escaped as a segment of a URL
//
// The archive's comment, which ends the file, is a mark and the length of the bare executable.
// One short read therefore tells whether there is a payload. Only the executable that wrote
// a payload ever reads it, so the layout is no promise.
//
// # macOS
//
// A code signature covers the executable up to the signature itself, and the payload lies after
// it. The ad hoc signature that Go's linker gives an arm64 binary thus still matches every page
// that is loaded, which is what the kernel checks. But codesign refuses a file with trailing data,
// so an application cannot be verified, signed again or notarised, and Gatekeeper will stop a
// downloaded copy until its quarantine attribute is removed. None of this is tested on a Mac.
package turnkey

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/cmd/internal/draft"
)

const (
	mark          = "neonforth turnkey "
	commentSize   = len(mark) + 16 // the length follows in hexadecimal
	argumentsFile = "arguments"
)

// Write makes the application out from the executable exe, replacing any payload that exe has.
// The keys of sources are the names by which the program will ask for them, which may be absolute
// or contain "..". The file appears whole or not at all, and never in place of exe or a source.
func Write(out, exe string, args []string, sources map[string][]byte) error {
	if err := checkTarget(out, append(slices.Collect(maps.Keys(sources)), exe)); err != nil {
		return draft.CannotWrite(out, err)
	}
	file, err := draft.New(out, out, 0o777)
	if err != nil {
		return err
	}
	return file.FinishDurably(assemble(file, exe, args, sources))
}

func checkTarget(out string, inputs []string) error {
	target, err := os.Stat(out)
	if err != nil {
		return nil // nothing is there to lose
	}
	if !target.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	for _, name := range inputs {
		if input, err := os.Stat(name); err == nil && os.SameFile(input, target) {
			return fmt.Errorf("the application is made from %s", name)
		}
	}
	return nil
}

func assemble(w io.Writer, exe string, args []string, sources map[string][]byte) error {
	var lines []byte
	for _, arg := range args {
		lines = append(strconv.AppendQuote(lines, arg), '\n')
	}
	entries := map[string][]byte{argumentsFile: lines}
	for name, text := range sources {
		if other, ok := entries[entryName(name)]; ok && !slices.Equal(other, text) {
			return fmt.Errorf("two different sources are called %s", filepath.Clean(name))
		}
		entries[entryName(name)] = text
	}

	file, err := os.Open(exe)
	if err != nil {
		return fmt.Errorf("cannot copy the executable: %w", err)
	}
	defer file.Close()
	bare, _, err := measure(file)
	if err != nil {
		return err
	}
	if _, err := io.CopyN(w, file, bare); err != nil {
		return err
	}

	archive := zip.NewWriter(w)
	archive.SetOffset(bare)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = entry.Write(entries[name])
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(fmt.Sprintf("%s%016x", mark, bare)), archive.Close())
}

func entryName(source string) string {
	return "source/" + url.PathEscape(filepath.ToSlash(filepath.Clean(source)))
}

// measure returns the length of an executable without its payload, and with it.
func measure(file *os.File) (bare, whole int64, err error) {
	info, err := file.Stat()
	if err != nil {
		return 0, 0, err
	}
	whole = info.Size()
	comment := make([]byte, min(int64(commentSize), whole))
	if _, err := file.ReadAt(comment, whole-int64(len(comment))); err != nil {
		return 0, 0, err
	}
	digits, marked := strings.CutPrefix(string(comment), mark)
	if !marked {
		return whole, whole, nil
	}
	if bare, err = strconv.ParseInt(digits, 16, 64); err != nil || bare < 0 || bare >= whole {
		return 0, 0, damaged(file, zip.ErrFormat)
	}
	return bare, whole, nil
}

func damaged(file *os.File, cause error) error {
	return fmt.Errorf("the program inside %s is damaged: %w", file.Name(), cause)
}

// A Program is what an application carries.
type Program struct {
	Args []string

	// Sources opens the names given to Write, and any that filepath.Clean makes the same.
	// Unlike most file systems it takes absolute names and "..", and it has no directories.
	Sources fs.FS
}

// Read returns the program inside the executable exe, usually os.Executable,
// or nil and no error if it carries none.
func Read(exe string) (*Program, error) {
	file, err := os.Open(exe)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	bare, whole, err := measure(file)
	if err != nil || bare == whole {
		return nil, err
	}
	program, err := unpack(file, whole)
	if err != nil {
		return nil, damaged(file, err)
	}
	return program, nil
}

// unpack copies the payload into memory, so that no file stays open.
func unpack(file io.ReaderAt, size int64) (*Program, error) {
	stored, err := zip.NewReader(file, size)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	copied := zip.NewWriter(&data)
	for _, entry := range stored.File {
		if err := copied.Copy(entry); err != nil {
			return nil, err
		}
	}
	if err := copied.Close(); err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len()))
	if err != nil {
		return nil, err
	}
	lines, err := fs.ReadFile(archive, argumentsFile)
	if err != nil {
		return nil, err
	}
	program := &Program{Sources: sourceFS{archive}}
	for line := range strings.Lines(string(lines)) {
		arg, err := strconv.Unquote(strings.TrimSuffix(line, "\n"))
		if err != nil {
			return nil, err
		}
		program.Args = append(program.Args, arg)
	}
	return program, nil
}

type sourceFS struct{ archive *zip.Reader }

func (s sourceFS) Open(name string) (fs.File, error) {
	file, err := s.archive.Open(entryName(name))
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return file, nil
}
