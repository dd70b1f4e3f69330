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

type suite struct {
	folder     string
	benchmarks []benchmark
}

// readSuites returns the folders' benchmarks, or those of them that only names.
func readSuites(folders, only []string) (suites []suite, err error) {
	var names []string
	for _, folder := range folders {
		all, err := readSuite(folder)
		if err != nil {
			return nil, err
		}
		s := suite{folder: folder}
		for _, b := range all {
			names = append(names, b.name)
			if len(only) == 0 || slices.Contains(only, b.name) {
				s.benchmarks = append(s.benchmarks, b)
			}
		}
		suites = append(suites, s)
	}
	for _, name := range only {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there is no %q, only %s", name, strings.Join(names, ", "))
		}
	}
	return suites, nil
}

// readSuite returns the benchmarks of a folder in the order of its expected.txt.
func readSuite(folder string) ([]benchmark, error) {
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
	if len(suite) == 0 {
		return nil, fmt.Errorf("%s lists no benchmark", list)
	}
	return suite, nil
}
