package webapp

import (
	"cmp"
	"fmt"
	"image"

	"github.com/neonforth/neonforth/cmd/internal/carried"
	"github.com/neonforth/neonforth/cmd/internal/skim"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words"
)

// A Program is all that a worker needs for one run. A zero field leaves the default.
type Program struct {
	Title string `json:"title"`
	Steps []Step `json:"steps"`

	Sources carried.Files `json:"sources,omitzero"` // for include
	Data    carried.Files `json:"data,omitzero"`    // for every word that reads a file

	Args      []string        `json:"args,omitzero"` // the program's name first
	Standard  bool            `json:"standard,omitzero"`
	Sandbox   bool            `json:"sandbox,omitzero"` // it has no files but those that it carries
	CellBits  int             `json:"cellBits,omitzero"`
	Memory    int             `json:"memory,omitzero"`
	Size      image.Point     `json:"size,omitzero"`
	FrameRule words.FrameRule `json:"frameRule,omitzero"`
}

// A Step is a file to include or, if File is empty, code to run.
type Step struct {
	File string `json:"file,omitzero"`
	Code string `json:"code,omitzero"`
	Demo bool   `json:"demo,omitzero"` // the file is an example, whose demo is to run
}

// Typed returns the dialect of its code, and of the prompt.
func (p Program) Typed() vm.Dialect {
	if p.Standard {
		return vm.Standard
	}
	return vm.Neon
}

// Opening returns the dialect of its first source, or zero if it has none.
func (p Program) Opening() vm.Dialect {
	for _, s := range p.Steps {
		if s.File != "" {
			return cmp.Or(vm.DialectOf(s.File), p.Typed())
		}
		if dialect := skim.Opening(s.Code, p.Typed()); dialect != 0 {
			return dialect
		}
	}
	return 0
}

// maxCarried keeps a page within a phone's memory, where it is held several times over.
const maxCarried = 16 << 20

func (p Program) check() error {
	size := 0
	for _, files := range []carried.Files{p.Sources, p.Data} {
		for _, content := range files.Contents {
			size += len(content)
		}
	}
	if size > maxCarried {
		return fmt.Errorf("a page can carry 16 MiB of files, and these come to %.1f MiB", float64(size)/(1<<20))
	}
	return nil
}
