package lib

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"time"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words"
)

// mute returns only the options that a check may have. One that is added later is left out until it is named here.
func (o Options) mute() Options {
	return Options{
		Check: o.Check, Memory: o.Memory, CellBits: o.CellBits, Engine: o.Engine, Dialect: o.Dialect, Size: o.Size, Args: o.Args,
		Folder: o.Folder, Files: o.Files, Sources: o.Sources, Carried: o.Carried, Gforth: o.Gforth, NoGraphics: o.NoGraphics,
		Wait: func(context.Context, time.Duration) error { return nil },
	}
}

// A refusal stops the word that asks for input, a change to a file or another program. An ior would be reported as the program's mistake.
type refusal struct {
	words.PlainKeyboard
	m *vm.Machine
}

// refused is why.
type refused struct{}

func (refused) Error() string { return "a check has no input, and changes no file" }
func (refused) Unwrap() error { return errors.ErrUnsupported }

func (r refusal) refuse() error {
	if r.m.Context() != nil { // and not while the system is being closed
		r.m.Stop(refused{})
	}
	return refused{}
}

type refusedProgram struct{ refused }

func (refusedProgram) Error() string { return "a check starts no program" }

func (r refusal) start(*exec.Cmd) error {
	r.m.Stop(refusedProgram{})
	return refusedProgram{}
}

func (r refusal) ReadLine(context.Context) (string, error) { return "", r.refuse() }
func (r refusal) ReadKey(context.Context) (byte, error)    { return 0, r.refuse() }
func (r refusal) KeyReady() bool                           { return true }

// readOnly files leave out devices and pipes too, since to read one may wait, or take what is meant for another.
type readOnly struct {
	files words.Files
	refusal
}

func (r readOnly) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	if flag != os.O_RDONLY {
		return nil, r.refuse()
	}
	return r.files.OpenFile(name, flag, perm)
}

func (r readOnly) Stat(name string) (fs.FileInfo, error) {
	info, err := r.files.Stat(name)
	if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, r.refuse()
	}
	return info, err
}

func (r readOnly) Readlink(name string) (string, error) { return r.files.Readlink(name) }

func (r readOnly) Mkdir(string, fs.FileMode) error { return r.refuse() }
func (r readOnly) Getwd() (string, error)          { return "", r.refuse() }
func (r readOnly) Chdir(string) error              { return r.refuse() }
func (r readOnly) Remove(string) error             { return r.refuse() }
func (r readOnly) Rename(string, string) error     { return r.refuse() }
