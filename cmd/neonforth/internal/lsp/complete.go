package lsp

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/neonforth/neonforth/vm/inside"
)

// A scope is what can be named at one place.
type scope struct {
	names   map[string]*inside.Symbol // by the name in lower case
	methods []*inside.Symbol
	class   *inside.Symbol // that is being defined there, or nil
}

func (a *analysis) scopeAt(path string, at protocol.Position) scope {
	sc := scope{names: map[string]*inside.Symbol{}}
	encloses := func(s *inside.Symbol) bool {
		return a.in(path, s.From) && compare(rangeOf(s.From).Start, at) <= 0 && compare(at, rangeOf(s.To).End) <= 0
	}
	var members []*inside.Symbol
	for _, s := range a.symbols {
		switch name := strings.ToLower(s.Name); {
		case name == "" || strings.Contains(name, " ") || s.Kind == "selector":
		case s.Kind == "method":
			sc.methods = append(sc.methods, s)
		case a.in(path, s.Position) && compare(at, rangeOf(s.Position).End) <= 0: // it is not defined yet
		case s.Kind == "ivar" || s.Kind == "local":
			members = append(members, s)
		case sc.names[name] == nil || s.Position.Line != 0:
			sc.names[name] = s
			if s.Kind == "class" && encloses(s) {
				sc.class = s
			}
		}
	}
	for _, s := range members { // an ivar comes before the methods whose locals hide it
		if s.Kind == "ivar" && inherits(sc.class, s.Owner) || s.Kind == "local" && encloses(s.Owner) {
			sc.names[strings.ToLower(s.Name)] = s
		}
	}
	return sc
}

func inherits(class, from *inside.Symbol) bool {
	for ; class != nil && class != from; class = class.Class {
	}
	return class != nil
}

// classOf returns that of a receiver, or nil if it is known only when the program runs.
func (sc scope) classOf(receiver string) *inside.Symbol {
	switch s := sc.names[strings.ToLower(receiver)]; {
	case sc.class != nil && strings.EqualFold(receiver, "self"):
		return sc.class
	case sc.class != nil && strings.EqualFold(receiver, "super"):
		return sc.class.Class
	case s == nil:
		return nil
	case s.Kind == "class": // as in draw: Rect, with the object on the stack
		return s
	default:
		return s.Class
	}
}

// selectors returns the method that a class has or inherits for each. With no class, it is any class's.
func (sc scope) selectors(class *inside.Symbol) map[string]*inside.Symbol {
	found := map[string]*inside.Symbol{}
	for _, m := range sc.methods {
		name := strings.ToLower(m.Name)
		if old := found[name]; (class == nil || inherits(class, m.Owner)) && (old == nil || inherits(m.Owner, old.Owner)) {
			found[name] = m
		}
	}
	return found
}

// choices returns what may stand between two tokens. A selector comes before its receiver, so each narrows the other.
func (sc scope) choices(earlier []string, next string) []*inside.Symbol {
	selector := strings.ToLower(earlier[len(earlier)-1])
	if strings.EqualFold(earlier[len(earlier)-2], ":m") || sc.names[selector] != nil || sc.selectors(nil)[selector] == nil {
		return slices.AppendSeq(slices.Collect(maps.Values(sc.selectors(sc.classOf(next)))), maps.Values(sc.names))
	}
	var receivers []*inside.Symbol
	for name, s := range sc.names {
		class := sc.classOf(name)
		if class == nil && (s.Kind == "local" || s.Kind == "data" && s.Position.Line != 0) || class != nil && s.Kind != "class" && sc.selectors(class)[selector] != nil {
			receivers = append(receivers, s)
		}
	}
	return receivers
}

// complete gives each choice the range to replace, since an editor's idea of a word stops at a hyphen or a colon.
func (q query) complete(params *protocol.CompletionParams) ([]protocol.CompletionItem, error) {
	path, at := fileOf(params.TextDocument.URI), params.Position
	if q.open[path] == nil {
		return nil, nil
	}
	before, after := cutAt(q.open[path].text, at)
	inToken := func(c rune) bool { return !unicode.IsSpace(c) }
	head, tail := strings.TrimRightFunc(before, inToken), strings.TrimLeftFunc(after, inToken)
	earlier, later := append([]string{"", ""}, strings.Fields(head)...), append(strings.Fields(tail), "")
	prefix, typed := strings.ToLower(before[len(head):]), protocol.Range{Start: protocol.Position{Line: at.Line, Character: width(head)}, End: at}

	a := q.analysisOf(path)
	items := []protocol.CompletionItem{}
	if slices.ContainsFunc(a.occurrences(path), func(o occurrence) bool {
		return (o.symbol.Kind == "comment" || o.symbol.Kind == "string") && holds(o.Range, typed.Start)
	}) {
		return items, nil
	}
	sc := a.scopeAt(path, at)
	for _, choice := range sc.choices(earlier, later[0]) {
		name := strings.ToLower(choice.Name)
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		rank := "3"
		if choice.Kind == "method" && sc.classOf(later[0]) != nil || choice.Kind == "local" || choice.Kind == "ivar" {
			rank = "1"
		} else if choice.Position.Line != 0 {
			rank = "2"
		}
		items = append(items, protocol.CompletionItem{
			Label: choice.Name, Kind: new(kindOf(choice).completion), Detail: new(heading(choice)), Documentation: description(choice),
			SortText: new(rank + name), TextEdit: protocol.TextEdit{Range: typed, NewText: choice.Name},
		})
	}
	slices.SortFunc(items, func(x, y protocol.CompletionItem) int { return strings.Compare(*x.SortText, *y.SortText) })
	return items, nil
}
