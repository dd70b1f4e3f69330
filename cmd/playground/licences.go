package main

import (
	"path/filepath"
	"strings"

	"github.com/neonforth/neonforth/cmd/internal/notices"
)

// licences gathers the notices of the libraries that go into the site, which whoever hosts it must pass on.
func (b *builder) licences() (text string) {
	var libraries []notices.Library
	if b.err == nil {
		libraries, b.err = notices.GoLibraries(workerPackage, "js", "wasm")
	}
	for line := range strings.Lines(b.run("npm", "ls", "--omit=dev", "--all", "--parseable")) {
		folder := strings.TrimSpace(line)
		if _, name, found := strings.Cut(filepath.ToSlash(folder), "/node_modules/"); found {
			libraries = append(libraries, notices.Library{Name: name, Folder: folder})
		}
	}
	if b.err == nil {
		text, b.err = notices.Text("neonforth for the browser", libraries)
	}
	return text
}
