package lsp

import (
	"context"
	"slices"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

func (s *server) notified(message *jsonrpc2.Request) {
	switch message.Method {
	case protocol.MethodCancelRequest:
		take(message, s.cancelRequest)
	case protocol.MethodTextDocumentDidOpen:
		take(message, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		take(message, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		take(message, s.didClose)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		now := s.now.Load()
		s.advance(newSnapshot(now.workspace, now.documents))
	}
}

// take drops a notification that is malformed, since there is no way to answer one.
func take[Params any](message *jsonrpc2.Request, handle func(*Params)) {
	if params, err := paramsOf[Params](message); err == nil {
		handle(params)
	}
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	d, now := params.TextDocument, s.now.Load()
	s.advance(newSnapshot(now.workspace, append(now.without(d.URI), newDocument(d.URI, d.Version, d.Text))))
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	d := params.TextDocument
	for _, change := range params.ContentChanges {
		if whole, ok := change.(protocol.TextDocumentContentChangeEventWhole); ok { // which is what initialize asked for
			s.advance(s.now.Load().edited(newDocument(d.URI, d.Version, whole.Text)))
		}
	}
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	uri, now := params.TextDocument.URI, s.now.Load()
	s.advance(newSnapshot(now.workspace, now.without(uri)))
	s.publish(context.Background(), protocol.PublishDiagnosticsParams{URI: uri, Diagnostics: []protocol.Diagnostic{}})
}

// advance gives up the work on the old snapshot, and has the open files of the next one checked, the latest edited first.
func (s *server) advance(next *snapshot) {
	s.now.Swap(next).cancel()
	s.background.Go(func() {
		for _, d := range slices.Backward(next.documents) {
			if next.ctx.Err() != nil {
				return
			}
			s.publish(next.ctx, protocol.PublishDiagnosticsParams{
				URI: d.uri, Version: new(protocol.UInteger(d.version)), Diagnostics: next.analysisOf(d.path).diagnostics(d.path),
			})
		}
	})
}

func (s *server) publish(current context.Context, params protocol.PublishDiagnosticsParams) {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	if current.Err() == nil {
		_ = s.conn.Notify(context.Background(), protocol.ServerTextDocumentPublishDiagnostics, params) // it fails only once the editor has gone
	}
}
