// Package turnkey makes stand-alone applications: copies of the neonforth executable that carry
// a program's source text, its data and the command line that runs it.
//
// The payload is a zip archive appended to the executable, which any unzip tool can list:
//
//	arguments     one argument a line, quoted as in Go
//	source/NAME   each source file, its name cleaned and escaped as a segment of a URL
//	data/NAME     each data file, likewise
//	folder        where the relative names of data start, or nothing
//
// The archive's comment, which ends the file, is a mark and the length of the bare executable.
// One short read therefore tells whether there is a payload. Only the version that wrote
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
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/cmd/internal/carried"
	"github.com/neonforth/neonforth/cmd/internal/target"
	"github.com/neonforth/neonforth/words/draft"
)

const (
	mark          = "neonforth turnkey "
	commentSize   = len(mark) + 16 // the length follows in hexadecimal
	argumentsFile = "arguments"
	folderFile    = "folder"
)

// A Program is what an application carries.
type Program struct {
	Args          []string
	Sources, Data carried.Files
}

// parts returns the files by their folder in the archive.
func (p *Program) parts() map[string]map[string][]byte {
	return map[string]map[string][]byte{"source": p.Sources.Contents, "data": p.Data.Contents}
}

// Write makes the application out from the executable exe, replacing any payload that exe has.
// The file appears whole or not at all, and in place of nothing but an empty file or another application.
func Write(out, exe string, p *Program) error {
	if err := p.CheckTarget(out, exe); err != nil {
		return err
	}
	file, err := new(target.Guard).Open(out, target.Kind{Name: "an application that neonforth wrote", Is: isApplication, Executable: true})
	if err != nil {
		return err
	}
	return file.Finish(assemble(file, exe, p))
}

func isApplication(file *os.File) bool {
	bare, whole, err := measure(file)
	return err == nil && bare < whole
}

// CheckTarget refuses a name for the application that is no file's, or is that of one of its parts.
func (p *Program) CheckTarget(out, runtime string) error {
	old, err := os.Stat(out)
	if err != nil {
		return nil // nothing is there to lose
	}
	if !old.Mode().IsRegular() {
		return draft.CannotWrite(out, errors.New("it is not a regular file"))
	}
	inputs := []string{runtime}
	for _, files := range p.parts() {
		inputs = slices.AppendSeq(inputs, maps.Keys(files))
	}
	for _, name := range inputs {
		if input, err := os.Stat(name); err == nil && os.SameFile(input, old) {
			return draft.CannotWrite(out, fmt.Errorf("the application is made from %s", name))
		}
	}
	return nil
}

func assemble(w io.Writer, exe string, p *Program) error {
	var lines []byte
	for _, arg := range p.Args {
		lines = append(strconv.AppendQuote(lines, arg), '\n')
	}
	entries := map[string][]byte{argumentsFile: lines, folderFile: []byte(p.Data.Folder)}
	for part, files := range p.parts() {
		for name, content := range files {
			entries[part+"/"+url.PathEscape(name)] = content
		}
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
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store}) // so that starting unpacks nothing
		if err == nil {
			_, err = entry.Write(entries[name])
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(fmt.Sprintf("%s%016x", mark, bare)), archive.Close())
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
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, err
	}
	p := &Program{Sources: carried.Files{Contents: map[string][]byte{}}, Data: carried.Files{Contents: map[string][]byte{}}}
	for _, entry := range archive.File {
		content, err := readEntry(entry)
		if err == nil {
			err = p.take(entry.Name, content)
		}
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

func readEntry(entry *zip.File) ([]byte, error) {
	reader, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(reader)
}

func (p *Program) take(entry string, content []byte) error {
	part, escaped, _ := strings.Cut(entry, "/")
	name, err := url.PathUnescape(escaped)
	switch files := p.parts()[part]; {
	case entry == argumentsFile:
		for line := range strings.Lines(string(content)) {
			arg, err := strconv.Unquote(strings.TrimSuffix(line, "\n"))
			if err != nil {
				return err
			}
			p.Args = append(p.Args, arg)
		}
	case entry == folderFile:
		p.Data.Folder = string(content)
	case files == nil || err != nil:
		return zip.ErrFormat
	default:
		files[name] = content
	}
	return nil
}
