package main

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// medianTimes runs the commands in turn, round after round, and returns the median time of each.
func (o options) medianTimes(ctx context.Context, commands [][]string, want string, rounds int) ([]time.Duration, error) {
	times := make([][]time.Duration, len(commands))
	for range rounds {
		for i, command := range commands {
			took, err := o.timeRun(ctx, command, want)
			if err != nil {
				return nil, fmt.Errorf("%q: %w", command, err)
			}
			times[i] = append(times[i], took)
		}
	}
	medians := make([]time.Duration, len(commands))
	for i := range medians {
		medians[i] = median(times[i])
	}
	return medians, nil
}

func (o options) timeRun(ctx context.Context, command []string, want string) (time.Duration, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, o.timeout, fmt.Errorf("still running after %v (see --timeout)", o.timeout))
	defer cancel()
	var stdout, stderr strings.Builder
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stdout, process.Stderr = &stdout, &stderr
	process.WaitDelay = time.Second // a wrapper script's child may hold the pipes
	start := time.Now()
	err := process.Run()
	took := time.Since(start)
	switch got := strings.Join(strings.Fields(stdout.String()), " "); {
	case ctx.Err() != nil:
		return 0, context.Cause(ctx)
	case err != nil:
		return 0, fmt.Errorf("%w%s", err, strings.TrimRight("\n"+stderr.String(), "\n"))
	case got != want:
		return 0, fmt.Errorf("printed %.200q, want %q", got, want)
	case o.cpu:
		return process.ProcessState.UserTime() + process.ProcessState.SystemTime(), nil
	}
	return took, nil
}

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
