package vm_test

import "testing"

func TestOptimisedCode(t *testing.T) {
	b := newBench(mode{})
	defer b.Close()
	b.expect(t, "10 constant ten  variable v  create table 40 allot  : sq dup * ;  defer later", "")
	for source, want := range map[string]string{
		"ten 2 * 1+":                "enter 0; lit 21; exit",
		"sq sq":                     "enter 1; square; square; exit",
		"cells table + @":           "enter 1; @-top *4 +10244; exit",
		"1 v +!":                    "enter 0; lit 1; +!-at 10240; exit",
		"0 if 1 else 2 then":        "enter 0; lit 2; exit",
		"< 0= if 1 then":            "enter 2; jump-if-< to 3; lit 1; exit",
		"dup 3 < if drop then":      "enter 1; jump-if-pick 0 3..2147483647 to 3; drop; exit",
		">r 1+ r> +":                "enter 2; local! 0; +-lit 1; +-local 0; exit",
		"0 ten 0 do i + loop":       "enter 0; lit 0; lit 0; local!-lit 0 10; local! 1; +-local 1; loop 5; exit",
		"begin dup while 1- repeat": "enter 1; jump-if-pick 0 0..0 to 4; +-lit -1; jump-if-pick 0 1..-1 to 2; exit",
		"1 0 /":                     "enter 0; lit 1; lit 0; /; exit",
		"later":                     "enter 0; execute-at 10284; exit",
	} {
		b.expect(t, ": t "+source+" ;", "")
		if got := b.Superinstructions("t"); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestInliningKeepsTheMeaning(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, "defer act  ' 1+ is act  : t 5 act ;  t .  ' negate is act  t .", "6 -5")
		b.expect(t, "3 value n  : t n n * ;  t .  4 to n  t .  : u 5 to n  t ;  u .", "9 16 25")
		b.expect(t, ": twice does> @ 2* ;  create x 21 ,  :noname x ;  dup execute @ .  twice execute .", "21 42")
		b.expect(t, ": changing create 1 , does> @ 1+ . does> @ 2 + . ;  changing y  :noname y y y ; execute", "2 3 3")
		b.expect(t, ": old 1 ;  : t old ;  t .  : old 2 ;  t . old .", "1 1 2")
		b.expect(t, "marker back  : u 7 ;  ' u is act  : t act ; t .  back  : u 8 ;  ' u is act  act .", "7 8")
	})
}

func TestAFaultComesAfterTheEffectsBeforeIt(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.wantThrow(t, "variable v  : t 1 v +!  drop  1 v +!  drop  1 v +! ;  0 t", -4, "drop")
		b.expect(t, "v @ .", "2")
	})
}

// One path of t wants more of the stack than the other is given, so its one check keeps failing until it is planned again.
func TestPathsThatTakeDifferentArguments(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, ": t if + else 1 then ;  variable xt  ' t xt !  variable sum  : u 0 do 0 xt @ execute sum +! loop ;  1 u", "")
		before := b.CodeSize()
		b.expect(t, "99 u  sum @ .  3 4 -1 t .", "100 7")
		if b.CodeSize() == before {
			t.Error("t was not compiled again")
		}
		b.wantThrow(t, "3 -1 t", -4, "+")
	})
}

// Each t is compiled while its targets are the first ones, which the native engine puts in place.
func TestAWrongGuessChangesNothing(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, "create table  ' 1+ , ' 2* ,  : t 2 0 do 10 i cells table + @ execute . loop ;  t  ' negate table !  t", "11 20 -10 20")
		b.expect(t, "0 class A  A class B  :noname drop 1 ; A method f:  create x A ,  create y B ,", "")
		b.expect(t, ": t 4 + send f: . ;  x t  y t  :noname drop 2 ; B method f:  x t  y t", "1 1 1 2")
		// While t runs, the token of the word that it guessed is given to another.
		b.expect(t, `defer act  : t act .  s" back marker back : u 2 ;" evaluate  act . ;  marker back  : u 1 ;  ' u is act  t`, "1 2")
		b.expect(t, `: t act .  s" back" evaluate  ['] act catch . ;  marker back  : u 3 ;  ' u is act  t`, "3 -9")
		b.expect(t, ": fails 0 / ;  ' fails is act  : t act ;\n1 t", `
t:1:11: division by zero
    : fails 0 / ;  ' fails is act  : t act ;
              ^
  in fails at t:1:11
  in t at t:1:36
  from t at t:2:3`)
	})
}

func TestALoopReturnsToTheEngineAfterAFailedCheck(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, ": t if swap swap then  0 100000 0 do 1+ loop ;", "")
		before := b.CodeSize()
		b.expect(t, "1 2 0 t .  2drop", "100000")
		once := b.CodeSize() - before
		if b.expect(t, "0 t .", "100000"); b.CodeSize() == before+once {
			t.Error("the loop was stepped to its end, and not planned again")
		}
	})
}
