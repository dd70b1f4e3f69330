package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/neonforth/neonforth/vm/inside"
)

// A site is where a name is written.
type site struct {
	path string
	protocol.Range
}

// A renaming is all that must change together: in each program that loads any of its sites, whatever that site names.
type renaming struct {
	query
	name     string
	selector bool
	sites    map[site]bool
	programs []*analysis
	symbols  map[*inside.Symbol]bool
}

func (q query) prepareRename(params *protocol.PrepareRenameParams) (protocol.Range, error) {
	_, at, err := q.gather(params.TextDocumentPositionParams)
	return at, err
}

func (q query) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	r, _, err := q.gather(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	name := strings.TrimSpace(params.NewName)
	if name == "" || strings.ContainsFunc(name, unicode.IsSpace) {
		return nil, errors.New("a name is one token, with no space in it")
	}
	if r.selector && !strings.HasSuffix(name, ":") {
		name += ":"
	}
	if class := r.classWith(name); class != "" {
		return nil, fmt.Errorf("%s cannot become %s: the class %s has that selector already", r.name, name, class)
	}
	edits, changes := map[string][]protocol.TextEdit{}, map[string][]protocol.TextEdit{}
	for at := range r.sites {
		edits[at.path] = append(edits[at.path], protocol.TextEdit{Range: at.Range, NewText: name})
	}
	for path := range edits {
		slices.SortFunc(edits[path], func(x, y protocol.TextEdit) int { return compare(x.Range.Start, y.Range.Start) })
		changes[q.uriOf(path)] = edits[path]
	}
	if err := r.try(edits); err != nil {
		return nil, fmt.Errorf("%s cannot become %s: %w", r.name, name, err)
	}
	return &protocol.WorkspaceEdit{Changes: changes}, nil
}

// gather returns the renaming of the name at a position, and the range of that.
func (q query) gather(at protocol.TextDocumentPositionParams) (*renaming, protocol.Range, error) {
	path := fileOf(at.TextDocument.URI)
	a := q.analysisOf(path)
	o := a.occurrenceAt(path, at.Position)
	if o.symbol == nil {
		return nil, o.Range, errors.New("there is no name here that the program defines")
	}
	r := &renaming{query: q, name: o.symbol.Name, selector: isSelector(o.symbol), sites: map[site]bool{}, symbols: map[*inside.Symbol]bool{}}
	r.sites[site{path, o.Range}] = true
	for known := 0; known < len(r.sites); {
		known = len(r.sites)
		if err := r.spread(); err != nil {
			return nil, o.Range, fmt.Errorf("%s cannot be renamed: %w", r.name, err)
		}
	}
	return r, o.Range, nil
}

func isSelector(s *inside.Symbol) bool { return s.Kind == "method" || s.Kind == "selector" }

// classWith names a class that has a selector's new name, or returns "". A method could come to override that one.
func (r *renaming) classWith(name string) string {
	if !r.selector || strings.EqualFold(name, r.name) {
		return ""
	}
	for _, a := range r.programs {
		if methods := a.named("method", name); len(methods) > 0 {
			return methods[0].Owner.Name
		}
	}
	return ""
}

// spread adds what the sites so far name, in every program that loads them.
func (r *renaming) spread() error {
	paths := map[string]bool{}
	for at := range r.sites {
		paths[at.path] = true
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		for a := range r.programsWith(path) {
			if err := errors.Join(r.request.Err(), a.failure); err != nil {
				return fmt.Errorf("%s did not load to its end: %w", filepath.Base(a.main), err)
			}
			if !slices.Contains(r.programs, a) {
				r.programs = append(r.programs, a)
			}
			for _, o := range a.occurrences(path) {
				if !r.sites[site{path, o.Range}] || o.symbol.Name == "" {
					continue
				}
				if err := r.add(a, o.symbol); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// add takes in a symbol's sites. A selector is renamed in every class, since a late-bound send may reach any.
func (r *renaming) add(a *analysis, s *inside.Symbol) error {
	if r.symbols[s] {
		return nil
	}
	together := []*inside.Symbol{s}
	if isSelector(s) {
		together = append(a.named("method", s.Name), a.named("selector", s.Name)...)
	}
	for _, s := range together {
		r.symbols[s] = true
		places := s.Uses
		switch {
		case a.paths[s.Position.File] != "":
			places = append(slices.Clip(places), s.Position)
		case s.Kind == "method":
			return fmt.Errorf("the built-in class %s has that selector too, so the library may send it", s.Owner.Name)
		case s.Kind != "selector":
			return errors.New("it is built in, or its name is not written where it is defined")
		}
		for _, p := range places {
			_, token, _ := p.Text()
			if a.paths[p.File] == "" || !strings.EqualFold(token, r.name) {
				return fmt.Errorf("it is used in a way that cannot be rewritten, at %s", p)
			}
			r.sites[site{a.paths[p.File], rangeOf(p)}] = true
		}
	}
	return nil
}

// try loads the programs with the edits made, and fails unless every name in them still stands for the same thing.
func (r *renaming) try(edits map[string][]protocol.TextEdit) error {
	documents := slices.Clone(r.documents)
	for path, edits := range edits {
		text, err := r.textOf(path)
		if err != nil {
			return err
		}
		documents = append(documents, &document{uri: r.uriOf(path), path: path, text: applied(text, edits)})
	}
	trial := newSnapshot(r.workspace, documents)
	trial.disk = r.disk
	defer trial.cancel()
	defer context.AfterFunc(r.request, trial.cancel)()
	for _, before := range r.programs {
		after := trial.analyse(before.program)
		if after.failure != nil {
			return after.failure
		}
		if err := sameMeaning(before, after); err != nil {
			return err
		}
	}
	return nil
}

// sameMeaning holds two analyses to the same errors, and to symbols that correspond one to one.
func sameMeaning(before, after *analysis) error {
	type line struct {
		file   string
		number int
	}
	errorsOn := map[line]int{}
	for _, p := range before.problems {
		errorsOn[line{p.Position.File, p.Position.Line}]++
	}
	for _, p := range after.problems {
		at := line{p.Position.File, p.Position.Line}
		errorsOn[at]--
		if p.Code != 0 && errorsOn[at] < 0 {
			return fmt.Errorf("line %d of %s would fail: %s", at.number, filepath.Base(at.file), p.Message)
		}
	}
	became, was := map[*inside.Symbol]*inside.Symbol{}, map[*inside.Symbol]*inside.Symbol{}
	for _, path := range slices.Sorted(maps.Keys(before.loaded)) {
		olds, news := before.occurrences(path), after.occurrences(path)
		for i := range max(len(olds), len(news)) {
			if i < min(len(olds), len(news)) {
				old, now := olds[i].symbol, news[i].symbol
				if became[old] == nil && was[now] == nil && old.Kind == now.Kind {
					became[old], was[now] = now, old
				}
				if became[old] == now {
					continue
				}
			}
			changed := slices.Concat(olds[min(i, len(olds)):], news[min(i, len(news)):])[0]
			return fmt.Errorf("that would change the meaning of line %d of %s", changed.Start.Line+1, filepath.Base(path))
		}
	}
	return nil
}

// applied returns a text after some edits, which are in order and each within a line.
func applied(text string, edits []protocol.TextEdit) string {
	lines := splitLines(text)
	for _, e := range slices.Backward(edits) {
		if n := int(e.Range.Start.Line); n < len(lines) {
			before, _ := cutLine(lines[n], e.Range.Start.Character)
			_, after := cutLine(lines[n], e.Range.End.Character)
			lines[n] = before + e.NewText + after
		}
	}
	return strings.Join(lines, "\n")
}
