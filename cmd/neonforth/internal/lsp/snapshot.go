package lsp

import (
	"context"
	"iter"
	"slices"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/neonforth/neonforth/vm/inside"
)

// A workspace is what the editor says at the start.
type workspace struct {
	boot     Boot
	folders  []string
	markdown bool // the editor can show it
}

// A document is a file as the editor has it.
type document struct {
	uri, path string
	version   protocol.Integer
	text      string
}

func newDocument(uri string, version protocol.Integer, text string) *document {
	return &document{uri, fileOf(uri), version, text}
}

// A snapshot is the open files at one moment, and what has been worked out from them. Its paths have their links resolved.
type snapshot struct {
	workspace
	documents []*document          // the latest edited last
	open      map[string]*document // by path; of two links to one file, the latest edited
	disk      func() *sourceTree
	unsaved   func() includers
	ctx       context.Context // is done when there is a newer snapshot
	cancel    func()

	mu       sync.Mutex
	analyses map[program]*analysis
}

// A program is known by its first file. For a search of the workspace, only its definitions are kept.
type program struct {
	main            string
	onlyDefinitions bool
}

// newSnapshot returns one that will look at the disk afresh.
func newSnapshot(w workspace, documents []*document) *snapshot {
	s := &snapshot{workspace: w, documents: documents, open: map[string]*document{}, analyses: map[program]*analysis{}}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.disk = sync.OnceValue(func() *sourceTree { return w.scan(documents) })
	s.unsaved = sync.OnceValue(s.scanDocuments)
	for _, d := range documents {
		s.open[d.path] = d
	}
	return s
}

// without returns the other documents.
func (s *snapshot) without(uri string) []*document {
	return slices.DeleteFunc(slices.Clone(s.documents), func(d *document) bool { return d.uri == uri })
}

// edited returns the next snapshot, which keeps the analyses that a document had no part in.
func (s *snapshot) edited(d *document) *snapshot {
	next := newSnapshot(s.workspace, append(s.without(d.uri), d))
	next.disk = s.disk
	s.mu.Lock()
	defer s.mu.Unlock()
	for p, a := range s.analyses {
		if a.finished.Load() && !a.loaded[d.path] {
			next.analyses[p] = a
		}
	}
	return next
}

// analyse loads a program, unless that has been done.
func (s *snapshot) analyse(p program) *analysis {
	s.mu.Lock()
	a := s.analyses[p]
	if a == nil {
		a = &analysis{program: p}
		s.analyses[p] = a
	}
	s.mu.Unlock()
	a.once.Do(func() { a.load(s) })
	return a
}

// programsWith yields the analysis of each program that loads a file. If there is no other, the file is its own.
func (s *snapshot) programsWith(path string) iter.Seq[*analysis] {
	return func(yield func(*analysis) bool) {
		found := false
		for _, main := range s.mainsOf(path) {
			a := s.analyse(program{main: main})
			if !a.loaded[path] {
				continue
			}
			found = true
			if !yield(a) {
				return
			}
		}
		if !found {
			yield(s.analyse(program{main: path}))
		}
	}
}

func (s *snapshot) analysisOf(path string) (first *analysis) {
	for first = range s.programsWith(path) {
		break
	}
	return first
}

// symbolAt returns the one that is named at a position, or nil.
func (s *snapshot) symbolAt(at protocol.TextDocumentPositionParams) (*analysis, *inside.Symbol) {
	path := fileOf(at.TextDocument.URI)
	a := s.analysisOf(path)
	return a, a.occurrenceAt(path, at.Position).symbol
}
