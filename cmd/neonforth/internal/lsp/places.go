package lsp

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/neonforth/neonforth/vm"
)

// pathOf returns the file that a URI names. Any other, such as that of a new buffer, stands for itself.
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return filepath.Clean(uri)
	}
	path := u.Path
	if drive := filepath.VolumeName(strings.TrimPrefix(path, "/")); drive != "" { // editors differ in its case
		path = strings.ToUpper(drive) + path[1+len(drive):]
	} else if u.Host != "" && u.Host != "localhost" {
		path = "//" + u.Host + path
	}
	return filepath.Clean(path)
}

func (s *snapshot) uriOf(path string) string {
	if d := s.open[path]; d != nil {
		return d.uri
	}
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if share, remote := strings.CutPrefix(u.Path, "//"); remote {
		host, rest, _ := strings.Cut(share, "/")
		u.Host, u.Path = host, "/"+rest
	}
	return u.String()
}

// width returns the length of a text as the protocol counts it, in UTF-16 code units.
func width(text string) (n protocol.UInteger) {
	for _, c := range text {
		n += protocol.UInteger(utf16.RuneLen(c))
	}
	return n
}

// rangeOf returns that of the token at a position.
func rangeOf(p vm.Position) protocol.Range {
	before, token, _ := p.Text()
	start := protocol.Position{Line: protocol.UInteger(p.Line - 1), Character: width(before)}
	return protocol.Range{Start: start, End: protocol.Position{Line: start.Line, Character: start.Character + width(token)}}
}

// extentOf returns the range of a whole definition, which has its name in it.
func extentOf(s *vm.Symbol) protocol.Range {
	whole := rangeOf(s.Position)
	if s.From.Line != 0 && compare(rangeOf(s.From).Start, whole.Start) < 0 {
		whole.Start = rangeOf(s.From).Start
	}
	if s.To.Line != 0 && compare(rangeOf(s.To).End, whole.End) > 0 {
		whole.End = rangeOf(s.To).End
	}
	return whole
}

// cutAt returns the line of a position, in two parts.
func cutAt(text string, at protocol.Position) (before, after string) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	if int(at.Line) >= len(lines) {
		return "", ""
	}
	line, column := lines[at.Line], protocol.UInteger(0)
	for i, c := range line {
		if column >= at.Character {
			return line[:i], line[i:]
		}
		column += protocol.UInteger(utf16.RuneLen(c))
	}
	return line, ""
}
