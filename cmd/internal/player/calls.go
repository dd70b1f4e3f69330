package player

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const (
	maxCalls   = 100 // kept with a frame, from the innermost outwards
	maxLocals  = 16  // of each
	maxExcerpt = 120 // bytes of each part of a line of source
)

// A stack is the calls of a frame, as [inside.Machine.NotedCalls] gives them.
type stack struct {
	calls  []inside.Call
	deeper bool
}

// appendLocals appends a call's locals as a page shows them.
func appendLocals(text []byte, call inside.Call) []byte {
	for i, l := range call.Locals {
		if i > 0 {
			text = append(text, ' ')
		}
		if i == maxLocals {
			return append(text, "…"...)
		}
		text = append(append(append(text, shortened(l.Name)...), '='), shortened(l.Value)...)
	}
	return text
}

// A site is a call in the source, as a page shows it.
type site struct {
	Word    string `json:"word"` // that makes the call; empty for the text interpreter
	File    string `json:"file"` // without its folder, since a page may be handed out
	Line    int    `json:"line"`
	Before  string `json:"before"`
	Token   string `json:"token"`
	After   string `json:"after"`
	Further int    `json:"further,omitempty"` // in a fault: calls left out after this one
}

func siteOf(call vm.Frame) site {
	before, token, after := call.Position.Text()
	if before = strings.TrimLeft(before, " \t"); len(before) > maxExcerpt {
		before = "…" + strings.ToValidUTF8(before[len(before)-maxExcerpt:], "")
	}
	return site{
		Word: excerpt(call.Word), File: excerpt(filepath.Base(call.Position.File)), Line: call.Position.Line,
		Before: strings.Clone(before), Token: excerpt(token), After: excerpt(after), Further: call.Folded,
	}
}

// excerpt returns a copy of the start of text, which does not keep a long line alive.
func excerpt(text string) string { return strings.Clone(shortened(text)) }

func shortened(text string) string {
	if len(text) > maxExcerpt {
		return strings.ToValidUTF8(text[:maxExcerpt], "") + "…"
	}
	return text
}

func (s site) bytes() int {
	const overhead = 200
	return overhead + len(s.Word) + len(s.File) + len(s.Before) + len(s.Token) + len(s.After)
}

// A fault is why a program stopped short.
type fault struct {
	Message     string `json:"message"`
	Interrupted bool   `json:"interrupted,omitempty"`
	Site        *site  `json:"site,omitempty"`
	Calls       []site `json:"calls,omitempty"` // the innermost first
}

// faultOf returns nil for a program that ended well.
func faultOf(outcome error) *fault {
	if outcome == nil {
		return nil
	}
	if exit, ok := errors.AsType[*vm.Exit](outcome); ok {
		if exit.Status == 0 {
			return nil
		}
		return &fault{Message: fmt.Sprint("the program left with status ", exit.Status)}
	}
	f := &fault{Message: outcome.Error(), Interrupted: errors.Is(outcome, context.Canceled)}
	if thrown, ok := errors.AsType[*vm.Error](outcome); ok {
		blamed := thrown.Blamed()[0]
		if f.Message = blamed.Message; blamed.Position.File != "" {
			f.Site = new(siteOf(vm.Frame{Position: blamed.Position}))
		}
		for _, call := range thrown.Backtrace {
			f.Calls = append(f.Calls, siteOf(call))
		}
	} else if f.Interrupted {
		f.Message = "interrupted"
	}
	return f
}
