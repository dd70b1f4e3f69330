package lib_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"image"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

const isolatedMemory = 2 << 20

// The snapshot has one of each kind of thing that a script might change.
const isolatedBase = `
	also neon  variable v  5 value n  7 constant seven  defer d  ' 1+ is d  create table 9 ,  : maker create , does> @ ;  3 maker made
	:class Shape  Var side  :m area: 1 ;m ;class  :class Square <super Shape  :m area: 4 ;m ;class  Square sq
	Dictionary names  1 s" one" to: names  100 allocate throw constant block  marker back  vocabulary other
	: area { shape -- n } area: shape ;
	: hot 0 400 0 do  d  sq area +  made +  seven +  n +  v @ +  loop ;
	s" text" s" macro" replaces  10 10 20 20 paint-rect  2 2 new-pic constant pic  0 0 5 5 rect-rgn constant box`

// isolatedProbe shows what the memory does not: the state that the words keep in Go.
const isolatedProbe = `
	.s f.s  hot .  unused .  order  precision .  1e 3e f/ f.  latestxt drop  argc ?  pad 9 accept .  s" one" at: names .  .limits
	s" %macro%%new%" pad 99 substitute . type  s" why" exception .  wordlist .  24 allocate . .  5000 allocate . .
	get-pen-state . . . . . .  99 random .  box rgn-bounds . . . .  pic 0 0 draw-pic  1 2 3 4 5 6 7 8 >pattern .  1 1 new-pic .
	:class New <super Shape  :m area: 9 ;m  :m other: 8 ;m ;class  New thing  thing area .  other: [ thing ] .  thing cell - ?
	: newest ;  ' newest .  ' hot >name name>string drop .  heap> Square dup . dispose  [defined] evil .  s" examples/hanoi.nf" included? .
	single-tasking? .  pause  4096 newtask .  0 uallot .  s" A" getenv . .  $? .`

var mischief = []string{
	"hex", "0 base !", "1 2 3  1e", "99 to n  ' drop is d  -1 v !", "0 ' seven >body !", "' made make-latest  ' drop set-does>", "back",
	"immediate", "smudge", "only other definitions", "0 set-order", ": evil ; : hot ; : seven 0 ;", ": unfinished [", ":class Open",
	"block free drop  24 allocate  24 allocate  9000 allocate", "unused 9000 - allot", "-8 allot", `s" x" s" new" replaces  s" y" s" macro" replaces`,
	`s" a" exception`, "3 set-precision", "clear: names", "wordlist wordlist", "require examples/hanoi.nf", "to-port 1 .", "cls  5 5 move-to  9 rand-seed",
	"pic open-pic  0 0 2 2 paint-rect", "box 3 3 offset-rgn", "1 1 1 1 1 1 1 2 >pattern  3 3 new-pic", "40 40 set-port-size", "' hot >name name>string  ' d >name name>string",
	":class Evil <super Shape  :m other: 6 ;m  :m area: 66 ;m ;class  Evil e  : spin 900 0 do e area drop  other: [ e ] drop loop ; spin  e cell - @ sq cell - !  hot",
	":class Evil :m area: 66 ;m ;class  :class Worse :m more: 5 ;m ;class  Evil e  Worse w  : spin 900 0 do e area drop more: [ w ] drop loop ; spin",
	": evil 2* ;  ' evil is d  hot hot hot", ": evil 66 ;  evil", "heap> Square dispose", ": deep dup recurse ; 1 deep", ": c [{: x :}h x ;] ; 1 c", `s" evil" nextname`,
	": busy 4096 newtask activate  hex 1 2 3e  begin  hot drop -1 v !  1 ms  again ;  busy busy 3 ms", "user u  9 u !  0 pad !  4096 task t",
	"Generator g  :noname  hot yield ; start: g  next: g", ": up r> drop ;  : a up ;  hot a hot", `s" A" s" b" 1 setenv`, "stop",
	"break hot", "trace 1 d", "T{ 1 -> 2 }T", "0 add: limits", ": t { w^ x } -1 x ! ; 0 t", "next-arg", "Window w  test: w", "bye", "quit",
}

func hostileScript(names []string) *rapid.Generator[string] {
	address := rapid.OneOf(rapid.IntRange(4096, 8192), rapid.IntRange(4096, 200_000), rapid.IntRange(4096, isolatedMemory), rapid.IntRange(isolatedMemory-99_000, isolatedMemory))
	operand := rapid.SampledFrom([]string{"0", "1", "-1", "7", "pad", "here", "sq", "block", "' hot", "' seven", "' made", "' dup", `s" hot"`, "pic", "box", "2e"})
	return rapid.OneOf(
		rapid.SampledFrom(mischief),
		rapid.Custom(func(t *rapid.T) string {
			from := address.Draw(t, "address")
			return fmt.Sprintf("%d %d 165 fill", from, rapid.IntRange(0, isolatedMemory-from).Draw(t, "length"))
		}),
		rapid.Custom(func(t *rapid.T) string {
			operands := strings.Join(rapid.SliceOfN(operand, 6, 6).Draw(t, "operands"), " ")
			return operands + " " + rapid.SampledFrom(names).Draw(t, "word") + " " + rapid.SampledFrom([]string{"hot", "n", "d", "Shape", "new"}).Draw(t, "name")
		}),
	)
}

// fingerprint returns all that a new system of the snapshot can see.
func fingerprint(snapshot *lib.Snapshot) string {
	var output strings.Builder
	system, err := snapshot.New(lib.Options{Output: &output})
	if err != nil {
		return err.Error()
	}
	defer system.Close()
	m := system.Machine()
	m.Run(context.Background(), func() { fmt.Fprintln(&output, crc32.ChecksumIEEE(m.Bytes(4096, isolatedMemory-4096))) })
	err = system.Evaluate(context.Background(), "probe", ": first 77 ;  first . "+isolatedProbe)
	return fmt.Sprint(&output, err, crc32.ChecksumIEEE(system.Picture().(*image.Paletted).Pix))
}

func runHostile(snapshot *lib.Snapshot, scripts []string) error {
	system, err := snapshot.New(lib.Options{
		Args: []string{"a", "b"}, Input: strings.NewReader("secret"), Wait: func(context.Context, time.Duration) error { return nil },
	})
	if err != nil {
		return err
	}
	for _, script := range scripts {
		ctx, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
		system.Evaluate(ctx, "hostile", script) // most fail
		cancel()
	}
	return system.Close()
}

// TestNoScriptReachesTheNextSystem has two goroutines at work, so that the race detector sees any write to what they share.
func TestNoScriptReachesTheNextSystem(t *testing.T) {
	t.Parallel()
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		base := boot(t, lib.Options{Engine: engine, Dialect: vm.Standard, Memory: isolatedMemory, Size: image.Pt(64, 64)})
		if err := base.Bind("limits", []int{1, 2}); err != nil {
			t.Fatal(err)
		}
		wantStack(t, base, isolatedBase+"  : .limits print: limits ;")
		var names []string
		for _, e := range inside.Of(base.Machine()).Entries() {
			if e.Class == "" {
				names = append(names, e.Name)
			}
		}
		snapshot := mustSnapshot(t, base)
		base.Close()
		want := fingerprint(snapshot)
		if !strings.Contains(want, "<nil>") {
			t.Fatalf("the probe fails: %s", want)
		}
		check := func(scripts []string) (got [2]string) {
			var both sync.WaitGroup
			for i := range got {
				both.Go(func() {
					if err := runHostile(snapshot, scripts); err != nil {
						got[i] = err.Error()
					}
					got[i] += fingerprint(snapshot)
				})
			}
			both.Wait()
			return got
		}
		for script := range slices.Chunk(mischief, 1) {
			if got := check(script); got != [2]string{want, want} {
				t.Fatalf("after %s, systems show\n%q\nand not\n%q", script, got, want)
			}
		}
		rapid.Check(t, func(t *rapid.T) {
			if got := check(rapid.SliceOfN(hostileScript(names), 4, 24).Draw(t, "scripts")); got != [2]string{want, want} {
				t.Fatalf("the next systems show\n%q\nand not\n%q", got, want)
			}
		})
	})
}
