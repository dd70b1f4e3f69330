package frames

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/neonforth/neonforth/cmd/internal/draft"
)

const (
	maxWorkers = 4
	// pixelsInFlight bounds the frames that are queued or being written, at least one being allowed.
	pixelsInFlight = 1 << 22
)

// A Folder writes frame-000000.png, frame-000001.png and so on, in the
// background, so the failure of one frame is reported by a later Add or by Close.
// The frames of an earlier export are removed when the first new one arrives,
// or by Close if none does. No other file is touched.
type Folder struct {
	path     string
	options  Options
	progress progress
	closed   bool

	queue   chan numberedFrame // nil until the export starts
	workers sync.WaitGroup
	failure atomic.Pointer[error] // the first
}

type numberedFrame struct {
	number int
	image  image.Image
}

// OpenFolder prepares to write into the folder at path, and creates it if need be.
func OpenFolder(path string, o Options) (*Folder, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, draft.CannotWrite(path, err)
	}
	// The folder must be listed as well as written.
	if _, err := os.ReadDir(path); err != nil {
		return nil, draft.CannotWrite(path, err)
	}
	f := &Folder{path: path, options: o, progress: progress{terminal: o.Progress, target: path}}
	probe, err := draft.New(path, f.pathOf(frameName(0)), 0o666)
	if err != nil {
		return nil, err
	}
	probe.Discard()
	return f, nil
}

// Add queues the next frame. It waits while the queue is full.
func (f *Folder) Add(frame image.Image) error {
	if f.closed {
		return errClosed
	}
	if err := f.options.admit(frame, f.progress.frames); err != nil {
		return err
	}
	f.start()
	if err := f.err(); err != nil {
		return err
	}
	f.queue <- numberedFrame{f.progress.frames, frame}
	f.progress.step()
	return nil
}

// Close waits until every frame is written.
func (f *Folder) Close() error {
	if f.closed {
		return errClosed
	}
	f.start()
	f.Discard()
	return f.err()
}

// Discard ends the export. Frames already added stay; if there were none, so does an earlier export.
func (f *Folder) Discard() {
	if !f.closed && f.queue != nil {
		close(f.queue)
		f.workers.Wait()
		f.progress.finish()
	}
	f.closed = true
}

func (f *Folder) start() {
	if f.queue != nil {
		return
	}
	f.fail(f.removeOldFrames())
	size := f.options.Size.Mul(f.options.Scale)
	room := max(1, pixelsInFlight/(size.X*size.Y))
	workers := min(room, maxWorkers, runtime.GOMAXPROCS(0))
	f.queue = make(chan numberedFrame, min(room-workers, 4*workers))
	for range workers {
		f.workers.Go(f.work)
	}
}

func (f *Folder) work() {
	var encoder encoder
	for frame := range f.queue {
		path := f.pathOf(frameName(frame.number))
		file, err := draft.New(path, path, 0o666)
		if err == nil {
			err = file.Finish(encoder.encode(file, enlarge(frame.image, f.options.Scale)))
		}
		f.fail(err)
	}
}

func (f *Folder) fail(err error) {
	if err != nil {
		f.failure.CompareAndSwap(nil, &err)
	}
}

func (f *Folder) err() error {
	if err := f.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (f *Folder) removeOldFrames() error {
	entries, err := os.ReadDir(f.path)
	if err != nil {
		return draft.CannotWrite(f.path, err)
	}
	for _, entry := range entries {
		if isFrameName(entry.Name()) && !entry.IsDir() {
			if err := os.Remove(f.pathOf(entry.Name())); err != nil {
				return fmt.Errorf("cannot clear an earlier export: %w", err)
			}
		}
	}
	return nil
}

// pathOf avoids filepath.Join, which would misread ".." after a linked folder.
func (f *Folder) pathOf(name string) string {
	const separator = string(filepath.Separator)
	return strings.TrimSuffix(f.path, separator) + separator + name
}

func frameName(number int) string { return fmt.Sprintf("frame-%06d.png", number) }

func isFrameName(name string) bool {
	number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, "frame-"), ".png"))
	return err == nil && number >= 0 && name == frameName(number)
}
