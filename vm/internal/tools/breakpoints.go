package tools

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// A breakpoint goes by name, so that it outlasts the reloading of a file.
type breakpoint struct {
	label   string // folded
	builtIn bool
}

func (t *Tools) breakpointOf(w *dict.Word) breakpoint {
	return breakpoint{source.Fold(w.Label()), !t.Words.UsersOwn(w)}
}

func (t *Tools) breaksAt(w *dict.Word) bool {
	return w.Kind == dict.Colon && t.breakpoints[t.breakpointOf(w)]
}

func (t *Tools) setBreakpoints(subjects []subject, on bool) {
	for _, s := range subjects {
		switch w := s.word.Resolved(); {
		case !on:
			delete(t.breakpoints, t.breakpointOf(w))
		case w.Kind == dict.Colon && w.Routine.Places != nil:
			t.breakpoints[t.breakpointOf(w)] = true
		default:
			t.Faults.Throw(fault.WrongName, s.name+" has no source to stop in")
		}
	}
	t.ArmBreakpoints()
}

func (t *Tools) breakOrList() {
	if t.Reader.PeekName() != "" {
		t.setBreakpoints(t.parseSubjects(), true)
		return
	}
	var labels []string
	for b := range t.breakpoints {
		labels = append(labels, b.label)
	}
	slices.Sort(labels)
	if labels == nil {
		t.Out.Tell("There are no breakpoints.")
	}
	for _, label := range labels {
		t.Out.Tell(label)
	}
}

func (t *Tools) unbreak() {
	if t.Reader.PeekName() == "" {
		clear(t.breakpoints)
		t.ArmBreakpoints()
	} else {
		t.setBreakpoints(t.parseSubjects(), false)
	}
}

// ArmBreakpoints keeps a debugger watching for just as long as there are breakpoints.
func (t *Tools) ArmBreakpoints() {
	switch g, _ := t.Driver.Watcher.(*debugger); {
	case len(t.breakpoints) > 0 && t.Driver.Watcher == nil:
		t.Driver.Watcher = &debugger{Tools: t, standing: true}
	case len(t.breakpoints) == 0 && g != nil && g.standing && g.pace == toBreakpoint:
		t.Driver.Watcher = nil
	}
}
