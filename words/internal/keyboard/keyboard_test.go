package keyboard

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/neonforth/neonforth/words/internal/lines"
)

func TestKeyboardLines(t *testing.T) {
	for name, text := range map[string]string{
		"LF":     "é\n\nb\n",
		"CRLF":   "é\r\n\r\nb\r\n",
		"CR":     "é\r\rb",
		"BOM":    "\uFEFFé\n\nb",
		"UTF-16": "\xFF\xFE\xE9\x00\n\x00\n\x00b\x00",
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			var got []string
			k := New(r)
			k.ExpectSource()
			line, err := k.ReadLine(t.Context())
			for ; err == nil; line, err = k.ReadLine(t.Context()) {
				got = append(got, line)
			}
			if !slices.Equal(got, []string{"é", "", "b"}) || err != io.EOF {
				t.Errorf("%s from %T: %q, %v", name, r, got, err)
			}
		}
	}
}

func TestKeyboardInMemoryIsAlwaysReady(t *testing.T) {
	k := New(strings.NewReader(strings.Repeat("k", 10_000)))
	for i := range 10_001 {
		if !k.KeyReady() {
			t.Fatalf("key %d is not ready", i)
		}
		k.ReadKey(t.Context())
	}
}

func TestKeyboardRefusesALongLineAndGoesOn(t *testing.T) {
	k := New(strings.NewReader(strings.Repeat("x", 2*lines.Longest) + "\nnext\n"))
	if _, err := k.ReadLine(t.Context()); err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("the long line gave %v", err)
	}
	if line, err := k.ReadLine(t.Context()); line != "next" {
		t.Errorf("the next line is %.20q, %v", line, err)
	}
}

// The bubble fails the test if a goroutine outlives the input.
func TestKeyboardOnAPipe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		k := New(r)
		if k.KeyReady() {
			t.Error("a key is ready before any was sent")
		}
		io.WriteString(w, "a")
		if c, err := k.ReadKey(t.Context()); c != 'a' {
			t.Errorf("a lone first key gave %q, %v", c, err)
		}
		go io.WriteString(w, "half")
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := k.ReadLine(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a cancelled read gave %v", err)
		}
		io.WriteString(w, " a line\r")
		if line, err := k.ReadLine(t.Context()); line != "half a line" {
			t.Errorf("after it came %q, %v", line, err)
		}
		w.Close()
		if _, err := k.ReadKey(t.Context()); err != io.EOF || !k.KeyReady() {
			t.Errorf("the end gave %v", err)
		}
	})
}

func TestStoppedKeyboardLeavesThePipeToItsOwner(t *testing.T) {
	for _, blocking := range []bool{false, true} {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		if r.SetReadDeadline(time.Time{}) != nil {
			t.Skip("pipes have no deadlines here")
		}
		if blocking {
			r.Fd()
		}
		k := New(r)
		k.KeyReady()
		time.Sleep(5 * time.Millisecond) // for the read to begin
		k.Stop()
		io.WriteString(w, "mine")
		w.Close()
		if text, err := io.ReadAll(r); string(text) != "mine" {
			t.Errorf("the owner read %q, %v", text, err)
		}
	}
}

// The bubble fails the test if the goroutine stays.
func TestStoppedKeyboardLeavesNoGoroutine(t *testing.T) {
	synctest.Test(t, func(*testing.T) {
		r, _ := io.Pipe()
		k := New(r)
		k.KeyReady()
		k.Stop()
	})
}
