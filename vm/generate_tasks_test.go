package vm_test

import "fmt"

const taskPrelude = `4096 1 new-task constant t0  4096 1 new-task constant t1  4096 2 new-task constant g0  4096 2 new-task constant g1
: launch ( x1 x2 x3 x4 xt task -- )  5 swap pass  1e 2e execute  depth . ;
: spinner ( task -- )  x @ 1 rot pass  20 0 do  dup x +!  1+ pause  loop  . ;
: ?yield ( x -- )  up g0 = up g1 = or if yield else drop then ;
`

const leavingPrelude = `: up1 r> drop ;  : up2 2r> 2drop ;  : up3 rdrop rdrop rdrop ;  : ?up if rdrop then ;
`

// taskStatement starts, switches or ends tasks and generators.
func (g *generator) taskStatement() {
	task := []string{"t0", "t1", "g0", "g1"}[g.even(4)]
	switch choice := g.even(16); {
	case choice < 4 && len(g.words) > 0:
		launch := []string{"launch", "launch pause", "['] launch catch if 2drop 2drop 2drop then"}[g.even(3)]
		g.use(phrase{text: fmt.Sprintf("['] %s %s %s", g.words[g.even(len(g.words))].text, task, launch), in: 4})
	case choice < 6:
		g.use(phrase{text: "?yield", in: 1})
	case choice < 8:
		g.say("g# ['] resume catch if drop else if x +! then then", g.even(2))
	case choice == 10:
		g.say("t0 spinner  9 0 do pause loop")
	case choice == 8:
		g.say([]string{"t0 -1 asleep!", "t0 0 asleep!", "t1 0 asleep!", "up t1 = if stop then", "up t0 = if t1 end-task then", "up t1 = if t1 end-task then"}[g.even(6)])
	case choice == 9 && g.loops == 0:
		g.leaveIf(func() { g.say("1 2 3 4 5 6 6 t# pass 1e 2e 3e", g.even(2)) })
	default:
		g.say("pause")
	}
}

// earlyExit has the word left by one that it calls, or its caller.
func (g *generator) earlyExit() {
	ways := []string{"up1", "up1", "1 ?up", "x @ 1 or ?up", "['] up1 execute", "['] up1 is e  e", "up2", "['] up2 execute", "up3", "r> drop", "['] up1 catch drop"}
	g.leaveIf(func() { g.say(ways[g.even(len(ways))]) })
}

// leaveIf writes a branch that is sometimes taken, and that begins by giving the stacks the depths of the word's end.
func (g *generator) leaveIf(leave func()) {
	g.say("dry? drop tank @ 3 and # = if", g.even(4))
	depth, floats := g.depth, g.floats
	g.settle(g.current.out, g.current.fout)
	leave()
	g.settle(depth, floats)
	g.say("then")
}
