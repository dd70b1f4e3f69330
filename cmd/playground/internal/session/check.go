package session

import (
	"context"
	"runtime"
	"strings"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/webapp"
	"github.com/neonforth/neonforth/lib"
)

// wordLimit is the time that a check gives each word outside a definition.
const wordLimit = 50 * time.Millisecond

// check returns the marks for the problems in a program's files.
func check(ctx context.Context, program webapp.Program) []mark {
	marks := []mark{}
	options := lib.Options{Check: wordLimit, Memory: defaultMemory, Files: disk{}, CellBits: program.Opening().CellBits()}
	system, err := newSystem(options, func() {})
	if err != nil { // a run will say why
		return marks
	}
	defer runtime.GC() // so that the next system has this one's memory
	defer system.Close()
	for _, step := range program.Steps {
		_ = system.Include(ctx, step.File) // what it found up to then stands
	}
	for _, problem := range system.Machine().Problems() {
		for _, m := range marksOf(problem) {
			if problem.Code == 0 {
				m.Severity, m.Message = "warning", strings.TrimPrefix(m.Message, "warning: ")
			}
			marks = append(marks, m)
		}
	}
	return marks
}
