// Package keyboard reads the user's input from any reader, so that a wait can be given up and a key be asked after.
package keyboard

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"github.com/neonforth/neonforth/words/internal/lines"
)

const (
	bufferSize  = 1 << 15
	stopTimeout = 100 * time.Millisecond
)

// New returns one that reads r, which may be nil.
func New(r io.Reader) *Stream {
	k := &Stream{source: r, reader: r}
	switch r := r.(type) {
	case nil:
		k.err = io.EOF
	case interface{ Len() int }:
		k.direct = true
	case fs.File:
		info, err := r.Stat()
		k.direct = err == nil && info.Mode().IsRegular()
	}
	if f, ok := r.(*os.File); ok && !k.direct {
		k.reader = watchedFile(f, &k.stopped)
	}
	return k
}

// A Stream is a keyboard that is no terminal.
type Stream struct {
	source  io.Reader
	direct  bool
	stopped atomic.Bool

	reader io.Reader // these two belong to the read that is under way
	buffer []byte

	begun    bool // a byte has been given, or looked at for a mark
	isSource bool // ExpectSource was called before that

	arriving chan chunk // nil unless a goroutine is reading
	unread   []byte
	err      error  // what follows unread
	line     []byte // the start of a line, kept if its reader was cancelled
	afterCR  bool   // a line ended in CR, so an LF that comes next belongs to it
	overlong bool   // the rest of a refused line is still to be dropped
}

type chunk struct {
	text []byte
	err  error
}

// Idling is false: nobody is watching.
func (k *Stream) Idling() bool { return false }

// TerminalSize gives zeros.
func (k *Stream) TerminalSize() (columns, rows int) { return 0, 0 }

// ExpectSource has a byte-order mark at the very start of the input obeyed.
func (k *Stream) ExpectSource() { k.isSource = !k.begun }

// decode reads the input again through a decoder, if it is source text that may begin with a mark.
// The decoder waits for three bytes, which would hold back a short first line that cannot.
func (k *Stream) decode() {
	if k.begun = true; k.unread[0] < 0xEF {
		return
	}
	all := io.Reader(bytes.NewReader(bytes.Clone(k.unread)))
	if k.err == nil {
		all = io.MultiReader(all, k.reader)
	}
	k.reader, k.unread, k.err = lines.WithoutBOM(all), nil, nil
}

func (k *Stream) read() chunk {
	if k.buffer == nil {
		k.buffer = make([]byte, bufferSize)
	}
	n, err := k.reader.Read(k.buffer)
	return chunk{k.buffer[:n], err}
}

// next returns the channel on which the next chunk arrives.
func (k *Stream) next() <-chan chunk {
	if k.arriving == nil {
		arriving := make(chan chunk, 1)
		if k.arriving = arriving; k.direct {
			arriving <- k.read()
		} else {
			go func() { arriving <- k.read() }()
		}
	}
	return k.arriving
}

func (k *Stream) receive(c chunk) {
	k.arriving, k.unread, k.err = nil, c.text, c.err
}

// ready reports whether there is a byte or an error to give.
func (k *Stream) ready() bool {
	if k.isSource && !k.begun && len(k.unread) > 0 {
		k.decode()
	}
	if k.afterCR && len(k.unread) > 0 {
		k.unread, k.afterCR = bytes.TrimPrefix(k.unread, []byte("\n")), false
	}
	return len(k.unread) > 0 || k.err != nil
}

// await returns nil once there is a byte to give.
func (k *Stream) await(ctx context.Context) error {
	for !k.ready() {
		select {
		case c := <-k.next():
			k.receive(c)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if len(k.unread) == 0 {
		return k.err
	}
	k.begun = true
	return nil
}

func (k *Stream) KeyReady() bool {
	for !k.ready() {
		select {
		case c := <-k.next():
			k.receive(c)
		default:
			return false
		}
	}
	return true
}

// TakeLine is ReadLine for a line that has arrived whole, which it does not copy.
func (k *Stream) TakeLine() ([]byte, bool) {
	if !k.ready() || k.overlong || len(k.line) > 0 || !k.begun {
		return nil, false
	}
	end := lines.End(k.unread)
	if end < 0 {
		return nil, false
	}
	return k.takeLine(end), true
}

func (k *Stream) ReadKey(ctx context.Context) (byte, error) {
	if err := k.await(ctx); err != nil {
		return 0, err
	}
	c := k.unread[0]
	k.unread = k.unread[1:]
	return c, nil
}

func (k *Stream) ReadLine(ctx context.Context) (string, error) {
	for {
		if err := k.await(ctx); err == io.EOF && len(k.line) > 0 {
			break
		} else if err != nil {
			return "", err
		}
		part, ended := k.takeToLineEnd()
		if k.overlong {
			k.overlong = !ended
			continue
		}
		if k.line = append(k.line, part...); len(k.line) > lines.Longest {
			k.line, k.overlong = nil, !ended
			return "", fmt.Errorf("the line is too long: the limit is %d bytes", lines.Longest)
		}
		if ended {
			break
		}
	}
	line := string(k.line)
	k.line = k.line[:0]
	return line, nil
}

func (k *Stream) takeToLineEnd() (part []byte, ended bool) {
	end := lines.End(k.unread)
	if end < 0 {
		part, k.unread = k.unread, nil
		return part, false
	}
	return k.takeLine(end), true
}

func (k *Stream) takeLine(end int) (line []byte) {
	line, k.afterCR, k.unread = k.unread[:end], k.unread[end] == '\r', k.unread[end+1:]
	return line
}

// Stop ends a Read that is under way, and if it can leaves the source fit for its owner to use.
func (k *Stream) Stop() {
	if k.arriving == nil || len(k.arriving) > 0 {
		return
	}
	k.stopped.Store(true)
	_, isFile := k.source.(*os.File)
	if source, ok := k.source.(interface{ SetReadDeadline(time.Time) error }); ok && source.SetReadDeadline(time.Now()) == nil {
		defer source.SetReadDeadline(time.Time{})
	} else if source, ok := k.source.(io.Closer); ok && !isFile {
		source.Close() // nothing was written to it
	}
	select {
	case <-k.arriving:
	case <-time.After(stopTimeout):
	}
	k.receive(chunk{err: io.EOF})
}
