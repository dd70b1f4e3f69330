package vm_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

const arrays = `variable low  create table 800 allot  variable high  : item cells table + ;`

// innerLoop returns the operations of a word's last loop, as far as its first branch, or of the whole word if it has none.
func innerLoop(lines []string) string {
	text := strings.Join(lines, "\n")
	if at := strings.LastIndex(text, ": loop, "); at >= 0 {
		text, _, _ = strings.Cut(text[at+len(": loop, "):], "\n  if ")
	}
	var operations []string
	for _, m := range regexp.MustCompile(`(?m)^(?:  (?:v\d+ = )?(\S+)|(fuel \d))`).FindAllStringSubmatch(text, -1) {
		if op := m[1] + m[2]; !strings.Contains(" phi passed get put shift check-depth jump return ", " "+op+" ") {
			operations = append(operations, op)
		}
	}
	return strings.Join(operations, " ")
}

func TestWhatThePassesLeave(t *testing.T) {
	b := newBench(mode{bits: 64})
	defer b.Close()
	b.expect(t, arrays, "")
	for _, c := range []struct{ why, source, want string }{
		{"a value is computed once", "2dup * -rot * +", "* +"},
		{"a load is made once", "dup item @ swap item @ +", "check @ +"},
		{"a store answers a load", "low ! low @ low @ +", "! +"},
		{"a store into a table spares the variables below it", "low @ 0 rot item ! low @ +", "@ check ! +"},
		{"but not those above", "high @ 0 rot item ! high @ +", "@ check ! @ +"},
		{"one check serves a structure", "dup @ swap cell+ @ +", "check @ @ +"},
		{"a mask proves an index", "63 and item @", "and @"},
		{"a range survives a join", "if 3 else 5 then item @", "select if @"},
		{"short arms are both computed", "dup 1 and if 3 * else 2/ then abs", "* arshift select if abs"},
		{"but not one that may fail", "dup 1 and if @ else 2/ then abs", "if check @ arshift abs"},
		{"a natural number is divided by a shift", "255 and 8 /", "and arshift"},
		{"a float is doubled by a sum", "2e f* 4e f/", "f+ f*"},
		{"a counted loop is checked and paid for beforehand", "0 -rot ?do i item @ + loop", "fuel 0 @ + +"},
		{"and so is one with a step", "0 80 0 do i item @ + 8 +loop", "fuel 0 @ + + +"},
		{"what does not change is hoisted", "{ a b } 0 100 0 do a b * + a item @ + loop", "fuel 0 + + +"},
		{"a variable is carried round", "100 0 do i low +! loop", "fuel 0 + ! +"},
		{"an address steps by itself", "{ column } 0 10 0 do i 10 * column + item @ + loop", "fuel 0 @ + +"},
		{"an index keeps its range in an inner loop", "50 1 do i begin 0 over item ! i + dup 99 > until drop loop", "fuel 0 ! +"},
		{"a short loop is written out", "3 0 do i item @ loop + +", "@ @ @ + +"},
		{"but not a long one", "900000000 0 do loop", "fuel 1 +"},
		{"a search by single steps is paid for beforehand", "begin 1- dup 0= until", "fuel 0 +"},
		{"any other loop pays at each turn", "begin @ dup 0= until", "fuel 1 check @"},
	} {
		b.expect(t, ": t "+c.source+" ;", "")
		if form := b.Form("t"); innerLoop(form) != c.want {
			t.Errorf("%s: %s\ngot  %s\nwant %s\n%s", c.why, c.source, innerLoop(form), c.want, strings.Join(form, "\n"))
		}
	}
}

// Each program leans on what one pass assumes. It is run with arguments on both sides of that, often enough for guesses to be given up.
func TestWhatThePassesAssumeIsChecked(t *testing.T) {
	const edges = `8388608 constant end  -1 1 rshift constant most  most invert constant least
		defer bump  :noname low +! ; is bump  defer eat  :noname depth 0 ?do drop loop ; is eat`
	for _, c := range []struct{ source, arguments string }{
		// Walks over each end of the memory, upward and downward.
		{"0 -rot ?do i c@ + i low ! loop", "end end 300 -, end 1+ end 300 -, end 200 - end 600 -, 4200 4096, 4200 4095, 4200 4000"},
		{"{ a n } 0 n 0 ?do a i - c@ + i low ! loop", "4200 105, 4200 106, end 1- 400, end 400"},
		{"{ a n } 0 n 0 ?do a i 1000 * + c@ + i low ! loop", "end 9001 - 10, end 9000 - 10, 4095 3"},
		{"{ a n } 0 n 0 ?do a i + item @ + i low ! loop", "0 9, -9 20, -9000 20, end 1 cells / 3000 - 3000, most 2, least 2"},
		{"0 -rot do i item @ + i low ! i 40 = if leave then loop", "5 0, 5 5, 0 5, least most, 3 -3"},
		// The first turn and the last are in the memory, but the address wraps round in between.
		{"{ a n } 0 n 0 ?do a i 524288 * + c@ + i low ! loop", "8192 8193, 8192 3"},
		{"{ a n } 0 n 0 ?do a i 524288 * + c@ low ! i 2 = if leave then loop", "8192 8193, 8192 3"},
		// An index that wraps round, or steps over its limit, has no range.
		{"2drop 0 most 2 - begin dup 0< rot + swap 2 + dup most < 2 pick -3 > and while repeat", "0 0"},
		{"2drop 0 most 3 - begin dup 0< if exit then swap 1+ swap dup most < while 2 + repeat", "0 0"},
		{"2drop 0 most 3 - begin dup 0< if exit then 2 + dup most >= until", "0 0"},
		{"2drop 0 begin dup 20 > if exit then 2 + dup 7 = until", "0 0"},
		{"2drop 0 9 9 do i 9 > - i 12 = if leave then loop", "0 0"},
		{"drop 0 9 rot 3 and 6 + do i 9 > - i 12 = if leave then loop", "3 0, 2 0"},
		{"drop 0 5 rot 7 and do i 13 > - i 20 = if leave then loop", "6 0, 2 0"},
		{"2drop 9 begin dup 20 > if exit then 1+ dup 9 = until", "0 0"},
		{"2drop 0 9 20 do i 30 > if leave then 1+ 2 +loop", "0 0"},
		{"2drop 0 20 9 do i 0< if leave then 1+ -2 +loop", "0 0"},
		{"2drop 0 begin dup 40 > if exit then dup 10 - 2 u>= while 3 + repeat", "0 0"},
		{"drop 255 and 1- dup 0< swap 4 /", "0 0, 1 0, 9 0"},
		{"drop dup 0> if 1+ 0< then", "most 0, 1 0"},
		{"drop dup 0> if 7 / then", "most 0, 50 0"},
		{"over 0> if u< else drop then", "1 -1, 1 2, 2 1"},
		{"drop 1023 and 5 and", "7 0, 2 0"},
		{"drop 7 and 13 and", "7 0"},
		{"drop 3 and 0 swap bound", "0 0, 1 0"},
		{"2drop low @ 3 and 4 + 2 bound", "0 0"},
		{"drop dup 5 < if 1 else 2 then swap 5 <", "3 0, 7 0"},
		{"drop 7 and 0 swap 1+ 0 do i 7 = - loop", "7 0, 6 0"},
		{"{ a n } 0 n 0 ?do i 65536 * a + c@ + loop", "8192 2"},
		// Short loops that do more than count.
		{"2drop 0 6 0 do i + r> 1+ >r loop", "0 0"},
		{"drop 4 0 do dup i = if i unloop exit then loop", "2 0, 7 0"},
		{"drop 0 3 do i over if -1 else -2 then +loop", "0 0, 1 0"},
		{"drop 3 0 do i swap dup if 2 else 1 then +loop", "0 0, 1 0"},
		{"2drop 0 4 0 do begin 1+ dup 1 and while repeat loop", "0 0"},
		{"drop 0 swap if 4 2 2>r ahead [ 1 cs-roll ] then 4 0 do 1+ [ 1 cs-roll ] then 10 + loop", "0 0, 1 0"},
		{"drop 0 swap if 4 2 2>r ahead [ 1 cs-roll ] then 4 0 do [ 1 cs-roll ] then 10 + loop", "0 0, 1 0"},
		// Searches by single steps, from either side of their limits.
		{"begin 2dup <> while dup low ! dup 7 and 7 < while 1+ repeat then", "5 0, 0 0, 0 1, least most, 2000000 0"},
		{"begin 2dup > while dup low ! dup 7 and 7 < while 1+ repeat then", "5 0, 0 0, 0 1, least most, most least"},
		{"begin 2dup < while dup low ! dup 7 and while 1- repeat then", "1 5, 5 5, 6 5, most least, least most"},
		{"begin dup if 2dup < else 0 then while 1- repeat", "2 9, 0 0, -3 3"},
		{"begin dup 2* 0<> if 2dup < else 0 then while 1- repeat", "2 9, -3 3"},
		{"{ a n } 1 2 3 4 5 6 7 8 { b c d e f g h k } begin n if a n < else 0 then while n 1- to n b c d e f g h k to b to k to h to g to f to e to d to c repeat n b c d e f g h k", "2 9, -3 3"},
		{"drop 1 32 lshift 4 + swap - begin dup 1 32 lshift 7 + <> if dup 0> else 0 then while 1+ repeat", "2 0, -3 0"},
		// Branches that become selections, or must not.
		{"2dup < if swap then abs", "1 2, 2 1, least most"},
		{"2dup < if 1+ else drop dup then abs", "1 2, 2 1"},
		{"over 1 and if drop 7 else 1 32 lshift + then abs", "1 2, 2 1"},
		{"2dup 0 d>f 0 d>f f/ 1e f< if 1+ else 2* then abs", "0 0, 1 2, 2 1"},
		{"1e 2e < if fswap then f>d fdrop", "1 2, 2 1"},
		{"dup if / else + then abs", "7 0, 7 2"},
		{"if dup low ! then abs", "7 0, 8 1"},
		// A check that is hoisted, of an access that is never made.
		{"{ a n } 0 9 0 do i n = if leave then a @ + loop", "0 0, table 3, 0 3"},
		{"{ a n } 0 9 0 do i low ! 100 a / + loop", "5 0, 0 0, -1 0"},
		// What is known before a call, or on one path, is not known after it.
		{"{ a n } a n * low @ 9 0 do low @ + a n * + i ['] bump catch drop loop low @ a n * + +", "3 4"},
		{"-7 abs bump -7 abs", "3 4"},
		{"{ a n } low @ 9 0 do low @ + n bump loop", "3 4"},
		{"{ a n } a if a n * else 0 then a n * +", "0 4, 3 4"},
		// Depths where paths with and without calls meet.
		{"if depth 0 ?do drop loop 0 bump then drop", "1 0, 1 1"},
		{"if eat then 1+", "0 0, 1 1, 0 1"},
		{"drop if begin drop [ 1 cs-roll ] then dup 0= until", "0 0, 1 0"},
		{"over if 1- swap 1- swap 2dup recurse nip then drop", "2 0, 1 2 3 4 0"},
		// Stores that reach what is known.
		{"low @ -rot item ! low @ +", "7 0, 8 -1, 9 -2, 10 -3, 11 -4, 12 -5, 13 -6"},
		{"high @ -rot table + c! high @ +", "7 0, 8 high table -, 9 high table - 1+"},
		{"low @ -rot ! low @ +", "7 table, 8 low, 9 low 1-, 10 low 1+"},
		{"dup @ -rot swap low ! @ +", "7 low, 7 high"},
		{"dup @ -rot tuck 1+ c! @ +", "7 table"},
		{"dup @ -rot 1 rot fill table @ + ", "7 table"},
		{"table @ -rot 1 swap fill table @ + ", "table 7, table 9"},
		{"{ a n } 0 9 0 do a @ + i n ! loop", "table table, table high"},
		{"{ a n } 0 9 0 do high @ + i a item ! loop", "0 0, high table - 1 cells / 0"},
		{"{ a n } 0 9 0 do low @ + i 4 = if i a ! then loop", "low 0, high 0"},
		// Fields on both sides of a pointer.
		{"drop dup c@ low ! 255 + c@", "end 256 - 0, end 255 - 0"},
		{"drop dup c@ low ! 300 + c@", "end 301 - 0, end 300 - 0"},
		{"drop dup c@ low ! 32 - c@", "4128 0, 4127 0"},
		{"drop dup c@ low ! 33 - c@", "4129 0, 4128 0"},
	} {
		for _, bits := range []int{32, 64} {
			for arguments := range strings.SplitSeq(c.arguments, ", ") {
				text := fmt.Sprintf("%s\n%s\n: t %s ;\n: once %s ['] t catch . low @ . depth 0 ?do . loop ;\n", arrays, edges, c.source, arguments) +
					strings.Repeat("once ", 10)
				want := said(mode{unoptimised: true, bits: bits}, text)
				for _, how := range engines() {
					if how.bits = bits; said(how, text) != want || strings.Contains(want, "t:") {
						t.Errorf("%s: %s\non %s, with %d bits\ngot  %s\nwant %s", how.name, c.source, arguments, bits, said(how, text), want)
					}
				}
			}
		}
	}
}

func said(how mode, text string) string {
	b := newBench(how)
	defer b.Close()
	return b.says(text)
}

// No shape or size of a hot word leaves it to the driver, which is thirty times slower.
func TestHotCodeStaysInTheEngine(t *testing.T) {
	for name, source := range map[string]string{
		"a branch in a loop's test":   "9 begin dup if 1- -1 else 0 then while repeat drop",
		"a second way into a loop":    "9 low @ 0= if begin 1- [ 1 cs-roll ] then dup 3 and if 1- then dup 0< until drop",
		"a stack that grows":          "9 0 do i loop 9 0 do drop loop",
		"an index below its table":    "0 -3 do i item @ drop loop",
		"a pointer near the end":      "8388600 low @ + c@ drop",
		"a guess that is often wrong": "9 0 do i dup 1 and if ['] 1+ else ['] 1- then execute drop loop",
		"a very long definition":      strings.Repeat("high @ 3 + dup 1 and if 2* then high ! ", 3000),
	} {
		for _, how := range engines() {
			how.threshold = 100
			b := newBench(how)
			b.expect(t, arrays+"\n: t\n"+strings.ReplaceAll(source, "! ", "!\n")+" ;  : often 0 do t loop ;  200 often", "")
			before := b.Stepped()
			if b.expect(t, "1000 often", ""); b.Stepped() > before+500 {
				t.Errorf("%s, %s: the driver took %d steps", name, how.name, b.Stepped()-before)
			}
			b.Close()
		}
	}
}

func TestOlderCodeOutlastsALoopThatForgets(t *testing.T) {
	const round = "marker m  : new 1 ;  ' new work .  m  marker m  : other 2 ;  ' other work .  forget m "
	for _, how := range engines() {
		how.threshold = 200
		b := newBench(how)
		b.expect(t, ": work 0 1000 0 do over execute + loop nip ; "+round+round, "1000 2000 1000 2000")
		before := b.Stepped()
		if b.expect(t, "marker m  : third 3 ;  ' third work .  m", "3000"); b.Stepped() > before+300 { // the new word takes 200
			t.Errorf("%s: the driver took %d steps", how.name, b.Stepped()-before)
		}
		b.Close()
	}
}

func TestGuardsOfCatchAndOfScratchMemory(t *testing.T) {
	for _, how := range engines() {
		how.threshold = 20
		b := newBench(how)
		// The one word that catch has seen has a frame, which must not become part of catch's.
		b.expect(t, ": risky { a b c } a b c + + throw ;  : t 0 99 0 do 1 2 3 ['] risky catch nip nip nip + loop . ;  t", "594")
		b.expect(t, ": deep { w^ n } n @ if n @ 1- recurse then ;  99 deep 99 deep", "")
		b.wantThrow(t, "999999 deep", -5, "locals that have addresses")
		b.checkDepths()
		b.Close()
	}
}
