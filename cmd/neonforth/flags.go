package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/neonforth/neonforth/cmd/internal/frames"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/words"
)

const usage = `Usage: neonforth [flags] [FILE | -e CODE]... [-- ARG...]

Runs the files and the code in the order given. With neither, it starts the
prompt, or runs standard input if that is no terminal. The file - is standard
input too. A .nf file is NEON, and a .fs, .fth or .4th file is standard Forth.

The ARGs are for the program, and so is all that follows a first file which
begins with #!. A standard program may take the files that follow it too.

`

// A step is one thing to run.
type step struct {
	kind stepKind
	text string
}

type stepKind int

const (
	fileStep    stepKind = iota // text is its name
	codeStep                    // text is the code
	exampleStep                 // text is its name
	inputStep                   // standard input
	promptStep                  // a -i that the program may take for its own
)

// A config is what the command line asks for.
type config struct {
	flags *pflag.FlagSet
	name  string // of the program
	steps []step
	args  []string

	first                  vm.Dialect   // of the first source, or zero until standard input has begun
	offered                map[int]span // by step
	script, endsWithDashes bool         // the first file begins with #!; the last argument is --

	carried, data fs.FS // the sources and the other files inside a stand-alone application

	interactive, std, sandbox, window, watch bool
	windowAddress                            string
	engine                                   vm.Engine
	memory, cellBits                         int
	frameRule                                words.FrameRule
	png, frames, gif, html                   string
	picture                                  frames.Options

	checking, lsp           bool
	turnkey, runtime        string
	carry                   []string
	examples, version, help bool
}

func newConfig() *config {
	f := pflag.NewFlagSet("neonforth", pflag.ContinueOnError)
	c := &config{flags: f, name: "neonforth", offered: map[int]span{}, picture: frames.Options{Size: image.Pt(512, 342), Scale: 1, FPS: 25, MaxFrames: 100_000}}
	f.SortFlags = false
	f.SetInterspersed(false) // so that parse sees where each file stands among the -e

	f.FuncP("eval", "e", "run `CODE`", func(code string) error {
		c.steps = append(c.steps, step{codeStep, code})
		return nil
	})
	f.BoolVarP(&c.interactive, "interactive", "i", false, "go to the prompt afterwards")
	f.Func("example", "load the example `NAME`, and run its demo if nothing follows", func(name string) error {
		name = strings.TrimSuffix(name, ".nf")
		c.steps = append(c.steps, step{exampleStep, name})
		return checkExample(name)
	})
	f.BoolVar(&c.examples, "examples", false, "list the examples")
	f.BoolVar(&c.checking, "check", false, "report the mistakes in the program, and change nothing")
	f.BoolVar(&c.lsp, "lsp", false, "be a language server on standard input and output")
	f.BoolVar(&c.window, "window", false, "show the picture live in a browser")
	f.Func("window-address", "write the window's address to the new `FILE`, and open no browser", c.setWindowAddress)
	f.BoolVar(&c.watch, "watch", false, "run again whenever a loaded file is saved")
	f.Func("png", "write the last picture to `FILE`", path(&c.png))
	f.Func("frames", "write each frame into `DIR`, as frame-000000.png and so on", path(&c.frames))
	f.Func("gif", "write the frames to `FILE` as an animation", path(&c.gif))
	f.Func("html", "write the run to `FILE` as one page that plays it", path(&c.html))
	f.Func("fps", "show `N` frames a second in the animation (25)", number(&c.picture.FPS, 1, 100))
	f.Func("frame-on", "end a frame by this `RULE`: auto, draw or manual (auto)",
		choice(&c.frameRule, "auto, draw or manual", map[string]words.FrameRule{"auto": words.FrameAuto, "draw": words.FrameOnDraw, "manual": words.FrameManual}))
	f.Func("size", "make the picture `WxH` pixels (512x342)", c.setSize)
	f.Func("scale", "enlarge the written pictures `N` times (1)", number(&c.picture.Scale, 1, frames.MaxSide))
	f.Func("max-frames", "stop rather than write more than `N` frames (100000)", number(&c.picture.MaxFrames, 1, 1<<31-1))
	f.BoolVar(&c.std, "std", false, "read -e, standard input and the prompt as standard Forth; also called --gforth")
	f.Func("cell", "make a cell `BITS` wide: 32 or 64 (64 if the first source is standard, else 32)", choice(&c.cellBits, "32 or 64", map[string]int{"32": 32, "64": 64}))
	f.BoolVar(&c.sandbox, "sandbox", false, "give the program no access to files or other programs")
	f.Func("memory", "limit the program's memory to `SIZE`, from 1M to 1G (1G if the first source is standard, else 256M)", c.setMemory)
	f.Func("engine", "run on this `ENGINE`: auto, threaded or native (auto)",
		choice(&c.engine, "auto, threaded or native", map[string]vm.Engine{"auto": vm.Auto, "threaded": vm.Threaded, "native": vm.Native}))
	f.Func("turnkey", "run nothing, but write the program as the executable `OUT`, or as a page if that ends in .html", path(&c.turnkey))
	f.Func("runtime", "with --turnkey: build on `FILE`, a neonforth for another system, or neonforth.wasm for a page", path(&c.runtime))
	f.Func("carry", "with --turnkey: carry the data file or folder `PATH` too; may be repeated", func(text string) error {
		c.carry = append(c.carry, "")
		return path(&c.carry[len(c.carry)-1])(text)
	})
	f.BoolVar(&c.version, "version", false, "print the version")
	f.BoolVarP(&c.help, "help", "h", false, "print this help")
	c.addGforthFlags()
	return c
}

// flagHelp lists the flags, without the value that pflag would show after each switch.
func (c *config) flagHelp() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	c.flags.VisitAll(func(f *pflag.Flag) {
		if f.Usage == "" {
			return
		}
		short := "   "
		if f.Shorthand != "" {
			short = "-" + f.Shorthand + ","
		}
		value, meaning := pflag.UnquoteUsage(f)
		if f.NoOptDefVal != "" {
			value = ""
		}
		fmt.Fprintf(table, "  %s --%s %s\t%s\n", short, f.Name, value, meaning)
	})
	table.Flush()
	return text.String()
}

// parse reads a command line. Carried, unless it is nil, has an application's files, in place of the disk.
func parse(args []string, carried fs.FS) (*config, error) {
	c := newConfig()
	c.carried = carried
	if err := c.parseSteps(args); err != nil {
		return nil, err
	}
	c.begin(c.opening(c.steps...))
	return c, c.check()
}

func (c *config) parseSteps(args []string) error {
	for files := 0; ; files++ {
		if err := c.flags.Parse(args); err != nil {
			return err
		}
		args = c.flags.Args()
		switch {
		case c.flags.ArgsLenAtDash() >= 0:
			c.args, c.endsWithDashes = args, len(args) == 0
			return nil
		case len(args) == 0:
			return nil
		}
		if line := c.shebang(args[0]); line != "" && files == 0 {
			c.addFile(args[0])
			c.args, c.script = args[1:], true
			c.std = c.std || strings.Contains(line, "gforth") || slices.Contains(strings.Fields(line), "--std") // as if that line had run it
			return nil
		}
		if cmp.Or(c.opening(c.steps...), c.opening(stepFor(args[0])), c.typed()) == vm.Standard {
			return c.parseOffered(args)
		}
		c.addFile(args[0])
		args = args[1:]
	}
}

func (c *config) addFile(name string) { c.steps = append(c.steps, stepFor(name)) }

func stepFor(name string) step {
	if name == "-" {
		return step{kind: inputStep}
	}
	return step{fileStep, name}
}

func (c *config) check() error {
	for flag, name := range map[string]string{"--png": c.png, "--gif": c.gif, "--html": c.html, "--turnkey": c.turnkey} {
		if name != "" && c.isSource(name) {
			return fmt.Errorf("%s would overwrite the program %s: give it the name of the file to write", flag, name)
		}
	}
	if c.turnkey != "" && len(c.steps) == 0 {
		return errors.New("--turnkey needs a program: give it files, -e or --example")
	}
	if c.turnkey == "" && (c.runtime != "" || c.carry != nil) {
		return errors.New("--runtime and --carry are for making an application: add --turnkey OUT")
	}
	if err := cmp.Or(c.checkWatch(), c.checkPage(), c.checkChecking()); err != nil {
		return err
	}
	return cmp.Or(c.checkTargets(), c.picture.Check())
}

// isSource reports whether a file is one that the command line runs, or is named like source.
func (c *config) isSource(name string) bool {
	target, err := os.Stat(name)
	if err != nil || !target.Mode().IsRegular() {
		return false
	}
	return vm.DialectOf(name) != 0 || slices.ContainsFunc(c.steps, func(s step) bool {
		source, err := os.Stat(s.text)
		return s.kind == fileStep && err == nil && os.SameFile(source, target)
	})
}

// title names the program for a person.
func (c *config) title() string {
	for _, s := range slices.Backward(c.steps) {
		if s.kind == fileStep || s.kind == exampleStep {
			return filepath.Base(s.text)
		}
	}
	return c.name
}

func path(name *string) func(string) error {
	return func(text string) error {
		if text == "" || strings.HasPrefix(text, "-") { // most likely the next flag
			return errors.New("a file's name is needed")
		}
		*name = text
		return nil
	}
}

func number(n *int, least, most int) func(string) error {
	return func(text string) (err error) {
		if *n, err = strconv.Atoi(text); err != nil || *n < least || *n > most {
			return fmt.Errorf("use a whole number from %d to %d", least, most)
		}
		return nil
	}
}

func choice[T comparable](chosen *T, names string, choices map[string]T) func(string) error {
	return func(text string) error {
		value, ok := choices[text]
		if !ok {
			return errors.New("use " + names)
		}
		*chosen = value
		return nil
	}
}

func (c *config) setSize(text string) error {
	const maxSide = 4096 // the port's own limit
	width, height, _ := strings.Cut(strings.ToLower(text), "x")
	size := &c.picture.Size
	if number(&size.X, 1, maxSide)(width) != nil || number(&size.Y, 1, maxSide)(height) != nil {
		return fmt.Errorf("use a width and a height from 1 to %d, as in 640x480", maxSide)
	}
	return nil
}

func (c *config) setMemory(text string) error {
	text = strings.ToUpper(text)
	digits := strings.TrimRight(text, "KMGIB")
	unit := map[string]int{"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30}[strings.TrimRight(text[len(digits):], "IB")]
	n, err := strconv.ParseFloat(digits, 64)
	if n *= float64(unit); err != nil || !(n >= 1<<20 && n <= 1<<30) {
		return errors.New("use a size from 1M to 1G, as in 64M")
	}
	c.memory = int(n)
	return nil
}
