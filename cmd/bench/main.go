// Bench times a folder of benchmarks on neonforth and on a peer, and prints a Markdown table of
// median times, their ratios and the ratios' geometric mean.
//
//	go run ./cmd/bench [flags] FOLDER
//
// The folder's expected.txt has a line for each benchmark: its name, then what it prints. NAME.fs
// defines main. Where NAME.nf exists, neonforth runs that instead. The commands are
//
//	neonforth --engine ENGINE FILE -e main
//	gforth-fast FILE -e "main bye"
//
// The peer may be any Gforth, installed or in the folder where it was built.
// They take turns within each round, so that a change in the machine's load falls on all alike.
// Times are wall-clock and include start-up. A run that fails or prints anything else than expected,
// white space aside, ends the comparison. A second table compares start-up alone: -e bye.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"
)

type options struct {
	folder            string
	neonforth         string
	peer, startupPeer string
	engines, only     []string
	runs, startupRuns int
	timeout           time.Duration
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	o, err := parse(args, stdout)
	if errors.Is(err, pflag.ErrHelp) {
		return 0
	}
	if err != nil {
		fmt.Fprintf(stderr, "bench: %v (see --help)\n", err)
		return 2
	}
	if err := compare(ctx, o, stdout, stderr); err != nil {
		fmt.Fprintln(stderr, "bench:", err)
		return 1
	}
	return 0
}

func parse(args []string, help io.Writer) (options, error) {
	var o options
	flags := pflag.NewFlagSet("bench", pflag.ContinueOnError)
	flags.StringVar(&o.neonforth, "neonforth", "", "the `program` to time (default: built from this checkout)")
	flags.StringSliceVar(&o.engines, "engine", []string{"auto"}, "the `engines` to time, separated by commas")
	flags.StringVar(&o.peer, "peer", "gforth-fast", "the `program` to compare with; it takes Gforth's arguments")
	flags.StringSliceVar(&o.only, "only", nil, "the `names` of the benchmarks to run (default: all)")
	flags.IntVar(&o.runs, "runs", 5, "runs of each benchmark; 0 for start-up alone, which needs no folder")
	flags.StringVar(&o.startupPeer, "startup-peer", "", "the `program` to compare start-up with (default: the one given to --peer, or else gforth)")
	flags.IntVar(&o.startupRuns, "startup-runs", 50, "runs of -e bye; 0 for none")
	flags.DurationVar(&o.timeout, "timeout", 2*time.Minute, "the longest that one run may take")
	flags.SortFlags = false
	flags.Usage = func() { fmt.Fprint(help, "usage: bench [flags] FOLDER\n", flags.FlagUsages()) }
	switch err := flags.Parse(args); {
	case err != nil:
		return o, err
	case min(o.runs, o.startupRuns) < 0 || max(o.runs, o.startupRuns) == 0:
		return o, errors.New("--runs and --startup-runs cannot be negative, or both 0")
	case len(o.engines) == 0:
		return o, errors.New("--engine names no engine")
	case flags.NArg() > 1 || flags.NArg() == 0 && o.runs > 0:
		return o, errors.New("give one folder of benchmarks")
	}
	if o.folder = flags.Arg(0); flags.Changed("peer") {
		o.startupPeer = cmp.Or(o.startupPeer, o.peer)
	}
	o.startupPeer = cmp.Or(o.startupPeer, "gforth")
	return o, nil
}

func compare(ctx context.Context, o options, stdout, progress io.Writer) error {
	var suite []benchmark
	if o.runs > 0 {
		var err error
		if suite, err = readSuite(o.folder, o.only); err != nil {
			return err
		}
	}
	if o.neonforth == "" {
		scratch, err := os.MkdirTemp("", "bench")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		o.neonforth = filepath.Join(scratch, "neonforth.exe") // Windows needs the suffix; others ignore it
		build := exec.CommandContext(ctx, "go", "build", "-o", o.neonforth, "github.com/neonforth/neonforth/cmd/neonforth")
		build.Env = append(os.Environ(), "CGO_ENABLED=0") // as the releases are built
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("cannot build neonforth (run in the checkout, or give --neonforth): %w\n%s", err, output)
		}
	}

	// race times the peer's command and then each engine on the same work.
	race := func(name, want string, runs int, peer []string, args ...string) (row, error) {
		fmt.Fprintln(progress, "timing", name)
		commands := [][]string{peer}
		for _, engine := range o.engines {
			commands = append(commands, append([]string{o.neonforth, "--engine", engine}, args...))
		}
		times, err := medianTimes(ctx, commands, want, runs, o.timeout)
		if err != nil {
			return row{}, fmt.Errorf("%s: %w", name, err)
		}
		return row{name: name, peer: times[0], engines: times[1:]}, nil
	}

	var rows []row
	for _, b := range suite {
		r, err := race(b.name, b.want, o.runs, gforth(o.peer, b.peerFile, "-e", "main bye"), b.file, "-e", "main")
		if err != nil {
			return err
		}
		rows = append(rows, r)
	}
	if len(rows) > 0 {
		writeTable(stdout, o.peer, o.engines, o.runs, rows)
	}
	if o.startupRuns > 0 {
		r, err := race("start-up", "", o.startupRuns, gforth(o.startupPeer, "-e", "bye"), "-e", "bye")
		if err != nil {
			return err
		}
		writeTable(stdout, o.startupPeer, o.engines, o.startupRuns, []row{r})
	}
	return nil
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
