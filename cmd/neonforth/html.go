package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"image"
	"io"
	"os"

	"github.com/neonforth/neonforth/cmd/internal/player"
	"github.com/neonforth/neonforth/cmd/internal/target"
)

// pageKind is both a recording and a turnkey page. Each is known by its block of compressed data.
func pageKind() target.Kind {
	const longestHead = 32 << 20 // that comes before the block: the scripts, and all that a page can carry
	return target.Kind{Name: "a page that neonforth wrote", Is: func(file *os.File) bool {
		if !target.Begins(file, "<!doctype html>") {
			return false
		}
		head, _ := io.ReadAll(io.LimitReader(file, longestHead))
		has := func(id string) bool {
			const gzipInBase64 = "H4sI"
			return bytes.Contains(head, []byte(`<script id="`+id+`" type="application/gzip">`+gzipInBase64))
		}
		return has("recording") || has("runtime")
	}}
}

// An htmlExport writes the player's recording as a page. It is a [frames.Writer] that only counts its frames.
type htmlExport struct {
	file        *target.File // nil once closed
	player      *player.Player
	count, most int
}

func (h *htmlExport) Add(image.Image) error {
	if h.count++; h.count > h.most {
		return fmt.Errorf("too many frames: the limit is %d (raise it with --max-frames)", h.most)
	}
	return nil
}

func (h *htmlExport) Close() error {
	file, buffered := h.file, bufio.NewWriter(h.file)
	h.file = nil
	return file.Finish(cmp.Or(h.player.WriteHTML(buffered), buffered.Flush()))
}

func (h *htmlExport) Discard() {
	if h.file != nil {
		h.file.Discard()
		h.file = nil
	}
}

// openHTML proves that the page can be written, and starts to record.
func (s *session) openHTML() error {
	if s.config.html == "" {
		return nil
	}
	file, err := s.guard.Open(s.config.html, pageKind())
	if err == nil {
		s.record()
		s.exports.page = &htmlExport{file: file, player: s.screen.player, most: s.config.picture.MaxFrames}
		s.exports.films = append(s.exports.films, s.exports.page)
	}
	return err
}

// warnOfDropped speaks up if the page could not hold the whole run.
func (s *session) warnOfDropped() {
	if s.config.html == "" {
		return
	}
	frames, printed := s.screen.player.Dropped()
	if frames > 0 {
		s.notice(fmt.Sprintf("warning: the run is too long for %s, which lacks the first %d frames", s.config.html, frames))
	}
	if printed > 0 {
		s.notice(fmt.Sprintf("warning: the output is too long for %s, which lacks the first %d bytes", s.config.html, printed))
	}
}
