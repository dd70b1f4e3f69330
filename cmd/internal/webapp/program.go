package webapp

import (
	"image"

	"github.com/neonforth/neonforth/words"
)

// A Program is all that a worker needs for one run. A zero field leaves the default.
type Program struct {
	Title string `json:"title"`
	Steps []Step `json:"steps"`
	// Sources are the files that include can find, by their clean names with forward slashes.
	Sources map[string][]byte `json:"sources"`

	Args      []string        `json:"args,omitzero"` // the program's name first
	Standard  bool            `json:"standard,omitzero"`
	Memory    int             `json:"memory,omitzero"`
	Size      image.Point     `json:"size,omitzero"`
	FrameRule words.FrameRule `json:"frameRule,omitzero"`
}

// A Step is a file to include or, if File is empty, code to run.
type Step struct {
	File string `json:"file,omitzero"`
	Code string `json:"code,omitzero"`
}
