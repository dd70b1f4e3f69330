package lsp

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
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

// resolved returns the one path of a file that links may lead to. The file need not exist yet.
func resolved(path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(resolved(folder), filepath.Base(path))
	}
	return path
}

// fileOf returns the path by which a snapshot knows a URI's file.
func fileOf(uri string) string { return resolved(pathOf(uri)) }

// spelling is the reverse of resolved: it returns the path by which the editor knows a file.
func (s *snapshot) spelling(path string) string {
	if d := s.open[path]; d != nil {
		return pathOf(d.uri)
	}
	return cmp.Or(s.disk().spellings[path], path)
}

func (s *snapshot) uriOf(path string) string {
	if d := s.open[path]; d != nil {
		return d.uri
	}
	return fileURI(s.spelling(path))
}

func (s *snapshot) textOf(path string) (string, error) {
	if d := s.open[path]; d != nil {
		return d.text, nil
	}
	return readText(path)
}

func readText(path string) (string, error) {
	text, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	return string(text), err
}

func fileURI(path string) string {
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
	start := protocol.Position{Line: protocol.UInteger(p.Line - 1), Character: protocol.UInteger(len(before))}
	if len(before) != p.Column-1 { // it is not all ASCII
		start.Character = width(before)
	}
	return protocol.Range{Start: start, End: protocol.Position{Line: start.Line, Character: start.Character + width(token)}}
}

// extentOf returns the range of a whole definition, which has its name in it.
func extentOf(s *inside.Symbol) protocol.Range {
	whole := rangeOf(s.Position)
	if s.From.Line != 0 && compare(rangeOf(s.From).Start, whole.Start) < 0 {
		whole.Start = rangeOf(s.From).Start
	}
	if s.To.Line != 0 && compare(rangeOf(s.To).End, whole.End) > 0 {
		whole.End = rangeOf(s.To).End
	}
	return whole
}

func splitLines(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
}

// cutAt returns the line of a position, in two parts.
func cutAt(text string, at protocol.Position) (before, after string) {
	lines := splitLines(text)
	if int(at.Line) >= len(lines) {
		return "", ""
	}
	return cutLine(lines[at.Line], at.Character)
}

func cutLine(line string, at protocol.UInteger) (before, after string) {
	column := protocol.UInteger(0)
	for i, c := range line {
		if column >= at {
			return line[:i], line[i:]
		}
		column += protocol.UInteger(utf16.RuneLen(c))
	}
	return line, ""
}
