package explain

import (
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/source"
)

// leftOut has the words of Gforth that programs use and neonforth lacks, with the reason or what to use in their place.
var leftOut = [...]struct{ why, names string }{
	{"a program cannot call C", `c-library c++-library end-c-library c-library-name c++-library-name c-function c-value c-variable
		c-funptr c-callback c-callback-thread callback# \c add-lib add-libpath add-framework add-incdir add-cflags add-ldflags
		open-lib lib-sym lib-error call-c clear-libs ?errno-throw ?ior`},
	{"a program cannot write or read machine code", `code ;code end-code abi-code ;abi-code assembler init-asm flush-icache
		discode disasm disasm2 disasm-gdb intel-syntax at&t-syntax`},
	{"the stacks have no addresses; depth, pick and r'@ reach them", `sp0 sp@ sp! fp0 fp@ fp! rp0 rp@ rp! lp0 lp@ lp! up! rpick
		@localn f@localn !localn lp+n lp+! >l f>l handler`},
	{"code and headers are not in memory", `threading-method >code-address code-address! docol: docon: dovar: douser: dodefer:
		dofield: dovalue: dodoes: doabicode: >does-code does-code! >definer definer! .hm set-execute set->int set->comp
		set-name>string set-name>link header header, cfa, create-from noname-from reveal! intsem: replace-word lit branch ?branch ;s
		>mark >resolve <resolve done lastflags >uvalue >addr common-list sub-list? list-size forthstart dictionary-end`},
	{"get-order and set-order reach the search order", `context voclink`},
	{"data space is in one piece", `next-section previous-section extra-section .sections`},
	{"--turnkey makes an application", `savesystem 'image 'cold process-option`},
	{"tasks take turns, and are not threads", `stop-ns stop-dns thread-deadline link-task send-event ?events event-loop cores
		cilk-init spawn spawn1 spawn2 cilk-sync cilk-bye`},
	{"the text interpreter cannot be extended", `recs rec-name rec-local rec-scope rec-number rec-float rec-complex rec-string rec-to
		rec-dtick rec-tick rec-body rec-env rec-meta rec-forth rec-sequence: get-recs set-recs rec-none rec-filter rec-forth-nt?
		translate: translate-name translate-cell translate-dcell translate-float translate-complex translate-string translate-env
		translate-to scan-translate-string interpreting compiling postponing ?rec-found forth-recognizer forth-recognize .-is-dcell?
		rectype: rectype-null before-line before-word line-end-hook #line #loc`},
	{"the optimiser speeds up division by a constant", `staged/-size staged/-divisor /f-stage1m /f-stage2m modf-stage2m /modf-stage2m
		u/-stage1m u/-stage2m umod-stage2m u/mod-stage2m`},
	{"a closure ends its locals with :}h, :}d or :}l", `[n:h1 [d:h1 [f:h1 <{: ;>`},
	{"exception makes one throw code at a time", `exceptions`},
	{"time&date tells the time", `>time&date&tz`},
	{"complex.fs keeps a complex number in a zvariable", `zvalue: zvalue`},
	{"the classes, after also neon, and mini-oof.fs are its object systems", `>o o> :method`},
	{"there are no locales", `l" locales native@ locale@ locale! locale: locale-csv locale-csv-out .locale-csv`},
	{"replaces alone defines what substitute puts in", `macros-wordlist replacer:`},
	{"see, see-code and apropos show the program, and after also neon there are debug, break, trace and profile",
		`dbg break: break" ??? wtf?? ~~bt ~~1bt ~~variable ~~value +ltrace -ltrace printdebugdata .debugline locate xt-locate edit browse
		where whereg unused-words mwords simple-see xt-simple-see simple-see-range xt-see-code see-code-range .unresolved
		.included after-locate before-locate expand-where prepend-where short-where nocov[ ]nocov .coverage annotate-cov save-cov load-cov`},
	{"it belongs to Gforth's own terminal", `out edit-line +status -status light-mode dark-mode uncolored-mode magenta-input
		default-input status-color compile-color postpone-color error-hl-inv error-hl-ul fkey. simple-fkey-string k-winch k-pause
		input-error-data .error-line k-mute k-volup k-voldown k-sel authors license`},
	{"the standard's block words are all that there is", `get-block-fid block-offset block-included updated?`},
	{"a file gets the usual permissions", `+fmode`},
}

// WhyLeftOut says what a name is if it is one of leftOut, and otherwise returns "".
func WhyLeftOut(name string) string {
	key := source.Fold(name)
	for _, group := range leftOut {
		if slices.Contains(strings.Fields(group.names), key) {
			return "a word of Gforth's that neonforth leaves out, since " + group.why
		}
	}
	return ""
}
