package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/webapp"
)

// timedMain prints the microseconds that main takes, after what it prints itself.
const timedMain = "utime main utime 2swap d- cr d."

// A browser runs one page after another, through browser.js.
type browser struct {
	process *exec.Cmd
	pages   io.WriteCloser
	answers *json.Decoder
}

// compareInBrowsers times each benchmark as a turnkey page.
func (c comparison) compareInBrowsers(ctx context.Context, suites []suite) error {
	const module = "github.com/neonforth/neonforth"
	checkout, err := output(ctx, "go", "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return err
	}
	if c.runtime == "" {
		fmt.Fprintln(c.progress, "building the runtime") // which installs the library that drives the browsers too
		c.runtime = filepath.Join(c.scratch, "site", webapp.RuntimeName)
		if _, err := output(ctx, "go", "run", module+"/cmd/playground", "--out", filepath.Dir(c.runtime)); err != nil {
			return err
		}
	}
	var browsers []*browser
	for _, kind := range c.browsers {
		b, err := c.launch(filepath.Join(strings.TrimSpace(checkout), "cmd", "bench", "browser.js"), kind)
		if err != nil {
			return err
		}
		defer b.close()
		browsers = append(browsers, b)
	}
	for _, s := range suites {
		var rows []row
		for _, b := range s.benchmarks {
			fmt.Fprintln(c.progress, "timing", b.name)
			times, err := c.raceInBrowsers(ctx, b, browsers)
			if err != nil {
				return fmt.Errorf("%s: %w", b.name, err)
			}
			rows = append(rows, row{name: b.name, peer: times[0], engines: times[1:]})
		}
		writeTable(c.stdout, c.peer, c.browsers, c.runs, rows)
	}
	return nil
}

// raceInBrowsers returns the peer's median time, and then each browser's.
func (c comparison) raceInBrowsers(ctx context.Context, b benchmark, browsers []*browser) (medians []time.Duration, err error) {
	page := filepath.Join(c.scratch, b.name+".html")
	if _, err := output(ctx, c.neonforth, "--turnkey", page, "--runtime", c.runtime, b.file, "-e", timedMain); err != nil {
		return nil, err
	}
	defer os.Remove(page)
	names, times := append([]string{c.peer}, c.browsers...), make([][]time.Duration, 1+len(browsers))
	for range c.runs {
		for i, name := range names {
			var printed string
			ctx, cancel := context.WithTimeoutCause(ctx, c.timeout, fmt.Errorf("still running after %v (see --timeout)", c.timeout))
			if i == 0 {
				printed, err = output(ctx, gforth(c.peer, b.peerFile, "-e", timedMain+" bye")...)
			} else {
				printed, err = browsers[i-1].run(ctx, page)
			}
			err = cmp.Or(context.Cause(ctx), err)
			cancel()
			took, misprint := timeIn(printed, b.want)
			if err := cmp.Or(err, misprint); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			times[i] = append(times[i], took)
		}
	}
	for _, all := range times {
		medians = append(medians, median(all))
	}
	return medians, nil
}

// timeIn reads what timedMain has printed.
func timeIn(printed, want string) (time.Duration, error) {
	if words := strings.Fields(printed); len(words) > 0 && slices.Equal(words[:len(words)-1], strings.Fields(want)) {
		if microseconds, err := strconv.Atoi(words[len(words)-1]); err == nil {
			return time.Duration(microseconds) * time.Microsecond, nil
		}
	}
	return 0, fmt.Errorf("printed %.200q, want %q and a time", printed, want)
}

func output(ctx context.Context, command ...string) (string, error) {
	var complaints bytes.Buffer
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stderr, process.WaitDelay = &complaints, time.Second
	printed, err := process.Output()
	if err != nil {
		return "", fmt.Errorf("%q: %w%s", command, err, strings.TrimRight("\n"+complaints.String(), "\n"))
	}
	return string(printed), nil
}

func (c comparison) launch(script, kind string) (*browser, error) {
	process := exec.Command("node", script, kind)
	process.Env, process.Stderr = append(os.Environ(), "BUILT="+c.scratch), c.progress
	pages, pagesErr := process.StdinPipe()
	answers, answersErr := process.StdoutPipe()
	if err := cmp.Or(pagesErr, answersErr, process.Start()); err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", kind, err)
	}
	return &browser{process, pages, json.NewDecoder(answers)}, nil
}

// run returns what a page prints.
func (b *browser) run(ctx context.Context, page string) (string, error) {
	defer context.AfterFunc(ctx, func() { b.process.Process.Signal(os.Interrupt) })() // at which Node ends the browser too

	var answer struct{ Printed, Fault string }
	fmt.Fprintln(b.pages, page) // if that fails, there is no answer
	if err := b.answers.Decode(&answer); err != nil {
		return "", fmt.Errorf("the browser has gone: %w", err)
	} else if answer.Fault != "" {
		return "", fmt.Errorf("the page says: %s", answer.Fault)
	}
	return answer.Printed, nil
}

func (b *browser) close() {
	b.pages.Close()
	b.process.Wait() // any failure has been reported by run
}
