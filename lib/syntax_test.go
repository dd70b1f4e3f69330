package lib_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/vm/inside"
)

// TestSyntaxIsCurrent holds to the declarations the one file from which the tools that run nothing learn Forth's syntax.
func TestSyntaxIsCurrent(t *testing.T) {
	const path = "../cmd/internal/skim/syntax.json"
	want := syntaxFile(append(libraryEntries(t), gforthEntries(t)...))
	if os.Getenv("UPDATE_GLOSSARY") != "" {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("%s is out of date; UPDATE_GLOSSARY=1 writes it afresh", path)
	}
}

// syntaxFile has a line for each group of words that are alike.
func syntaxFile(entries []inside.Entry) string {
	type group struct {
		Role      string `json:"role"`
		Until     string `json:"until,omitempty"`
		Immediate bool   `json:"immediate,omitempty"`
		Only      string `json:"only,omitempty"`
		Words     string `json:"words"`
	}
	roles := map[inside.Traits]string{
		inside.OpensDefinition: "opens", inside.ClosesDefinition: "closes", inside.OpensClass: "opens-class", inside.ClosesClass: "closes-class",
		inside.OpensCondition: "opens-condition", inside.ClosesCondition: "closes-condition",
		inside.Includes: "includes", inside.TakesMacNames: "mac-names",
	}
	only := map[inside.List]string{inside.NeonList: "neon", inside.MopsList: "neon", inside.GforthList: "standard"}
	groups := map[group][]string{}
	for _, e := range entries {
		add := func(role, until string, immediate bool) {
			g := group{Role: role, Until: until, Immediate: immediate, Only: only[e.List]}
			groups[g] = append(groups[g], strings.ToLower(e.Name))
		}
		if e.Class != "" {
			continue
		}
		if e.Operand.Role != "" {
			add(string(e.Operand.Role), e.Operand.Until, e.Immediate)
		}
		for trait := range maps.Keys(roles) {
			if e.Traits&trait != 0 {
				add(roles[trait], "", e.Immediate)
			}
		}
		if e.Keyword {
			add("keyword", "", false)
		}
	}
	var lines []string
	for g, names := range groups {
		var line strings.Builder
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false)
		g.Words = strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " ")
		encoder.Encode(g)
		lines = append(lines, strings.TrimSpace(line.String()))
	}
	slices.Sort(lines)
	return "[\n" + strings.Join(lines, ",\n") + "\n]\n"
}
