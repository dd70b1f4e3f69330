package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed programs
var programs embed.FS

// A comparison is one run of the command.
type comparison struct {
	options
	scratch          string
	stdout, progress io.Writer
}

func compare(ctx context.Context, o options, stdout, progress io.Writer) error {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	c := comparison{o, scratch, stdout, progress}
	suites, err := c.readSuites()
	if err != nil {
		return err
	}
	if c.neonforth == "" {
		c.neonforth = filepath.Join(scratch, "neonforth.exe") // Windows needs the suffix; others ignore it
		build := exec.CommandContext(ctx, "go", "build", "-o", c.neonforth, "github.com/neonforth/neonforth/cmd/neonforth")
		build.Env = append(os.Environ(), "CGO_ENABLED=0") // as the releases are built
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("cannot build neonforth (run in the checkout, or give --neonforth): %w\n%s", err, output)
		}
	}
	if len(c.browsers) > 0 {
		return c.compareInBrowsers(ctx, suites)
	}
	for _, s := range suites {
		if err := c.timeSuite(ctx, s); err != nil {
			return err
		}
	}
	if c.startupRuns > 0 {
		rows, err := c.race(ctx, "start-up", "", c.startupRuns, [][]string{gforth(c.startupPeer, "-e", "bye")}, "-e", "bye")
		if err != nil {
			return err
		}
		writeTable(stdout, c.startupPeer, c.engines, c.startupRuns, rows)
	}
	return nil
}

func (c comparison) readSuites() ([]suite, error) {
	if c.runs == 0 {
		return nil, nil
	}
	folders := c.folders
	if len(folders) == 0 {
		if err := os.CopyFS(c.scratch, programs); err != nil {
			return nil, err
		}
		folders, _ = filepath.Glob(filepath.Join(c.scratch, "programs", "*"))
	}
	return readSuites(folders, c.only)
}

func (c comparison) timeSuite(ctx context.Context, s suite) error {
	program, source, err := c.buildC(ctx, s.folder)
	if err != nil {
		return err
	}
	var againstPeer, againstC []row
	for _, b := range s.benchmarks {
		peers := [][]string{gforth(c.peer, b.peerFile, "-e", "main bye")}
		if strings.Contains(source, `"`+b.name+`"`) {
			peers = append(peers, []string{program, b.name})
		}
		rows, err := c.race(ctx, b.name, b.want, c.runs, peers, b.file, "-e", "main")
		if err != nil {
			return err
		}
		againstPeer, againstC = append(againstPeer, rows[0]), append(againstC, rows[1:]...)
	}
	writeTable(c.stdout, c.peer, c.engines, c.runs, againstPeer)
	writeTable(c.stdout, "C", c.engines, c.runs, againstC)
	return nil
}

// buildC returns a folder's C program with its source, or nothing if it has none.
func (c comparison) buildC(ctx context.Context, folder string) (program, source string, err error) {
	name := cmp.Or(c.c, filepath.Join(folder, "kernels.c"))
	text, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) && c.c == "" {
		return "", "", nil
	} else if err != nil {
		return "", "", err
	}
	program = filepath.Join(c.scratch, "kernels.exe")
	output, err := exec.CommandContext(ctx, cmp.Or(os.Getenv("CC"), "cc"), "-O2", "-fno-tree-vectorize", "-o", program, name, "-lm").CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		fmt.Fprintln(c.progress, "there is no C compiler, so C is left out")
		return "", "", nil
	} else if err != nil {
		return "", "", fmt.Errorf("cannot build %s: %w\n%s", name, err, output)
	}
	return program, string(text), nil
}

// race times the peers' commands and then each engine on the same work. It returns a row for each peer.
func (c comparison) race(ctx context.Context, name, want string, runs int, peers [][]string, args ...string) (rows []row, err error) {
	fmt.Fprintln(c.progress, "timing", name)
	commands := slices.Clone(peers)
	for _, engine := range c.engines {
		commands = append(commands, append([]string{c.neonforth, "--engine", engine}, args...))
	}
	times, err := c.medianTimes(ctx, commands, want, runs)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for i := range peers {
		rows = append(rows, row{name: name, peer: times[i], engines: times[len(peers):]})
	}
	return rows, nil
}

// gforth returns the command that runs a Gforth. One that was never installed is told of its own image and library.
func gforth(program string, args ...string) []string {
	command := []string{program}
	if path, err := exec.LookPath(program); err == nil {
		folder := filepath.Dir(path)
		image := filepath.Join(folder, "gforth.fi")
		if _, err := os.Stat(image); err == nil {
			command = append(command, "--image-file", image, "--path", folder+string(filepath.ListSeparator)+".")
		}
	}
	return append(command, args...)
}
