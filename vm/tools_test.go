package vm_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/vm"
)

const toolsProgram = `: sq ( n -- n² ) dup * ;  \ Square a number.
\ The sum of two squares.
: hyp { a b -- n }
  a sq  b sq + ;
: fib ( n -- f ) dup 2 < if exit then  dup 1- fib  swap 2 - fib + ;`

func withToolsProgram(t *testing.T, test func(*testing.T, *bench)) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, toolsProgram, "")
		test(t, b)
	})
}

func TestHelpAndSee(t *testing.T) {
	withToolsProgram(t, func(t *testing.T, b *bench) {
		b.expect(t, "help sq", "sq ( n -- n² )\n  Square a number.\n  Defined at t:1.")
		b.expect(t, "help HYP", "hyp { a b -- n }\n  The sum of two squares.\n  Defined at t:3.")
		b.expect(t, ": rem ( -- ) postpone \\ ;\t\\ A remark.\nhelp rem", "rem ( -- )\n  A remark.\n  Defined at t:1.")
		b.expect(t, "help dup", "dup ( x -- x x )\n  Copy the top cell.")
		b.expect(t, "apropos squares", "hyp { a b -- n }                     The sum of two squares.")
		b.expect(t, "apropos zebra", "Nothing mentions zebra.")
		b.expect(t, "see hyp", "\\ t:3\n\\ The sum of two squares.\n: hyp { a b -- n }\n  a sq  b sq + ;")
		b.expect(t, "7 value v\n8 to v  see v", "\\ t:1\n7 value v\n\\ It is now 8.")
		b.expect(t, "see-code sq", `
     as written       optimised
  0  call dup      0  enter 1
  1  call *        1  square
  2  exit          2  exit
     as values, for machine code
     b0:
       v0 = passed 0
       check-depth cell -1..+1
       v2 = * v0 v0
       return v2`)
		b.wantThrow(t, "help hpy", -13, "did you mean hyp")
		if got := b.says("words"); !strings.HasPrefix(got, "v rem fib hyp sq ") {
			t.Errorf("words begins %.40q", got)
		}
	})
}

func TestTrace(t *testing.T) {
	withToolsProgram(t, func(t *testing.T, b *bench) {
		b.expect(t, "99 trace 3 fib\n. . 10 fib .", `
fib ( 3 )
| fib ( 2 )
| | fib ( 1 -- 1 )
| | fib ( 0 -- 0 )
| fib ( 2 -- 1 )
| fib ( 1 -- 1 )
fib ( 3 -- 2 )
2 99 55`)
		b.expect(t, ": fail ( n -- ) throw ;  : try ( -- code ) 5 ['] fail catch nip ;  trace try", `
try ( )
| fail ( 5 ) throws 5
try ( -- 5 )`)
	})
}

func TestProfileCountsCalls(t *testing.T) {
	withToolsProgram(t, func(t *testing.T, b *bench) {
		report := b.says("profile 10 fib 3 hyp")
		for word, calls := range map[string]string{"fib": "177", "hyp": "1", "sq": "2"} {
			if !regexp.MustCompile(`(?m)^ +` + calls + `( +[\d.]+){3}  ` + word + `$`).MatchString(report) {
				t.Errorf("%s was called %s times:\n%s", word, calls, report)
			}
		}
	})
}

func TestDebugger(t *testing.T) {
	withToolsProgram(t, func(t *testing.T, b *bench) {
		b.answers = []string{"next", "n", "s", "w", "o", "oops", "drop 100", "c"}
		b.expect(t, "debug 3 4 hyp .", `
t:3:7 in hyp
    : hyp { a b -- n }
          ^^^^^^^^^^^^
  stack   <2> 3 4
debug> next
t:4:3 in hyp
      a sq  b sq + ;
      ^
  stack   <0>
  locals  a=3 b=4
debug> n
t:4:5 in hyp
      a sq  b sq + ;
        ^^
  stack   <1> 3
  locals  a=3 b=4
debug> s
t:1:18 in sq
    : sq ( n -- n² ) dup * ;  \ Square a number.
                     ^^^
  stack   <1> 3
debug> w
t:1:18: you are here
    : sq ( n -- n² ) dup * ;  \ Square a number.
                     ^^^
  in sq at t:1:18
  in hyp at t:4:5
  from hyp at t:1:11
debug> o
t:4:9 in hyp
      a sq  b sq + ;
            ^
  stack   <1> 9
  locals  a=3 b=4
debug> oops
undefined word oops (? lists the debugger's commands)
debug> drop 100
debug> c
116`)
	})
}

func TestBreakpoints(t *testing.T) {
	withToolsProgram(t, func(t *testing.T, b *bench) {
		b.expect(t, "3 4 hyp .", "25") // which inlines sq
		b.answers = []string{"c", "s", "", "q"}
		session := b.says("break sq  3 4 hyp .")
		stacks := strings.Join(regexp.MustCompile(`<\d>.*`).FindAllString(session, -1), ", ")
		if stacks != "<1> 3, <2> 9 4, <3> 9 4 4, <2> 9 16" || !strings.Contains(session, "stopped in the debugger") {
			t.Error(session)
		}
		b.answers = []string{"q"}
		if got := b.says(toolsProgram + "\n3 4 hyp ."); !strings.Contains(got, "stopped in the debugger") {
			t.Errorf("after loading the program again: %s", got)
		}
		b.expect(t, "break", "sq")
		b.expect(t, "unbreak\n3 4 hyp . break", "25 \nThere are no breakpoints.")
		b.wantThrow(t, "break dup", -32, "dup has no source to stop in")
	})
}

func TestDebuggerKnowsLocals(t *testing.T) {
	withToolsProgram(t, func(t *testing.T, b *bench) {
		b.answers = []string{"s", "N 100 * .", "c"}
		got := b.says(": mixed { n d: big f: r } n drop ;  debug 7 -5. 2.5e mixed")
		if !strings.Contains(got, "locals  n=7 big=-5. r=2.5\n") || !strings.Contains(got, "\n700") {
			t.Error(got)
		}
		b.wantThrow(t, "n", -13, "undefined word n")
		b.answers = []string{"s", "s . c@ .  big . .  r 2.5e f= .  :noname n 1+ ; execute .", "c"}
		got = b.says(`: wide { n d: s d: big f: r } n drop ;  debug 7 s" a text" 5. 2.5e wide`)
		if !strings.Contains(got, `locals  n=7 s="a text" big=5. r=2.5`) || !strings.Contains(got, "\n6 97 0 5 -1 8") {
			t.Error(got)
		}
	})
}

func TestProfileReportsAfterAnError(t *testing.T) {
	withToolsProgram(t, func(t *testing.T, b *bench) {
		got := b.says(": bad 2 sq 3 sq 0 / ;  profile bad")
		if !regexp.MustCompile(`(?s) 2 [^\n]* sq\n.*division by zero`).MatchString(got) || !strings.Contains(got, "  bad\n") {
			t.Error(got)
		}
	})
}

func TestWarningOfRecursion(t *testing.T) {
	for source, want := range map[string]string{
		": dup dup dup ;":                      "t:1:7: warning: dup calls itself here; a standard Forth would call the built-in dup\n",
		": mine ;  : mine 1 mine ;":            "t:1:20: warning: mine always calls itself here; Mops and a standard Forth would call the older mine\n",
		": mine ;  : mine if exit then mine ;": "",
		": mine mine ;":                        "",
		": dup recursive dup ;":                "",
		": dup over ;":                         "",
		"0 warnings !  : dup dup ;":            "",
	} {
		b := newBench(mode{engine: vm.Threaded})
		defer b.Close()
		if b.expect(t, source, ""); b.notices.String() != want {
			t.Errorf("%s: got %q, want %q", source, b.notices.String(), want)
		}
	}
}
