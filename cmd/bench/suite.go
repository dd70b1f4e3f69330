package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

type benchmark struct {
	name           string
	file, peerFile string
	want           string // what it prints, with single spaces between the words
}

// readSuite returns the benchmarks of a folder in the order of its expected.txt,
// or those of them that only names.
func readSuite(folder string, only []string) ([]benchmark, error) {
	// Gforth looks for a relative name along its own path first.
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	list := filepath.Join(folder, "expected.txt")
	text, err := os.ReadFile(list)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return nil, err
	}
	var suite []benchmark
	var names []string
	for line := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		name := words[0]
		if slices.Contains(names, name) {
			return nil, fmt.Errorf("%s lists %s twice", list, name)
		}
		names = append(names, name)
		if len(only) > 0 && !slices.Contains(only, name) {
			continue
		}
		stem := filepath.Join(folder, name)
		b := benchmark{name: name, file: stem + ".nf", peerFile: stem + ".fs", want: strings.Join(words[1:], " ")}
		if _, err := os.Stat(b.peerFile); err != nil {
			return nil, fmt.Errorf("%s lists %s: %w", list, name, err)
		}
		if _, err := os.Stat(b.file); err != nil {
			b.file = b.peerFile
		}
		suite = append(suite, b)
	}
	for _, name := range only {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("%s has no %q, only %s", list, name, strings.Join(names, ", "))
		}
	}
	if len(suite) == 0 {
		return nil, fmt.Errorf("%s lists no benchmark", list)
	}
	return suite, nil
}
