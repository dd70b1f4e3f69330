package watch

import (
	"context"
	"errors"
	"os"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func write(name, text string) error { return os.WriteFile(name, []byte(text), 0o666) }

// awaited returns what Await does within a minute of a clock that moves only when everything waits.
func awaited(t *testing.T, l *List, meanwhile func()) (name string) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		go meanwhile()
		name, _ = l.Await(ctx)
	})
	return name
}

func TestWhatCountsAsASave(t *testing.T) {
	for name, c := range map[string]struct {
		save func(l *List) error
		want string
	}{
		"nothing":      {func(*List) error { return write("other", "") }, ""},
		"in place":     {func(*List) error { return write("a", "longer") }, "a"},
		"touched":      {func(*List) error { return os.Chtimes("a", time.Time{}, time.Unix(1e9, 0)) }, "a"},
		"deleted":      {func(*List) error { return os.Remove("a") }, "a"},
		"made":         {func(*List) error { return write("missing", "") }, "missing"},
		"read again":   {func(l *List) error { defer l.Reading("a"); return write("a", "longer") }, "a"},
		"by the run":   {func(l *List) error { l.Writing("a"); l.Reading("a"); return write("a", "longer") }, ""},
		"by its alias": {func(l *List) error { l.Writing("./a"); return write("./a", "longer") }, ""},
		"renamed over": {func(*List) error {
			old, err := os.Stat("a")
			if err != nil {
				return err
			}
			return errors.Join(write("a~", "new"), os.Chtimes("a~", time.Time{}, old.ModTime()), os.Rename("a~", "a"))
		}, "a"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			l, err := new(List), write("a", "old")
			for _, name := range []string{"a", "missing", "."} {
				l.Reading(name)
			}
			if err = errors.Join(err, c.save(l)); err != nil {
				t.Fatal(err)
			}
			if got := awaited(t, l, func() {}); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestSlowSaveIsWaitedOut(t *testing.T) {
	t.Chdir(t.TempDir())
	l, text := new(List), ""
	l.Reading("a")
	const whole = "a file that is written in many steps"
	got := awaited(t, l, func() {
		for _, c := range whole {
			text += string(c)
			write("a", text)
			if text != whole {
				time.Sleep(interval / 3)
			}
		}
	})
	if got != "a" || text != whole {
		t.Errorf("got %q when the file held %q", got, text)
	}
}

func TestListIsBounded(t *testing.T) {
	t.Chdir(t.TempDir())
	l := new(List)
	for n := range MaxFiles + 5 {
		l.Reading(strconv.Itoa(n))
	}
	if _, missing, full := l.Names(); len(missing) != MaxFiles || !full {
		t.Errorf("%d names are kept, and full is %t", len(missing), full)
	}
}
