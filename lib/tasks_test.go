package lib_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words"
)

const spinner = "variable n  4096 task t  : spin t activate begin 1 n +! pause again ; "

func standard(options lib.Options) lib.Options {
	options.Dialect = vm.Standard
	return options
}

func TestATasksErrorHasItsOwnBacktrace(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		system := boot(t, standard(lib.Options{Engine: engine}))
		err := system.Evaluate(t.Context(), "input", "4096 task t\n: half 0 / ;\n: go t activate 1 half ;\n: main go ['] pause catch ;\nmain")
		var calls []string
		for _, f := range wantThrow(t, err, -10).Backtrace {
			calls = append(calls, f.Word+" "+f.Position.String())
		}
		if want := []string{"half input:2:10", "go input:3:19", "task t "}; !slices.Equal(calls, want) {
			t.Errorf("got %q, want %q", calls, want)
		}
	})
}

func TestAStopEndsAllTasksAndAnErrorDoesNot(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		for _, wait := range []string{"begin pause again", "stop", "1000000 ms", "t sleep 1000000 ms"} {
			system := boot(t, standard(lib.Options{Engine: engine}))
			wantThrow(t, system.Evaluate(t.Context(), "input", spinner+"spin pause 1 0 /"), -10)
			wantStack(t, system, "pause n @  : wait "+wait+" ;", 2)
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
			wantThrow(t, system.Evaluate(ctx, "input", "wait"), -28)
			cancel()
			wantStack(t, system, "clearstack 0 n !  t wake pause n @  spin pause n @", 0, 1)
		}
	})
}

func TestTasksCountAgainstTheSteps(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		system := boot(t, standard(lib.Options{Engine: engine, StepLimit: 10_000}))
		if err := system.Evaluate(t.Context(), "input", spinner+"spin stop"); !errors.Is(err, vm.ErrSteps) {
			t.Errorf("got %v", err)
		}
		if !inside.Of(system.Machine()).Alone() {
			t.Error("a task is left")
		}
	})
}

func TestTasksAreCharged(t *testing.T) {
	system := boot(t, standard(lib.Options{Memory: 2 << 20}))
	wantStack(t, system, `4096 task t  : dive ?dup if 1- recurse 0 drop else stop then ;  : rest t activate ;
		: pile t activate 9000 0 do i loop stop ;  : sink t activate 9000 dive ;
		: costly? ( xt -- flag flag )  unused swap execute pause  dup unused - 4000 >  swap rest pause unused - abs 99 < ;
		' pile costly?  ' sink costly?`, -1, -1, -1, -1)
	wantThrow(t, system.Evaluate(t.Context(), "input", ": flood t activate 200000 0 do i loop pause ; flood pause"), -8)
	wantThrow(t, system.Evaluate(t.Context(), "input", ": breed begin 0 newtask drop again ; breed"), -8)
}

func TestTasksRunWhileTheEventLoopWaits(t *testing.T) {
	system := boot(t, lib.Options{Screen: patientUser{}, Wait: func(context.Context, time.Duration) error { return nil }})
	wantStack(t, system, `Window w  test: w  Task t  variable n
		:noname  3 0 do  500 ms  1 n +!  loop  close: w ;  start: t  eventloop  n @`, 3)
}

// A patientUser watches and does nothing. A wait for ever would hang, so they leave instead.
type patientUser struct{ words.NoScreen }

func (patientUser) Watched() bool { return true }

func (patientUser) NextEvent(_ context.Context, patience time.Duration) (none words.Event, err error) {
	if patience < 0 {
		err = io.EOF
	}
	return none, err
}

func TestTheClockJumpsWhenAllWait(t *testing.T) {
	var events []string
	system := boot(t, standard(lib.Options{
		Wait: func(_ context.Context, d time.Duration) error {
			events = append(events, fmt.Sprint(d.Round(time.Second)))
			return nil
		},
		Frame: func(image.Image) error {
			events = append(events, "frame")
			return nil
		},
	}))
	wantStack(t, system, ": beat 1 4096 newtask pass 2 0 do dup ms loop ;  20000 beat  30000 beat  70000 ms")
	if got, want := strings.Join(events, " "), "20s 10s 10s 20s 10s"; got != want {
		t.Errorf("the waits were %s, not %s", got, want)
	}
	events = nil
	wantStack(t, system, "also neon  : row { y } 2 0 do  i y i 1+ y 1+ paint-rect  1 wait-frame  loop ;  :noname 5 row ; execute-task  9 row  join")
	if frames := strings.Count(strings.Join(events, " "), "frame"); frames != 2 || len(events) != 4 {
		t.Errorf("two tasks did not share two frames: %s", events)
	}
}

func TestTasksRunWhileOneWaitsForAKey(t *testing.T) {
	for _, text := range []string{
		":noname 5 ms type-it ; execute-task drop  key",
		"variable got  :noname key got ! ; execute-task  5 ms type-it  join  got @",
	} {
		input, keys := io.Pipe()
		system := boot(t, standard(lib.Options{Input: input}))
		if err := system.Define("type-it", "( -- )", "", func(*vm.Machine) { go keys.Write([]byte("x")) }); err != nil {
			t.Fatal(err)
		}
		wantStack(t, system, text, 'x')
	}
}

func TestASnapshotKeepsOnlyIdleTasks(t *testing.T) {
	system := boot(t, standard(lib.Options{}))
	wantStack(t, system, spinner+"user u  : ?bail if rdrop then ;  : early ?bail 1 ;  spin pause")
	_, err := system.Snapshot()
	wantMessage(t, err, "task t is under way")
	wantStack(t, system, ": rest t activate ; rest pause")
	snapshot := mustSnapshot(t, system)
	for range 2 {
		next := restore(t, snapshot, lib.Options{})
		wantStack(t, next, "pause n @  spin pause n @  1 early  user v  v u -", 1, 2, 8)
		next.Close()
	}
}

func TestTheToolsKnowOfTasks(t *testing.T) {
	var output strings.Builder
	answers := strings.Fields("n n n c")
	system := boot(t, lib.Options{Output: &output, Ask: func(context.Context, string) (string, error) {
		answer := answers[0]
		answers = answers[1:]
		return answer, nil
	}})
	wantStack(t, system, `Task a  Task b  : leaf ;  : rest pause ;  : work begin leaf rest again ;  : other begin pause again ;
		: turns 0 do pause loop ;  ' work start: a  ' other start: b  profile 7 turns`)
	if !slices.ContainsFunc(strings.Split(output.String(), "\n"), func(line string) bool {
		return strings.HasSuffix(line, " leaf") && strings.Fields(line)[0] == "7"
	}) {
		t.Errorf("the profile is\n%s", &output)
	}
	output.Reset()
	wantStack(t, system, ": twice rest 1 drop ;  ' twice start: a  break twice  3 turns")
	if got := output.String(); strings.Count(got, "in twice, in the task that runs twice") != 4 || strings.Count(got, "input:") != 4 {
		t.Errorf("stepping over a pause did not stay in its task:\n%s", got)
	}
}
