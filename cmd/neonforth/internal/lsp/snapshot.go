package lsp

import (
	"context"
	"maps"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// A workspace is what an edit does not change.
type workspace struct {
	boot    Boot
	folders []string
	saved   includers // among the files on the disk
}

// A document is a file as the editor has it.
type document struct {
	uri     string
	version protocol.Integer
	text    string
}

// A snapshot is the open files at one moment, and what has been worked out from them.
type snapshot struct {
	workspace
	open   map[string]*document // by path
	ctx    context.Context      // is done when there is a newer one
	cancel func()

	mu       sync.Mutex
	analyses map[string]*analysis // by the file that was loaded
}

func newSnapshot(w workspace, open map[string]*document) *snapshot {
	s := &snapshot{workspace: w, open: map[string]*document{}, analyses: map[string]*analysis{}}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	maps.Copy(s.open, open)
	return s
}

// edited returns the next snapshot, which keeps the analyses that a file had no part in.
func (s *snapshot) edited(path string, d *document) *snapshot {
	next := newSnapshot(s.workspace, s.open)
	next.open[path] = d
	s.mu.Lock()
	defer s.mu.Unlock()
	for main, a := range s.analyses {
		if a.finished.Load() && !a.loaded[path] {
			next.analyses[main] = a
		}
	}
	return next
}

// reread returns the next snapshot after a file was opened, saved or, with no document, closed. It looks at the disk afresh.
func (s *snapshot) reread(path string, d *document) *snapshot {
	next := newSnapshot(s.workspace, s.open)
	if next.open[path] = d; d == nil {
		delete(next.open, path)
	}
	next.saved = next.scanDisk()
	return next
}

// analysisFrom returns that of the program which begins with a file.
func (s *snapshot) analysisFrom(main string) *analysis {
	s.mu.Lock()
	a := s.analyses[main]
	if a == nil {
		a = &analysis{}
		s.analyses[main] = a
	}
	s.mu.Unlock()
	a.once.Do(func() { a.load(s, main) })
	return a
}

// programsWith yields the analysis of each program that loads a file. If there is no other, the file is its own.
func (s *snapshot) programsWith(path string) func(yield func(*analysis) bool) {
	return func(yield func(*analysis) bool) {
		found := false
		for _, main := range s.mainsOf(path) {
			if a := s.analysisFrom(main); a.loaded[path] {
				if found = true; !yield(a) {
					return
				}
			}
		}
		if !found {
			yield(s.analysisFrom(path))
		}
	}
}

func (s *snapshot) analysisOf(path string) (first *analysis) {
	for first = range s.programsWith(path) {
		break
	}
	return first
}
