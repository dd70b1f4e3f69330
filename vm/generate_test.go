package vm_test

import (
	"fmt"
	"math"
	"strings"

	"pgregory.net/rapid"
)

// What every random program starts with. The tank, which is far from where programs store, makes them end.
const prelude = `
create scratch  0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 , 0 ,
$71234 constant tank
: dry? ( -- flag )  -1 tank +!  tank @ 0< ;
7 value v  variable x  defer d  ' 1+ is d
: adder  create , does> @ + ;  5 adder five
0 class A  A class B  0 class C
:noname drop 1+ ; A method f:   :noname @ + ; B method f:   :noname @ 0 / ; C method g:
create objects  4 , 1 cells , 1 cells , A , 11 , 1 , 2 , 3 , 4 , B , 22 , C , 33 ,
objects 4 cells + constant oa  oa 6 cells + constant ob  ob 2 cells + constant oc
: noisy dup . ;  : picky dup 7 and 0= throw ;  create actions  ' 2* , ' five , ' noisy , ' picky ,
defer e
\ Variables on each side of a table, where an index that is too small or too large reaches them.
create fa 0 , 0 ,  variable below  create table 32 cells allot  variable above  create fb 0 , 0 ,
: addressed { w^ a w^ b } 3 a +!  a @ b @ -  dup 15 and 0= throw  a b - + ;
8388608 constant end  : clipped ( n -- n )  dup 0< if drop 0 exit then  31 min ;  : odd? 1 and if -1 else 0 then ;
\ New words take the places of the program's, some of which are running.
: purge  s" m  marker m  : n0 100 . ;  : n1 101 . ;  : n2 drop ;  : n3 103 . ;  : n4 n0 n1 ;" evaluate ;
marker m
`

// A phrase is some words and their effect on the stacks.
type phrase struct {
	text               string
	in, out, fin, fout int
}

func cellPhrases(in, out int, texts ...string) (phrases []phrase) {
	for _, text := range texts {
		phrases = append(phrases, phrase{text: text, in: in, out: out})
	}
	return phrases
}

func safePhrases() (all []phrase) {
	for _, group := range [][]phrase{
		cellPhrases(2, 1, "+", "-", "*", "and", "or", "xor", "min", "max", "lshift", "rshift", "arshift", "nip",
			"=", "<>", "<", ">", "<=", ">=", "u<", "u>", "u<=", "u>=", "1 or /", "1 or mod", "31 and lshift", "swap -", "swap <"),
		cellPhrases(1, 1, "1+", "1-", "2*", "2/", "negate", "abs", "invert", "0=", "0<", "0>", "0<>", "cells", "cell+", "five", "d",
			"15 and cells scratch + @", "63 and scratch + c@", "63 and scratch + w@", "63 and scratch + sw@", "3 and pick",
			"oa send f:", "ob send f:", "3 and oa element @", "7 and 8 bound", "?dup if 1+ else 0 then", "['] 2* execute", "dup *", "26 rshift scratch + c@"),
		cellPhrases(1, 0, "drop", ".", "to v", "x !", "x +!", "scratch c!", "0 and throw"),
		cellPhrases(2, 0, "2drop", "15 and cells scratch + !", "63 and scratch + c!", "63 and scratch + w!", "63 and scratch + +!"),
		cellPhrases(0, 1, "v", "x @", "depth", "fdepth", "scratch"),
		cellPhrases(1, 2, "dup", "s>d", "dup 1+", "dup 15 and cells scratch + @"),
		cellPhrases(2, 2, "swap", "um*", "m*", "1 or /mod", "over +", "over 63 and scratch + c@ +"),
		cellPhrases(2, 3, "over", "tuck"), cellPhrases(2, 4, "2dup"),
		cellPhrases(3, 3, "rot", "-rot"), cellPhrases(3, 1, "within"), cellPhrases(3, 4, "2 pick"),
		cellPhrases(4, 4, "2swap", "3 roll"), cellPhrases(4, 2, "d+", "d-"), cellPhrases(4, 6, "2over"),
		cellPhrases(2, 2, "0 swap 1 or um/mod", "swap s>d rot 2 or sm/rem"),
		cellPhrases(3, 0, "31 and scratch + rot 31 and scratch + rot 31 and move", "31 and scratch + swap 31 and rot fill", "drop 0 move"),
		cellPhrases(3, 1, "31 and scratch + rot 31 and scratch + rot 7 and compare"),
		cellPhrases(1, 1, "dup 3 and cells actions + @ execute", "dup 1 and if oa else ob then send f:", "['] negate is d  d", "['] five is d"),
		cellPhrases(0, 1, "below @", "above @", "table @", "above c@", "table 1+ w@"),
		cellPhrases(1, 0, "below !", "above !", "below +!", "above +!", "below 1+ c!", "table !", "above 1- w!"),
		cellPhrases(1, 1, "clipped cells table + @", "15 and 2* 2 addressed", "odd?", "dup 32 u< if cells table + @ then", "255 and 7 /", "255 and 8 mod", "1 rshift 10 mod",
			"abs 16 /", "-5 max 5 min dup * 3 <", "dup 0> if 3 mod then", "dup 7 > if 8 - 0< then", "7 and 1+ 100 swap /", "3 and 3 and 0 4 within",
			"dup 1 and if 3 * 1+ else 2/ then", "0< if below else above then @", "3 and 1- cells table + dup @ swap cell+ @ -"),
		cellPhrases(2, 0, "33 mod cells table 32 cells + swap abs - !", "3 and 31 + cells table + !", "3 and 2 - cells table + !",
			"1 and if below else above then !", "7 and 4 - table + c!", "1 and if table else below then tuck ! cell+ @ x +!"),
		cellPhrases(2, 1, "2dup < if swap then drop", "2dup u< if - else + then", "31 and cells table + dup @ -rot ! table @ +"),
		{
			{"fa f@", 0, 0, 0, 1}, {"fb f@", 0, 0, 0, 1}, {"fdup fdup f= if fa f! else fdrop then", 0, 0, 1, 0},
			{"fdup fdup f= if fb f! else fdrop then", 0, 0, 1, 0}, {"fover fover f< if fswap then fdrop", 0, 0, 2, 1},
		},
		cellPhrases(7, 7, "6 roll"), cellPhrases(9, 10, "8 pick"), cellPhrases(4, 3, "1 and roll"),
		{
			{"1.5e", 0, 0, 0, 1}, {"-0e", 0, 0, 0, 1}, {"s>f", 1, 0, 0, 1}, {"d>f", 2, 0, 0, 1}, {"fdup", 0, 0, 1, 2}, {"fover", 0, 0, 2, 3},
			{"fswap", 0, 0, 2, 2}, {"frot", 0, 0, 3, 3}, {"fdrop", 0, 0, 1, 0}, {"f+", 0, 0, 2, 1}, {"f-", 0, 0, 2, 1}, {"f*", 0, 0, 2, 1},
			{"f/", 0, 0, 2, 1}, {"fnegate", 0, 0, 1, 1}, {"fabs", 0, 0, 1, 1}, {"fsqrt", 0, 0, 1, 1}, {"fdup f*", 0, 0, 1, 1},
			{"fsin", 0, 0, 1, 1}, {"fcos", 0, 0, 1, 1}, {"fexp", 0, 0, 1, 1}, {"fln", 0, 0, 1, 1},
			{"f<", 0, 1, 2, 0}, {"f<=", 0, 1, 2, 0}, {"f=", 0, 1, 2, 0}, {"f0<", 0, 1, 1, 0}, {"7 and cells scratch + f@", 1, 0, 0, 1},
			// Which NaN an operation gives is the processor's choice, so none is stored.
			{"fdup fdup f= if scratch f! else fdrop then", 0, 0, 1, 0},
		},
	} {
		all = append(all, group...)
	}
	return all
}

func riskyPhrases() (all []phrase) {
	for _, group := range [][]phrase{
		cellPhrases(1, 1, "@", "c@", "w@", "pick", "cells scratch + @", "scratch + c@", "oa element", "4 + @", "8388600 + @", "8388604 + c@",
			"1 32 lshift or scratch + @", "33 lshift scratch + c@", "scratch + 1 32 lshift - c@"),
		cellPhrases(2, 1, "addressed", "/", "mod", "bound", "element", "send f:", "oc send f:", "oc send g:"),
		cellPhrases(3, 0, "63 and move", "swap 63 and swap fill", "drop 8388600 swap 15 and move"), cellPhrases(3, 1, "63 and compare"),
		cellPhrases(2, 0, "!", "c!", "+!", "cells scratch + !"), cellPhrases(3, 2, "um/mod", "sm/rem"),
		cellPhrases(1, 0, "throw", "1 and throw", "execute", "roll", ">r", "if exit then", "if 5 then", "3 and n>r nr> drop", `1 or s" no" fail`),
		cellPhrases(0, 1, "r>", "r@", "i", "j"), cellPhrases(0, 0, "exit", "unloop", "2drop 2drop 2drop", "fdrop", "1 2 3"),
		{{"f>d", 0, 2, 1, 0}, {"f@", 1, 0, 0, 1}},
	} {
		all = append(all, group...)
	}
	return all
}

// A generator writes a program that mostly keeps its stacks in order, so that it gets far before it faults.
type generator struct {
	*rapid.T
	strings.Builder
	safe, risky   []phrase
	risk          int // in a hundred
	depth, floats int
	locals, loops int
	wide, purges  bool
	tasks, leaves bool
	current       phrase // the word that is being written
	words         []phrase
}

func (g *generator) number(below int) int { return rapid.IntRange(0, below-1).Draw(g.T, "") }

// even is number without rapid's liking for small ones.
func (g *generator) even(below int) int {
	return int(rapid.Uint32().Draw(g.T, "") * 2654435761 >> 8 % uint32(below))
}

func (g *generator) say(format string, args ...int) {
	for _, n := range args {
		format = strings.Replace(format, "#", fmt.Sprint(n), 1)
	}
	g.WriteString(format + " ")
}

func (g *generator) literal() int {
	edges := []int{0, 1, -1, 2, 3, 4, 7, 31, 32, 255, 4096, math.MaxInt32, math.MinInt32, math.MinInt32 + 1}
	if g.wide && g.even(4) == 0 {
		edges = []int{63, 64, 1 << 31, 1 << 32, 1<<32 + 4096, -1 << 32, math.MaxInt64, math.MinInt64, int(rapid.Int64().Draw(g.T, ""))}
	} else if g.even(4) == 0 {
		return int(rapid.Int32().Draw(g.T, ""))
	}
	return edges[g.even(len(edges))]
}

func (g *generator) operand() {
	switch g.even(4) {
	case 0:
		g.say("x @")
	case 1:
		if g.locals > 0 {
			g.say("l#", g.even(g.locals))
			break
		}
		fallthrough
	default:
		g.say("#", g.literal())
	}
	g.depth++
}

func (g *generator) use(p phrase) {
	for g.depth < p.in {
		g.operand()
	}
	for ; g.floats < p.fin; g.floats++ {
		g.say("#e", g.literal())
	}
	g.say(p.text)
	g.depth, g.floats = g.depth+p.out-p.in, g.floats+p.fout-p.fin
}

// block writes statements that leave the stacks' depths as they found them.
func (g *generator) block(nesting int) {
	depth, floats := g.depth, g.floats
	for range g.even(12) {
		g.statement(nesting)
	}
	g.settle(depth, floats)
}

func (g *generator) settle(depth, floats int) {
	for g.depth > depth {
		if g.depth > 1 {
			g.use(phrase{text: "xor", in: 2, out: 1})
		} else {
			g.use(phrase{text: "x +!", in: 1})
		}
	}
	for g.depth < depth {
		g.operand()
	}
	for g.floats > floats {
		g.use(phrase{text: "fdrop", fin: 1})
	}
	g.use(phrase{fin: floats, fout: floats})
}

func (g *generator) test(word string) {
	if g.even(2) == 0 {
		comparisons := []string{"=", "<>", "<", ">", "<=", ">=", "u<", "u>", "u<=", "u>=", "and"}
		g.operand()
		g.use(phrase{text: comparisons[g.even(len(comparisons))], in: 2, out: 1})
	}
	g.use(phrase{text: word, in: 1})
}

func (g *generator) statement(nesting int) {
	switch choice := g.even(100); {
	case g.even(100) < g.risk:
		g.use(g.risky[g.even(len(g.risky))])
	case choice < 2 && g.purges:
		g.say("purge")
	case choice >= 90 && g.tasks:
		g.taskStatement()
	case choice >= 85 && choice < 90 && g.leaves:
		g.earlyExit()
	case choice < 12:
		g.operand()
	case choice < 20:
		operations := []string{"+", "-", "*", "/", "mod", "and", "or", "xor", "lshift", "rshift", "arshift", "<", "u>", "="}
		if n := g.literal(); n != 0 {
			g.use(phrase{text: fmt.Sprint(n, " ", operations[g.even(len(operations))]), in: 1, out: 1})
		}
	case choice < 27 && g.locals > 0:
		g.use(phrase{text: fmt.Sprint([]string{"to l", "++> l"}[g.even(2)], g.even(g.locals)), in: 1})
	case choice < 31 && g.loops > 0:
		g.use(phrase{text: []string{"i", "j"}[g.even(min(2, g.loops))], out: 1})
	case choice < 37 && len(g.words) > 0:
		g.call(g.words[g.even(len(g.words))])
	case choice < 52 && nesting > 0:
		g.structure(nesting - 1)
	case choice < 55:
		g.walk()
	default:
		g.use(g.safe[g.even(len(g.safe))])
	}
}

func (g *generator) call(word phrase) {
	switch g.even(6) {
	case 2:
		word.text = "['] " + word.text + " is e  e"
	case 0:
		word.text = "['] " + word.text + " execute"
	case 1:
		word.text = "['] " + word.text + " catch x +!"
	}
	g.use(word)
}

func (g *generator) structure(nesting int) {
	loops := g.loops
	defer func() { g.loops = loops }()
	switch g.even(12) {
	case 9: // a loop with a second way in
		g.test("if begin")
		g.block(nesting)
		g.say("[ 1 cs-roll ] then")
		g.block(nesting)
		g.say("dry? tank @ 3 and 0= or until")
	case 10: // and one with a branch in its test, and two ways out
		g.say("begin tank @ odd? drop dry? 0= while")
		g.block(nesting)
		g.test("while")
		g.block(nesting)
		g.say("repeat then")
	case 11:
		up, from := g.even(2) == 0, g.literal()
		g.say("# # + # do", from, map[bool]int{true: 1 + g.number(40), false: -g.number(9)}[up], from)
		g.loops++
		g.block(g.even(2))
		g.use(phrase{text: []string{"", "", "x @ 7 = if leave then", "r> 0 + >r"}[g.even(4)]})
		g.say(map[bool][]string{true: {"loop", "3 +loop", "1 cells +loop"}, false: {"-1 +loop", "-2 +loop", "-1 cells +loop"}}[up][g.even(3)])
	case 0, 1:
		g.test("if")
		g.block(nesting)
		g.say("then")
	case 2:
		g.test("if")
		g.block(nesting)
		g.say("# else", g.literal())
		g.block(nesting)
		g.say("0 then")
		g.depth++
	case 3:
		g.say([]string{"# 0 ?do", "# 0 ?do", "# -1 do", "x @ 3 and 0 ?do"}[g.even(4)], g.number(5))
		g.loops++
		g.block(nesting)
		g.say("loop")
	case 4:
		g.say("# # do  dry? if leave then", g.literal(), g.literal())
		g.loops++
		g.block(nesting)
		g.operand()
		g.use(phrase{text: "+loop", in: 1})
	case 5:
		g.say("begin")
		g.block(nesting)
		g.operand()
		g.use(phrase{text: "dry? or until", in: 1})
	case 6:
		g.say("begin dry? 0= tank @ 7 and and while")
		g.block(nesting)
		g.say("repeat")
	case 7:
		g.use(phrase{text: ">r", in: 1})
		g.loops = 0
		g.block(nesting)
		g.use(phrase{text: "r>", out: 1})
	case 8:
		g.use(phrase{text: "3 and case 0 of", in: 1})
		g.block(nesting)
		g.say("endof 1 of")
		g.block(nesting)
		g.say("endof endcase")
	}
}

// walk writes a loop with no call in it, whose accesses move with its index. It may cross an end of the table or of the memory.
func (g *generator) walk() {
	pick := func(choices ...string) string { return choices[g.even(len(choices))] }
	base := pick("table", "table", "table", "above", "below")
	if g.even(20) < g.risk && !g.tasks { // whose stacks change what unused is kept in
		base = pick("end 40 -", "end 264 -", "4136", "4096", "x @", "table 1 31 lshift +", "table 1 32 lshift +")
	}
	bound := func() string {
		return pick(fmt.Sprint(g.even(14)-3), fmt.Sprint(g.even(14)), "x @ 7 and", "above @ 15 and 4 -")
	}
	size, step := pick("1", "2", "1 cells", "-1", "-1 cells", "3"), fmt.Sprint(g.even(3)+1)
	address := pick("i "+size+" * "+base+" +", base+" i "+size+" * -", "i 1+ "+size+" * "+base+" +", "i i + "+base+" +")
	loop := []string{bound() + " " + bound() + " 2dup max -rot min ?do", "loop"}
	switch g.even(7) {
	case 4:
		test, next, _ := strings.Cut(pick("13 < ; 1+", "0 > ; 1-", "20 <> ; 1+", "-5 <> ; 1-"), ";")
		loop = []string{bound() + " begin dup " + test + "while >r", "r>" + next + " repeat drop"}
		address = strings.ReplaceAll(address, "i ", "r@ ")
	case 0:
		loop[1] = step + " +loop"
	case 1:
		loop = []string{bound() + " " + bound() + " 2dup min -rot max do", "-" + step + " +loop"}
	case 2:
		loop[0], address = base+" "+bound()+" 0 max cells over + swap ?do", pick("i", "i cell+", "i 1-")
		loop[1] = pick("loop", "1 cells +loop", step+" +loop")
	case 3:
		loop = []string{bound() + " begin dup " + bound() + " " + pick("<", "<=") + " over 20 < and while >r", "r> " + step + " + repeat drop"}
		address = strings.ReplaceAll(address, "i ", "r@ ")
	}
	g.use(phrase{text: loop[0], in: 1, out: 1})
	for range g.even(3) + 1 {
		access := pick(address+" @ +", address+" c@ xor", "dup "+address+" c!", "dup "+address+" !", "1 "+address+" +!",
			"below @ +", "above @ -", "dup below !", "3 above +!", "fa f@ f0< +", "1+")
		g.say(pick(access, access, access, "dup 1 and if "+access+" then"))
	}
	g.say(loop[1])
}

func (g *generator) definition(name string) {
	word := phrase{text: name, in: g.even(5), out: g.even(4), fin: g.even(3), fout: g.even(3)}
	g.depth, g.floats, g.locals = word.in, word.fin, []int{0, 0, 2, 5, 12, 70}[g.even(6)]
	g.current = word
	g.say(": " + name)
	if g.locals > 0 {
		inputs := min(g.locals, g.even(word.in+1))
		g.say("{")
		for i := range g.locals {
			if i == inputs {
				g.say(`\`)
			}
			g.say("l#", i)
		}
		g.say("}")
		g.depth -= inputs
	}
	for range g.even(4) + 1 {
		g.block(g.even(4))
		g.statement(1)
	}
	if g.even(400) == 1 { // long enough to be compiled in pieces
		g.say(strings.Repeat("x @ 3 + dup 1 and if 2* then x ! ", 500))
		g.block(2)
	}
	if g.even(5) == 0 {
		g.settle(word.in, word.fin)
		g.say("dry? 0= if recurse")
		g.depth, g.floats = word.out, word.fout
		g.settle(word.in, word.fin)
		g.say("then")
	}
	g.settle(word.out, word.fout)
	g.say(";\n")
	g.words = append(g.words, word)
}

// randomProgram returns the definitions of a program whose last word is top. Some forget themselves as they run.
func randomProgram(t *rapid.T, bits int) string {
	g := &generator{T: t, safe: safePhrases(), risky: riskyPhrases(), wide: bits == 64}
	g.purges = g.even(6) == 1
	g.risk = []int{0, 0, 1, 3, 10}[g.even(5)]
	if g.tasks = g.even(4) == 1; g.tasks {
		g.say(taskPrelude)
	}
	if g.leaves = g.even(4) == 1; g.leaves {
		g.say(leavingPrelude)
	}
	for i := range g.even(5) {
		g.definition(fmt.Sprint("w", i))
	}
	g.definition("top")
	return g.Builder.String()
}
