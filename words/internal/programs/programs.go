// Package programs starts other programs, in such a way that each can be ended with all that it has started in turn.
package programs

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"time"
)

// grace is how long a program has to end by itself, once it has been asked to.
const grace = 500 * time.Millisecond

// A Process is a program that has been started.
type Process struct {
	cmd   *exec.Cmd
	group group
	done  chan struct{}
	err   error
}

// Search is Direct for a name that is to be found on another path than this process's. Like package exec,
// it takes no program from a relative folder.
func Search(path, name string, args ...string) *exec.Cmd {
	for _, folder := range filepath.SplitList(path) {
		if found, err := exec.LookPath(filepath.Join(folder, name)); err == nil && filepath.IsAbs(found) {
			return Direct(found, args...)
		}
	}
	return &exec.Cmd{Path: name, Args: append([]string{name}, args...), Err: exec.ErrNotFound}
}

// Start starts a command.
func Start(cmd *exec.Cmd) (*Process, error) {
	g, err := startGroup(cmd)
	if err != nil {
		return nil, err
	}
	p := &Process{cmd: cmd, group: g, done: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.done)
	}()
	return p, nil
}

// A Status says how a program has ended: with an exit code, or by a signal if that is not zero.
type Status struct{ Code, Signal int }

// Wait waits for the program's end. If ctx is cancelled, it kills the program.
func (p *Process) Wait(ctx context.Context) (Status, error) {
	select {
	case <-p.done:
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		p.Kill()
		return Status{}, err
	}
	p.group.release()
	if _, failed := errors.AsType[*exec.ExitError](p.err); p.err != nil && !failed {
		return Status{}, p.err
	}
	return statusOf(p.cmd.ProcessState), nil
}

// Kill asks the program and its own to end, and after a moment makes them.
func (p *Process) Kill() {
	p.group.ask()
	p.EndsWithin(grace)
	p.group.kill()
	p.EndsWithin(grace)
	p.group.release()
}

// EndsWithin waits at most so long, and reports whether the program has ended.
func (p *Process) EndsWithin(d time.Duration) bool {
	select {
	case <-p.done:
	case <-time.After(d):
	}
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Abandon lets the program go on by itself.
func (p *Process) Abandon() { p.group.release() }
