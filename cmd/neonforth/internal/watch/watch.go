// Package watch says when a file that a run has read is saved again.
//
// It asks about each name ten times a second. Notifications from the system would follow a file or a folder, and
// lose it when an editor renames over it, a link is turned, a folder is replaced or the disk is on another machine.
package watch

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"
)

const (
	// MaxFiles is how many names a list keeps.
	MaxFiles = 1000

	interval = 100 * time.Millisecond
)

// A List is the files of one run. Its zero value is empty, and any goroutine may use it.
type List struct {
	mu    sync.Mutex
	files []file // in the order of their first use
}

type file struct {
	name    string
	version fs.FileInfo // nil if there was no ordinary file of that name
	written bool        // by the run, which would set itself off for ever if that counted
}

// Reading is called just before the run looks for a file, so that no save can slip in between. It need not exist.
func (l *List) Reading(name string) { l.note(name, false) }

// Writing is called just before the run changes a file, which is then not watched under any name.
func (l *List) Writing(name string) { l.note(name, true) }

func (l *List) note(name string, written bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.files, func(f file) bool { return f.name == name }); i >= 0 {
		l.files[i].written = l.files[i].written || written
	} else if len(l.files) < MaxFiles {
		l.files = append(l.files, file{name, versionOf(name), written})
	}
}

// Names returns the names that are watched: those that had a file, and those that had none. Full says that the run
// may have used more.
func (l *List) Names() (found, missing []string, full bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, f := range l.files {
		switch {
		case f.written:
		case f.version != nil:
			found = append(found, f.name)
		default:
			missing = append(missing, f.name)
		}
	}
	return found, missing, len(l.files) == MaxFiles
}

// Await returns the name of a file that has changed, once it has stopped changing: an editor may take several steps
// to save. The error is ctx's.
func (l *List) Await(ctx context.Context) (string, error) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for earlier := []file(nil); ; {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-ticker.C:
		}
		changed := l.changed()
		if changed != nil && slices.EqualFunc(changed, earlier, func(a, b file) bool { return same(a.version, b.version) }) {
			return changed[0].name, nil
		}
		earlier = changed
	}
}

// changed returns the files that someone else has changed, as they are now.
func (l *List) changed() (changed []file) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, f := range l.files {
		if f.written {
			continue
		}
		if now := versionOf(f.name); !same(now, f.version) {
			isAlias := func(other file) bool { return other.written && same(now, versionOf(other.name)) }
			if l.files[i].written = now != nil && slices.ContainsFunc(l.files, isAlias); !l.files[i].written {
				changed = append(changed, file{name: f.name, version: now})
			}
		}
	}
	return changed
}

func versionOf(name string) fs.FileInfo {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	os.SameFile(info, info) // Windows finds out which file it is only when first asked, and by its name
	return info
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}
