package main

import (
	"bufio"
	"cmp"
	"fmt"
	"image"

	"github.com/neonforth/neonforth/cmd/internal/draft"
	"github.com/neonforth/neonforth/cmd/internal/player"
)

// An htmlExport writes the player's recording as a page. It is a [frames.Writer] that only counts its frames.
type htmlExport struct {
	file        *draft.File // nil once closed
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
	return file.FinishDurably(cmp.Or(h.player.WriteHTML(buffered), buffered.Flush()))
}

func (h *htmlExport) Discard() {
	if h.file != nil {
		h.file.Discard()
	}
}

// openHTML proves that the page can be written, and starts to record.
func (s *session) openHTML() error {
	if s.config.html == "" {
		return nil
	}
	file, err := draft.Open(s.config.html)
	if err == nil {
		s.record()
		s.exports.films = append(s.exports.films, &htmlExport{file: file, player: s.screen.player, most: s.config.picture.MaxFrames})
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
		s.terminal.Notice(fmt.Sprintf("warning: the run is too long for %s, which lacks the first %d frames", s.config.html, frames))
	}
	if printed > 0 {
		s.terminal.Notice(fmt.Sprintf("warning: the output is too long for %s, which lacks the first %d bytes", s.config.html, printed))
	}
}
