package lib

import (
	"cmp"
	"context"
	"image"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"time"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words"
)

// Options configure a system. The zero value is a system that reaches nothing outside itself.
type Options struct {
	// Input is what key and accept read. Nil is empty.
	Input io.Reader
	// Output receives what the program prints. Nil discards it.
	Output io.Writer
	// Folder holds the only files that the program may read and write. Nil is none. The caller closes it.
	Folder *os.Root
	// Args are what argc, arg and next-arg give, the program's name first.
	Args []string

	// Memory is the memory limit in bytes, from 1 MiB to 1 GiB. Zero means 256 MiB.
	Memory int
	// OutputLimit is how many bytes the program may print in all, to Output and ErrorOutput. Zero means no limit.
	OutputLimit int64
	// FolderLimit is how many bytes the program may write in all to Folder, or to Files. A new file counts for 4,096,
	// a gap that is left in a file for its length, and nothing is given back. Zero means no limit.
	FolderLimit int64
	// StepLimit is how many steps the program may take in all. A step is a token that is read, a call of one of the
	// program's words or through a token, or a turn of one of its loops. The count is the same on every run and engine.
	// Counting slows the program. Zero means no limit.
	StepLimit int64
	// CellBits is the width of a cell, 32 or 64. Zero means 64 if the Dialect is Standard, and otherwise 32.
	CellBits int
	// Engine runs compiled code. Zero means the fastest that works here.
	Engine vm.Engine
	// Dialect is that of text given to Evaluate, and of a file whose name implies none. Zero means NEON.
	Dialect vm.Dialect
	// Gforth is another way to say that the Dialect is Standard, as --gforth is for --std.
	Gforth bool

	// NoGraphics makes an error of each word that would draw or use the port.
	NoGraphics bool
	// Size is the port's. Zero means 512 x 342.
	Size image.Point
	// Frame receives each frame, and may keep it. An error stops the program.
	Frame func(image.Image) error
	// LendFrames spares the copy of each frame. Frame must then neither keep it nor change it.
	LendFrames bool
	// FrameRule says when a frame ends.
	FrameRule words.FrameRule

	// Check, unless it is zero, makes a system that looks for mistakes in what it is given to run, and reaches nothing:
	// it has no input, output or frames, starts no program, does not wait, and can only read its files. It goes on after an error, and
	// stops each word outside a definition after this long. [vm.Machine.Problems] has what it found.
	Check time.Duration

	// The rest is for a host that gives the program a terminal, a window or a whole disk, as the command does.

	// ErrorOutput receives what the program writes to the file stderr. Nil discards it.
	ErrorOutput io.Writer
	// Keyboard, unless it is nil, takes the place of Input.
	Keyboard words.Keyboard
	// Files, unless it is nil, takes the place of Folder.
	Files words.Files
	// Sources is where include looks before it looks among the program's files.
	Sources fs.FS
	// Carried holds files that the program can read and not change, even with no Files. They hide any of the same name.
	Carried fs.FS
	// Screen gives the program a mouse and a speaker.
	Screen words.Screen
	// Getenv is what getenv asks. Nil is an empty environment.
	Getenv func(name string) string
	// Shell lets the program start others, which can reach all that the process can, whatever else is granted. It is given
	// each command first, and may change it, or refuse with an error. Unless it sets them, the command has no input, its
	// output goes to Output and ErrorOutput when it has ended, and it has the process's environment. Nil refuses all.
	Shell func(*exec.Cmd) error
	// Wait is what ms does. Nil sleeps.
	Wait func(ctx context.Context, d time.Duration) error
	// Notice receives warnings, one line each.
	Notice func(text string)
	// Ask reads a command for the debugger.
	Ask func(ctx context.Context, prompt string) (string, error)
}

// limited returns the options with Check or OutputLimit applied.
func (o Options) limited() Options {
	if o.Check != 0 {
		return o.mute()
	}
	if o.OutputLimit != 0 {
		shared := &allowance{limit: o.OutputLimit}
		o.Output, o.ErrorOutput = shared.on(o.Output), shared.on(o.ErrorOutput)
	}
	return o
}

func (o Options) dialect() vm.Dialect {
	if o.Gforth {
		return cmp.Or(o.Dialect, vm.Standard)
	}
	return o.Dialect
}

func (o Options) fixed() fixedOptions {
	const defaultMemory = 256 << 20
	dialect := cmp.Or(o.dialect(), vm.Neon)
	shape := inside.Shape{Memory: cmp.Or(o.Memory, defaultMemory), CellBits: cmp.Or(o.CellBits, dialect.CellBits()), Engine: o.Engine}
	return fixedOptions{shape, cmp.Or(o.Size, words.DefaultSize()), dialect}
}

func (o Options) settings(dialect vm.Dialect) inside.Settings {
	return inside.Settings{Dialect: dialect, Output: o.Output, Notice: o.Notice, Ask: o.Ask, Check: o.Check, Steps: o.StepLimit}
}

func (o Options) world(m *vm.Machine) words.Options {
	if o.Files == nil && o.Folder != nil {
		o.Files = o.Folder
	}
	if o.Keyboard == nil && o.Input != nil {
		o.Keyboard = words.NewKeyboard(o.Input)
	}
	if o.Check != 0 {
		o.Shell = refusal{m: m}.start
		if o.Keyboard = (refusal{m: m}); o.Files != nil {
			o.Files = readOnly{o.Files, refusal{m: m}}
		}
	}
	return words.Options{
		Files: o.Files, FilesLimit: o.FolderLimit, Sources: o.Sources, Library: library, Keyboard: o.Keyboard, Args: o.Args, Wait: o.Wait,
		Carried: o.Carried, ErrorOutput: o.ErrorOutput, Size: o.Size, FrameRule: o.FrameRule, Frame: o.Frame, Screen: o.Screen,
		Getenv: o.Getenv, Shell: o.Shell, NoGraphics: o.NoGraphics, LendFrames: o.LendFrames,
	}
}
