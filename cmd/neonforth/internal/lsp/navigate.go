package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// heading returns the line that says what a symbol is.
func heading(s *inside.Symbol) string {
	switch {
	case s.Kind == "class" && s.Class != nil:
		return ":class " + s.Name + " <super " + s.Class.Name
	case s.Kind == "class":
		return ":class " + s.Name
	case s.Kind == "method":
		return strings.TrimSpace(s.Owner.Name + " " + s.Name + " " + s.Effect)
	case s.Class != nil:
		return s.Class.Name + " " + s.Name
	}
	return strings.TrimSpace(s.Name + " " + s.Effect)
}

func description(s *inside.Symbol) string {
	switch s.Kind {
	case "local":
		return "A local of " + heading(s.Owner)
	case "ivar":
		return strings.TrimSpace("An ivar of " + s.Owner.Name + ". " + s.Doc)
	}
	return s.Doc
}

// escaped keeps Markdown from taking the punctuation in a description, which is mostly Forth, for its own.
func escaped(text string) string {
	var b strings.Builder
	for _, c := range text {
		if strings.ContainsRune("\\`*_[]<", c) {
			b.WriteByte('\\')
		}
		b.WriteRune(c)
	}
	return b.String()
}

func (q query) hover(params *protocol.HoverParams) (*protocol.Hover, error) {
	const most = 8
	a, symbol := q.symbolAt(params.TextDocumentPositionParams)
	meant := a.meant(symbol)
	if len(meant) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(meant, func(x, y *inside.Symbol) int { return cmp.Compare(min(y.Position.Line, 1), min(x.Position.Line, 1)) }) // the program's own first
	var parts []string
	format := protocol.MarkupKindPlainText
	for _, m := range meant[:min(most, len(meant))] {
		text := heading(m) + "\n" + description(m)
		if q.markdown {
			format, text = protocol.MarkupKindMarkdown, "```forth\n"+heading(m)+"\n```\n"+escaped(description(m))
		}
		parts = append(parts, strings.TrimSpace(text))
	}
	if len(meant) > most {
		parts = append(parts, fmt.Sprintf("... and %d more classes", len(meant)-most))
	}
	return &protocol.Hover{Contents: protocol.MarkupContent{Kind: format, Value: strings.Join(parts, "\n\n")}}, nil
}

// locate leaves out the positions that are in no file of the user's.
func (q query) locate(a *analysis, positions ...vm.Position) (all []protocol.Location) {
	for _, p := range positions {
		if path := a.paths[p.File]; path != "" {
			all = append(all, protocol.Location{URI: q.uriOf(path), Range: rangeOf(p)})
		}
	}
	return all
}

func (q query) definition(params *protocol.DefinitionParams) ([]protocol.Location, error) {
	var all []protocol.Location
	a, symbol := q.symbolAt(params.TextDocumentPositionParams)
	for _, m := range a.meant(symbol) {
		all = append(all, q.locate(a, m.Position)...)
	}
	return all, nil
}

// references looks in every program that loads the definition. A late-bound send counts for each method that it may reach.
func (q query) references(params *protocol.ReferenceParams) (all []protocol.Location, _ error) {
	add := func(a *analysis, symbol *inside.Symbol) {
		all = append(all, q.locate(a, symbol.Uses...)...)
		if params.Context.IncludeDeclaration {
			all = append(all, q.locate(a, symbol.Position)...)
		}
		if symbol.Kind == "method" {
			for _, selector := range a.named("selector", symbol.Name) {
				all = append(all, q.locate(a, selector.Uses...)...)
			}
		}
	}
	a, symbol := q.symbolAt(params.TextDocumentPositionParams)
	for _, m := range a.meant(symbol) {
		add(a, m)
		if path := a.paths[m.Position.File]; path != "" {
			for other := range q.programsWith(path) {
				if err := q.request.Err(); err != nil {
					return nil, err
				}
				if same := other.occurrenceAt(path, rangeOf(m.Position).Start).symbol; same != nil && other != a {
					add(other, same)
				}
			}
		}
	}
	slices.SortFunc(all, func(x, y protocol.Location) int {
		return cmp.Or(cmp.Compare(x.URI, y.URI), compare(x.Range.Start, y.Range.Start))
	})
	return slices.Compact(all), nil
}

func (q query) outline(params *protocol.DocumentSymbolParams) ([]protocol.DocumentSymbol, error) {
	path := fileOf(params.TextDocument.URI)
	a := q.analysisOf(path)
	members := map[*inside.Symbol][]*inside.Symbol{}
	for _, o := range a.occurrences(path) {
		if owner := o.symbol.Owner; o.defines && o.symbol.Kind != "local" {
			if owner != nil && !a.in(path, owner.Position) {
				owner = nil
			}
			members[owner] = append(members[owner], o.symbol)
		}
	}
	return entries(members, nil), nil
}

func entries(members map[*inside.Symbol][]*inside.Symbol, owner *inside.Symbol) (all []protocol.DocumentSymbol) {
	for _, s := range members[owner] {
		all = append(all, protocol.DocumentSymbol{
			Name: s.Name, Detail: new(detail(s)), Kind: kindOf(s).outline,
			Range: extentOf(s), SelectionRange: rangeOf(s.Position), Children: entries(members, s),
		})
	}
	return all
}

// detail returns what to show beside a name.
func detail(s *inside.Symbol) string {
	if s.Class != nil {
		return s.Class.Name
	}
	return s.Effect
}
