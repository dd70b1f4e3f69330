package lsp

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// One search loads programs for only so long. The next goes on from there, since what was loaded is kept.
const (
	searchLimit = 3 * time.Second
	maxMatches  = 500
)

// workspaceSymbols finds the definitions whose names have the letters of a query in order, the closest first.
func (q query) workspaceSymbols(params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	wanted, deadline := strings.ToLower(params.Query), time.Now().Add(searchLimit)
	matches, searched := []protocol.SymbolInformation{}, map[string]bool{}
	for _, path := range slices.Concat(slices.Sorted(maps.Keys(q.open)), slices.Sorted(maps.Keys(q.disk().spellings))) {
		for _, main := range append(q.mainsOf(path), path) {
			if searched[path] || q.request.Err() != nil || q.ctx.Err() != nil || time.Now().After(deadline) {
				break
			}
			a := q.analyse(program{main: main, onlyDefinitions: true})
			matches = append(matches, q.matchesIn(a, wanted, searched)...)
			maps.Copy(searched, a.loaded)
		}
	}
	distance := func(s protocol.SymbolInformation) int {
		if strings.Contains(strings.ToLower(s.Name), wanted) {
			return len(s.Name)
		}
		return len(s.Name) + 1<<10
	}
	slices.SortStableFunc(matches, func(x, y protocol.SymbolInformation) int { return cmp.Compare(distance(x), distance(y)) })
	return matches[:min(len(matches), maxMatches)], nil
}

func (q query) matchesIn(a *analysis, wanted string, searched map[string]bool) (matches []protocol.SymbolInformation) {
	for _, s := range a.symbols {
		if searched[a.paths[s.Position.File]] || !hasInOrder(strings.ToLower(s.Name), wanted) {
			continue
		}
		match := protocol.SymbolInformation{Name: s.Name, Kind: kindOf(s).outline, Location: q.locate(a, s.Position)[0]}
		if s.Owner != nil {
			match.ContainerName = &s.Owner.Name
		}
		matches = append(matches, match)
	}
	return matches
}

func hasInOrder(name, letters string) bool {
	for _, letter := range letters {
		_, rest, found := strings.Cut(name, string(letter))
		if !found {
			return false
		}
		name = rest
	}
	return true
}
