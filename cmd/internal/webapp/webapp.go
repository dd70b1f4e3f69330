// Package webapp is what the command, the playground's builder and the worker agree on: the [Program] that a browser
// is to run, and the form of neonforth.wasm.
//
// That file is the worker's WebAssembly module with three custom sections, which a browser ignores unless it is asked:
//
//	neonforth.worker   the script that starts the module, beginning with the support file of the Go that built it
//	neonforth.mark     the version's mark, so that a command builds on no other version's
//	neonforth.page     the page that runs one program, with its script and style, and with no end
//
// A turnkey page is neonforth.page followed by two data blocks: the program as JSON, and the rest of the module,
// compressed. So the command needs neither Go's files nor the page's, and they always match the module.
package webapp

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/neonforth/neonforth/cmd/internal/version"
)

// RuntimeName is what the runtime's file is called.
const RuntimeName = "neonforth.wasm"

const (
	magic         = "\x00asm\x01\x00\x00\x00"
	customSection = 0
	workerSection = "neonforth.worker"
	markSection   = "neonforth.mark"
	pageSection   = "neonforth.page"
)

// A Runtime is neonforth for a browser.
type Runtime struct {
	module []byte // with the worker's section
	page   []byte
}

// NewRuntime joins a module as Go builds it with the worker's script and the page.
func NewRuntime(module, worker, page []byte) *Runtime {
	return &Runtime{slices.Concat(withDataJoined(module), section(workerSection, worker), section(markSection, []byte(version.Mark))), page}
}

func section(name string, content []byte) []byte {
	body := slices.Concat(sized([]byte(name)), content)
	return slices.Concat([]byte{customSection}, sized(body))
}

func sized(data []byte) []byte { return append(binary.AppendUvarint(nil, uint64(len(data))), data...) }

// cutSized undoes sized, and returns what follows too.
func cutSized(data []byte) (content, rest []byte, ok bool) {
	size, n := binary.Uvarint(data)
	if n <= 0 || size > uint64(len(data)-n) {
		return nil, nil, false
	}
	return data[n:][:size], data[n:][size:], true
}

// File returns the contents of neonforth.wasm.
func (r *Runtime) File() []byte { return slices.Concat(r.module, section(pageSection, r.page)) }

// ReadRuntime reads a neonforth.wasm of this version.
func ReadRuntime(name string) (*Runtime, error) {
	runtime, err := readRuntime(name)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot build a page on %s: %w", name, err)
	}
	return runtime, nil
}

func readRuntime(name string) (*Runtime, error) {
	const largest = 100 << 20
	if info, err := os.Stat(name); err == nil && (!info.Mode().IsRegular() || info.Size() > largest) {
		return nil, errors.New("it is not a " + RuntimeName)
	}
	file, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	rest, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok {
		return nil, errors.New("it is not WebAssembly, as " + RuntimeName + " is")
	}
	for len(rest) > 0 {
		body, after, ok := cutSized(rest[1:])
		if !ok {
			return nil, errors.New("it has been cut short")
		}
		if name, page, _ := cutSized(body); rest[0] == customSection && string(name) == pageSection {
			return &Runtime{slices.Concat(file[:len(file)-len(rest)], after), page}, version.Check(file)
		}
		rest = after
	}
	return nil, errors.New("it is WebAssembly, but has no page for neonforth in it")
}

// WithGlossary returns the runtime as the playground loads it: with the section neonforth.glossary, for its editor.
func (r *Runtime) WithGlossary(glossary []byte) *Runtime {
	return &Runtime{slices.Concat(r.module, section("neonforth.glossary", glossary)), r.page}
}

// Compress writes what a page loads: the module and its worker's script, at one of gzip's levels.
func (r *Runtime) Compress(w io.Writer, level int) error {
	packer, err := gzip.NewWriterLevel(w, level)
	if err != nil {
		return err
	}
	_, err = packer.Write(r.module)
	return errors.Join(err, packer.Close())
}

// WritePage writes a page that runs the program and needs nothing else.
func (r *Runtime) WritePage(w io.Writer, program Program) error {
	if err := program.check(); err != nil {
		return err
	}
	text, err := json.Marshal(program) // which escapes every <, so no text can end the block
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // Flush reports any failure
	fmt.Fprintf(out, "%s<script id=\"program\" type=\"application/json\">%s</script>\n", r.page, text)
	out.WriteString(`<script id="runtime" type="application/gzip">`)
	encoder := base64.NewEncoder(base64.StdEncoding, out)
	r.Compress(encoder, gzip.DefaultCompression) // the best would keep the user waiting for seconds
	encoder.Close()
	out.WriteString("</script>\n<div id=\"end\"></div>\n") // by which the page knows that it is whole
	return out.Flush()
}
