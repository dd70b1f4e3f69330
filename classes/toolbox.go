package classes

import (
	"slices"
	"strconv"
	"strings"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// The Toolbox's routines are the words of this file, which take a cell for each argument.
const toolboxFile = "lib/mops/50-toolbox.nf"

// In a routine's stack comment these items are 32 bits wide, as is one that begins with ^. All others are 16.
const longItems = "rect point pat rgn poly addr str color ticks"

// itemMark is the high half of a cell that stands for a 16-bit item on the 68000's stack, as makeint gives it.
const itemMark = -1 << 15

func (l *layer) defineToolbox() {
	alias, evaluate := l.m.Find("alias"), l.m.Find("evaluate")
	call := l.declare(word{"(call)", "( i*x xt -- j*x )", "What call compiles.", private, func(l *layer) { l.callAsPascal(l.m.Pop()) }})
	become := l.declare(word{"(become)", "( xt -- )", "What become compiles.", private, func(l *layer) { l.m.Become(l.m.Pop()) }})
	l.declareIn(inside.MopsList, []word{
		{"syscall", `( "Name" -- )`, "Declare a Toolbox routine, which takes a cell for each argument. Capitals matter.", ordinary, func(l *layer) {
			name := l.peekName()
			if xt := l.findRoutine(name, true); l.m.Find(name) == xt {
				l.m.Name()
			} else {
				l.m.Push(xt)
				l.m.Execute(alias)
			}
		}},
		{"call", `( i*x "Name" -- j*x )`, "Call a Toolbox routine as before Mops 2.7, with makeint, pack and room for a result.", immediate, func(l *layer) {
			l.m.Literal(l.findRoutine(l.m.Name(), false))
			l.m.Perform(call)
		}},
		{"konst", `( "Name" -- n )`, "One of the Toolbox's constants, by Apple's name.", immediate, func(l *layer) { l.m.Literal(l.findConstant(l.m.Name())) }},
		{"become", `( "word" -- )`, "Abandon all that is running, empty the stacks, and run a word.", immediate, func(l *layer) {
			l.m.Literal(l.m.Tick())
			l.m.Perform(become)
		}},
		{"inline{", `( "code}" -- )`, "The body of a method. It is left out if another body follows it.", immediate, func(l *layer) {
			if !l.m.Compiling() {
				l.throw(codeCompileOnly, "inline{ is only for use in a definition")
			}
			body := l.parseText('}')
			next := l.nextToken()
			if closesDefinition(next) {
				l.m.PushTransient(body)
				l.m.Execute(evaluate)
			}
			if next != "" {
				l.m.InterpretToken(next)
			}
		}},
	}...)
	l.m.Mark(inside.NeverReturns, "(become)")
}

// findRoutine returns the token of one of the Toolbox's.
func (l *layer) findRoutine(name string, exactly bool) vm.Cell {
	m := l.m
	if name == "" {
		m.Name() // which throws
	}
	xt := m.FindIn(inside.MopsList, name)
	known := xt != 0 && m.EntryOf(xt).Position.File == toolboxFile
	if !known || exactly && m.NameOf(xt) != name {
		if l.peekName() == name {
			m.Name() // so that a check goes on after it
		}
		if known {
			l.throw(codeUndefined, "there is no Toolbox routine %s: capitals matter, so write %s", name, m.NameOf(xt))
		}
		l.throw(codeUndefined, "the Toolbox routine %s is not available: only QuickDraw's drawing, the mouse and the ticks are", name)
	}
	return xt
}

// A signature says which of a routine's arguments and results are 16 bits wide.
type signature struct {
	arguments, results []bool
}

func (l *layer) signatureOf(xt vm.Cell) signature {
	s, known := l.signatures[xt]
	if known {
		return s
	}
	side := &s.arguments
	for item := range strings.FieldsSeq(strings.Trim(l.m.EntryOf(xt).Effect, "(){}")) {
		if item == "--" {
			side = &s.results
		} else {
			*side = append(*side, item[0] != '^' && !slices.Contains(strings.Fields(longItems), strings.TrimRight(item, "123")))
		}
	}
	if l.signatures == nil {
		l.signatures = map[vm.Cell]signature{}
	}
	l.signatures[xt] = s
	return s
}

// callAsPascal runs a routine on arguments that are laid out as they were on the 68000's stack. There a 16-bit item
// took half a cell, so a cell with no mark holds two, unless only one is wanted. Below them is room for a result.
func (l *layer) callAsPascal(xt vm.Cell) {
	m, s := l.m, l.signatureOf(xt)
	pop := func() vm.Cell {
		if m.Depth() == 0 {
			l.throw(codeUnderflow, "stack underflow: call %s takes %s, and first a cell of room for any result", m.NameOf(xt), m.EntryOf(xt).Effect)
		}
		return vm.Cell(m.Pop64())
	}
	arguments := make([]vm.Cell, len(s.arguments))
	for i := len(arguments) - 1; i >= 0; i-- {
		switch x := pop(); {
		case !s.arguments[i]:
			arguments[i] = x
		case x>>16 != itemMark && i > 0 && s.arguments[i-1]:
			arguments[i], arguments[i-1] = x>>16, vm.Cell(int16(x))
			i--
		default:
			arguments[i] = vm.Cell(int16(x))
		}
	}
	if s.results != nil {
		pop()
	}
	for _, x := range arguments {
		m.Push(x)
	}
	if m.Execute(xt); s.results != nil && s.results[0] {
		m.Push(itemMark<<16 | m.Pop()&0xFFFF)
	}
}

func (l *layer) findConstant(name string) vm.Cell {
	for pair := range strings.FieldsSeq(constants) {
		if known, digits, _ := strings.Cut(pair, "="); fold(known) == fold(name) {
			n, _ := strconv.Atoi(digits) // a test holds the table to that
			return vm.Cell(n)
		}
	}
	l.throw(codeUndefined, "the Toolbox constant %s is not available", name)
	return 0
}

// constants are those of Inside Macintosh for the parts of the Toolbox that are here.
const constants = `
	srcCopy=0 srcOr=1 srcXor=2 srcBic=3 notSrcCopy=4 notSrcOr=5 notSrcXor=6 notSrcBic=7
	patCopy=8 patOr=9 patXor=10 patBic=11 notPatCopy=12 notPatOr=13 notPatXor=14 notPatBic=15
	normal=0 bold=1 italic=2 underline=4 outline=8 shadow=16 condense=32 extend=64
	blackColor=33 whiteColor=30 redColor=205 greenColor=341 blueColor=409 cyanColor=273 magentaColor=137 yellowColor=69
	systemFont=0 applFont=1 newYork=2 geneva=3 monaco=4 times=20 helvetica=21 courier=22 symbol=23
	kFontIDNewYork=2 kFontIDGeneva=3 kFontIDMonaco=4 kFontIDTimes=20 kFontIDHelvetica=21 kFontIDCourier=22 kFontIDSymbol=23
	teJustLeft=0 teJustCenter=1 teJustRight=-1
	nullEvent=0 mouseDown=1 mouseUp=2 keyDown=3 keyUp=4 autoKey=5 updateEvt=6 diskEvt=7 activateEvt=8 osEvt=15 kHighLevelEvent=23
	mDownMask=2 mUpMask=4 keyDownMask=8 keyUpMask=16 autoKeyMask=32 updateMask=64 diskMask=128 activMask=256 everyEvent=-1
	charCodeMask=255 keyCodeMask=65280 activeFlag=1 btnState=128 cmdKey=256 shiftKey=512 alphaLock=1024 optionKey=2048 controlKey=4096
	documentProc=0 dBoxProc=1 plainDBox=2 altDBoxProc=3 noGrowDocProc=4 movableDBoxProc=5 zoomDocProc=8 zoomNoGrow=12 rDocProc=16
	inDesk=0 inMenuBar=1 inSysWindow=2 inContent=3 inDrag=4 inGrow=5 inGoAway=6 inZoomIn=7 inZoomOut=8
	pushButProc=0 checkBoxProc=1 radioButProc=2 scrollBarProc=16
	inButton=10 inCheckBox=11 inUpButton=20 inDownButton=21 inPageUp=22 inPageDown=23 inThumb=129
	ok=1 cancel=2 stopIcon=0 noteIcon=1 cautionIcon=2
	noErr=0 dskFulErr=-34 ioErr=-36 fnOpnErr=-38 eofErr=-39 posErr=-40 fnfErr=-43 dupFNErr=-48 paramErr=-50 memFullErr=-108`
