// Package lsp is the language server: a thin layer over the problems and the symbols of a system that only checks.
//
// It has no parser. Each edit makes a new [snapshot] of the open files, and whatever is asked about a file is answered
// by loading the whole program that the file is part of. includers.go finds that program, and analysis.go loads it.
//
// The protocol's types and dispatch are glsp's. Its package server is left out for the logging and terminal libraries
// that it would start in every run; what it does with jsonrpc2 is done here.
package lsp

import (
	"context"
	"errors"
	"io"
	"maps"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/neonforth/neonforth/cmd/internal/version"
	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

// Each edit makes a whole system that is soon garbage, beside very little that lasts.
const gcPercent = 400

// Boot returns a system for the program that begins with the file main, with the host's options after adjust has changed
// them. It may be called from several goroutines.
type Boot func(main string, adjust func(*lib.Options)) (*lib.System, error)

// A server takes messages one at a time, and publishes diagnostics in the background.
type server struct {
	protocol.Handler
	now      *snapshot
	markdown bool // the editor can show it
	shutDown bool

	publishing sync.WaitGroup
	sending    sync.Mutex // so that an old snapshot's diagnostics never follow a new one's
}

// Serve talks to an editor until that says exit or hangs up.
func Serve(editor io.ReadWriteCloser, boot Boot) error {
	debug.SetGCPercent(gcPercent)
	s := &server{now: newSnapshot(workspace{boot: boot}, nil)}
	s.Handler = protocol.Handler{
		Initialize:                     s.initialize,
		Shutdown:                       func(*glsp.Context) error { s.shutDown = true; return nil },
		TextDocumentDidOpen:            s.didOpen,
		TextDocumentDidChange:          s.didChange,
		TextDocumentDidSave:            s.didSave,
		TextDocumentDidClose:           s.didClose,
		TextDocumentHover:              s.hover,
		TextDocumentDefinition:         s.definition,
		TextDocumentReferences:         s.references,
		TextDocumentCompletion:         s.complete,
		TextDocumentDocumentSymbol:     s.outline,
		TextDocumentSemanticTokensFull: s.tokens,
	}
	var turn sync.Mutex // the connection may end while a message is being handled
	handler := jsonrpc2.HandlerWithError(func(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
		turn.Lock()
		defer turn.Unlock()
		return s.handle(ctx, conn, request)
	})
	<-jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(editor, jsonrpc2.VSCodeObjectCodec{}), handler).DisconnectNotify()
	turn.Lock()
	defer turn.Unlock()
	s.now.cancel()
	if s.publishing.Wait(); !s.shutDown {
		return errors.New("the editor left without a shutdown request")
	}
	return nil
}

func (s *server) handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	if request.Method == protocol.MethodExit {
		return nil, conn.Close()
	}
	message := glsp.Context{Method: request.Method, Notify: func(method string, params any) {
		_ = conn.Notify(ctx, method, params) // it fails only once the editor has gone
	}}
	if request.Params != nil {
		message.Params = *request.Params
	}
	switch result, known, valid, err := s.Handle(&message); {
	case !known && request.Notif:
		return nil, nil
	case !known:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: request.Method + " is not supported"}
	case !valid:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "bad parameters for " + request.Method + ": " + err.Error()}
	case err != nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: err.Error()}
	default:
		return result, nil
	}
}

func (s *server) initialize(_ *glsp.Context, params *protocol.InitializeParams) (any, error) {
	for _, folder := range params.WorkspaceFolders {
		s.now.folders = append(s.now.folders, pathOf(folder.URI))
	}
	if s.now.folders == nil && params.RootURI != nil {
		s.now.folders = []string{pathOf(*params.RootURI)}
	}
	if can := params.Capabilities.TextDocument; can != nil && can.Hover != nil {
		s.markdown = slices.Contains(can.Hover.ContentFormat, protocol.MarkupKindMarkdown)
	}
	capabilities := s.CreateServerCapabilities()
	capabilities.TextDocumentSync = protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: true}
	capabilities.SemanticTokensProvider = protocol.SemanticTokensOptions{Legend: legend(), Full: true}
	return protocol.InitializeResult{
		Capabilities: capabilities, ServerInfo: &protocol.InitializeResultServerInfo{Name: "neonforth", Version: new(version.Number)},
	}, nil
}

func (s *server) didOpen(c *glsp.Context, params *protocol.DidOpenTextDocumentParams) error {
	d := params.TextDocument
	s.advance(c, d.URI, s.now.reread(pathOf(d.URI), &document{d.URI, d.Version, d.Text}))
	return nil
}

func (s *server) didChange(c *glsp.Context, params *protocol.DidChangeTextDocumentParams) error {
	d := params.TextDocument
	for _, change := range params.ContentChanges {
		whole, ok := change.(protocol.TextDocumentContentChangeEventWhole)
		if !ok {
			return errors.New("a change must give the whole text")
		}
		s.advance(c, d.URI, s.now.edited(pathOf(d.URI), &document{d.URI, d.Version, whole.Text}))
	}
	return nil
}

func (s *server) didSave(c *glsp.Context, params *protocol.DidSaveTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	s.advance(c, params.TextDocument.URI, s.now.reread(path, s.now.open[path]))
	return nil
}

func (s *server) didClose(c *glsp.Context, params *protocol.DidCloseTextDocumentParams) error {
	uri := params.TextDocument.URI
	s.advance(c, uri, s.now.reread(pathOf(uri), nil))
	s.sending.Lock()
	defer s.sending.Unlock()
	c.Notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{URI: uri, Diagnostics: []protocol.Diagnostic{}})
	return nil
}

// advance gives up the work on the old snapshot, and has the open files of the next one checked, the edited one first.
func (s *server) advance(c *glsp.Context, edited string, next *snapshot) {
	s.now.cancel()
	s.now = next
	paths := slices.Sorted(maps.Keys(next.open))
	if i := slices.Index(paths, pathOf(edited)); i > 0 {
		paths[0], paths[i] = paths[i], paths[0]
	}
	s.publishing.Go(func() {
		for _, path := range paths {
			d, diagnostics := next.open[path], next.analysisOf(path).diagnostics(path)
			s.sending.Lock()
			if next.ctx.Err() == nil {
				c.Notify(protocol.ServerTextDocumentPublishDiagnostics,
					protocol.PublishDiagnosticsParams{URI: d.uri, Version: new(protocol.UInteger(d.version)), Diagnostics: diagnostics})
			}
			s.sending.Unlock()
		}
	})
}

// symbolAt returns the one that is named at a position, or nil.
func (s *server) symbolAt(at protocol.TextDocumentPositionParams) (*analysis, *vm.Symbol) {
	path := pathOf(at.TextDocument.URI)
	a := s.now.analysisOf(path)
	return a, a.symbolAt(path, at.Position)
}
