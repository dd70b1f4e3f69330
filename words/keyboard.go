package words

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine is the length of the longest line that the machine takes.
const maxLine = 1 << 20

const (
	keyboardBuffer = 1 << 15
	stopPatience   = 100 * time.Millisecond
)

// NewKeyboard returns a Keyboard that gives the bytes of r as they are. Its lines may end in LF, CRLF or CR.
//
// Memory and regular files are read directly, so a key is always ready. Any other reader is read by a goroutine that
// lasts for one Read. If that Read is still waiting, [Set.Close] ends it: through r's deadlines, by ceasing to watch
// a file, or else by closing r, whose next bytes would otherwise be lost. A Read that allows none of these ends when
// r returns.
func NewKeyboard(r io.Reader) Keyboard {
	k := &streamKeyboard{source: r, reader: r}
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

type streamKeyboard struct {
	source  io.Reader
	direct  bool
	stopped atomic.Bool

	reader io.Reader // these two belong to the read that is under way
	buffer []byte

	begun    bool // a byte has been given, or looked at for a mark
	isSource bool // ExpectSource was called before that

	arriving chan keyboardChunk // nil unless a goroutine is reading
	unread   []byte
	err      error  // what follows unread
	line     []byte // the start of a line, kept if its reader was cancelled
	afterCR  bool   // a line ended in CR, so an LF that comes next belongs to it
	overlong bool   // the rest of a refused line is still to be dropped
}

type keyboardChunk struct {
	text []byte
	err  error
}

func withoutBOM(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// ExpectSource has a byte-order mark at the very start of the input obeyed.
func (k *streamKeyboard) ExpectSource() { k.isSource = !k.begun }

// decode reads the input again through a decoder, if it is source text that may begin with a mark.
// The decoder waits for three bytes, which would hold back a short first line that cannot.
func (k *streamKeyboard) decode() {
	if k.begun = true; k.unread[0] < 0xEF {
		return
	}
	all := io.Reader(bytes.NewReader(bytes.Clone(k.unread)))
	if k.err == nil {
		all = io.MultiReader(all, k.reader)
	}
	k.reader, k.unread, k.err = withoutBOM(all), nil, nil
}

func (k *streamKeyboard) read() keyboardChunk {
	if k.buffer == nil {
		k.buffer = make([]byte, keyboardBuffer)
	}
	n, err := k.reader.Read(k.buffer)
	return keyboardChunk{k.buffer[:n], err}
}

// next returns the channel on which the next chunk arrives.
func (k *streamKeyboard) next() <-chan keyboardChunk {
	if k.arriving == nil {
		arriving := make(chan keyboardChunk, 1)
		if k.arriving = arriving; k.direct {
			arriving <- k.read()
		} else {
			go func() { arriving <- k.read() }()
		}
	}
	return k.arriving
}

func (k *streamKeyboard) receive(chunk keyboardChunk) {
	k.arriving, k.unread, k.err = nil, chunk.text, chunk.err
}

// ready reports whether there is a byte or an error to give.
func (k *streamKeyboard) ready() bool {
	if k.isSource && !k.begun && len(k.unread) > 0 {
		k.decode()
	}
	if k.afterCR && len(k.unread) > 0 {
		k.unread, k.afterCR = bytes.TrimPrefix(k.unread, []byte("\n")), false
	}
	return len(k.unread) > 0 || k.err != nil
}

// await returns nil once there is a byte to give.
func (k *streamKeyboard) await(ctx context.Context) error {
	for !k.ready() {
		select {
		case chunk := <-k.next():
			k.receive(chunk)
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

func (k *streamKeyboard) KeyReady() bool {
	for !k.ready() {
		select {
		case chunk := <-k.next():
			k.receive(chunk)
		default:
			return false
		}
	}
	return true
}

// TakeLine is ReadLine for a line that has arrived whole, which it does not copy.
func (k *streamKeyboard) TakeLine() ([]byte, bool) {
	if !k.ready() || k.overlong || len(k.line) > 0 || !k.begun {
		return nil, false
	}
	end := lineEnd(k.unread)
	if end < 0 {
		return nil, false
	}
	return k.takeLine(end), true
}

func (k *streamKeyboard) ReadKey(ctx context.Context) (byte, error) {
	if err := k.await(ctx); err != nil {
		return 0, err
	}
	c := k.unread[0]
	k.unread = k.unread[1:]
	return c, nil
}

func (k *streamKeyboard) ReadLine(ctx context.Context) (string, error) {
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
		if k.line = append(k.line, part...); len(k.line) > maxLine {
			k.line, k.overlong = nil, !ended
			return "", fmt.Errorf("the line is too long: the limit is %d bytes", maxLine)
		}
		if ended {
			break
		}
	}
	line := string(k.line)
	k.line = k.line[:0]
	return line, nil
}

func (k *streamKeyboard) takeToLineEnd() (part []byte, ended bool) {
	end := lineEnd(k.unread)
	if end < 0 {
		part, k.unread = k.unread, nil
		return part, false
	}
	return k.takeLine(end), true
}

func (k *streamKeyboard) takeLine(end int) (line []byte) {
	line, k.afterCR, k.unread = k.unread[:end], k.unread[end] == '\r', k.unread[end+1:]
	return line
}

// lineEnd returns the index of the first CR or LF, or -1. It looks in steps, or lines that end in CR would each cost the whole text.
func lineEnd(text []byte) int {
	const step = 256
	for start := 0; start < len(text); start += step {
		part := text[start:min(start+step, len(text))]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return start + cr
		} else if lf >= 0 {
			return start + lf
		}
	}
	return -1
}

// stop ends a Read that is under way, and if it can leaves the source fit for its owner to use.
func (k *streamKeyboard) stop() {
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
	case <-time.After(stopPatience):
	}
	k.receive(keyboardChunk{err: io.EOF})
}
