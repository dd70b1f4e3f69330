package lsp

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/neonforth/neonforth/cmd/internal/carried"
	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// The time for each word outside a definition, and for a whole program.
const (
	wordLimit    = 30 * time.Millisecond
	programLimit = 5 * time.Second
)

// An analysis is what loading one program has shown.
type analysis struct {
	program
	once     sync.Once
	finished atomic.Bool // and not given up for a newer snapshot

	paths    map[string]string // by the name that the program gave each file
	loaded   map[string]bool   // by path
	failure  error             // that ended the loading
	problems []*vm.Error
	unjudged []*vm.Error
	symbols  []*inside.Symbol
}

func (a *analysis) load(s *snapshot) {
	a.paths, a.loaded, a.failure = map[string]string{}, map[string]bool{a.main: true}, s.ctx.Err()
	if a.failure != nil {
		return
	}
	main := s.spelling(a.main)
	system, err := s.boot(main, func(options *lib.Options) {
		options.Check, options.Sources, options.Args = wordLimit, sources{s, a, main}, []string{main}
	})
	if err != nil {
		a.failure = err
		return
	}
	defer system.Close() // nothing was written
	ctx, cancel := context.WithTimeout(s.ctx, programLimit)
	defer cancel()
	a.failure = system.Include(ctx, main)
	if s.ctx.Err() != nil {
		return
	}
	m := inside.Of(system.Machine())
	if a.onlyDefinitions {
		a.symbols = a.definitionsAmong(m.Symbols())
	} else {
		a.problems, a.symbols, a.unjudged = m.Problems(), m.Symbols(), m.Unjudged()
	}
	a.finished.Store(true)
}

// definitionsAmong returns the program's own symbols but for locals, and lets go of their uses.
func (a *analysis) definitionsAmong(symbols []*inside.Symbol) (own []*inside.Symbol) {
	for _, s := range symbols {
		s.Uses = nil
		if a.paths[s.Position.File] != "" && s.Kind != "local" {
			own = append(own, s)
		}
	}
	return own
}

// Sources gives a program the editor's text for an open file, and notes which files it loads.
type sources struct {
	*snapshot
	*analysis
	first string // the program's first file, as the editor spells it
}

func (s sources) Open(name string) (fs.File, error) {
	name = filepath.FromSlash(name)
	for _, path := range append([]string{name}, s.meanings(s.first, name)...) {
		path = resolved(path)
		var file fs.File
		if d := s.open[path]; d != nil {
			file, _ = carried.Files{Contents: map[string][]byte{"text": []byte(d.text)}}.Open("text")
		} else if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !filepath.IsAbs(path) {
			continue
		} else {
			file, err = os.Open(path)
			if err != nil {
				return nil, err
			}
		}
		s.paths[name], s.loaded[path] = path, true
		return file, nil
	}
	return nil, fs.ErrNotExist
}

// in reports whether a position is in a file.
func (a *analysis) in(path string, p vm.Position) bool { return a.paths[p.File] == path }

func diagnostic(at protocol.Range, severity protocol.DiagnosticSeverity, message string) protocol.Diagnostic {
	return protocol.Diagnostic{Range: at, Severity: &severity, Source: new("neonforth"), Message: message}
}

func diagnosticOf(p *vm.Error) protocol.Diagnostic {
	if p.Code == 0 {
		return diagnostic(rangeOf(p.Position), protocol.DiagnosticSeverityWarning, strings.TrimPrefix(p.Message, "warning: "))
	}
	return diagnostic(rangeOf(p.Position), protocol.DiagnosticSeverityError, p.Message)
}

// diagnostics returns a file's problems. An error elsewhere is shown at the place in this file that led to it.
func (a *analysis) diagnostics(path string) []protocol.Diagnostic {
	all := []protocol.Diagnostic{}
	add := func(at protocol.Range, severity protocol.DiagnosticSeverity, message string) {
		all = append(all, diagnostic(at, severity, message))
	}
	for _, p := range a.problems {
		call := slices.IndexFunc(p.Backtrace, func(f vm.Frame) bool { return a.in(path, f.Position) })
		switch {
		case a.in(path, p.Position):
			all = append(all, diagnosticOf(p))
		case call >= 0:
			add(rangeOf(p.Backtrace[call].Position), protocol.DiagnosticSeverityError, p.Error())
		}
	}
	for _, note := range a.unjudged {
		if a.in(path, note.Position) {
			add(rangeOf(note.Position), protocol.DiagnosticSeverityHint, strings.TrimPrefix(note.Message, "note: "))
		}
	}
	if a.failure != nil {
		add(protocol.Range{}, protocol.DiagnosticSeverityInformation, "the check did not get to the end: "+a.failure.Error())
	}
	return all
}

// An occurrence is a piece of text that stands for a symbol.
type occurrence struct {
	protocol.Range
	symbol  *inside.Symbol
	defines bool
}

// occurrences returns those in a file, in order.
func (a *analysis) occurrences(path string) (all []occurrence) {
	for _, s := range a.symbols {
		if a.in(path, s.Position) {
			all = append(all, occurrence{rangeOf(s.Position), s, true})
		}
		for _, use := range s.Uses {
			if a.in(path, use) {
				all = append(all, occurrence{rangeOf(use), s, false})
			}
		}
	}
	slices.SortStableFunc(all, func(x, y occurrence) int { return compare(x.Start, y.Start) })
	return all
}

// occurrenceAt returns the name that is at a position or ends there. With none, its symbol is nil.
func (a *analysis) occurrenceAt(path string, at protocol.Position) (found occurrence) {
	for _, o := range a.occurrences(path) {
		if o.symbol.Name != "" && holds(o.Range, at) {
			found = o
		}
	}
	return found
}

// named returns the symbols of a kind and a name.
func (a *analysis) named(kind, name string) (all []*inside.Symbol) {
	for _, s := range a.symbols {
		if s.Kind == kind && strings.EqualFold(s.Name, name) {
			all = append(all, s)
		}
	}
	return all
}

// meant returns what a symbol may stand for: itself or, if it is a late-bound selector, each method of that name.
func (a *analysis) meant(s *inside.Symbol) []*inside.Symbol {
	if s == nil {
		return nil
	} else if s.Kind == "selector" {
		return a.named("method", s.Name)
	}
	return []*inside.Symbol{s}
}

func compare(a, b protocol.Position) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Character, b.Character))
}

func holds(r protocol.Range, p protocol.Position) bool {
	return compare(r.Start, p) <= 0 && compare(p, r.End) <= 0
}
