package lsp

import (
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// quickFixes offers the "did you mean" of each problem in a range.
func (q query) quickFixes(params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	path := fileOf(params.TextDocument.URI)
	a := q.analysisOf(path)
	fixes := []protocol.CodeAction{}
	for _, p := range a.problems {
		if p.Correction.Meant == "" || !a.in(path, p.Position) {
			continue
		}
		// The problem's place may be a whole phrase, such as a selector with its receiver.
		_, phrase, _ := p.Position.Text()
		at, offset := rangeOf(p.Position), indexOfToken(phrase, p.Correction.Written)
		if offset < 0 || compare(at.End, params.Range.Start) < 0 || compare(params.Range.End, at.Start) < 0 {
			continue
		}
		at.Start.Character += width(phrase[:offset])
		at.End.Character = at.Start.Character + width(p.Correction.Written)
		fixes = append(fixes, protocol.CodeAction{
			Title: "Change to " + p.Correction.Meant, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(true),
			Diagnostics: []protocol.Diagnostic{diagnosticOf(p)},
			Edit:        &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{params.TextDocument.URI: {{Range: at, NewText: p.Correction.Meant}}}},
		})
	}
	return fixes, nil
}

// indexOfToken returns the offset of a token in a phrase, or -1.
func indexOfToken(phrase, token string) int {
	offset := 0
	for field := range strings.FieldsSeq(phrase) {
		offset += strings.Index(phrase[offset:], field)
		if strings.EqualFold(field, token) {
			return offset
		}
		offset += len(field)
	}
	return -1
}
