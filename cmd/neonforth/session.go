package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"

	"github.com/neonforth/neonforth/cmd/internal/skim"
	"github.com/neonforth/neonforth/cmd/internal/target"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/prompt"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
	"github.com/neonforth/neonforth/cmd/neonforth/internal/watch"
	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words"
)

// A session is one system, wired to the terminal, the disk, the exports and the window.
// Under --watch, each run has a system and exports of its own.
type session struct {
	config         *config
	system         *lib.System
	arguments      arguments
	outline        skim.Reader // of standard input, up to its first word
	terminal       *terminal.Terminal
	screen         screen
	exports        exports
	interrupts     interrupts
	guard          target.Guard
	stdout, stderr outletWriter
	loaded         *watch.List // nil without --watch
	reported       string      // the last error, which a frame writer may bring up again
	fault          error       // of the prompt's last line, for the page
	prompted       bool
	serving        bool // the windows, while the prompt has the terminal
	unseen         unseen
}

// readsInput reports whether standard input is to be run after the steps.
func (c *config) readsInput() bool { return c.interactive || len(c.steps) == 0 }

func (c *config) prompts() bool { return c.readsInput() && terminal.Is(os.Stdin) }

func runSession(c *config) int {
	s := &session{config: c}
	s.terminal = terminal.New(func() { s.interrupts.raise(syscall.SIGINT) })
	defer s.terminal.Close()
	s.interrupts.within(context.Background())
	s.stdout, s.stderr = s.interrupts.outletTo(s.terminal), s.interrupts.outletTo(os.Stderr)
	s.guard.Stream = func(w io.Writer) io.Writer { return s.interrupts.outletTo(w) }
	s.interrupts.listen(func(status int) {
		s.guard.Abandon()
		s.terminal.Close()
		os.Exit(status)
	})
	s.screen.input, s.screen.terminal, s.screen.tick = s.terminal, s.terminal, s.tick
	if !terminal.Is(os.Stdin) {
		s.screen.input = words.NewKeyboard(os.Stdin)
	}
	defer s.closeWindow()
	if c.watch {
		return s.watch()
	}
	status, err := s.runOnce()
	return cmp.Or(complain(err), status)
}

// runOnce runs the command line on a fresh system. The error says why it could not start.
func (s *session) runOnce() (status int, err error) {
	ctx := s.interrupts.next()
	s.exports, s.reported, s.unseen = exports{}, "", unseen{}
	defer s.exports.discard()
	if err := s.exports.open(s.config, &s.guard); err != nil {
		return 0, err
	}
	if err := s.openHTML(); err != nil {
		return 0, err
	}
	if err := s.boot(); err != nil {
		return 0, err
	}
	if s.config.window && s.screen.window == nil {
		if err := s.openWindow(); err != nil {
			return 0, err
		}
	}
	s.followCalls()
	if s.interrupts.raised() { // before there was a run to cancel
		return s.interrupts.status(), s.system.Close()
	}
	outcome := s.run(ctx)
	if context.Cause(ctx) == errSaved {
		return statusOK, s.system.Close()
	}
	return s.finish(outcome), nil
}

func (s *session) boot() error {
	c := s.config
	options := c.options()
	options.Output, options.ErrorOutput, options.Keyboard, options.Screen = s, io.MultiWriter(s.stderr, &s.screen), &s.screen, &s.screen
	options.Wait, options.Notice, options.Ask, options.Shell = s.wait, s.notice, s.ask, s.lendStreams
	if (c.watch || s.exports.wanted()) && !c.sandbox {
		options.Files = &notingDisk{config: c, guard: &s.guard, watched: s.loaded}
	}
	if s.exports.wanted() || s.mayWatch() { // a frame that nobody wants is not worth its copy
		options.Frame = s.frame
	}
	system, err := c.boot(options, s.windowWord)
	if err != nil {
		return err
	}
	s.system = system
	s.arguments, err = argumentsOf(system)
	return err
}

// run runs the steps and then, if it is wanted, the user's input.
func (s *session) run(ctx context.Context) error {
	c := s.config
	err := c.eachStep(ctx, &s.arguments, func(step step, last bool) error { return s.runStep(ctx, step, last) })
	switch exit := new(vm.Exit); {
	case errors.Is(err, vm.ErrQuit) && c.watch:
		return nil
	case errors.Is(err, vm.ErrQuit), err == nil && c.readsInput():
	case c.prompts() && !errors.As(err, &exit) && !s.interrupts.ended():
		s.report(err)
	default:
		return err
	}
	return s.runInput(ctx)
}

func (s *session) runStep(ctx context.Context, step step, last bool) error {
	switch step.kind {
	case codeStep:
		return s.system.Evaluate(ctx, "-e", step.text)
	case inputStep:
		return s.runInput(ctx)
	case exampleStep:
		if err := s.system.Include(ctx, exampleFile(step.text)); err != nil || !last {
			return err
		}
		return s.system.Call(ctx, "demo")
	}
	if c := s.config; c.sandbox && c.carried == nil && !strings.HasPrefix(step.text, "examples/") {
		if _, err := os.Stat(step.text); err != nil { // include would blame the sandbox
			return fmt.Errorf("cannot include %s: %w", step.text, errors.Unwrap(err))
		}
	}
	return s.system.Include(ctx, step.text)
}

// runInput runs standard input, which the program shares through key and accept.
func (s *session) runInput(ctx context.Context) error {
	if terminal.Is(os.Stdin) {
		if len(s.config.steps) == 0 {
			fmt.Fprintln(s.terminal, "neonforth. Try help, or words. Tab completes a name, and Ctrl-D leaves.")
		}
		s.prompted = true
		return prompt.Run(inside.Of(s.system.Machine()), s.terminal, prompt.Host{
			Next: s.nextLine, Begin: s.beginLine, Report: s.report, Serve: s.serve, Watched: func() bool { return s.screen.window != nil },
		})
	}
	s.screen.ExpectSource()
	opening, failure := s.readOpening(func() (string, error) { return s.screen.inputLine(ctx) })
	m, read := inside.Of(s.system.Machine()), 0
	for {
		skip := read // after quit, blank lines stand for those already run, to keep the numbering
		err := m.Run(ctx, func() {
			m.Interpret(inside.Source{Name: "stdin", NextLine: func() (string, error) {
				if skip--; skip >= 0 {
					return "", nil
				}
				read++
				switch {
				case read <= len(opening):
					return opening[read-1], nil
				case failure != nil:
					return "", failure
				}
				if line, whole := s.screen.TakeLine(); whole {
					return string(line), nil
				}
				m.Flush() // whoever feeds the pipe may be waiting for an answer
				return s.screen.inputLine(ctx)
			}})
		})
		if !errors.Is(err, vm.ErrQuit) {
			return err
		}
	}
}

// nextLine is called on each return to the prompt.
func (s *session) nextLine() (context.Context, bool) {
	ctx := s.interrupts.next()
	if s.interrupts.ended() {
		return nil, false
	}
	if err := s.system.Finish(ctx); err != nil {
		s.report(err)
	}
	s.screen.idle(s.fault)
	s.fault = nil
	return s.interrupts.next(), !s.interrupts.ended()
}

// finish writes what is still to be written, however the program ended, and returns the exit status.
func (s *session) finish(outcome error) int {
	status := statusOK
	switch exit := new(vm.Exit); {
	case s.interrupts.ended():
		status = s.interrupts.status()
	case errors.As(outcome, &exit):
		status = exit.Status
	case errors.Is(outcome, context.Canceled):
		s.report(outcome)
		status = s.interrupts.status()
	case outcome != nil:
		s.report(outcome)
		status = statusError
	}
	if s.countTests() && status == statusOK {
		status = statusError
	}
	ctx, cancel := s.lastWords()
	defer cancel()
	errs := []error{s.finishRun(ctx, outcome)}
	if status == statusOK {
		s.adviseOnExample()
	}
	s.exports.takeStill(s.system.Picture, status != statusOK)
	files := outlet{interrupts: &s.interrupts, patience: 2 * grace} // the program may have a pipe open
	errs = append(errs, files.do(s.system.Close))                   // first, since it may write to an export's target
	errs = append(errs, s.exports.close(s.config, status != statusOK)...)
	if s.warnOfDropped(); status == statusOK {
		s.adviseOnExports()
	}
	for _, err := range errs {
		if err == nil || err == errStuck || ctx.Err() != nil && errors.Is(err, ctx.Err()) || strings.HasSuffix(s.reported, err.Error()) {
			continue
		}
		if s.report(err); status == statusOK {
			status = statusError
		}
	}
	s.say(func() {})          // to end the line
	if s.interrupts.ended() { // the signal may have come only now
		return cmp.Or(s.interrupts.status(), status)
	}
	return status
}

// countTests says how the program's tests went, if it had any, and reports whether one failed. At the prompt each has had its answer.
func (s *session) countTests() bool {
	run, failed := inside.Of(s.system.Machine()).Tests()
	if run == 0 || s.prompted {
		return false
	}
	s.say(func() { fmt.Fprintf(os.Stderr, "tests: %d passed, %d failed\n", run-failed, failed) })
	return failed > 0
}

// finishRun ends the last frame, and then the recording.
func (s *session) finishRun(ctx context.Context, outcome error) error {
	err := s.system.Finish(ctx)
	if s.screen.player != nil {
		s.screen.player.End(cmp.Or(outcome, err))
	}
	return err
}

func (s *session) report(err error) {
	s.reported, s.fault = err.Error(), err
	switch thrown, isThrow := errors.AsType[*vm.Error](err); {
	case isThrow && thrown.Aborted(): // the standard has it say nothing
		s.say(func() {})
	case isThrow && thrown.Position.File != "":
		text := strings.TrimSuffix(thrown.Report(terminal.Colours(os.Stderr)), "\n")
		s.say(func() { fmt.Fprintln(os.Stderr, text) })
	default:
		s.say(func() { complain(err) })
	}
}

func (s *session) notice(text string) { s.say(func() { s.terminal.Notice(text) }) }

// say runs what writes to standard error, on a line of its own, unless that is stuck.
func (s *session) say(write func()) {
	s.stderr.do(func() error {
		s.terminal.EndLine()
		write()
		return nil
	})
}

// Write is the program's output. A closed pipe ends the session, even if the program catches the error.
func (s *session) Write(text []byte) (int, error) {
	s.screen.Write(text)
	s.exports.told = true
	n, err := s.stdout.Write(text)
	if isClosedPipe(err) {
		s.interrupts.raise(syscall.SIGPIPE)
	}
	return n, err
}

// ask reads a command for the debugger.
func (s *session) ask(ctx context.Context, question string) (string, error) {
	if s.serving {
		return "", errors.New("the prompt has the terminal: to debug a window's action, run eventloop")
	}
	if terminal.Is(os.Stdin) {
		return s.terminal.Ask(ctx, question)
	}
	return s.screen.inputLine(ctx)
}
