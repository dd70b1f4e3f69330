// Bench times folders of benchmarks on neonforth and on a peer, and prints for each a Markdown table of
// median times, their ratios and the ratios' geometric mean.
//
//	go run ./cmd/bench [flags] [FOLDER]...
//
// With no folder it takes its own, which are under programs.
// A folder's expected.txt has a line for each benchmark: its name, then what it prints. NAME.fs
// defines main. Where NAME.nf exists, neonforth runs that instead. The commands are
//
//	neonforth --engine ENGINE FILE -e main
//	gforth-fast FILE -e "main bye"
//
// The peer may be any Gforth, installed or in the folder where it was built. If the folder has a kernels.c, that is
// built with cc -O2 -fno-tree-vectorize, and is a second peer for each benchmark whose name it has in quotes.
// It gets the name as its argument.
// They take turns within each round, so that a change in the machine's load falls on all alike.
// Times are wall-clock, or with --cpu the processor's, and include start-up. A run that fails or prints anything else than expected,
// white space aside, ends the comparison. A last table compares start-up alone: -e bye.
//
// With --browser each benchmark runs as a turnkey page instead, in a new tab each time. The page and the peer then both
// time main with utime, so start-up is left out and compiling is not. That needs npm, and the browsers on the PATH.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"time"

	"github.com/spf13/pflag"
)

type options struct {
	folders           []string
	neonforth, c      string
	peer, startupPeer string
	engines, only     []string
	browsers          []string
	runtime           string
	runs, startupRuns int
	cpu               bool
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
	flags.StringSliceVar(&o.browsers, "browser", nil, "time pages in these `browsers` instead: chromium, firefox")
	flags.StringVar(&o.runtime, "runtime", "", "the neonforth.wasm `file` of those pages (default: built from this checkout)")
	flags.StringVar(&o.peer, "peer", "gforth-fast", "the `program` to compare with; it takes Gforth's arguments")
	flags.StringVar(&o.c, "c", "", "the C `file` to compare with (default: the folder's kernels.c)")
	flags.StringSliceVar(&o.only, "only", nil, "the `names` of the benchmarks to run (default: all)")
	flags.IntVar(&o.runs, "runs", 5, "runs of each benchmark; 0 for start-up alone")
	flags.StringVar(&o.startupPeer, "startup-peer", "", "the `program` to compare start-up with (default: the one given to --peer, or else gforth)")
	flags.IntVar(&o.startupRuns, "startup-runs", 50, "runs of -e bye; 0 for none")
	flags.BoolVar(&o.cpu, "cpu", false, "take processor time, not wall-clock time, which a busy machine disturbs more")
	flags.DurationVar(&o.timeout, "timeout", 2*time.Minute, "the longest that one run may take")
	flags.SortFlags = false
	flags.Usage = func() { fmt.Fprint(help, "usage: bench [flags] [FOLDER]...\n", flags.FlagUsages()) }
	switch err := flags.Parse(args); {
	case err != nil:
		return o, err
	case min(o.runs, o.startupRuns) < 0 || max(o.runs, o.startupRuns) == 0:
		return o, errors.New("--runs and --startup-runs cannot be negative, or both 0")
	case slices.ContainsFunc(o.browsers, func(name string) bool { return name != "chromium" && name != "firefox" }):
		return o, errors.New("--browser takes chromium, firefox or both")
	case len(o.browsers) > 0 && (flags.Changed("engine") || o.runs == 0):
		return o, errors.New("--browser times only the benchmarks, on the page's own engine")
	case len(o.engines) == 0:
		return o, errors.New("--engine names no engine")
	}
	o.folders = flags.Args()
	if flags.Changed("peer") {
		o.startupPeer = cmp.Or(o.startupPeer, o.peer)
	}
	o.startupPeer = cmp.Or(o.startupPeer, "gforth")
	return o, nil
}
