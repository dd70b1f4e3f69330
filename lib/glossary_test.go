package lib_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/vm/inside"
)

const glossaryHead = `# Glossary

Every built-in word and method, as ` + "`help`" + ` describes it. In a stack effect, ` + "`\"name\"`" + ` is parsed from the source, as is any quoted item, and
` + "`F:`" + ` begins the float stack's. This page is made from the declarations by ` + "`UPDATE_GLOSSARY=1 go test ./lib -run Glossary`" + `.

[The word list forth](#the-word-list-forth) · [The word list neon](#the-word-list-neon) · [The word list mops](#the-word-list-mops) · [Classes](#classes) · [Gforth's words](#gforths-words)
`

func TestEveryBuiltInIsDescribed(t *testing.T) {
	entries := append(libraryEntries(t), gforthEntries(t)...)
	for _, e := range entries {
		if e.Doc == "" || !strings.Contains(e.Effect, "--") && !isClass(e, entries) {
			t.Errorf("%s %s has the effect %q and the description %q", e.Class, e.Name, e.Effect, e.Doc)
		}
	}
}

func isClass(word inside.Entry, entries []inside.Entry) bool {
	return word.Class == "" && slices.ContainsFunc(entries, func(e inside.Entry) bool { return e.Class == word.Name })
}

func TestGlossaryIsCurrent(t *testing.T) {
	const path = "../docs/glossary.md"
	want := glossary(append(libraryEntries(t), gforthEntries(t)...))
	if os.Getenv("UPDATE_GLOSSARY") != "" {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if docPages(t)[path] != want {
		t.Errorf("%s is out of date; UPDATE_GLOSSARY=1 writes it afresh", path)
	}
}

func glossary(entries []inside.Entry) string {
	markup := regexp.MustCompile("[\\\\`*_<\\[|]")
	code := func(text string) string { return "`" + strings.ReplaceAll(text, "|", `\|`) + "`" }
	var page strings.Builder
	table := func(heading, column string, rows []inside.Entry, wanted func(inside.Entry) bool) {
		fmt.Fprintf(&page, "\n%s\n\n| %s | Stack effect | Description |\n|---|---|---|\n", heading, column)
		for _, e := range rows {
			if wanted(e) {
				fmt.Fprintf(&page, "| %s | %s | %s |\n", code(e.Name), code(e.Effect), markup.ReplaceAllString(e.Doc, `\$0`))
			}
		}
	}
	sorted := slices.SortedStableFunc(slices.Values(entries), func(a, b inside.Entry) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	page.WriteString(glossaryHead)
	table("## The word list forth", "Word", sorted, func(e inside.Entry) bool { return e.List == inside.ForthList })
	table("## The word list neon", "Word", sorted, func(e inside.Entry) bool { return e.List == inside.NeonList && !isClass(e, entries) })
	table("## The word list mops\n\nThese are for [Mops's programs](mops.md).", "Word", sorted, func(e inside.Entry) bool {
		return e.List == inside.MopsList && !isClass(e, entries)
	})
	page.WriteString("\n## Classes\n\nEach class's own methods. [The class library](classes.md) shows what it inherits.\n")
	for _, class := range sorted {
		if isClass(class, entries) {
			heading := "### " + class.Name + "\n\n" + markup.ReplaceAllString(class.Doc, `\$0`)
			table(heading, "Selector", entries, func(e inside.Entry) bool { return e.Class == class.Name })
		}
	}
	table("## Gforth's words\n\n[Coming from Gforth](differences.md) says when they are seen.", "Word", sorted, func(e inside.Entry) bool { return e.List == inside.GforthList })
	return page.String()
}
