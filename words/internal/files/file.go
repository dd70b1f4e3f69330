package files

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/neonforth/neonforth/words/internal/lines"
)

var (
	ErrNoAccess    = errors.New("the program has no file access")
	ErrIsFolder    = errors.New("it is a folder")
	errNotReadable = errors.New("it is not open for reading")
	errNotWritable = errors.New("it is not open for writing")
	ErrNoPosition  = errors.New("it is a stream, with no size or position")
)

// stride is how many bytes are read or written between two looks for an interrupt.
const stride = 1 << 20

// BufferSize is the size of a file's buffers, which is bufio's own.
const BufferSize = 1 << 12

// A File is what a file id stands for. At most one of its buffers holds anything.
type File struct {
	Name   string
	handle *os.File      // nil for a standard stream, and for source text that is not on a disk
	closer io.Closer     // nil for a standard stream
	Stream io.ReadSeeker // behind reader: handle, or the text of a source; nil if there are no positions
	reader *bufio.Reader // nil unless it is open for reading
	writer flushWriter   // nil unless it is open for writing
	Slow   bool          // a pipe or a device, which may keep a read or a write waiting

	Quota *Quota          // nil for a standard stream
	Ended bool            // a read has met the end since it was last repositioned
	moved bool            // it has been repositioned since the last write, perhaps past its end
	ctx   context.Context // of the word that is using it
}

type flushWriter interface {
	io.Writer
	Flush() error
}

// Standard returns one of the standard streams. Its writer may be nil.
func Standard(name string, writer flushWriter) *File { return &File{Name: name, writer: writer} }

// Pipe returns a file for one end of a pipe.
func Pipe(end *os.File, writes bool) *File {
	f := &File{handle: end, closer: end, Slow: true, ctx: context.Background()}
	if writes {
		f.writer = bufio.NewWriter(impatient{f})
	} else {
		f.reader = bufio.NewReader(impatient{f})
	}
	return f
}

// Open opens a file in such a way that an interrupt can end the wait for a pipe's other end.
func Open(ctx context.Context, system System, name string, flag int) (*File, error) {
	info, err := system.Stat(name)
	if err == nil && info.IsDir() {
		return nil, ErrIsFolder
	}
	if flag == os.O_RDONLY && system.findCarried(name) != nil {
		return system.openCarried(name)
	}
	f := &File{Name: name, ctx: ctx, Quota: system.Quota, Slow: err == nil && !info.Mode().IsRegular()}
	open := func() (*os.File, error) { return system.OpenFile(name, flag, 0o666) }
	if f.Slow {
		f.handle, err = openUnlessCancelled(ctx, open)
	} else {
		f.handle, err = open()
	}
	if err != nil {
		return nil, err
	}
	var transfer io.ReadWriter = f.handle
	if f.Slow {
		transfer = impatient{f}
	}
	if f.Stream, f.closer = f.handle, f.handle; flag&os.O_WRONLY == 0 {
		f.reader = bufio.NewReader(transfer)
	}
	if flag&(os.O_WRONLY|os.O_RDWR) != 0 {
		f.writer = bufio.NewWriter(transfer)
	}
	return f, nil
}

func openUnlessCancelled(ctx context.Context, open func() (*os.File, error)) (*os.File, error) {
	type result struct {
		handle *os.File
		err    error
	}
	opened := make(chan result)
	go func() {
		handle, err := open()
		select {
		case opened <- result{handle, err}:
		case <-ctx.Done():
			handle.Close()
		}
	}()
	select {
	case r := <-opened:
		return r.handle, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Interruptibly runs act, and makes a read or a write in it give up if ctx is cancelled.
func (f *File) Interruptibly(ctx context.Context, act func(*File) error) error {
	f.ctx = ctx
	defer func() { f.ctx = context.Background() }()
	return act(f)
}

// impatient reads and writes a slow file until the context of the word that is using it is cancelled.
type impatient struct{ *File }

func (f impatient) Read(buffer []byte) (int, error) { return f.transfer(f.handle.Read, buffer) }
func (f impatient) Write(text []byte) (int, error)  { return f.transfer(f.handle.Write, text) }

func (f impatient) transfer(move func([]byte) (int, error), bytes []byte) (int, error) {
	f.handle.SetDeadline(time.Time{})
	defer context.AfterFunc(f.ctx, func() {
		if f.handle.SetDeadline(time.Now()) != nil && f.Stream == nil { // as on Windows, where closing a pipe ends the wait
			f.handle.Close()
		}
	})()
	return move(bytes)
}

func (f *File) Flush() error {
	if f.writer == nil {
		return nil
	}
	return f.writer.Flush()
}

func (f *File) Close() error {
	err := f.Flush()
	if f.closer != nil {
		if closing := f.closer.Close(); err == nil {
			err = closing
		}
	}
	return err
}

func (f *File) StartReading() error {
	if f.reader == nil {
		return errNotReadable
	}
	return f.Flush()
}

func (f *File) Read(buffer []byte) (int, error) {
	if err := f.StartReading(); err != nil {
		return 0, err
	}
	total := 0
	for part := range slices.Chunk(buffer, stride) {
		n, err := io.ReadFull(f.reader, part)
		if total += n; err == io.EOF || err == io.ErrUnexpectedEOF {
			f.Ended = true
			break
		}
		if err = cmp.Or(err, f.ctx.Err()); err != nil {
			return total, err
		}
	}
	return total, nil
}

// ReadLine appends to line at most limit bytes, and takes the line's ending if that comes sooner.
// It gives io.EOF if the file had ended already.
func (f *File) ReadLine(line []byte, limit int) ([]byte, error) {
	if err := f.StartReading(); err != nil {
		return line, err
	}
	for {
		_, err := f.reader.Peek(1)
		if f.Ended = err == io.EOF; f.Ended && len(line) > 0 {
			return line, nil
		} else if err != nil {
			return line, err
		}
		part, _ := f.reader.Peek(min(f.reader.Buffered(), limit-len(line)))
		if end := lines.End(part); end >= 0 {
			line = append(line, part[:end]...)
			f.reader.Discard(end)
			f.takeLineEnd()
			return line, nil
		}
		line = append(line, part...)
		if f.reader.Discard(len(part)); len(line) == limit {
			return line, nil
		}
		if err := f.ctx.Err(); err != nil {
			return line, err
		}
	}
}

func (f *File) takeLineEnd() {
	if c, _ := f.reader.ReadByte(); c == '\r' {
		if next, _ := f.reader.Peek(1); string(next) == "\n" {
			f.reader.Discard(1)
		}
	}
}

func (f *File) Write(text []byte) error {
	if f.writer == nil {
		return errNotWritable
	}
	if f.reader != nil && f.reader.Buffered() > 0 && !f.Slow {
		if err := f.settle(); err != nil {
			return err
		}
	}
	if err := f.payFor(len(text)); err != nil {
		return err
	}
	for len(text) > stride {
		_, err := f.writer.Write(text[:stride])
		if text, err = text[stride:], cmp.Or(err, f.ctx.Err()); err != nil {
			return err
		}
	}
	_, err := f.writer.Write(text)
	return err
}

// payFor takes a write from the quota before it is buffered, so that the word that goes too far is the one to fail.
func (f *File) payFor(n int) error {
	if f.Quota == nil || f.Quota.limit == 0 || n == 0 {
		return nil
	}
	if !f.moved {
		return f.Quota.Spend(int64(n))
	}
	at, err := f.Position()
	if err == nil {
		err = f.Quota.SpendOnGap(f.handle, at, int64(n))
	}
	f.moved = err != nil
	return err
}

func (f *File) Position() (int64, error) {
	if f.Stream == nil {
		return 0, ErrNoPosition
	}
	if err := f.Flush(); err != nil {
		return 0, err
	}
	at, err := f.Stream.Seek(0, io.SeekCurrent)
	if err == nil && f.reader != nil {
		at -= int64(f.reader.Buffered())
	}
	return at, err
}

func (f *File) Reposition(at int64) error {
	if _, err := f.Position(); err != nil {
		return err
	}
	_, err := f.Stream.Seek(at, io.SeekStart)
	if f.moved, f.Ended = true, false; err == nil && f.reader != nil {
		f.reader.Reset(f.Stream)
	}
	return err
}

// settle empties both buffers, so that the stream stands where the program takes it to stand.
func (f *File) settle() error {
	at, err := f.Position()
	if err != nil {
		return err
	}
	return f.Reposition(at)
}

func (f *File) Size() (int64, error) {
	at, err := f.Position()
	if err != nil {
		return 0, err
	}
	size, err := f.Stream.Seek(0, io.SeekEnd)
	if err != nil {
		return 0, err
	}
	return size, f.Reposition(at)
}

func (f *File) Resize(size int64) error {
	if f.writer == nil {
		return errNotWritable
	}
	if err := f.settle(); err != nil {
		return err
	}
	if err := f.Quota.SpendOnGap(f.handle, size, 0); err != nil {
		return err
	}
	return f.handle.Truncate(size)
}
