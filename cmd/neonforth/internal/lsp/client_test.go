package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// A client is an editor with a folder of its own. The folder's name needs escaping in a URI.
type client struct {
	testing.TB
	conn      *jsonrpc2.Conn
	folder    string
	texts     map[string]string
	version   protocol.Integer
	published chan protocol.PublishDiagnosticsParams
	served    chan error
	release   chan struct{} // until it is closed, slow.nf does not load
}

func newClient(t testing.TB, files map[string]string) *client {
	c := connect(t, files)
	c.initialize("")
	return c
}

// initialize takes the folder that is to be the workspace.
func (c *client) initialize(root string) {
	ask[json.RawMessage](c, protocol.MethodInitialize, protocol.InitializeParams{RootURI: new(c.uri(root))})
}

func connect(t testing.TB, files map[string]string) *client {
	c := &client{
		TB: t, folder: filepath.Join(t.TempDir(), "my #1 café"), texts: map[string]string{},
		published: make(chan protocol.PublishDiagnosticsParams, 1000), served: make(chan error, 1), release: make(chan struct{}),
	}
	for name, text := range files {
		c.write(name, text)
	}
	ours, theirs := net.Pipe()
	go func() {
		c.served <- Serve(theirs, func(main string, adjust func(*lib.Options)) (*lib.System, error) {
			if filepath.Base(main) == "slow.nf" {
				<-c.release
			}
			options := lib.Options{Dialect: vm.DialectOf(main)}
			adjust(&options)
			return lib.New(options)
		})
	}()
	c.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}), c)
	t.Cleanup(func() { c.conn.Close() })
	return c
}

func (c *client) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	var params protocol.PublishDiagnosticsParams
	if err := json.Unmarshal(*request.Params, &params); err != nil {
		c.Error(err)
	}
	c.published <- params
}

func (c *client) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *client) write(name, text string) {
	path := filepath.Join(c.folder, name)
	c.check(os.MkdirAll(filepath.Dir(path), 0o777))
	c.check(os.WriteFile(path, []byte(text), 0o666))
	c.texts[name] = text
}

func (c *client) uri(name string) string {
	if strings.HasPrefix(name, "untitled:") {
		return name
	}
	return fileURI(filepath.Join(c.folder, name))
}

func (c *client) id(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: c.uri(name)}
}

func ask[Result, Params any](c *client, method string, params Params) (result Result) {
	c.Helper()
	c.check(c.conn.Call(c.Context(), method, params, &result))
	return result
}

func (c *client) open(name string) {
	c.version++
	c.check(c.conn.Notify(c.Context(), protocol.MethodTextDocumentDidOpen, protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: c.uri(name), Version: c.version, Text: c.texts[name]},
	}))
}

func (c *client) edit(name, text string) {
	c.version, c.texts[name] = c.version+1, text
	c.check(c.conn.Notify(c.Context(), protocol.MethodTextDocumentDidChange, protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: c.id(name), Version: c.version},
		ContentChanges: []any{protocol.TextDocumentContentChangeEventWhole{Text: text}},
	}))
}

// wantDiagnostics waits until a file has them, each as line:from-to, its severity and the start of its message.
func (c *client) wantDiagnostics(name string, want ...string) {
	c.Helper()
	var got []string
	for timeout := time.After(20 * time.Second); ; {
		select {
		case <-timeout:
			c.Fatalf("%s has the diagnostics %.200q, want %q", name, got, want)
		case p := <-c.published:
			if p.URI != c.uri(name) {
				continue
			}
			same := len(p.Diagnostics) == len(want)
			got = nil
			for i, d := range p.Diagnostics {
				got = append(got, fmt.Sprintf("%s %c %s", show(d.Range), " EWIH"[*d.Severity], d.Message))
				same = same && strings.HasPrefix(got[i], want[i])
			}
			if same {
				return
			}
		}
	}
}

func show(r protocol.Range) string {
	return fmt.Sprintf("%d:%d-%d", r.Start.Line+1, r.Start.Character, r.End.Character)
}

// at returns the place of the ^ in some of a file's text.
func (c *client) at(name, marked string) protocol.TextDocumentPositionParams {
	c.Helper()
	before, _, found := strings.Cut(c.texts[name], strings.Replace(marked, "^", "", 1))
	if !found {
		c.Fatalf("%s does not have %q", name, marked)
	}
	lines := strings.Split(before+marked[:strings.Index(marked, "^")], "\n")
	return protocol.TextDocumentPositionParams{
		TextDocument: c.id(name), Position: protocol.Position{Line: protocol.UInteger(len(lines) - 1), Character: width(lines[len(lines)-1])},
	}
}

func (c *client) places(locations []protocol.Location) string {
	var all []string
	for _, l := range locations {
		all = append(all, strings.TrimPrefix(l.URI, c.uri("")+"/")+":"+show(l.Range))
	}
	return strings.Join(all, " ")
}

func (c *client) want(what, got, want string) {
	c.Helper()
	if got != want {
		c.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func (c *client) wantCode(err error, code int64) {
	c.Helper()
	if refusal, _ := errors.AsType[*jsonrpc2.Error](err); refusal == nil || refusal.Code != code {
		c.Errorf("got %v, want the code %d", err, code)
	}
}
