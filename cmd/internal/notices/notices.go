// Package notices gathers what the licences of the libraries in a program ask its distributor to pass on.
package notices

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const freeType = "github.com/golang/freetype"

// A Library is someone else's code, and the folder that holds its source.
type Library struct{ Name, Folder string }

// GoLibraries returns Go itself and the modules that go into a package when it is built for a target.
func GoLibraries(pkg, system, processor string) ([]Library, error) {
	const format = `{{if eq .ImportPath "runtime"}}Go {{.Dir}}/../..{{end}}{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	var complaints bytes.Buffer
	list := exec.Command("go", "list", "-deps", "-f", format, pkg)
	list.Stderr, list.Env = &complaints, append(os.Environ(), "GOOS="+system, "GOARCH="+processor)
	output, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w\n%s", err, bytes.TrimSpace(complaints.Bytes()))
	}
	var libraries []Library
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(output)))) {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		libraries = append(libraries, Library{name, folder})
	}
	return libraries, nil
}

// Text returns the notices for a product that is made of the libraries. One that has no notice asks for none.
func Text(product string, libraries []Library) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "%s contains the following.\n", product)
	if slices.ContainsFunc(libraries, func(l Library) bool { return l.Name == freeType }) {
		text.WriteString("It is based in part on the work of the FreeType Project (www.freetype.org).\n")
	}
	for _, library := range libraries {
		names, err := library.files()
		if err != nil {
			return "", err
		}
		for _, name := range names {
			notice, err := os.ReadFile(filepath.Join(library.Folder, name))
			if err != nil {
				return "", err
			}
			if !utf8.Valid(notice) { // FreeType's is older than that
				notice, _ = charmap.ISO8859_1.NewDecoder().Bytes(notice) // every byte has a meaning
			}
			fmt.Fprintf(&text, "\n\n==== %s: %s\n\n%s", library.Name, name, notice)
		}
	}
	return text.String(), nil
}

func (l Library) files() (names []string, err error) {
	isNotice := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`).MatchString
	entries, err := os.ReadDir(l.Folder)
	for _, entry := range entries {
		if !entry.IsDir() && isNotice(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	switch l.Name {
	case freeType:
		names = append(names, "licenses/ftl.txt") // our choice of its two
	case "golang.org/x/image":
		names = append(names, "font/gofont/ttfs/README") // the fonts have a copyright of their own
	}
	return names, err
}
