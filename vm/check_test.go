package vm_test

import (
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm/inside"
)

func TestTheLibraryPassesTheCheck(t *testing.T) {
	for _, bits := range []int{32, 64} {
		system, err := lib.New(lib.Options{Check: time.Second, CellBits: bits})
		if err != nil {
			t.Fatal(err)
		}
		defer system.Close()
		if warnings, judged := system.Machine().LibraryWarnings(); warnings != nil || judged < 400 {
			t.Errorf("with cells of %d bits, %d words have these warnings:\n%s", bits, judged, strings.Join(warnings, "\n"))
		}
	}
}

func TestWarningsAtThePrompt(t *testing.T) {
	b := newBench(engines()[0])
	defer b.Close()
	typed := func(text string) string {
		b.notices.Reset()
		for line := range strings.Lines(text) {
			if err := b.Run(t.Context(), func() { b.Interpret(inside.Source{Name: "t", Prompt: true, NextLine: lines(line)}) }); err != nil {
				t.Fatal(err)
			}
		}
		return strings.TrimSpace(b.notices.String())
	}
	for _, c := range [][2]string{
		{": sq ( n -- n )\n dup dup * ;", "warning: sq takes 1 cell and leaves 2 cells, but it declares ( n -- n )"},
		{": right ( n -- n ) dup * ;", ""},
		{": caller ( n -- n ) sq ;", ""},
		{": macro ( n -- ) postpone drop ; immediate", ""},
		{": later ( object -- ) send not-yet: ;", ""},
		{"0 warnings !  : quiet ( -- ) 1 ;", ""},
	} {
		if got := typed(c[0]); got != c[1] {
			t.Errorf("%s\ngot  %q\nwant %q", c[0], got, c[1])
		}
	}
	b.expect(t, "3 sq . .", "9 3")
}

func TestARunIsQuietUntilAnUnderflow(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		b.expect(t, ": eats ( n -- n ) drop ;\n: unused-slip ( -- ) 1 ;\n: innocent ( n -- ) eats . ;", "")
		if b.notices.Len() > 0 {
			t.Errorf("a file gave the notices %q", &b.notices)
		}
		const suspect = "t:1:1: warning: eats takes 1 cell and leaves 0 cells, but it declares ( n -- n )"
		for text, named := range map[string]bool{"1 innocent": true, "1 eats .": true, "drop": false, "1 eats 0 @": false} {
			if got := b.says(text); strings.Contains(got, suspect) != named || strings.Contains(got, "unused-slip") || got == "" {
				t.Errorf("%s:\n%s", text, got)
			}
		}
	})
}

func TestHelpInfersAnEffect(t *testing.T) {
	b := newBench(engines()[0])
	defer b.Close()
	b.expect(t, ": sq dup * ;  help sq", "sq ( x -- x ), by its code\n  Defined at t:1.")
	b.expect(t, ": scale s>f f* ;  help scale", "scale ( x -- ) ( F: r -- r ), by its code\n  Defined at t:1.")
	b.expect(t, ": any execute ;  help any", "any\n  Defined at t:1.")
}
