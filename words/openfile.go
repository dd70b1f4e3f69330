package words

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"
)

var (
	errNoFileAccess = errors.New("the program has no file access")
	errIsFolder     = errors.New("it is a folder")
	errNotReadable  = errors.New("it is not open for reading")
	errNotWritable  = errors.New("it is not open for writing")
	errNoMemory     = errors.New("the memory limit is used up")
	errNoPosition   = errors.New("it is a stream, with no size or position")
)

// fileBuffer is the size of a file's buffers, which is bufio's own.
const fileBuffer = 1 << 12

// noFiles is the file system of a program that was given none.
type noFiles struct{}

func (noFiles) OpenFile(string, int, fs.FileMode) (*os.File, error) { return nil, errNoFileAccess }
func (noFiles) Stat(string) (fs.FileInfo, error)                    { return nil, errNoFileAccess }
func (noFiles) Remove(string) error                                 { return errNoFileAccess }
func (noFiles) Rename(string, string) error                         { return errNoFileAccess }

// A file is what a file id stands for. At most one of its buffers holds anything.
type file struct {
	name   string
	handle *os.File      // nil for a standard stream, and for source text that is not on a disk
	closer io.Closer     // nil for a standard stream
	stream io.ReadSeeker // behind reader: handle, or the text of a source; nil if there are no positions
	reader *bufio.Reader // nil unless it is open for reading
	writer flushWriter   // nil unless it is open for writing
	slow   bool          // a pipe or a device, which may keep a read or a write waiting

	quota *quota          // nil for a standard stream
	ended bool            // a read has met the end since it was last repositioned
	moved bool            // it has been repositioned since the last write, perhaps past its end
	ctx   context.Context // of the word that is using it
}

type flushWriter interface {
	io.Writer
	Flush() error
}

// openFile opens a file in such a way that an interrupt can end the wait for a pipe's other end.
func openFile(ctx context.Context, files meteredFiles, name string, flag int) (*file, error) {
	info, err := files.Stat(name)
	if err == nil && info.IsDir() {
		return nil, errIsFolder
	}
	if flag == os.O_RDONLY && files.findCarried(name) != nil {
		return files.openCarried(name)
	}
	f := &file{name: name, ctx: ctx, quota: files.quota, slow: err == nil && !info.Mode().IsRegular()}
	open := func() (*os.File, error) { return files.OpenFile(name, flag, 0o666) }
	if f.slow {
		f.handle, err = openUnlessCancelled(ctx, open)
	} else {
		f.handle, err = open()
	}
	if err != nil {
		return nil, err
	}
	var transfer io.ReadWriter = f.handle
	if f.slow {
		transfer = impatient{f}
	}
	if f.stream, f.closer = f.handle, f.handle; flag&os.O_WRONLY == 0 {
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

// interruptibly runs act, and makes a read or a write in it give up if ctx is cancelled.
func (f *file) interruptibly(ctx context.Context, act func(*file) error) error {
	f.ctx = ctx
	defer func() { f.ctx = context.Background() }()
	return act(f)
}

// impatient reads and writes a slow file until the context of the word that is using it is cancelled.
type impatient struct{ *file }

func (f impatient) Read(buffer []byte) (int, error) { return f.transfer(f.handle.Read, buffer) }
func (f impatient) Write(text []byte) (int, error)  { return f.transfer(f.handle.Write, text) }

func (f impatient) transfer(move func([]byte) (int, error), bytes []byte) (int, error) {
	f.handle.SetDeadline(time.Time{})
	defer context.AfterFunc(f.ctx, func() { f.handle.SetDeadline(time.Now()) })()
	return move(bytes)
}

func (f *file) flush() error {
	if f.writer == nil {
		return nil
	}
	return f.writer.Flush()
}

func (f *file) close() error {
	err := f.flush()
	if f.closer != nil {
		if closing := f.closer.Close(); err == nil {
			err = closing
		}
	}
	return err
}

func (f *file) startReading() error {
	if f.reader == nil {
		return errNotReadable
	}
	return f.flush()
}

func (f *file) read(buffer []byte) (int, error) {
	if err := f.startReading(); err != nil {
		return 0, err
	}
	total := 0
	for part := range slices.Chunk(buffer, stride) {
		n, err := io.ReadFull(f.reader, part)
		if total += n; err == io.EOF || err == io.ErrUnexpectedEOF {
			f.ended = true
			break
		}
		if err = cmp.Or(err, f.ctx.Err()); err != nil {
			return total, err
		}
	}
	return total, nil
}

// readLine appends to line at most limit bytes, and takes the line's ending if that comes sooner.
// It gives io.EOF if the file had ended already.
func (f *file) readLine(line []byte, limit int) ([]byte, error) {
	if err := f.startReading(); err != nil {
		return line, err
	}
	for {
		_, err := f.reader.Peek(1)
		if f.ended = err == io.EOF; f.ended && len(line) > 0 {
			return line, nil
		} else if err != nil {
			return line, err
		}
		part, _ := f.reader.Peek(min(f.reader.Buffered(), limit-len(line)))
		if end := lineEnd(part); end >= 0 {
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

func (f *file) takeLineEnd() {
	if c, _ := f.reader.ReadByte(); c == '\r' {
		if next, _ := f.reader.Peek(1); string(next) == "\n" {
			f.reader.Discard(1)
		}
	}
}

func (f *file) write(text []byte) error {
	if f.writer == nil {
		return errNotWritable
	}
	if f.reader != nil && f.reader.Buffered() > 0 && !f.slow {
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
func (f *file) payFor(n int) error {
	if f.quota == nil || f.quota.limit == 0 || n == 0 {
		return nil
	}
	if !f.moved {
		return f.quota.spend(int64(n))
	}
	at, err := f.position()
	if err == nil {
		err = f.quota.spendOnGap(f.handle, at, int64(n))
	}
	f.moved = err != nil
	return err
}

func (f *file) position() (int64, error) {
	if f.stream == nil {
		return 0, errNoPosition
	}
	if err := f.flush(); err != nil {
		return 0, err
	}
	at, err := f.stream.Seek(0, io.SeekCurrent)
	if err == nil && f.reader != nil {
		at -= int64(f.reader.Buffered())
	}
	return at, err
}

func (f *file) reposition(at int64) error {
	if _, err := f.position(); err != nil {
		return err
	}
	_, err := f.stream.Seek(at, io.SeekStart)
	if f.moved, f.ended = true, false; err == nil && f.reader != nil {
		f.reader.Reset(f.stream)
	}
	return err
}

// settle empties both buffers, so that the stream stands where the program takes it to stand.
func (f *file) settle() error {
	at, err := f.position()
	if err != nil {
		return err
	}
	return f.reposition(at)
}

func (f *file) size() (int64, error) {
	at, err := f.position()
	if err != nil {
		return 0, err
	}
	size, err := f.stream.Seek(0, io.SeekEnd)
	if err != nil {
		return 0, err
	}
	return size, f.reposition(at)
}

func (f *file) resize(size int64) error {
	if f.writer == nil {
		return errNotWritable
	}
	if err := f.settle(); err != nil {
		return err
	}
	if err := f.quota.spendOnGap(f.handle, size, 0); err != nil {
		return err
	}
	return f.handle.Truncate(size)
}
