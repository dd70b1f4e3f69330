package frames

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/neonforth/neonforth/cmd/internal/target"
	"github.com/neonforth/neonforth/words/draft"
)

const (
	maxWorkers = 4
	// pixelsInFlight bounds the frames that are queued or being written, at least one being allowed.
	pixelsInFlight = 1 << 22
)

// A Folder writes frame-000000.png, frame-000001.png and so on, in the
// background, so the failure of one frame is reported by a later Add or by Close.
// Each takes the place of an earlier export's, and the rest of those are removed
// at the end, if there was a new one and none failed. No other file is touched.
type Folder struct {
	path      string
	options   Options
	progress  progress
	closed    bool
	kind      target.Kind
	strangers []string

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
	f.kind = target.Kind{Name: "a frame that neonforth wrote", Is: new(encoder).wrote}
	probe, err := draft.Open(nil, f.pathOf("frame-NNNNNN.png"), 0o666)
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
	f.fail(f.mayReplace(f.pathOf(frameName(f.progress.frames))))
	if err := f.err(); err != nil {
		return err
	}
	f.start()
	f.queue <- numberedFrame{f.progress.frames, frame}
	f.progress.step()
	return nil
}

// Close waits until every frame is written.
func (f *Folder) Close() error {
	if f.closed {
		return errClosed
	}
	f.Discard()
	return f.err()
}

// Discard ends the export. Frames already added stay; if there were none, so does an earlier export.
func (f *Folder) Discard() {
	if !f.closed && f.queue != nil {
		close(f.queue)
		f.workers.Wait()
		f.progress.finish()
		if f.err() == nil {
			f.fail(f.removeStaleFrames())
		}
	}
	f.closed = true
}

func (f *Folder) start() {
	if f.queue != nil {
		return
	}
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
		file, err := draft.Open(nil, f.pathOf(frameName(frame.number)), 0o666)
		if err == nil {
			err = file.Supplant(encoder.writeSigned(file, enlarge(frame.image, f.options.Scale)))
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

// mayReplace says why a file is not the export's to replace or remove, if it is not.
func (f *Folder) mayReplace(path string) error {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
	case !info.Mode().IsRegular():
		err = fmt.Errorf("it exists and is not %s", f.kind.Name)
	default:
		err = f.options.Guard.Check(path, f.kind)
	}
	return draft.CannotWrite(path, err)
}

// removeStaleFrames removes an earlier export's frames that lie past this one's last.
func (f *Folder) removeStaleFrames() error {
	entries, err := os.ReadDir(f.path)
	for _, entry := range entries {
		if path := f.pathOf(entry.Name()); frameNumber(entry.Name()) >= f.progress.frames {
			if !target.Occupied(path) || f.mayReplace(path) != nil || os.Remove(path) != nil {
				f.strangers = append(f.strangers, path)
			}
		}
	}
	return draft.CannotWrite(f.path, err)
}

// Strangers returns the files that have the names of later frames, and that were not the export's to remove.
func (f *Folder) Strangers() []string { return f.strangers }

// FrameAt returns the export's own name for the frame that a path leads to, which need not exist, or else "".
func FrameAt(folder, path string) string {
	name := strings.ToLower(filepath.Base(draft.FollowLinks(nil, path)))
	if frame := pathIn(folder, name); frameNumber(name) >= 0 && target.Same(path, frame) {
		return frame
	}
	return ""
}

func (f *Folder) pathOf(name string) string { return pathIn(f.path, name) }

// pathIn avoids filepath.Join, which would misread ".." after a linked folder.
func pathIn(folder, name string) string {
	const separator = string(filepath.Separator)
	return strings.TrimSuffix(folder, separator) + separator + name
}

func frameName(number int) string { return fmt.Sprintf("frame-%06d.png", number) }

// frameNumber undoes frameName, and is negative for any other name.
func frameNumber(name string) int {
	number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, "frame-"), ".png"))
	if err != nil || name != frameName(number) {
		return -1
	}
	return number
}
