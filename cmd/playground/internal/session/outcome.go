package session

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// An outcome is what the editor and the prompt need to know when a job has ended.
type outcome struct {
	Marks      []mark  `json:"marks,omitempty"`
	Entries    []entry `json:"entries,omitempty"` // that programs have added
	Unfinished bool    `json:"unfinished"`        // a definition is open
}

// A mark is something to say about a token in the source.
type mark struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Token    string `json:"token"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
}

type entry struct {
	Name   string `json:"name"`
	Class  string `json:"class,omitempty"`
	Effect string `json:"effect,omitempty"`
	Doc    string `json:"doc,omitempty"`
}

func (r *runner) outcome(err error) outcome {
	if r.system == nil {
		return outcome{}
	}
	return outcome{marksOf(err), entriesOf(r.system, false), inside.Of(r.system.Machine()).Unfinished()}
}

// marksOf puts an error at the place to blame, and at its innermost place in each other file that led there.
func marksOf(err error) (marks []mark) {
	thrown, ok := errors.AsType[*vm.Error](err)
	if !ok || errors.Is(err, context.Canceled) {
		return nil
	}
	marked := map[string]bool{"": true}
	add := func(at vm.Position, message string) {
		_, token, _ := at.Text()
		marks, marked[at.File] = append(marks, mark{at.File, at.Line, at.Column, token, "error", message}), true
	}
	blamed := thrown.Blamed()
	for _, e := range blamed {
		if e.Position.File != "" {
			add(e.Position, e.Message)
		}
	}
	outermost := blamed[len(blamed)-1]
	for _, call := range outermost.Backtrace {
		if !marked[call.Position.File] {
			add(call.Position, outermost.Message)
		}
	}
	return marks
}

// Glossary returns the entries of the built-in words, as JSON. That loads the whole library, which a page cannot wait for.
func Glossary() ([]byte, error) {
	system, err := newSystem(lib.Options{Memory: defaultMemory}, func() {})
	if err != nil {
		return nil, err
	}
	defer system.Close()
	return json.Marshal(entriesOf(system, true))
}

// entriesOf returns the words and methods that are built in, or else the newest of those that are not.
func entriesOf(system *lib.System, builtIn bool) (entries []entry) {
	const mostAdded = 5000
	for _, e := range inside.Of(system.Machine()).Entries() {
		if file := e.Position.File; builtIn || file != "" && !strings.HasPrefix(file, "lib/") {
			entries = append(entries, entry{e.Name, e.Class, e.Effect, e.Doc})
		}
	}
	return entries[max(len(entries)-mostAdded, 0):]
}
