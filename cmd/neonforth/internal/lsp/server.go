// Package lsp is the language server: a thin layer over the problems and the symbols of a system that only checks.
//
// It has no parser. Each edit makes a new [snapshot] of the open files, and a question about a file is answered
// by loading the whole program that the file is part of. includers.go finds that program, and analysis.go loads it.
//
// Notifications are handled in order, and never wait for a program to load. Each request runs in a goroutine of its own,
// on the snapshot that was current when it arrived. An edit cancels the work on the old snapshot.
//
// The protocol's types are glsp's, and the transport is jsonrpc2's. Dispatch is done here, since glsp's is synchronous.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/neonforth/neonforth/cmd/internal/version"
	"github.com/neonforth/neonforth/lib"
)

// Each edit makes a whole system that is soon garbage, beside very little that lasts.
const gcPercent = 400

// The protocol's own error codes.
const (
	codeNotInitialized  = -32002
	codeCancelled       = -32800
	codeContentModified = -32801
	codeRequestFailed   = -32803
)

// Boot returns a system for the program that begins with the file main, with the host's options after adjust has changed
// them. It may be called from several goroutines.
type Boot func(main string, adjust func(*lib.Options)) (*lib.System, error)

type server struct {
	conn *jsonrpc2.Conn
	now  atomic.Pointer[snapshot]

	handling              sync.Mutex // the connection may end while a message is being handled
	initialized, shutDown bool
	closed                bool

	cancels    sync.Map // of the requests under way, by id
	background sync.WaitGroup
	publishing sync.Mutex // so that an old snapshot's diagnostics never follow a new one's
}

// Serve talks to an editor until that says exit or hangs up.
func Serve(editor io.ReadWriteCloser, boot Boot) error {
	debug.SetGCPercent(gcPercent)
	s := new(server)
	s.now.Store(newSnapshot(workspace{boot: boot}, nil))
	s.handling.Lock()
	s.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(editor, jsonrpc2.VSCodeObjectCodec{}), s)
	s.handling.Unlock()
	<-s.conn.DisconnectNotify()

	s.handling.Lock()
	defer s.handling.Unlock()
	s.closed = true
	for _, cancel := range s.cancels.Range {
		cancel.(context.CancelFunc)()
	}
	s.now.Load().cancel()
	s.background.Wait()
	if !s.shutDown {
		return errors.New("the editor left without a shutdown request")
	}
	return nil
}

// Handle takes each message in turn.
func (s *server) Handle(_ context.Context, _ *jsonrpc2.Conn, message *jsonrpc2.Request) {
	s.handling.Lock()
	defer s.handling.Unlock()
	switch {
	case s.closed:
	case message.Method == protocol.MethodExit:
		_ = s.conn.Close() // there is nobody to tell
	case message.Notif:
		if s.initialized {
			s.notified(message)
		}
	case message.Method == protocol.MethodInitialize && !s.initialized:
		result, err := s.initialize(message)
		s.reply(message, result, err)
	case !s.initialized:
		s.refuse(message, codeNotInitialized, message.Method+" came before initialize")
	case s.shutDown || message.Method == protocol.MethodInitialize:
		s.refuse(message, jsonrpc2.CodeInvalidRequest, "it is too late for "+message.Method)
	case message.Method == protocol.MethodShutdown:
		s.shutDown = true
		s.reply(message, nil, nil)
	default:
		s.request(message)
	}
}

func (s *server) reply(request *jsonrpc2.Request, result any, err error) {
	if refusal, coded := errors.AsType[*jsonrpc2.Error](err); coded {
		s.refuse(request, refusal.Code, refusal.Message)
	} else if err != nil {
		s.refuse(request, codeRequestFailed, err.Error())
	} else {
		_ = s.conn.Reply(context.Background(), request.ID, result) // it fails only once the editor has gone
	}
}

func (s *server) refuse(request *jsonrpc2.Request, code int64, why string) {
	_ = s.conn.ReplyWithError(context.Background(), request.ID, &jsonrpc2.Error{Code: code, Message: why})
}

func paramsOf[Params any](message *jsonrpc2.Request) (*Params, error) {
	params, err := new(Params), errors.New("there are none")
	if message.Params != nil {
		err = json.Unmarshal(*message.Params, params)
	}
	if err != nil {
		return params, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "bad parameters for " + message.Method + ": " + err.Error()}
	}
	return params, nil
}

func (s *server) initialize(message *jsonrpc2.Request) (*protocol.InitializeResult, error) {
	params, err := paramsOf[protocol.InitializeParams](message)
	if err != nil {
		return nil, err
	}
	w := s.now.Load().workspace
	for _, folder := range params.WorkspaceFolders {
		w.folders = append(w.folders, pathOf(folder.URI))
	}
	if w.folders == nil && params.RootURI != nil {
		w.folders = []string{pathOf(*params.RootURI)}
	}
	if can := params.Capabilities.TextDocument; can != nil && can.Hover != nil {
		w.markdown = slices.Contains(can.Hover.ContentFormat, protocol.MarkupKindMarkdown)
	}
	s.advance(newSnapshot(w, nil))
	s.initialized = true
	return &protocol.InitializeResult{
		ServerInfo: &protocol.InitializeResultServerInfo{Name: "neonforth", Version: new(version.Number)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:        protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: true},
			HoverProvider:           true,
			DefinitionProvider:      true,
			ReferencesProvider:      true,
			CompletionProvider:      &protocol.CompletionOptions{},
			DocumentSymbolProvider:  true,
			WorkspaceSymbolProvider: true,
			RenameProvider:          protocol.RenameOptions{PrepareProvider: new(true)},
			CodeActionProvider:      protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			SemanticTokensProvider:  protocol.SemanticTokensOptions{Legend: legend(), Full: true},
		},
	}, nil
}
