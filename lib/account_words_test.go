package lib_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// goHeap returns the bytes of Go's heap that are live, and all that were ever allocated.
func goHeap() (live, allocated int) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc), int(stats.TotalAlloc)
}

// A heapProbe is a system with the word probe, which notes how far the live heap has grown since the start.
type heapProbe struct {
	*lib.System
	start, growth int
}

func newHeapProbe(t *testing.T, options lib.Options) *heapProbe {
	p := &heapProbe{System: boot(t, options)}
	p.Define("probe", "( -- )", "Measure.", func(*vm.Machine) { p.measure() })
	wantStack(t, p.System, "cls  : forever { xt -- } 0 begin dup xt execute 1+ again ;")
	p.start, _ = goHeap()
	return p
}

func (p *heapProbe) measure() {
	live, _ := goHeap()
	p.growth = max(p.growth, live-p.start)
}

// everyName is a folder in which each name is an empty file.
type everyName struct{}

func (everyName) Open(string) (fs.File, error) { return fstest.MapFS{"f": {}}.Open("f") }

func TestWhatWordsKeepIsCharged(t *testing.T) {
	const limit = 3 << 20
	self := "probe? include self.fs\n" + strings.Repeat("\\ filler\n", 7000)
	for name, text := range map[string]string{
		"regions":        ":noname drop 0 0 500 300 oval-rgn drop ; forever",
		"empty regions":  ":noname drop 0 0 0 0 rect-rgn drop ; forever",
		"polygons":       ":noname drop 999 0 do i i loop 999 >poly drop ; forever",
		"patterns":       ":noname dup 255 and swap 8 rshift 1 2 3 4 5 6 >pattern drop ; forever",
		"pictures":       ":noname drop 99 99 new-pic drop ; forever",
		"tiny pictures":  ":noname drop 1 1 new-pic drop ; forever",
		"fonts":          `:noname drop s" a.ttf" load-font tfont s" a" draw-string ; forever`,
		"the port":       ":noname 50 * 1+ dup set-port-size cls next-frame ; forever",
		"quotations":     ":class C :m q: [: self ;] ;m ;class  :noname drop heap> C q: [ ] drop ; forever",
		"a recording":    "open-rgn :noname 300 * 0 over 9000 + 30000 frame-oval ; forever",
		"the clip":       "unused 50000 - allot  0 0 9000 30000 oval-rgn set-clip",
		"open files":     `:noname drop s" self.fs" r/w open-file throw drop ; forever`,
		"nested files":   "variable n  : probe? 1 n +! n @ 7 and 0= if probe then ;  include self.fs",
		"included names": ":noname 0 <# #s #> included ; forever",
		"substitutions":  `:noname >r 0 0 r> 0 <# #s #> replaces ; forever`,
		// A program can work out where a substitution's text is, and free it.
		"freed substitutions": `:noname >r 8 allocate throw dup free throw  pad 8 r> 0 <# #s #> replaces  free drop ; forever`,
	} {
		t.Run(name, func(t *testing.T) {
			options := lib.Options{Memory: limit, Folder: folderWith(t, map[string]string{"self.fs": self, "a.ttf": string(gomono.TTF)})}
			if name == "included names" {
				options.Sources = everyName{}
			}
			p := newHeapProbe(t, options)
			wantStack(t, p.System, "unused 1500000 - allot")
			err := p.Evaluate(t.Context(), "input", text)
			thrown, ok := errors.AsType[*vm.Error](err)
			if !ok || !strings.Contains(thrown.Message, "memory") || thrown.Position.Line == 0 {
				t.Fatalf("got %v", err)
			}
			if p.measure(); p.growth > 1_700_000 {
				t.Errorf("with room for 1,500,000 bytes, the heap grew by %d", p.growth)
			}
		})
	}
}

func TestWhatWordsLetGoOfIsGivenBack(t *testing.T) {
	system := boot(t, lib.Options{Folder: folderWith(t, map[string]string{"a.fs": "1 drop"})})
	wantStack(t, system, `include a.fs  : spent ( xt -- bytes ) unused >r execute r> unused - ;`)
	for _, text := range []string{
		"0 0 99 99 oval-rgn dup 3 3 inset-rgn dup 1 1 offset-rgn dispose-rgn", "1 2 3 4 2 >poly kill-poly",
		"open-poly 9 9 line-to close-poly kill-poly", "open-rgn 0 0 99 99 frame-oval init-port",
		"0 0 99 99 oval-rgn dup set-clip dispose-rgn no-clip", `s" a.fs" r/o open-file throw close-file throw`,
		"9 9 new-pic dispose-pic", "600 600 set-port-size 512 342 set-port-size",
		`s" absent" r/o open-file 2drop`, `s" a.fs" included`, `s" a.fs" r/o open-file throw include-file`,
	} {
		wantStack(t, system, ":noname "+text+" ; dup execute spent", 0)
	}
	wantStack(t, system, ":noname 0 0 9000 30000 oval-rgn dup set-clip dispose-rgn ; spent 100000 >", -1)
}

func TestBoundedByThemselves(t *testing.T) {
	for name, text := range map[string]string{
		"glyphs":   `: t 127 tsize 24 tface  1000 33 do  i pad xc!+ pad tuck -  0 0 move-to draw-string  loop probe ; t`,
		"disposed": ": t 150000 0 do 0 0 0 0 rect-rgn loop  150000 0 do dispose-rgn loop probe ; t",
		"console":  ": t to-port 3000 0 do i . loop to-terminal probe ; t",
	} {
		p := newHeapProbe(t, lib.Options{})
		if wantStack(t, p.System, text); p.growth > 3<<20 {
			t.Errorf("%s: the heap grew by %d", name, p.growth)
		}
	}
}

func TestLongSourceIsReadAsItGoes(t *testing.T) {
	body := strings.Repeat(`\ `+strings.Repeat("x", 997)+"\n", 300)
	text := body + "source-id file-position throw drop  pad 9 source-id read-line throw\nskipped\n7"
	utf16 := "\xFF\xFE" + strings.Join(strings.Split(body+"7", ""), "\x00") + "\x00"
	files := map[string]string{"plain.fs": text, "marked.fs": "\uFEFF" + text, "wide.fs": utf16}
	system := boot(t, lib.Options{Folder: folderWith(t, files), Sources: fstest.MapFS{"carried.fs": {Data: []byte(text)}}})
	at := int64(strings.Index(text, "skipped"))
	wantStack(t, system, "include plain.fs  include carried.fs", at, 7, -1, 7, at, 7, -1, 7)
	wantStack(t, system, "include marked.fs  include wide.fs", at+3, 7, -1, 7, 7)

	// The lines are read with read-line, so that this measures nothing of what the interpreter keeps.
	huge := ": skip begin pad 2000 source-id read-line throw nip 0= until probe ; skip\n" + strings.Repeat(body, 40)
	p := newHeapProbe(t, lib.Options{Memory: 2 << 20, Folder: folderWith(t, map[string]string{"huge.nf": huge})})
	if wantStack(t, p.System, "include huge.nf"); p.growth > 200_000 {
		t.Errorf("a file of %d bytes grew the heap by %d", len(huge), p.growth)
	}
}

func TestLongStringsAreNotCopied(t *testing.T) {
	system := boot(t, lib.Options{})
	wantStack(t, system, "cls  4000000 constant n  create a n allot  create b 2 n * allot  a n '%' fill")
	for _, text := range []string{
		"a n draw-string", "a n string-width", "a n >float", "a n b unescape", "a n b n substitute", "a n a n substitute",
		"a n ' save-png catch", "a n ' included catch", "a n environment?", "a n s\" x\" replaces", "1e a n represent",
	} {
		_, before := goHeap()
		if err := system.Evaluate(t.Context(), "input", text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if _, after := goHeap(); after-before > 500_000 {
			t.Errorf("%s allocated %d bytes", text, after-before)
		}
	}
}

// An impatientContext is cancelled from the moment that it has been asked so many times.
type impatientContext struct {
	context.Context
	patience *int
}

func (c impatientContext) Err() error {
	if *c.patience--; *c.patience < 0 {
		return context.Canceled
	}
	return nil
}

// Each of these is one long call of one word, so it passes only if that word looks for an interrupt again and again.
func TestEveryLongWordLooksForAnInterrupt(t *testing.T) {
	system := boot(t, lib.Options{Size: image.Pt(600, 600), Input: strings.NewReader(strings.Repeat("k", 99))})
	patience := 0
	system.Define("go", "( -- )", "Begin to count.", func(*vm.Machine) { patience = 8 })
	wantStack(t, system, `16000000 constant n  create a n allot  create b n allot  a n '1' fill  b n '1' fill
		s" f" r/w create-file throw constant f  a n f write-file throw  : rewind 0. f reposition-file throw ;
		0 0 600 600 9 590 3 >poly constant poly  : skipped pad 300 blank s" 0 [if]" pad swap move  150 4 do 'x' pad i 2* + c! loop pad 300 ;`)
	for _, text := range []string{
		"a n '1' go fill", "a b n go move", "b a n go move", "a a 1+ n 1- go cmove", "a 1+ a n 1- go cmove>", "a n b n go compare",
		`a n s" 12" go search`, "a n pad 9000 go search", "a n 0 go scan", "0. a n go >number", "a n b go unescape",
		"a n b n go substitute", `a n s" x" go replaces`, "a n go string-width", "a n go draw-string", "1e b n go represent",
		"n allocate throw 2 n * go resize", "rewind a n f go read-file", "rewind a n f go read-line", "a n f go write-file",
		"pad 99 stdin go read-file", "skipped go evaluate", "poly go paint-poly", "poly go frame-poly", "poly go poly-rgn",
		"open-rgn poly frame-poly 0 0 line-to go close-rgn", "port-rect 3 syspat go fill-rect", "port-rect go invert-rect",
		"50 set-opacity port-rect go paint-rect", "true set-smooth port-rect gray go fill-oval", "sansFont tfont 0 9 move-to a 99 go draw-string",
		"9 9 new-pic 0 0 9 9 port-rect go copy-bits",
		`to-port 0 600 gotoxy s\" \n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n." go type`,
	} {
		patience = 1 << 30
		ctx := impatientContext{t.Context(), &patience}
		if err := system.Evaluate(ctx, "input", text); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v", text, err)
		}
		wantStack(t, system, "to-terminal init-port")
	}
	ctx, cancel := context.WithCancel(t.Context())
	system.Define("soon", "( -- )", "Cancel.", func(*vm.Machine) { time.AfterFunc(0, cancel) })
	if err := system.Evaluate(ctx, "input", `: t soon begin s" p.png" save-png again ; t`); !errors.Is(err, context.Canceled) {
		t.Errorf("save-png gave %v", err)
	}
}

// Each round records a backtrace, which takes as long as thousands of instructions.
func TestALoopOfCaughtErrorsLooksForAnInterrupt(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		system := boot(t, lib.Options{Engine: engine})
		patience := 0
		system.Define("go", "( -- )", "Begin to count.", func(*vm.Machine) { patience = 4 })
		for _, failing := range []string{"1 0 /", "0 @", "-5 execute", "begin drop again", `1 abort" no"`} {
			patience = 1 << 30
			err := system.Evaluate(impatientContext{t.Context(), &patience}, "input", `variable rounds  : fail `+failing+` ;
				: spin go begin ['] fail catch drop  1 rounds +! again ;  : deep dup if 1- recurse 1+ else drop spin then ;  5000 deep`)
			if !errors.Is(err, context.Canceled) {
				t.Errorf("%s gave %v", failing, err)
			}
			if err := system.Evaluate(t.Context(), "input", `: few rounds @ 2000 > abort" too many rounds" ; few`); err != nil {
				t.Errorf("%s: %v", failing, err)
			}
		}
	})
}

// The words work on a long range a part at a time, and these ranges have several parts.
func TestLongRangesGiveTheRightBytes(t *testing.T) {
	s := newStudio(t, lib.Options{})
	s.run(`3000001 constant n  create a n 2* allot  create b n allot
		: noise n 0 do i 251 mod b i + c! loop  b a n move ;  noise  : same? b n compare . ;`)
	s.prints("a a 5 + n move  a 5 + n same?  a 5 + a n move  a n same?", "0 0")
	s.prints("a 251 + n 251 - erase  a a 251 + n 251 - cmove  a n same?  255 a n + 1- c!  a n same?", "0 1")
	s.prints("a n 255 scan nip .  a n  a n + 9 - 9 search . nip .  a n  a n + 5000 - 5000 search . nip .", "1 -1 9 -1 5000")
	s.prints("a n b 9000 search . nip .  b n  a n + 5000 - 5000 search . nip .", "-1 3000001 0 3000001")
	s.prints("a n 0 fill  $0201 a 1048575 + !  a n  a 1048575 + 2 search . drop a - .", "-1 1048575")
	s.prints("noise  a n a unescape  dup n - .  2dup substitute . same?", "11953 0 0")
}

func TestOutputLimit(t *testing.T) {
	for _, text := range []string{": t begin 1 . again ; t", "2000000000 spaces", ": t begin pad 9 stderr write-file throw again ; t"} {
		var output strings.Builder
		system := boot(t, lib.Options{Output: &output, ErrorOutput: &output, OutputLimit: 10_000})
		wantStack(t, system, "9999 spaces")
		err := system.Evaluate(t.Context(), "input", text)
		if err == nil || !strings.HasPrefix(err.Error(), "input:1:") || !strings.Contains(err.Error(), "at most 10000 bytes") || output.Len() != 10_000 {
			t.Errorf("%s printed %d bytes and gave %v", text, output.Len(), err)
		}
		wantStack(t, system, "1 2 +", 3)
	}
	wantStack(t, boot(t, lib.Options{Output: io.Discard, OutputLimit: 5}), "5 spaces")
}

func TestFolderLimit(t *testing.T) {
	const limit = 100_000
	for name, text := range map[string]string{
		"writing":    ": t begin pad 999 f write-line throw again ; t",
		"bytes":      ": t begin 0 f emit-file throw again ; t",
		"resizing":   "200000. f resize-file throw",
		"seeking":    "200000. f reposition-file throw  0 f emit-file throw",
		"overflow":   "-1 $7FFFFFFF f resize-file throw",
		"far block":  "1000 block drop update flush",
		"blocks":     ": t 1000 0 do i block drop update loop ; t",
		"pictures":   ": t 1000 0 do i 0 <# #s #> save-png loop ; t",
		"a picture":  `: t 342 0 do 512 0 do $FFFFFF random i j pixel! loop loop ; t  s" p" save-png`,
		"many files": ": t 1000 0 do i 0 <# #s #> w/o create-file throw close-file throw loop ; t",
	} {
		folder := folderWith(t, nil)
		system := boot(t, lib.Options{Folder: folder, FolderLimit: limit})
		wantStack(t, system, `s" f" r/w create-file throw constant f`)
		err := system.Evaluate(t.Context(), "input", text)
		if err == nil || !strings.HasPrefix(err.Error(), "input:1:") || !strings.Contains(err.Error(), fmt.Sprint("at most ", limit)) {
			t.Errorf("%s gave %v", name, err)
		}
		system.Close()
		entries, _ := fs.ReadDir(folder.FS(), ".")
		total := int64(0)
		for _, entry := range entries {
			info, _ := entry.Info()
			total += 4096 + info.Size()
		}
		if total > limit {
			t.Errorf("%s left %d files that count for %d bytes", name, len(entries), total)
		}
	}
	exact := boot(t, lib.Options{FolderLimit: 4096 + 30})
	wantStack(t, exact, `s" f" r/w create-file throw constant f  pad 10 f write-file  20. f reposition-file  pad 10 f write-file`, 0, 0, 0)
	wantStack(t, exact, "0 f emit-file  f file-size", -75, 30, 0, 0)
}
