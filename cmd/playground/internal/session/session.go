// Package session runs programs and the prompt's lines for a page, and shows them in a player.
//
// A message either way is a kind and some bytes, which are JSON unless this says otherwise. page/messages.ts has the
// same types. From the page:
//
//	run      a webapp.Program, to run in a new system. The run then ends.
//	load     the same, but the system stays for the prompt
//	line     a line for the prompt, as plain text
//	check    a webapp.Program whose files are to be checked
//	stop     stop what is running. The four above do that too.
//	gif      make a GIF of the run so far
//	player   for the player
//
// To the page:
//
//	ready    the session can be sent messages
//	heard    the answer to each of the first five: what was running will stop at once. A worker that does not
//	         say so soon has to be ended. A done that comes before a job is heard is an earlier job's.
//	problems the marks that a check has made
//	done     the outcome of a job, which is any of the first four, unless another has taken its place
//	gif      the file's bytes
//	no-gif   why there is none, as plain text
//	refusal  why a message made no sense, as plain text
//	player   from the player
//
// The user's files pass between the page and the worker's script, which keeps them where package os finds them.
package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/neonforth/neonforth/cmd/internal/player"
	"github.com/neonforth/neonforth/cmd/internal/webapp"
)

// A Session is one worker's state.
type Session struct {
	post func(kind string, data []byte)
	wake chan struct{}

	mu     sync.Mutex
	next   func() // the job that is to follow the running one
	cancel func() // of the latest job
	player *player.Player
	page   *player.Page

	runner runner // for Serve's goroutine alone
}

// New returns a session that sends its messages through post, from several goroutines.
func New(post func(kind string, data []byte)) *Session {
	return &Session{post: post, wake: make(chan struct{}, 1), cancel: func() {}}
}

// Serve runs what the page asks for, one thing at a time, until ctx is done.
func (s *Session) Serve(ctx context.Context) {
	defer s.close()
	defer context.AfterFunc(ctx, func() { s.replace(nil) })()
	s.post("ready", nil)
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		}
		s.mu.Lock()
		job := s.next
		s.next = nil
		s.mu.Unlock()
		if job != nil {
			job()
		}
		s.attend(ctx)
	}
}

func (s *Session) close() {
	if s.runner.close(); s.player != nil {
		s.player.Close()
	}
}

// Receive takes a message from the page. It does not wait for the program.
func (s *Session) Receive(kind string, data []byte) {
	if err := s.obey(kind, data); err != nil {
		s.post("refusal", []byte(err.Error()))
	}
}

func (s *Session) obey(kind string, data []byte) error {
	s.mu.Lock()
	p, page := s.player, s.page
	s.mu.Unlock()
	switch {
	case kind == "run" || kind == "load":
		var program webapp.Program
		if err := decode(data, &program); err != nil {
			return err
		}
		if p == nil {
			p = s.startPlayer(program)
		}
		s.replace(func(ctx context.Context) error { return s.run(ctx, p, program, kind == "load") })
	case kind == "check":
		var program webapp.Program
		if err := decode(data, &program); err != nil {
			return err
		}
		s.replace(func(ctx context.Context) error {
			postJSON(s, "problems", check(ctx, program))
			return nil
		})
	case p == nil:
		return errors.New("no program has been run")
	case kind == "line":
		s.replace(func(ctx context.Context) error { return s.runner.line(ctx, string(data)) })
	case kind == "stop":
		s.replace(nil)
	case kind == "gif":
		go s.sendGIF(p.Frames()) // which are taken now, before another run can replace them
	case kind == "player":
		return page.Obey(data)
	default:
		return fmt.Errorf("there is no message called %s", kind)
	}
	return nil
}

// decode refuses a field that it does not know, which a newer command may have put into a turnkey page.
func decode(data []byte, into *webapp.Program) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("this %s cannot run the program: %w", webapp.RuntimeName, err)
	}
	return nil
}

// startPlayer waits for the first program, which says how large the picture is.
func (s *Session) startPlayer(program webapp.Program) *player.Player {
	p := player.New(player.Options{Title: program.Title, Size: sizeOf(program), Memory: recordingMemory})
	page, _ := p.Join() // there is room for the first
	s.mu.Lock()
	defer s.mu.Unlock()
	s.player, s.page = p, page
	go func() {
		for {
			update, err := page.Next(context.Background())
			if err != nil {
				return // the player is closed
			}
			s.post("player", update)
		}
	}()
	return p
}

// replace stops the running job, and has another follow it unless that is nil.
func (s *Session) replace(job func(context.Context) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancel()
	s.post("heard", nil)
	if job != nil {
		ctx, cancel := context.WithCancel(context.Background())
		s.cancel = cancel
		s.next = func() {
			defer cancel()
			s.finish(job(ctx))
		}
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Session) run(ctx context.Context, p *player.Player, program webapp.Program, stay bool) error {
	err := s.runner.start(p, program)
	if err == nil {
		err = s.runner.run(ctx, program.Steps)
	}
	if s.runner.prompts = stay; stay {
		p.Idle(err)
	} else {
		p.End(err)
	}
	return err
}

// attend keeps windows live until the next job. A stop ends their handler, and begins this again.
func (s *Session) attend(ctx context.Context) {
	wanted, cancel := context.WithCancel(ctx)
	defer cancel()
	s.mu.Lock()
	idle := s.next == nil && s.runner.prompts && s.runner.system != nil
	if idle {
		s.cancel = cancel
	}
	s.mu.Unlock()
	if idle {
		s.runner.attend(wanted)
	}
}

func (s *Session) finish(err error) {
	result := s.runner.outcome(err)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next == nil {
		postJSON(s, "done", result)
	}
}

func postJSON[T outcome | []mark](s *Session, kind string, message T) {
	data, _ := json.Marshal(message) // it has only strings and whole numbers
	s.post(kind, data)
}
