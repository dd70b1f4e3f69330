package lsp

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

func project() map[string]string {
	return map[string]string{
		"main.nf": `: square ( n -- n*n )  dup * ;  \ Multiply n by *itself*.
// parts/shapes
3 Tile floor
: report { shape -- }  area: [ shape ] . ;
: cube  dup square * ;
area: floor  cube .
`,
		"parts/shapes.nf": `:class Shape  \ Anything flat.
  Var side  \ In pixels.
  :m area: ( -- n )  0 ;m
  :m grow: { by -- }  by +: side ;m
;class
:class Tile <super Shape
  :m classinit: ( n -- )  put: side ;m
  :m area: ( -- n )  get: side square ;m  \ Of a square.
;class
`,
		"tests.nf": ": square dup * ;\ns\" parts/shapes.nf\" included\n2 Tile small  T{ area: small -> 4 }T\n",
	}
}

func TestDiagnosticsFollowTheUnsavedText(t *testing.T) {
	c := newClient(t, map[string]string{"a.nf": ": fine ;"})
	c.open("a.nf")
	c.wantDiagnostics("a.nf")
	c.edit("a.nf", "\r\n( é𝄞 ) nosuch\r: two ( -- ) 2 ;")
	c.wantDiagnostics("a.nf", "2:8-14 E undefined word nosuch", "3:0-5 W two takes 0 cells and leaves 1 cell")
	c.edit("a.nf", ": spin begin again ; spin\n0 >in !\nkey bye\n: two ( -- ) 2 ;")
	c.wantDiagnostics("a.nf", "4:0-5 W two takes", "1:21-25 H the check stopped running the program at spin")
	c.texts["wide.fs"] = "cell 8 <> throw  third"
	c.open("wide.fs")
	c.wantDiagnostics("wide.fs", "1:17-22 E stack underflow")
	c.check(c.conn.Notify(t.Context(), protocol.MethodTextDocumentDidClose, protocol.DidCloseTextDocumentParams{TextDocument: c.id("a.nf")}))
	c.wantDiagnostics("a.nf")

	c.texts["untitled:New-1"] = "Rect box  drw: box"
	c.open("untitled:New-1")
	c.wantDiagnostics("untitled:New-1", "1:10-18 E Rect does not understand drw:")
}

func TestAPartIsCheckedAsPartOfItsProgram(t *testing.T) {
	c := newClient(t, project())
	c.open("parts/shapes.nf")
	c.wantDiagnostics("parts/shapes.nf")
	c.open("main.nf")
	c.edit("main.nf", strings.Replace(c.texts["main.nf"], ": square", ": squared", 1))
	c.wantDiagnostics("parts/shapes.nf", "8:31-37 E undefined word square")
	c.edit("main.nf", project()["main.nf"])
	c.wantDiagnostics("parts/shapes.nf")
	c.edit("parts/shapes.nf", strings.Replace(c.texts["parts/shapes.nf"], "Tile", "Tyle", 1))
	c.wantDiagnostics("main.nf", "3:2-6 E undefined word Tile")
}

func TestIncludesThatMislead(t *testing.T) {
	c := newClient(t, map[string]string{
		"a.nf": "require b.nf : two ( -- ) 2 ;", "b.nf": "require a.nf",
		"c.nf": "nosuch", "mentions.nf": `\ include c.nf`,
		"d.nf": "\ninclude broken.nf", "broken.nf": "1 0 /",
	})
	c.open("a.nf")
	c.wantDiagnostics("a.nf", "1:13-18 W two takes")
	c.open("c.nf")
	c.wantDiagnostics("c.nf", "1:0-6 E undefined word nosuch")
	c.open("d.nf")
	c.wantDiagnostics("d.nf", "2:0-17 E "+c.folder)
}

func TestHover(t *testing.T) {
	c := newClient(t, project())
	for _, row := range [][3]string{
		{"main.nf", "dup squ^are", `square ( n -- n*n ) | Multiply n by *itself*.`},
		{"main.nf", "  cube^ .", "cube ( x -- x )"},
		{"main.nf", "^dup *", "dup ( x -- x x ) | Copy the top cell."},
		{"main.nf", "^area: floor", "Tile area: ( -- n ) | Of a square."},
		{"main.nf", "^area: [", "Shape area: ( -- n ) |  | Tile area: ( -- n ) | Of a square."},
		{"main.nf", "area: ^floor", "Tile floor"},
		{"main.nf", "[ ^shape", "shape | A local of report { shape -- }"},
		{"main.nf", "Mul^tiply", ""},
		{"parts/shapes.nf", "get: ^side", "Var side | An ivar of Shape. In pixels."},
		{"parts/shapes.nf", "<super ^Shape", ":class Shape <super Object | Anything flat."},
	} {
		hover := ask[struct{ Contents protocol.MarkupContent }](c, protocol.MethodTextDocumentHover, c.at(row[0], row[1]))
		c.want(row[1], strings.ReplaceAll(hover.Contents.Value, "\n", " | "), row[2])
	}
	c = connect(t, project())
	ask[json.RawMessage](c, protocol.MethodInitialize, json.RawMessage(`{"capabilities": {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}}`))
	hover := ask[struct{ Contents protocol.MarkupContent }](c, protocol.MethodTextDocumentHover, c.at("main.nf", "^square"))
	c.want("in Markdown", hover.Contents.Value, "```forth\nsquare ( n -- n*n )\n```\nMultiply n by \\*itself\\*.")
}

func TestDefinitionsAndReferences(t *testing.T) {
	c := newClient(t, project())
	const shapes = "parts/shapes.nf"
	c.open(shapes)
	for _, row := range [][4]string{
		{shapes, "side ^square", "main.nf:1:2-8", "main.nf:5:12-18 parts/shapes.nf:8:31-37"},
		{"main.nf", "3 ^Tile", "parts/shapes.nf:6:7-11", "main.nf:3:2-6 tests.nf:3:2-6"},
		{"main.nf", "^area: floor", "parts/shapes.nf:8:5-10", "main.nf:4:23-28 main.nf:6:0-5 tests.nf:3:17-22"},
		{"main.nf", "^area: [", "parts/shapes.nf:3:5-10 parts/shapes.nf:8:5-10", "main.nf:4:23-28 main.nf:6:0-5 tests.nf:3:17-22"},
		{shapes, "put: ^side", "parts/shapes.nf:2:6-10", "parts/shapes.nf:4:28-32 parts/shapes.nf:7:31-35 parts/shapes.nf:8:26-30"},
		{shapes, "^by +:", "parts/shapes.nf:4:13-15", "parts/shapes.nf:4:22-24"},
		{"main.nf", "^dup *", "", "main.nf:1:23-26 main.nf:5:8-11"},
		{"main.nf", "^3 Tile", "", ""},
	} {
		at := c.at(row[0], row[1])
		c.want("definition of "+row[1], c.places(ask[[]protocol.Location](c, protocol.MethodTextDocumentDefinition, at)), row[2])
		c.want("references to "+row[1], c.places(ask[[]protocol.Location](c, protocol.MethodTextDocumentReferences, at)), row[3])
	}
	both := protocol.ReferenceParams{TextDocumentPositionParams: c.at(shapes, "{ ^by"), Context: protocol.ReferenceContext{IncludeDeclaration: true}}
	c.want("with the declaration", c.places(ask[[]protocol.Location](c, protocol.MethodTextDocumentReferences, both)),
		"parts/shapes.nf:4:13-15 parts/shapes.nf:4:22-24")
}

func TestCompletion(t *testing.T) {
	c := newClient(t, map[string]string{"a.nf": "", "a.fs": ""})
	c.open("a.nf")
	c.open("a.fs")
	const classes = `:class Dog  Var zeal  :m zoom: ;m  :m zz-bark: ;m ;class
:class Cat  Var zen  :m zoom: ;m  :m zz-purr: ;m ;class
Dog zeus  Cat ziggy  : zz-word { zone } ;
`
	for _, row := range [][3]string{
		{"a.nf", classes + "zz^", "zz-bark: zz-purr: zz-word"},
		{"a.nf", classes + "( 𝄞 ) ZZ-^ zeus", "zz-bark: zz-word"},
		{"a.nf", classes + ": t zz-^ ziggy ;", "zz-purr: zz-word"},
		{"a.nf", classes + "zz-purr: ^", "ziggy"},
		{"a.nf", classes + ": t { zed } zoom: z^", "zed zeus ziggy"},
		{"a.nf", classes + ":class Pup <super Dog  :m t: { zed } ze^ ;m ;class", "zeal zed zeus"},
		{"a.nf", classes + ":class Pup <super Dog  :m t: zz-^ self ;m ;class", "zz-bark: zz-word"},
		{"a.nf", classes + ":class Home  Cat zip  :m t: zz-^ zip", "zz-purr: zz-word"},
		{"a.nf", "zz^\n" + classes, "zz-bark: zz-purr:"},
		{"a.nf", classes + `\ zz^`, ""},
		{"a.nf", "Rect box  getTop^ box", "getTop: getTopX: getTopY:"},
		{"a.nf", "paint-ov^", "paint-oval"},
		{"a.fs", "paint-ov^", ""},
		{"a.fs", "2dro^", "2drop"},
	} {
		c.edit(row[0], strings.Replace(row[1], "^", "", 1))
		at, labels := c.at(row[0], row[1]), []string{}
		for _, item := range ask[[]struct {
			Label    string
			TextEdit protocol.TextEdit
		}](c, protocol.MethodTextDocumentCompletion, at) {
			typed := row[1][strings.LastIndexAny(row[1][:strings.Index(row[1], "^")], " \n")+1 : strings.Index(row[1], "^")]
			if r := item.TextEdit.Range; r.End != at.Position || r.End.Character-r.Start.Character != width(typed) {
				t.Errorf("%s would replace %s", item.Label, show(r))
			}
			labels = append(labels, item.Label)
		}
		c.want(strings.TrimPrefix(row[1], classes), strings.Join(labels, " "), row[2])
	}
}

func TestOutline(t *testing.T) {
	c := newClient(t, project())
	var list func([]protocol.DocumentSymbol) string
	list = func(symbols []protocol.DocumentSymbol) (text string) {
		for _, s := range symbols {
			text += fmt.Sprintf("%s %d-%d [%s] ", s.Name, s.Range.Start.Line+1, s.Range.End.Line+1, strings.TrimSpace(list(s.Children)))
		}
		return strings.ReplaceAll(text, " []", "")
	}
	for name, want := range map[string]string{
		"main.nf":         "square 1-1 floor 3-3 report 4-4 cube 5-5 ",
		"parts/shapes.nf": "Shape 1-5 [side 2-2 area: 3-3 grow: 4-4] Tile 6-9 [classinit: 7-7 area: 8-8] ",
	} {
		c.want(name, list(ask[[]protocol.DocumentSymbol](c, protocol.MethodTextDocumentDocumentSymbol, protocol.DocumentSymbolParams{TextDocument: c.id(name)})), want)
	}
}

func TestSemanticTokens(t *testing.T) {
	text := `( 𝄞 ) 7 constant week  \ days
:class Day  Var n  :m show: { x -- }  x if ." at 𝄞" get: n then ;m ;class
0 [if] skipped
[then] nosuch 'a'`
	c := newClient(t, map[string]string{"a.nf": text})
	data := ask[protocol.SemanticTokens](c, protocol.MethodTextDocumentSemanticTokensFull, protocol.SemanticTokensParams{TextDocument: c.id("a.nf")}).Data
	var got []string
	for at := (protocol.Position{}); len(data) > 0; data = data[5:] {
		if data[0] > 0 {
			at = protocol.Position{Line: at.Line + data[0]}
		}
		at.Character += data[1]
		before, _ := cutAt(text, at)
		through, _ := cutAt(text, protocol.Position{Line: at.Line, Character: at.Character + data[2]})
		got = append(got, through[len(before):]+"="+legend().TokenTypes[data[3]][:3]+strings.Repeat("!", int(data[4]&definitionBit)))
	}
	c.want("tokens", strings.Join(got, " "), `(=com 𝄞 )=com 7=num constant=fun week=var! \=com days=com `+
		`:class=key Day=cla! Var=cla n=pro! :m=key show:=met! {=key x=par! --=com }=key x=par if=key ."=key at 𝄞"=str get:=met n=pro then=key ;m=key ;class=key `+
		`0=num [if]=key skipped=com [then]=com 'a'=num`)
}

func TestTheProtocolsEdges(t *testing.T) {
	c := connect(t, nil)
	c.wantCode(c.conn.Call(t.Context(), protocol.MethodTextDocumentHover, struct{}{}, nil), codeNotInitialized)
	c.initialize("")
	c.wantCode(c.conn.Call(t.Context(), "textDocument/formatting", struct{}{}, nil), jsonrpc2.CodeMethodNotFound)
	c.wantCode(c.conn.Call(t.Context(), protocol.MethodTextDocumentHover, "nonsense", nil), jsonrpc2.CodeInvalidParams)
	beyond := protocol.TextDocumentPositionParams{TextDocument: c.id("absent.nf"), Position: protocol.Position{Line: 99, Character: 99}}
	c.want("a hover in no file", string(ask[json.RawMessage](c, protocol.MethodTextDocumentHover, beyond)), "null")
	ask[json.RawMessage](c, protocol.MethodShutdown, struct{}{})
	c.wantCode(c.conn.Call(t.Context(), protocol.MethodTextDocumentHover, beyond, nil), jsonrpc2.CodeInvalidRequest)
	c.check(c.conn.Notify(t.Context(), protocol.MethodExit, nil))
	c.check(<-c.served)

	c = newClient(t, nil)
	c.conn.Close()
	if <-c.served == nil {
		t.Error("an editor that hangs up is no error")
	}
}

func TestARequestHoldsUpNothing(t *testing.T) {
	c := newClient(t, map[string]string{"slow.nf": ": zz-one ;  zz", "quick.nf": "nosuch"})
	start := func(id uint64, method string) jsonrpc2.Waiter {
		call, err := c.conn.DispatchCall(t.Context(), method, c.at("slow.nf", "  zz^"), jsonrpc2.PickID(jsonrpc2.ID{Num: id}))
		c.check(err)
		return call
	}
	c.open("slow.nf")
	cancelled, outdated := start(100, protocol.MethodTextDocumentHover), start(101, protocol.MethodTextDocumentSemanticTokensFull)
	completion := start(102, protocol.MethodTextDocumentCompletion)
	c.check(c.conn.Notify(t.Context(), protocol.MethodCancelRequest, map[string]int{"id": 100}))
	c.wantCode(cancelled.Wait(t.Context(), nil), codeCancelled)
	c.edit("slow.nf", ": zz-two ;  zz-")
	overtaken := start(103, protocol.MethodTextDocumentDocumentSymbol)
	c.open("quick.nf")
	c.wantDiagnostics("quick.nf", "1:0-6 E undefined word nosuch")

	close(c.release)
	c.wantCode(outdated.Wait(t.Context(), nil), codeContentModified)
	for _, call := range []jsonrpc2.Waiter{completion, overtaken} {
		var items []struct{ Label, Name string }
		c.check(call.Wait(t.Context(), &items))
		c.want("an answer from the latest text", strings.Trim(fmt.Sprint(items), "[{ }]"), "zz-two")
	}
}

func TestLinkedFolders(t *testing.T) {
	c := connect(t, map[string]string{"app/main.fs": ": base-word ;\ninclude lib/part.fs\npart-word", "shared/part.fs": ": part-word base-word ;"})
	for link, target := range map[string]string{"app/lib": "../shared", "app/itself": "."} {
		if err := os.Symlink(target, filepath.Join(c.folder, link)); err != nil {
			t.Skip(err)
		}
	}
	c.initialize("app")
	c.want("a definition behind the link",
		c.places(ask[[]protocol.Location](c, protocol.MethodTextDocumentDefinition, c.at("app/main.fs", "\n^part-word"))), "app/lib/part.fs:1:2-11")
	c.open("shared/part.fs")
	c.wantDiagnostics("shared/part.fs")
	c.open("app/main.fs")
	c.edit("shared/part.fs", ": other base-word ;")
	c.wantDiagnostics("app/main.fs", "3:0-9 E undefined word part-word")
}

func TestWorkspaceSymbols(t *testing.T) {
	c := newClient(t, project())
	c.open("main.nf")
	c.edit("main.nf", c.texts["main.nf"]+": rare ;")
	for query, want := range map[string]string{
		"ARE":  "rare main.nf:7:2-6, Shape area: parts/shapes.nf:3:5-10, Tile area: parts/shapes.nf:8:5-10, square main.nf:1:2-8, square tests.nf:1:2-8",
		"smll": "small tests.nf:3:7-12",
		"by":   "",
	} {
		var got []string
		for _, s := range ask[[]protocol.SymbolInformation](c, protocol.MethodWorkspaceSymbol, protocol.WorkspaceSymbolParams{Query: query}) {
			if s.ContainerName != nil {
				s.Name = *s.ContainerName + " " + s.Name
			}
			got = append(got, s.Name+" "+c.places([]protocol.Location{s.Location}))
		}
		c.want(query, strings.Join(got, ", "), want)
	}
}

// BenchmarkDiagnostics is the time from an edit to its diagnostics, in a program of 2,000 lines.
func BenchmarkDiagnostics(b *testing.B) {
	var text strings.Builder
	for i := range 200 {
		text.WriteString(strings.ReplaceAll(`:class Ball@ <super Oval  \ One of many.
   Var dx  Var dy
   :m classinit: { x y -- }  x y  x 20 +  y 20 +  put: self  5 put: dx  5 put: dy ;m
   :m bounce: ( -- )  getTopX: self 0<  getBotX: self 512 > or  if  get: dx negate put: dx  then ;m
   :m step: ( -- )  get: dx get: dy offset: self  bounce: self ;m
;class
20 20 Ball@ pip@
: trail@ ( steps -- )  0 ?do  draw: pip@  step: [ pip@ ]  i 3 mod 0= if  ." bump"  then  loop ;
: gcd@ ( a b -- n )  begin  ?dup while  tuck mod  repeat ;
T{ 12 18 gcd@ -> 6 }T
`, "@", fmt.Sprint(i)))
	}
	c := newClient(b, map[string]string{"big.nf": text.String()})
	c.open("big.nf")
	c.wantDiagnostics("big.nf")
	for b.Loop() {
		name := fmt.Sprint("w", c.version)
		c.edit("big.nf", text.String()+": "+name+" ( -- ) 1 ;")
		c.wantDiagnostics("big.nf", fmt.Sprintf("2001:0-%d W %s takes", len(name)+2, name))
	}
}
