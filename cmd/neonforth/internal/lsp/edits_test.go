package lsp

import (
	"maps"
	"slices"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// changedLines returns the lines that an edit changes, as it leaves them.
func (c *client) changedLines(edit *protocol.WorkspaceEdit) string {
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(c.texts)) {
		old := splitLines(c.texts[name])
		for i, line := range splitLines(applied(c.texts[name], edit.Changes[c.uri(name)])) {
			if line != old[i] {
				line, _, _ = strings.Cut(line, `\`)
				changed = append(changed, strings.TrimSpace(line))
			}
		}
	}
	return strings.Join(changed, " | ")
}

func (c *client) wantRenamed(file, marked, name, want string) {
	c.Helper()
	var edit protocol.WorkspaceEdit
	err := c.conn.Call(c.Context(), protocol.MethodTextDocumentRename, protocol.RenameParams{TextDocumentPositionParams: c.at(file, marked), NewName: name}, &edit)
	got := c.changedLines(&edit)
	if err != nil {
		_, got, _ = strings.Cut(err.Error(), "message: ")
	}
	c.want(marked+" as "+name, got, want)
}

func TestRenameAcrossPrograms(t *testing.T) {
	c := newClient(t, project())
	c.want("the range", show(ask[protocol.Range](c, protocol.MethodTextDocumentPrepareRename, c.at("main.nf", "ar^ea: floor"))), "6:0-5")
	// The part that both programs load names the square of each.
	c.wantRenamed("main.nf", "dup ^square", "sq", ": sq ( n -- n*n )  dup * ; | : cube  dup sq * ; | :m area: ( -- n )  get: side sq ;m | : sq dup * ;")
	c.wantRenamed("main.nf", "^area: floor", "extent", ": report { shape -- }  extent: [ shape ] . ; | extent: floor  cube . | "+
		":m extent: ( -- n )  0 ;m | :m extent: ( -- n )  get: side square ;m | 2 Tile small  T{ extent: small -> 4 }T")
	c.wantRenamed("main.nf", "3 ^Tile", "Slab", "3 Slab floor | :class Slab <super Shape | 2 Slab small  T{ area: small -> 4 }T")
	c.wantRenamed("parts/shapes.nf", "Var ^side", "edge",
		"Var edge | :m grow: { by -- }  by +: edge ;m | :m classinit: ( n -- )  put: edge ;m | :m area: ( -- n )  get: edge square ;m")
	c.wantRenamed("parts/shapes.nf", "^by +:", "step", ":m grow: { step -- }  step +: side ;m")
	c.wantRenamed("parts/shapes.nf", "^classinit:", "begin:", "classinit: cannot be renamed: the built-in class Object has that selector too, so the library may send it")
	c.wantRenamed("main.nf", "^area: floor", "grow:", "area: cannot become grow:: the class Shape has that selector already")
	c.wantRenamed("main.nf", "^area: floor", "release:", "area: cannot become release:: the class Object has that selector already")
}

func TestRenameKeepsTheMeaning(t *testing.T) {
	c := newClient(t, map[string]string{"a.fs": `( é𝄞 ) 0 value count1  : bump { n } n count1 + to COUNT1 ;
: ten 10 ;  ' ten drop  : later ['] ten postpone ten 5 dup ;
: ten 11 ;  ten drop
: quoted ;  s" quoted" evaluate
0 value tally  : set 1 ->tally ` + "`tally" + ` drop ;`})
	for _, row := range [][3]string{
		{"value ^count1", "total", "( é𝄞 ) 0 value total  : bump { n } n total + to total ;"},
		{": ^ten 10", "X", ": X 10 ;  ' X drop  : later ['] X postpone X 5 dup ;"},
		{"value ^tally", "sum", "0 value sum  : set 1 ->sum `sum drop ;"},
		{"value ^count1", "n", "count1 cannot become n: that would change the meaning of line 1 of a.fs"},
		{": ^ten 10", "dup", "ten cannot become dup: that would change the meaning of line 2 of a.fs"},
		{": ^ten 10", "5", "ten cannot become 5: that would change the meaning of line 2 of a.fs"},
		{": ^quoted", "q", "quoted cannot become q: line 4 of a.fs would fail: undefined word quoted"},
		{": ^ten 10", "two words", "a name is one token, with no space in it"},
		{"^dup", "copy", "dup cannot be renamed: it is built in, or its name is not written where it is defined"},
		{"^11", "eleven", "there is no name here that the program defines"},
	} {
		c.wantRenamed("a.fs", row[0], row[1], row[2])
	}
}

func TestQuickFixes(t *testing.T) {
	c := newClient(t, map[string]string{"a.nf": "( 𝄞 ) 1 negat\nRect box  drwa: box\n: paint ( shape -- ) drwa: [ ] ;\n: t { width } 1 -> widht ;\nxyzzyxyzzy"})
	for line, want := range []string{"( 𝄞 ) 1 negate", "Rect box  draw: box", ": paint ( shape -- ) draw: [ ] ;", ": t { width } 1 -> width ;", ""} {
		whole := protocol.Range{Start: protocol.Position{Line: protocol.UInteger(line)}, End: protocol.Position{Line: protocol.UInteger(line), Character: 99}}
		got := ""
		for _, fix := range ask[[]protocol.CodeAction](c, protocol.MethodTextDocumentCodeAction, protocol.CodeActionParams{TextDocument: c.id("a.nf"), Range: whole}) {
			got += c.changedLines(fix.Edit)
		}
		c.want("the fix", got, want)
	}
}
