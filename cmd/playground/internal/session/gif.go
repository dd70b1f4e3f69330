package session

import (
	"bytes"
	"errors"
	"image"
	"iter"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/frames"
)

const (
	maxGIF   = 32 << 20
	lastRest = time.Second // before the animation starts again
)

func (s *Session) sendGIF(run iter.Seq2[*image.RGBA, time.Duration]) {
	if file, err := makeGIF(run); err != nil {
		s.post("no-gif", []byte(err.Error()))
	} else {
		s.post("gif", file)
	}
}

func makeGIF(run iter.Seq2[*image.RGBA, time.Duration]) ([]byte, error) {
	var file bytes.Buffer
	var gif *frames.GIF
	var before time.Duration
	rested := time.Now()
	for picture, at := range run {
		if gif == nil {
			gif = frames.NewGIF(&file, frames.Options{Size: picture.Bounds().Size(), Scale: 1, FPS: 1})
		}
		gif.Wait(max(at-before, 1)) // no time at all would mean that none was given
		if err := gif.Add(picture); err != nil {
			return nil, err
		}
		if before = at; file.Len() > maxGIF {
			return nil, errors.New("it would be larger than 32 MiB, which the command's --gif can write")
		}
		if time.Since(rested) > 50*time.Millisecond { // a browser delivers Stop and the keys only while all of Go waits
			time.Sleep(time.Millisecond)
			rested = time.Now()
		}
	}
	if gif == nil {
		return nil, frames.ErrNoFrames
	}
	gif.Wait(lastRest)
	err := gif.Close()
	return file.Bytes(), err
}
