package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// licences gathers the notices of the libraries that go into the site, which whoever hosts it must pass on.
func (b *builder) licences(goRoot string) string {
	var text strings.Builder
	text.WriteString("neonforth for the browser contains the following. It is based in part on the work of the FreeType Project.\n")
	add := func(library, folder string) {
		entries, _ := os.ReadDir(folder) // a library with no notice asks for none
		for _, entry := range entries {
			if entry.Type().IsRegular() && strings.HasPrefix(strings.ToUpper(entry.Name()), "LICEN") {
				fmt.Fprintf(&text, "\n\n==== %s\n\n%s", library, b.read(folder, entry.Name()))
			}
		}
	}
	add("Go", goRoot)
	modules := b.run("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", workerPackage)
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(modules, "\n"))) {
		path, folder, _ := strings.Cut(line, " ")
		add(path, folder)
	}
	for line := range strings.Lines(b.run("npm", "ls", "--omit=dev", "--all", "--parseable")) {
		folder := strings.TrimSpace(line)
		if _, name, found := strings.Cut(filepath.ToSlash(folder), "/node_modules/"); found {
			add(name, folder)
		}
	}
	return text.String()
}
