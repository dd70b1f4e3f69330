package vm_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/vm/internal/core"
)

func TestReports(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, ": inner 1 0 / ;\n: outer\tinner ;\nouter", `
t:1:13: division by zero
    : inner 1 0 / ;
                ^
  in inner at t:1:13
  in outer at t:2:9
  from outer at t:3:1`)
		b.expect(t, ": größe + ;  1 größe", `
t:1:9: stack underflow: + takes ( n1 n2 -- n3 )
    : größe + ;  1 größe
            ^
  in größe at t:1:9
  from größe at t:1:16`)
		b.expect(t, ": down dup 0= if @ then 1- down 1+ ;\n1000 down", `
t:1:18: invalid address 0: memory runs from 4096 to 8388607
    : down dup 0= if @ then 1- down 1+ ;
                     ^
  in down at t:1:18
  in down at t:1:28
  ... and 999 more calls
  from down at t:2:6`)
		b.expect(t, `: self s" self" evaluate ;  self`, `
t:1:17: include and evaluate are nested too deeply: the limit is 256
    : self s" self" evaluate ;  self
                    ^^^^^^^^
  in self at t:1:17
  in the string self
  ... and 509 more calls
  from self at t:1:29`)
		b.expect(t, "\x1b[2J", "t:1:2: undefined word [2J: it begins with a terminal's colour code or other escape sequence; save the text without them\n    \uFFFD[2J\n     ^^^")
	})
}

// The calls shown and the calls counted add up to those that were made, however the cycle runs.
func TestARecursionIsCountedWhole(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, "defer d  : h d ;  : g h 1+ ;\n: f dup 5000 = if 0 @ then 1+ g 1+ ;\n' f is d  : go 1 f 1+ ;  go", `
t:2:21: invalid address 0: memory runs from 4096 to 8388607
    : f dup 5000 = if 0 @ then 1+ g 1+ ;
                        ^
  in f at t:2:21
  in h at t:1:14
  in g at t:1:23
  in f at t:2:31
  ... and 14994 more calls
  in go at t:3:18
  from go at t:3:26`)
		b.expect(t, ": e dup 5000 = if 0 @ then\n1+ dup 100 mod 1 = if s\" e\" evaluate else recurse then 1+ ;\n1 e", `
t:1:21: invalid address 0: memory runs from 4096 to 8388607
    : e dup 5000 = if 0 @ then
                        ^
  in e at t:1:21
  in e at t:2:43
  ... and 98 more calls
  in the string e
  in e at t:2:29
  ... and 4947 more calls
  from e at t:3:3`)
	})
}

// wantThrow requires an uncaught throw whose message holds some text, and a machine that works afterwards.
func (b *bench) wantThrow(t *testing.T, text string, code vm.Cell, message string) {
	t.Helper()
	thrown := new(vm.Error)
	if err := b.try(t.Context(), text); !errors.As(err, &thrown) || thrown.Code != code || !strings.Contains(thrown.Message, message) {
		t.Errorf("%.80s\ngot %d, %v\nwant %d, %s", text, thrown.Code, err, code, message)
	}
	b.expect(t, "depth . 6 7 * .", "0 42")
}

func TestMessagesNameTheCause(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		for _, c := range []struct {
			text    string
			code    vm.Cell
			message string
		}{
			{"sawp", -13, "did you mean swap"},
			{": t { count } cuont ;", -13, "did you mean count"},
			{`s"hello"`, -13, `s" is a word, and needs a space after it`},
			{"s” hello”", -13, "typographic quote"},
			{"1 \x1b[32mdup\x1b[0m", -13, "colour code"},
			{"3 –1", -13, "typographic dash"},
			{": t 1 : u 2 ;", -13, "its ; is missing"},
			{": t { x } [: x ;] ;", -13, "a quotation cannot see the locals"},
			{"1 value x  : t { x } [: x ;] ;", -13, "a quotation cannot see the locals"},
			{"1 value x  : t { x } [: [: 2 to x ;] ;] ;", -13, "a quotation cannot see the locals"},
			{": t dup *;", -13, "; is a word, and needs a space before it"},
			{": t {a b} ;", -13, "{ is a word, and needs a space after it"},
			{": t [dup] ;", -13, "[ and ] are words"},
			{": t { w^ x } 1 to x ;", -32, "x gives an address"},
			{": t i ; t", -25, "i is the index of a do loop"},
			{"1.5 2.5 f+", -45, "1.5 is a double, and a float is written 1.5e"},
			{"]", -14, "] is only for use in a definition"},
			{": t ] ; t dup", -14, "dup cannot be compiled"},
			{": t 1", -39, "t is not finished: ; is missing"},
			{": t if ;", -22, "if without then"},
			{": t then ;", -22, "then without if"},
			{"if", -14, "if is only for use in a definition"},
			{": t r> drop ; t", -25, "no caller to leave"},
			{": t r> ; t", -25, "for coroutines there are tasks"},
			{": t 9 0 do exit loop ; t", -25, "needs unloop"},
			{"defer later  : t later ; t", -9, "later has no action yet"},
			{"5 execute", -9, "5 is not an execution token"},
			{"' dup @", -9, "it is the execution token of dup"},
			{": t -2147483648 -1 / ; t", -11, "the quotient does not fit"},
			{"forget dup", -15, "dup is built in"},
			{": t 77 throw ; : u ['] t catch throw ; u", 77, "uncaught throw 77"},
			{": t 0 @ ; : u ['] t catch throw ; u", -9, "invalid address 0"},
		} {
			b.wantThrow(t, c.text, c.code, c.message)
		}
	})
}

func TestLimits(t *testing.T) {
	var locals strings.Builder
	for i := range 257 {
		fmt.Fprint(&locals, " x", i)
	}
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.wantThrow(t, ": t begin 1 again ; t", -3, fmt.Sprint(core.MaxDepth, " cells"))
		b.wantThrow(t, ": t begin 1e again ; t", -44, "65535 numbers")
		b.wantThrow(t, ": t begin 1 >r again ; t", -5, fmt.Sprint(core.AuxSize-1, " cells"))
		b.wantThrow(t, ": t t 1 ; t", -5, "nested too deeply")
		b.wantThrow(t, "variable v  : t v @ catch throw ;  ' t v !  t", -5, "nested too deeply")
		b.wantThrow(t, ": t v @ forth-wordlist traverse-wordlist ;  ' t v !  t", -5, fmt.Sprintf("nested %d deep", core.MaxNesting))
		b.wantThrow(t, ": "+strings.Repeat("x", 256)+" ;", -19, "the limit is 255")
		b.wantThrow(t, ": t {"+locals.String()+" } ;", -21, "the limit is 256")
		b.wantThrow(t, ": t "+strings.Repeat("begin ", 4097), -52, "the limit is 4096")
		b.wantThrow(t, ": t "+strings.Repeat("[: ", 256), -29, "the limit is 256")
		b.wantThrow(t, strings.Repeat(" ", 1<<20+1), -18, "the limit is 1048576")
		b.wantThrow(t, "9000000 allot", -8, "9000000 bytes are wanted")
		b.wantThrow(t, ": t 40 0 do also loop ; t", -49, "the limit is 32")
		b.wantThrow(t, `only  : t begin s" : x ;" evaluate again ; t`, -8, "memory limit")
	})
}

func TestAnErrorKeepsOnlyFinishedDefinitions(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, ": kept 1 ;  variable mark  here mark !", "")
		b.wantThrow(t, `1 2  : kept s" text" oops ;`, -13, "oops")
		b.expect(t, "kept .  here mark @ = .", "1 -1")
	})
}

func TestOnlyARethrowKeepsTheOlderErrorsStory(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.says(": w 0 @ ;  : other -9 throw ;  : again ['] w catch throw ;")
		if got := b.says("' w catch drop  other"); !strings.Contains(got, "t:1:23: invalid address\n") {
			t.Errorf("a new throw reports:\n%s", got)
		}
		for text, passesOn := range map[string]bool{
			"' w catch 1 swap nip throw":                                true,
			"' w catch  -9 swap throw":                                  true,
			"' w catch  -9 over drop throw":                             false,
			"' w catch  dup drop  throw":                                true,
			"variable v  -9 v !  ' w catch 5 swap drop drop  v @ throw": false,
			": t ['] w catch  -9 1 drop throw ;  t":                     false,
			": t ['] w catch  dup 0= if drop -9 then throw ;  t":        true,
			": t ['] w catch  dup if -9 else -8 1- then throw ;  t":     false,
			": pass throw ;  : t ['] w catch -9 pass ;  t":              false,
			": pass throw ;  : t ['] w catch pass ;  t":                 true,
		} {
			if got := b.says(text); strings.Contains(got, "t:1:7: invalid address 0") != passesOn || !strings.Contains(got, "invalid address") {
				t.Errorf("%s reports:\n%s", text, got)
			}
		}
		if got := b.says("again"); !strings.Contains(got, "t:1:7: invalid address 0") {
			t.Errorf("a rethrow reports:\n%s", got)
		}
	})
}

func TestAPanicDuringAThrowIsNotCaught(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		inside.Define(b.Machine, "faulty", "( -- )", "Panic while throwing.", func(m *inside.Machine) {
			defer panic("a bug")
			m.Pop()
		})
		defer func() {
			if got := recover(); got != "a bug" {
				t.Errorf("the host got %v", got)
			}
		}()
		b.says("' faulty catch .")
	})
}

func TestMessagesShowWhatIsInvisibleOrEmpty(t *testing.T) {
	b := newBench(engines()[0])
	defer b.Close()
	if got := b.says("du\u200Bp"); !strings.Contains(got, "U+200B") {
		t.Errorf("a zero-width space gives:\n%s", got)
	}
	if got := (vm.Position{}).String(); got != "" {
		t.Errorf("no position is %q", got)
	}
}
