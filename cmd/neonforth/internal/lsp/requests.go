package lsp

import (
	"context"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// A query is one attempt at a request. Its context ends when the request is cancelled.
type query struct {
	*snapshot
	request context.Context
}

func (s *server) request(message *jsonrpc2.Request) {
	switch message.Method {
	case protocol.MethodTextDocumentHover:
		answer(s, message, query.hover)
	case protocol.MethodTextDocumentDefinition:
		answer(s, message, query.definition)
	case protocol.MethodTextDocumentReferences:
		answer(s, message, query.references)
	case protocol.MethodTextDocumentCompletion:
		answer(s, message, query.complete)
	case protocol.MethodTextDocumentDocumentSymbol:
		answer(s, message, query.outline)
	case protocol.MethodWorkspaceSymbol:
		answer(s, message, query.workspaceSymbols)
	case protocol.MethodTextDocumentPrepareRename:
		answer(s, message, query.prepareRename)
	case protocol.MethodTextDocumentRename:
		answer(s, message, query.rename)
	case protocol.MethodTextDocumentCodeAction:
		answer(s, message, query.quickFixes)
	case protocol.MethodTextDocumentSemanticTokensFull:
		answer(s, message, query.tokens)
	default:
		s.refuse(message, jsonrpc2.CodeMethodNotFound, message.Method+" is not supported")
	}
}

// answer replies in the background. If an edit overtakes the work, it starts again, unless the question is about text that has gone.
func answer[Params, Result any](s *server, message *jsonrpc2.Request, work func(query, *Params) (Result, error)) {
	params, err := paramsOf[Params](message)
	if err != nil {
		s.reply(message, nil, err)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancels.Store(message.ID, cancel)
	unanswered := context.AfterFunc(ctx, func() { s.refuse(message, codeCancelled, "the request was cancelled") })
	q := query{s.now.Load(), ctx}
	s.background.Go(func() {
		defer cancel()
		defer s.cancels.Delete(message.ID)
		result, err := work(q, params)
		for q.ctx.Err() != nil && ctx.Err() == nil {
			latest := s.now.Load()
			if outdated(message, q.snapshot, latest) {
				err = &jsonrpc2.Error{Code: codeContentModified, Message: "the file has been edited since"}
				break
			}
			q.snapshot = latest
			result, err = work(q, params)
		}
		if unanswered() {
			s.reply(message, result, err)
		}
	})
}

// outdated reports whether the file that a request is about has changed. Completion is still wanted as the typing goes on.
func outdated(request *jsonrpc2.Request, then, now *snapshot) bool {
	about, _ := paramsOf[protocol.DocumentSymbolParams](request) // which have only the file
	path := fileOf(about.TextDocument.URI)
	return then.open[path] != now.open[path] && request.Method != protocol.MethodTextDocumentCompletion
}

func (s *server) cancelRequest(params *struct{ ID jsonrpc2.ID }) {
	if cancel, underWay := s.cancels.Load(params.ID); underWay {
		cancel.(context.CancelFunc)()
	}
}
