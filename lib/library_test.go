package lib_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm/inside"
)

// definedNames adds those of the words that each file of the library has defined, hidden by later ones or not.
func definedNames(t *testing.T, options lib.Options, byFile map[string][]string) {
	m := inside.Of(boot(t, options).Machine())
	err := m.Run(t.Context(), func() {
		m.Entries() // which loads them all
		file := ""
		for xt := m.Find("dup"); xt <= m.Newest(); xt++ {
			if m.NameOf(xt) == "" {
				continue
			}
			e := m.EntryOf(xt)
			if path, inLibrary := strings.CutPrefix(e.Position.File, "lib/"); inLibrary {
				file = path
			}
			if file != "" && !strings.HasPrefix(file, "forth/") && slices.Contains([]inside.List{inside.NeonList, inside.GforthList, inside.MopsList}, e.List) {
				byFile[file] = append(byFile[file], e.Name)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestIndexOfNames(t *testing.T) {
	byFile := map[string][]string{}
	definedNames(t, lib.Options{CellBits: 32}, byFile)
	definedNames(t, lib.Options{CellBits: 64}, byFile)
	want := "This index is made from the library by: UPDATE_GLOSSARY=1 go test ./lib -run IndexOfNames\n"
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		want += file + " " + strings.Join(slices.Compact(slices.Sorted(slices.Values(byFile[file]))), " ") + "\n"
	}
	if os.Getenv("UPDATE_GLOSSARY") != "" {
		if err := os.WriteFile("names.txt", []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile("names.txt"); err != nil || string(got) != want {
		t.Errorf("names.txt is out of date; UPDATE_GLOSSARY=1 writes it afresh (%v)", err)
	}
}

// Each text names Rect, which loads most of the library at an awkward moment.
func TestLoadingTheLibraryLeavesNoTrace(t *testing.T) {
	for text, want := range map[string]string{
		"create table 1 , ' Rect drop 2 ,  table cell+ ?":                                                                   "2",
		": mine ;  ' Rect drop  latest .name  latestxt ' mine = .":                                                          "mine -1",
		": odd 3 0 do i 1 and if 1 2 3 4 heap> Rect dup >r put: [ ] r> dispose i . then loop ; odd":                         "1",
		": dup bye ;  : : bye ;  ' Rect drop  Var v  7 put: v  print: v":                                                    "7",
		"hex  ' Rect drop  base @ decimal .  1 4+ .  patCopy 2* .":                                                          "16 5 16",
		"vocabulary v  also v definitions  ' Rect drop  order":                                                              "v forth forth  definitions: v",
		`s" a" s" b" s" c" s" d"  ' Rect drop  type type type type`:                                                         "dcba",
		"0 value o  marker m  heap> String to o  m  : x ;  \" kept\" put: o  print: o":                                      "kept",
		"marker m  :noname print: [ ] ; drop  Var v  m  :noname zzz: [ ] ; drop  Var w  5 put: w  Var x  w ->: x  print: x": "5",
		"also neon definitions  : Rect 9 ;  previous definitions  ' Oval drop  Rect .":                                      "9",
		": f 1 ;  trace f ' Rect drop .":                                                                                    "f ( -- 1 )\n1",
		`Var v  : one v get: [ ] ;  : hot 0 999 0 do s" one" evaluate + loop ;  2 put: v  hot .`:                            "1998",
		"unused allot  ' Rect drop  3 .":                                                                                    "3",
		`: full 1048570 0 do 0 loop s" Rect" find-name ;  ' full catch .  Rect r  1 .`:                                      "-3 1",
	} {
		var output strings.Builder
		system := boot(t, lib.Options{Output: &output})
		if err := system.Evaluate(t.Context(), "input", text); err != nil || tidy(output.String()) != want {
			t.Errorf("%s: printed %q, %v", text, output.String(), err)
		}
	}
}

func TestTokensOfUnloadedWordsAreInvalid(t *testing.T) {
	onEachSystem(t, func(t *testing.T, options lib.Options) {
		wantStack(t, boot(t, options), ": t 0  1000 0 do  [ latestxt ] literal 1- i - ['] execute catch nip +  loop ;  t", -9000)
	})
}

func TestBootingLoadsOnlyTheStandardWords(t *testing.T) {
	system := boot(t, lib.Options{})
	wantStack(t, system, ": fib { n -- n } n 2 < if n else n 1- fib n 2 - fib + then ;  10 fib", 55)
	m := inside.Of(system.Machine())
	m.Run(t.Context(), func() {
		if name := m.ClassName(inside.Disposed + 1); name != "" {
			t.Errorf("the class %s was loaded", name)
		}
	})
}

func TestAHostMaySealAgain(t *testing.T) {
	system := boot(t, lib.Options{})
	wantStack(t, system, ": mine 7 ;")
	system.Machine().Run(t.Context(), inside.Of(system.Machine()).Seal)
	wantStack(t, system, `Var v  mine put: v  get: v  s" forget mine" ' evaluate catch nip nip`, 7, -15)
}

func BenchmarkNew(b *testing.B) {
	for name, text := range map[string]string{"standard words": "1 2 + drop", "a class": "String s", "all": "' classes drop"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				system, _ := lib.New(lib.Options{})
				if err := system.Evaluate(b.Context(), "input", text); err != nil {
					b.Fatal(err)
				}
				system.Close()
			}
		})
	}
}
