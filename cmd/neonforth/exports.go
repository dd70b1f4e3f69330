package main

import (
	"bytes"
	"errors"
	"image"
	"os"
	"slices"

	"github.com/neonforth/neonforth/cmd/internal/frames"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
)

// exports are the files of pictures that the command line asks for.
type exports struct {
	still *frames.PNG
	gif   *frames.GIF
	films []frames.Writer // those that take every frame, the GIF among them
	count int             // of the frames so far
	drawn image.Image     // the last frame that was not blank, if there is a still
}

// open proves that each can be written.
func (e *exports) open(c *config) (err error) {
	options := c.picture
	if (c.frames != "" || c.gif != "") && !c.prompts() && terminal.Is(os.Stderr) {
		options.Progress = os.Stderr
	}
	if c.frames != "" { // first, since the others may be inside it
		folder, err := frames.OpenFolder(c.frames, options)
		if err != nil {
			return err
		}
		e.films, options.Progress = append(e.films, folder), nil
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

// close finishes the files. A program that failed before it drew anything leaves the old ones as they were,
// and for one that failed just after it erased, the still is the frame before.
func (e *exports) close(picture func() image.Image, failed bool) (errs []error) {
	if e.count > 0 || !failed {
		for _, film := range e.films {
			errs = append(errs, film.Close())
		}
	}
	if e.still != nil {
		last := picture()
		if failed && blank(last) {
			last = e.drawn
		}
		if last != nil {
			errs = append(errs, errors.Join(e.still.Add(last), e.still.Close()))
		}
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
