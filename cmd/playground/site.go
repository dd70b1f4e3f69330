package main

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/webapp"
	"github.com/neonforth/neonforth/words/draft"
)

const indexName = "index.html"

// A site is files by name.
type site map[string][]byte

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), indexName)
	if content, ok := s[name]; ok {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	} else {
		http.NotFound(w, r)
	}
}

// prepareFolder makes the folder, and refuses one that holds some other site.
func prepareFolder(folder string) error {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	}
	if has(indexName) && !has(webapp.RuntimeName) {
		return fmt.Errorf("%s has an %s that is not the playground's: name another folder", folder, indexName)
	}
	return draft.CannotWrite(folder, os.MkdirAll(folder, 0o777))
}

// write puts each file into the folder whole, and the index last, since it names the others.
func (s site) write(folder string) error {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return name == indexName })
	for _, name := range append(others, indexName) {
		if err := draft.WriteFile(filepath.Join(folder, name), s[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}
