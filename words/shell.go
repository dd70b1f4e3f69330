package words

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/files"
	"github.com/neonforth/neonforth/words/internal/programs"
)

const (
	codeUnsupported = -21
	codeProgram     = -4060

	longestCommand = 1 << 20
)

// shell is the state of the words that start other programs.
type shell struct {
	status    vm.Cell           // of the latest, as wait gives it in C
	output    vm.Cell           // the heap block that has what it printed, or 0
	variables map[string]string // that setenv has set
	pipes     map[vm.Cell]*child
}

// A child is a program that has been started, with the output that its host has sent nowhere.
type child struct {
	*programs.Process
	name           string
	output, errors spool
	reads          bool // what the program writes to its pipe
}

// A spool keeps a child's output until that has ended.
type spool struct {
	text  []byte
	limit int
	full  bool
}

func (s *spool) Write(text []byte) (int, error) {
	if s.full = len(s.text)+len(text) > s.limit; s.full {
		return 0, errNoMemory
	}
	s.text = append(s.text, text...)
	return len(text), nil
}

func defineShell(m *inside.Machine) {
	defineAll(m, []goWord{
		{"run-program", "( addr1 len1 ... addrn lenn n -- status )", "Run the program that the first string names, with the others as its arguments and no shell. Give its exit status.", with(func(s *Set, m *inside.Machine) {
			m.Push(exitStatus(s.runProgram(s.popProgram(m), false)))
		})},
		{"program-output", "( addr1 len1 ... addrn lenn n -- addr len status )", "Like run-program, but give what it prints too, which lasts until the next time.", with(func(s *Set, m *inside.Machine) {
			m.Push(exitStatus(s.runProgram(s.popProgram(m), true)))
		})},
		{"system", "( addr len -- )", "Have the shell run a line, and wait for it.", with(func(s *Set, m *inside.Machine) {
			s.runProgram(programs.Shell(popCommand(m, longestCommand)), false)
		})},
		{"sh-get", "( addr1 len1 -- addr2 len2 )", "Have the shell run a line, and give what it prints, which lasts until the next time.", with(func(s *Set, m *inside.Machine) {
			s.runProgram(programs.Shell(popCommand(m, longestCommand)), true)
		})},
		{"$?", "( -- n )", "How the latest program ended: 256 times its exit status, or else the signal that ended it.", with(func(s *Set, m *inside.Machine) {
			m.Push(s.shell.status)
		})},
		{"open-pipe", "( addr len fam -- fileid ior )", "Have the shell start a line, and give a file that reads its output or, with w/o, writes its input.", with((*Set).openPipe)},
		{"close-pipe", "( fileid -- n ior )", "Close a pipe, wait for its program, and give what $? does.", with((*Set).closePipe)},
		{"setenv", "( addr1 len1 addr2 len2 overwrite? -- )", "Give the environment variable that the first string names a value, for getenv and the programs that this one starts.", with((*Set).setenv)},
	})
}

func popCommand(m *inside.Machine, room int) string {
	text := m.PopBytes()
	if len(text) > room {
		m.Throw(codeParsedTooLong, fmt.Sprintf("the command is too long: the limit is %d bytes", longestCommand))
	}
	return string(text)
}

func (s *Set) popProgram(m *inside.Machine) *exec.Cmd {
	n := m.Pop()
	if n < 1 || int(n) > m.Depth()/2 {
		m.Throw(codeProgram, fmt.Sprintf("%d is not the number of strings, which are a program's name and its arguments", n))
	}
	words, room := make([]string, n), longestCommand
	for i := range slices.Backward(words) {
		words[i] = popCommand(m, room)
		room -= len(words[i])
	}
	if path, set := s.shell.variables["PATH"]; set && filepath.Base(words[0]) == words[0] {
		return programs.Search(path, words[0], words[1:]...)
	}
	return programs.Direct(words[0], words[1:]...)
}

// exitStatus gives that of a signal as shells do.
func exitStatus(s programs.Status) vm.Cell {
	if s.Signal != 0 {
		return vm.Cell(128 + s.Signal)
	}
	return vm.Cell(s.Code)
}

// permit throws unless the host lets a command be started. The host may change it.
func (s *Set) permit(cmd *exec.Cmd) {
	var err error
	switch {
	case s.options.Shell != nil:
		err = s.options.Shell(cmd)
	case runtime.GOOS == "js":
		err = errors.New("a browser has none")
	default:
		err = errors.New("the host has not granted that, by Options.Shell")
	}
	if err != nil {
		s.m.Fail(codeUnsupported, fmt.Errorf("cannot start another program: %w", err))
	}
}

// start is for a command that the host has permitted. What has been printed comes before the child's output.
func (s *Set) start(c *child, cmd *exec.Cmd) (err error) {
	s.aboutToWait()
	c.name, c.output.limit, c.errors.limit = cmd.Args[0], s.m.Unused(), s.m.Unused()
	if cmd.Stdout == nil {
		cmd.Stdout = &c.output
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &c.errors
	}
	cmd.Env = cmd.Environ()
	for _, name := range slices.Sorted(maps.Keys(s.shell.variables)) {
		cmd.Env = append(cmd.Env, name+"="+s.shell.variables[name])
	}
	c.Process, err = programs.Start(cmd)
	if e, ok := errors.AsType[*exec.Error](err); ok {
		return e.Err
	}
	return err
}

// finish waits for a child, and prints its errors if they were kept.
func (s *Set) finish(c *child) programs.Status {
	status, err := c.Wait(s.m.Context())
	if s.m.Poll(); c.output.full || c.errors.full {
		s.m.Throw(codeAllocate, "out of memory: there is no room for all that "+c.name+" prints")
	} else if err != nil {
		s.m.Fail(codeProgram, fileFailure("run", c.name, err))
	}
	s.shell.status = vm.Cell(status.Code<<8 | status.Signal)
	if len(c.errors.text) > 0 {
		_ = s.files.open[stderrID].Write(c.errors.text) // as a child's own write there may fail
	}
	return status
}

// runProgram pushes the program's output if that is wanted.
func (s *Set) runProgram(cmd *exec.Cmd, wantsOutput bool) programs.Status {
	c, m := new(child), s.m
	if s.permit(cmd); wantsOutput {
		cmd.Stdout = nil
	}
	if err := s.start(c, cmd); err != nil {
		m.Fail(codeProgram, fileFailure("run", c.name, err))
	}
	status := s.finish(c)
	if !wantsOutput {
		m.Type(c.output.text)
		return status
	}
	if s.shell.output != 0 {
		m.Free(s.shell.output)
		s.shell.output = 0
	}
	s.shell.output = newString(m, c.output.text)
	pushPair(m, s.shell.output, vm.Cell(len(c.output.text)))
	return status
}

func (s *Set) openPipe(m *inside.Machine) {
	method, line := m.Pop(), popCommand(m, longestCommand)
	cmd, c := programs.Shell(line), &child{reads: method == writeOnly}
	s.permit(cmd)
	name := fmt.Sprintf("the pipe of %.60q", line)
	id, err := s.files.addCounted(name, func() (*files.File, error) {
		if method != readOnly && method != writeOnly {
			return nil, errors.New("a pipe is r/o or w/o")
		}
		ours, theirs, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		if c.reads {
			ours, theirs = theirs, ours
			cmd.Stdin = theirs
		} else {
			cmd.Stdout = theirs
		}
		defer theirs.Close()
		if err := s.start(c, cmd); err != nil {
			return nil, errors.Join(err, ours.Close())
		}
		return files.Pipe(ours, c.reads), nil
	})
	if err == nil {
		s.keepPipe(id, c)
	}
	m.Push(id)
	s.pushResult(fileAction{-69, "open"}, name, err)
}

// keepPipe lets go of those that close-file has closed, once they have ended.
func (s *Set) keepPipe(id vm.Cell, c *child) {
	if s.shell.pipes == nil {
		s.shell.pipes = map[vm.Cell]*child{}
	}
	for old, c := range s.shell.pipes {
		if s.files.open[old] == nil && c.EndsWithin(0) {
			c.Abandon()
			delete(s.shell.pipes, old)
		}
	}
	s.shell.pipes[id] = c
}

func (s *Set) closePipe(m *inside.Machine) {
	id := m.Pop()
	c := s.shell.pipes[id]
	if c == nil {
		m.Push(0)
		s.pushResult(fileAction{-62, "close"}, fmt.Sprintf("file id %d", id), errors.New("it is not an open pipe"))
		return
	}
	s.aboutToWait()
	name, err := s.useFile(id, func(*files.File) error { return s.files.close(id) })
	delete(s.shell.pipes, id)
	s.finish(c)
	m.Type(c.output.text)
	m.Push(s.shell.status)
	s.pushResult(fileAction{-62, "close"}, name, err)
}

// killPipes is for a run that has been interrupted.
func (s *Set) killPipes() {
	for _, c := range s.shell.pipes {
		c.Kill()
	}
	clear(s.shell.pipes)
}

// endPipes follows the closing of the files. A program that was being written to gets time to deal with the rest.
func (s *Set) endPipes() {
	const patience = 2 * time.Second
	deadline := time.Now().Add(patience)
	for _, c := range s.shell.pipes {
		if c.reads {
			c.EndsWithin(time.Until(deadline))
			c.Abandon()
		} else {
			c.Kill()
		}
	}
	clear(s.shell.pipes)
}

func (s *Set) setenv(m *inside.Machine) {
	overwrite, value, name := m.Pop64() != 0, popCommand(m, longestCommand), popFileName(m)
	if name == "" || strings.ContainsAny(name, "=\x00") || strings.Contains(value, "\x00") {
		m.Throw(codeProgram, fmt.Sprintf("cannot set the environment variable %.60q: it needs a name with no = in it, and can hold no zero byte", name))
	}
	if !overwrite && s.variable(name) != "" {
		return
	}
	const entryCost = 64
	old, replaced := s.shell.variables[name]
	if !m.Hold(entryCost + len(name) + len(value)) {
		m.Throw(codeAllocate, noRoomFor(uint64(len(value))))
	} else if replaced {
		m.Release(entryCost + len(name) + len(old))
	} else if s.shell.variables == nil {
		s.shell.variables = map[string]string{}
	}
	s.shell.variables[name] = value
}

// variable returns the value of one in the program's environment.
func (s *Set) variable(name string) string {
	value, set := s.shell.variables[name]
	if !set && s.options.Getenv != nil {
		return s.options.Getenv(name)
	}
	return value
}
