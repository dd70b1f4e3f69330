package main

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/neonforth/neonforth/lib"
)

func exampleNames() []string {
	names, _ := fs.Glob(lib.Examples(), "*.nf") // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".nf")
	}
	return names
}

func checkExample(name string) error {
	if names := exampleNames(); !slices.Contains(names, name) {
		return fmt.Errorf("the examples are %s", strings.Join(names, ", "))
	}
	return nil
}

func listExamples(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, name := range exampleNames() {
		text, err := fs.ReadFile(lib.Examples(), name+".nf")
		if err != nil {
			return err
		}
		comment, _, _ := strings.Cut(string(text), "\n")
		fmt.Fprintf(table, "%s\t%s\n", name, strings.TrimSpace(strings.TrimPrefix(comment, `\`)))
	}
	return table.Flush()
}
