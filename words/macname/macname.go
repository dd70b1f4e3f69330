// Package macname says what the name after need or // may stand for, both to the words that load a file and to the
// tools that follow them without running the program.
package macname

import (
	"path/filepath"
	"slices"
	"strings"
)

const mopsLibrary = `class struct struct1 pstruct string pstring files pfiles qd zqd alertq event window zwindow window+ zwindow+
	windowmod.txt view scroller ctl 6ctl zctl menu zmenu menumod.txt dialog dialog+ textedit teview tescroller`

// BuiltIn reports whether a name is that of a file of Mops's library which has its counterpart built in here.
// A program's own file of that name comes first.
func BuiltIn(written string) bool {
	return slices.Contains(strings.Fields(mopsLibrary), strings.ToLower(written))
}

// Spellings returns the names that a file may have, in the order in which they are tried. Capitals made no difference
// on the Macintosh, and its names had no extension.
func Spellings(written string) (names []string) {
	folder, base := filepath.Split(written)
	lower := strings.ToLower(base)
	first := min(1, len(lower))
	for _, base := range slices.Compact([]string{base, lower, strings.ToUpper(lower[:first]) + lower[first:]}) {
		if names = append(names, folder+base); filepath.Ext(base) == "" {
			names = append(names, folder+base+".nf")
		}
	}
	return names
}
