package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/neonforth/neonforth/vm/inside"
)

// A kind is what the protocol calls one of ours, in each of its three vocabularies.
type kind struct {
	token      string
	outline    protocol.SymbolKind
	completion protocol.CompletionItemKind
}

func kindOf(s *inside.Symbol) kind {
	switch s.Kind {
	case "syntax":
		return kind{"keyword", protocol.SymbolKindFunction, protocol.CompletionItemKindKeyword}
	case "constant":
		return kind{"variable", protocol.SymbolKindConstant, protocol.CompletionItemKindConstant}
	case "data", "object":
		return kind{"variable", protocol.SymbolKindVariable, protocol.CompletionItemKindVariable}
	case "class":
		return kind{"class", protocol.SymbolKindClass, protocol.CompletionItemKindClass}
	case "method", "selector":
		return kind{"method", protocol.SymbolKindMethod, protocol.CompletionItemKindMethod}
	case "ivar":
		return kind{"property", protocol.SymbolKindField, protocol.CompletionItemKindField}
	case "local":
		return kind{"parameter", protocol.SymbolKindVariable, protocol.CompletionItemKindVariable}
	case "number", "string", "comment":
		return kind{token: s.Kind}
	}
	return kind{"function", protocol.SymbolKindFunction, protocol.CompletionItemKindFunction}
}

// The bits of the legend's modifiers.
const (
	definitionBit = 1 << iota
	readonlyBit
	libraryBit
)

func legend() protocol.SemanticTokensLegend {
	return protocol.SemanticTokensLegend{
		TokenTypes:     []string{"function", "keyword", "variable", "class", "method", "property", "parameter", "number", "string", "comment"},
		TokenModifiers: []string{"definition", "readonly", "defaultLibrary"},
	}
}

// tokens gives each as five numbers, of which the line and the column are relative to the one before.
func (q query) tokens(params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	path, types := fileOf(params.TextDocument.URI), legend().TokenTypes
	data := []protocol.UInteger{}
	var last protocol.Range
	for _, o := range q.analysisOf(path).occurrences(path) {
		if compare(o.Start, last.End) < 0 {
			continue
		}
		column := o.Start.Character
		if o.Start.Line == last.Start.Line {
			column -= last.Start.Character
		}
		token := protocol.UInteger(slices.Index(types, kindOf(o.symbol).token))
		data, last = append(data, o.Start.Line-last.Start.Line, column, o.End.Character-o.Start.Character, token, modifiers(o)), o.Range
	}
	return &protocol.SemanticTokens{Data: data}, nil
}

func modifiers(o occurrence) (bits protocol.UInteger) {
	if o.defines {
		bits |= definitionBit
	}
	if o.symbol.Kind == "constant" {
		bits |= readonlyBit
	}
	if s := o.symbol; s.Name != "" && s.Kind != "selector" && s.Position.Line == 0 && s.From.Line == 0 {
		bits |= libraryBit
	}
	return bits
}
