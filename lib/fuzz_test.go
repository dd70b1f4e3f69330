package lib_test

import (
	"context"
	"fmt"
	"image"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// A systemKind chooses by its lowest bits the engine, the width, and whether to behave as Gforth does.
type systemKind byte

func (k systemKind) gforth() bool { return k&4 != 0 }

// Subjects are systems with no file access, one of each kind. Booting costs more than most inputs do, so each serves for
// several, and forgets between them. A failure that needs what an earlier input left still shows its stack.
type subjects [8]struct {
	*lib.System
	uses int
}

func newSubjects(t testing.TB) *subjects {
	all := new(subjects)
	t.Cleanup(func() {
		for _, s := range all {
			if s.System != nil {
				s.Close()
			}
		}
	})
	return all
}

func (all *subjects) get(t *testing.T, kind systemKind) *lib.System {
	const maxUses, sound = 50, "#3 depth 1 <> throw  unused 2000000 < throw  base @ #10 <> throw  drop"
	s := &all[int(kind)%len(all)]
	if s.uses++; s.System != nil {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if s.uses%maxUses != 0 && s.Evaluate(ctx, "sound", sound) == nil {
			return s.System
		}
		s.Close()
	}
	options := lib.Options{
		Memory: 4 << 20, Input: strings.NewReader("some input\n"), CellBits: 32 << (kind / 2 % 2), Gforth: kind.gforth(),
		Frame: func(image.Image) error { return nil },
		Wait:  func(context.Context, time.Duration) error { return nil },
	}
	if kind%2 == 0 {
		options.Engine = vm.Threaded
	}
	var err error
	if s.System, err = lib.New(options); err != nil {
		t.Fatal(err)
	}
	return s.System
}

// survive gives some texts to a system, and interrupts those that take long.
// A panic fails the test, and so does a text that goes on after its interrupt or leaves the system unusable.
func (all *subjects) survive(t *testing.T, kind systemKind, texts []string) {
	const turn, grace = 10 * time.Millisecond, 10 * time.Second
	system := all.get(t, kind)
	m, mark := inside.Of(system.Machine()), vm.Cell(0)
	m.Run(t.Context(), func() { mark = m.Define("", "", "", func(*vm.Machine) {}) })
	defer m.Run(t.Context(), func() {
		m.Forget(mark)
		m.Throw(-1, "which empties the stacks")
	})
	for _, text := range texts {
		ctx, cancel := context.WithTimeout(t.Context(), turn)
		watchdog := time.AfterFunc(grace, func() { panic(fmt.Sprintf("an interrupt does not stop %.2000q", text)) })
		if thrown, ok := system.Evaluate(ctx, "input", text).(*vm.Error); ok {
			thrown.Report(false)
		}
		watchdog.Stop()
		cancel()
	}
	if err := system.Push(7); err == nil { // the stack may be full
		if x, err := system.Pop(); x != 7 || err != nil {
			t.Errorf("afterwards the stack gives back %d, %v", x, err)
		}
	}
}

// FuzzSource mutates the transcripts and the examples. Blank lines part the texts, so that one error does not end a run.
func FuzzSource(f *testing.F) {
	names, _ := filepath.Glob("testdata/*/*.txt")
	for i, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		kind := byte(0)
		if strings.Contains(name, "gforth") {
			kind = 4
		}
		for j, part := range slices.Collect(slices.Chunk(parseTranscript(string(text)), 8)) { // short inputs are cheap
			var source strings.Builder
			for _, e := range part {
				source.WriteString(e.input + "\n")
			}
			f.Add(source.String(), kind+byte(i+j)%4)
		}
	}
	examples, _ := fs.Glob(lib.Examples(), "*.nf")
	for i, name := range examples {
		text, _ := fs.ReadFile(lib.Examples(), name)
		f.Add(string(text)+"\n\ndemo", byte(i%4))
	}
	all := newSubjects(f)
	f.Fuzz(func(t *testing.T, source string, kind byte) {
		all.survive(t, systemKind(kind), strings.SplitN(source, "\n\n", 100))
	})
}

// The operands of random words: numbers at the edges, and valid things of each kind, so that words get past their checks.
const operandPrelude = `
create buf 400 allot  0 value val  defer act  : inc 1+ ;  8 Array arr  8 Ordered-Col col  String str  Rect box
Vector vec  Dictionary dict  Pen turtle  File fil  :class Sub <super Rect  Var v  :m m: get: v ;m  ;class  Sub sub`

var operands = strings.Split(`0,0,1,1,2,3,8,-1,100,255,4095,4096,65536,2147483647,-2147483648,1.,1e,-1e300,0e 0e f/,`+
	`here,pad,buf,buf 9,s" a b",s" 1 +",' inc,' dup,[: ;],val,act,arr,col,str,box,vec,dict,turtle,fil,sub,Sub,heap> Sub,`+
	`10 20 90 70,9 allocate drop,forth-wordlist,stdout,name,name,[ dup ],[]`, ",")

// FuzzWords reads its bytes as choices among all words, selectors and operands, in lines that are interpreted,
// compiled into a word or compiled into a method.
func FuzzWords(f *testing.F) {
	var words, selectors []string
	for _, e := range libraryEntries(f) {
		if e.Class == "" {
			words = append(words, e.Name)
		} else {
			selectors = append(selectors, e.Name)
		}
	}
	gforthWords := slices.Clone(words)
	for _, e := range gforthEntries(f) {
		gforthWords = append(gforthWords, e.Name, e.Name)
	}
	receivers := strings.Fields("arr col str box vec dict turtle fil sub val [] self super")
	shapes := []string{"%s", "%s", "%s", ": t %s ; t", ": t %s ; 1 2 buf 9 ' t catch", ":class T <super Sub :m t: %s ;m ;class  T o  t: o"}
	for seed := range uint64(16) {
		noise, random := make([]byte, 600), rand.New(rand.NewPCG(seed, 1985))
		for i := range noise {
			noise[i] = byte(random.Uint32())
		}
		f.Add(noise, byte(seed))
	}
	all := newSubjects(f)
	f.Fuzz(func(t *testing.T, choices []byte, kind byte) {
		system, words, texts, line := systemKind(kind), words, []string{operandPrelude}, ""
		if system.gforth() {
			words, texts[0] = gforthWords, "also neon "+operandPrelude
		}
		for ; len(choices) >= 3 && len(texts) < 200; choices = choices[3:] {
			switch kind, n := choices[0]%16, int(choices[1])<<8|int(choices[2]); {
			case kind < 8:
				line += operands[n%len(operands)] + " "
			case kind < 10: // the library's own words have no names, but a program can count up to their tokens
				line += fmt.Sprint(tokenBase+n%4096, " execute ")
			case kind < 13:
				line += words[n%len(words)] + " "
			case kind < 14:
				line += selectors[n%len(selectors)] + " " + receivers[n/len(selectors)%len(receivers)] + " "
			default:
				texts, line = append(texts, fmt.Sprintf(shapes[n%len(shapes)], line)), ""
			}
		}
		all.survive(t, system, texts)
	})
}

const tokenBase = 0x5000_0000

func TestEveryTokenSurvivesOddOperands(t *testing.T) {
	t.Parallel()
	all := newSubjects(t)
	for token := tokenBase; token < tokenBase+4096; token += 64 {
		var texts []string
		for i := range 64 {
			for _, operand := range []string{"0", "-8", "2147483640", "pad", "['] dup"} {
				texts = append(texts, fmt.Sprintf(":noname %s dup dup dup 1e #%d ['] execute catch  nr> ; execute", operand, token+i))
			}
		}
		all.survive(t, 7, append([]string{"also neon  ' classes drop  ' ~~ drop  previous"}, texts...))
	}
}
