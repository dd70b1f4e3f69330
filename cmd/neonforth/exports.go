package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"

	"github.com/neonforth/neonforth/cmd/internal/frames"
	"github.com/neonforth/neonforth/cmd/internal/target"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
)

// An export is one of the files that the command line asks for.
type export struct{ flag, name string }

func (c *config) exportFiles() []export {
	all := []export{{"--png", c.png}, {"--gif", c.gif}, {"--html", c.html}}
	return slices.DeleteFunc(all, func(e export) bool { return e.name == "" })
}

// checkTargets refuses two exports to one file, however they spell it.
func (c *config) checkTargets() error {
	files := c.exportFiles()
	for i, e := range files {
		for _, other := range files[:i] {
			if target.Same(other.name, e.name) {
				return fmt.Errorf("%s and %s both name %s", other.flag, e.flag, e.name)
			}
		}
		if c.frames != "" && (target.Same(c.frames, e.name) || frames.FrameAt(c.frames, e.name) != "") {
			return fmt.Errorf("--frames and %s both name %s", e.flag, e.name)
		}
	}
	return nil
}

// targetAt returns an export's own name for the file that a path leads to, or "" if no export writes that file.
func (c *config) targetAt(path string) string {
	for _, e := range c.exportFiles() {
		if target.Same(path, e.name) {
			return e.name
		}
	}
	if c.frames == "" {
		return ""
	}
	return frames.FrameAt(c.frames, path)
}

// exports are the files of pictures that the command line asks for.
type exports struct {
	still  *frames.PNG
	gif    *frames.GIF
	folder *frames.Folder
	page   *htmlExport
	films  []frames.Writer // those that take every frame: all but the still
	count  int             // of the frames so far
	drawn  image.Image     // for the still: the last frame that was not blank, and in the end what takeStill chose
	told   bool            // the program has printed or waited, which a page shows even with no frame
	spared []string        // the older files that stay, because this run has nothing for them
}

// open proves that each can be written.
func (e *exports) open(c *config, guard *target.Guard) (err error) {
	options := c.picture
	options.Guard = guard
	guard.NewRun()
	input, _ := os.Stdin.Stat()
	for _, file := range c.exportFiles() {
		if old, err := os.Stat(file.name); err == nil && os.SameFile(old, input) {
			guard.NoteRead(file.name)
		}
	}
	if (c.frames != "" || c.gif != "") && !c.prompts() && terminal.Is(os.Stderr) {
		options.Progress = os.Stderr
	}
	if c.frames != "" { // first, since the others may be inside it
		if e.folder, err = frames.OpenFolder(c.frames, options); err != nil {
			return err
		}
		e.films, options.Progress = append(e.films, e.folder), nil
	}
	if c.gif != "" {
		if e.gif, err = frames.OpenGIF(c.gif, options); err != nil {
			return err
		}
		e.films = append(e.films, e.gif)
	}
	if c.png != "" {
		e.still, err = frames.OpenPNG(c.png, options)
	}
	return err
}

func (e *exports) wanted() bool { return e.still != nil || len(e.films) > 0 }

func (e *exports) add(frame image.Image) error {
	if e.count++; e.still != nil && !blank(frame) {
		e.drawn = frame
	}
	for _, film := range e.films {
		if err := film.Add(frame); err != nil {
			return err
		}
	}
	return nil
}

// takeStill chooses the picture for --png. For a program that failed just after it erased, that is the frame before.
func (e *exports) takeStill(picture func() image.Image, failed bool) {
	if e.still == nil {
		return
	}
	if last := picture(); !blank(last) || !failed {
		e.drawn = last
	}
}

// close finishes the files. A run that has nothing to put in one leaves the older file as it was.
func (e *exports) close(c *config, failed bool) (errs []error) {
	for _, film := range e.films {
		switch {
		case e.count == 0 && failed:
		case e.count == 0 && film == e.page && !e.told && target.Occupied(c.html):
			e.spared = append(e.spared, c.html)
		default:
			errs = append(errs, film.Close())
		}
	}
	switch {
	case e.drawn == nil:
	case e.count == 0 && blank(e.drawn) && target.Occupied(c.png):
		e.spared = append(e.spared, c.png)
	default:
		errs = append(errs, errors.Join(e.still.Add(e.drawn), e.still.Close()))
	}
	return slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

func (e *exports) discard() {
	if e.still != nil {
		e.still.Discard()
	}
	for _, film := range slices.Backward(e.films) {
		film.Discard()
	}
}

func blank(picture image.Image) bool {
	p, ok := picture.(*image.Paletted)
	if !ok {
		return false
	}
	for index, c := range p.Palette {
		if r, g, b, _ := c.RGBA(); r&g&b != 0xffff && bytes.IndexByte(p.Pix, byte(index)) >= 0 {
			return false
		}
	}
	return true
}
