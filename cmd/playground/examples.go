package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/neonforth/neonforth/lib"
)

// An example is a program that the page offers.
type example struct {
	Name    string `json:"name"`
	Text    string `json:"text"`
	Picture string `json:"picture,omitzero"` // its address, if the program draws
}

// examples returns the first visit's program and then the library's, and adds a picture of each to the site.
func (b *builder) examples(s site) []example {
	var examples []example
	names, _ := fs.Glob(lib.Examples(), "*.nf") // embedded files cannot fail
	for _, name := range names {
		text, _ := fs.ReadFile(lib.Examples(), name)
		examples = append(examples, example{Name: name, Text: string(text) + "\ndemo\n"}) // the file only defines demo
	}
	examples = slices.Insert(examples, 0, example{Name: "welcome.nf", Text: string(b.read(b.tools, "playground", "page", "welcome.nf"))})
	for i, e := range examples {
		picture, err := e.photograph()
		if err != nil && b.err == nil {
			b.err = fmt.Errorf("the example %s: %w", e.Name, err)
		}
		if picture != nil {
			name := "example-" + strings.TrimSuffix(e.Name, ".nf") + ".png"
			s[name] = picture
			examples[i].Picture = s.address(name)
		}
	}
	return examples
}

// photograph runs an example until it is well under way, and returns a PNG, or nil if it has drawn nothing.
func (e example) photograph() ([]byte, error) {
	const wellUnderWay = 255 // frames
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	var last image.Image
	frames := 0
	system, err := lib.New(lib.Options{
		Wait: func(context.Context, time.Duration) error { return nil },
		Frame: func(picture image.Image) error {
			if last, frames = picture, frames+1; frames == wellUnderWay {
				stop()
			}
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	defer system.Close()
	if err = system.Evaluate(ctx, e.Name, e.Text); err == nil {
		err = system.Finish(ctx)
	}
	if last == nil {
		return nil, nil // perhaps for want of an answer to its questions
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		return nil, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, last)
	return file.Bytes(), err
}
